// The cooperative groups against the CUDA programming guide.
#include <functional>

#include "groups_copy.h"
#include "groups_reduce.h"
#include "threads.h"

namespace cg = hipify::groups;

namespace {

struct pair {
  unsigned short low, middle, high;
};

#ifdef __NVCC__
using counter_cell = cuda::atomic<unsigned, cuda::thread_scope_block>;
#else
// What the groups ask of a `cuda::atomic`.
struct counter_cell {
  __device__ unsigned load() { return __atomic_load_n(&value, __ATOMIC_RELAXED); }
  __device__ void store(unsigned given) { __atomic_store_n(&value, given, __ATOMIC_RELAXED); }
  __device__ unsigned fetch_add(unsigned step) { return __atomic_fetch_add(&value, step, __ATOMIC_RELAXED); }
  __device__ bool compare_exchange_weak(unsigned& expected, unsigned given) {
    return __atomic_compare_exchange_n(&value, &expected, given, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }
  unsigned value;
};
#endif

template <class Group>
__device__ void check_membership(const Group& group, const thread_list& threads) {
  CHECK(group.size() == threads.size());
#ifdef __NVCC__
  // CUDA declares `thread_group::num_threads`, which this calls, and never defines it.
  if constexpr (!std::is_same_v<Group, cg::thread_group>)
#endif
    CHECK(cg::group_size(group) == threads.size());
  CHECK(cg::thread_rank(group) == rank_in(threads));

  static unsigned shared[1024];
  const unsigned fresh = shared[test::thread()] = threads.size() * 77 + threads[0];
  cg::sync(group);
  CHECK(threads.all([&](unsigned t) { return shared[t] == fresh; }));
  group.sync();
  shared[test::thread()] = 0;
}

// What tiles of any size and coalesced groups have in common.
template <class Group>
__device__ void check_collectives(const Group& group, const thread_list& threads) {
  check_membership(group, threads);
  const unsigned me = test::thread(), own = value_of(me);
  const unsigned rank = rank_in(threads), size = threads.size();
  const auto smaller = [](int a, int b) { return std::min(a, b); };
  const auto larger = [](int a, int b) { return std::max(a, b); };

  for (unsigned source : {0u, size / 3, size - 1})
    CHECK(group.shfl(own, source) == value_of(threads[source]));
  CHECK(group.shfl(pair{1, 2, static_cast<unsigned short>(me)}, size - 1).high == threads.back());
  CHECK(group.any(me == threads.back()) == 1);
  CHECK(group.any(0) == 0);
  CHECK(group.all(-2) == 1);
  CHECK(group.all(me != threads.back()) == 0);

  const unsigned total = fold(threads, 0, size, std::plus<>());
  const unsigned up_to_me = fold(threads, 0, rank + 1, std::plus<>());
  CHECK(cg::reduce(group, own, cg::plus<unsigned>()) == total);
  CHECK(cg::reduce(group, int(own), cg::less<int>()) == fold<int>(threads, 0, size, smaller));
  CHECK(cg::reduce(group, int(own), cg::greater<int>()) == fold<int>(threads, 0, size, larger));
  CHECK(cg::reduce(group, own, cg::bit_xor<unsigned>()) == fold(threads, 0, size, std::bit_xor<>()));
  CHECK(cg::inclusive_scan(group, own) == up_to_me);
  CHECK(cg::exclusive_scan(group, own) == up_to_me - own);
  CHECK(cg::inclusive_scan(group, own, cg::bit_or<unsigned>()) ==
        fold(threads, 0, rank + 1, std::bit_or<>()));
  CHECK(cg::exclusive_scan(group, own, cg::bit_and<unsigned>()) ==
        (rank == 0 ? 0 : fold(threads, 0, rank, std::bit_and<>())));

  static counter_cell counters[1024];
  counter_cell& counter = counters[threads[0]];
  cg::reduce_store_async(group, counter, own, cg::plus<unsigned>());
  cg::reduce_update_async(group, counter, 1u, cg::plus<unsigned>());
  group.sync();
  CHECK(cg::inclusive_scan_update(group, counter, own) == total + size + up_to_me);
  CHECK(cg::exclusive_scan_update(group, counter, 1u) == 2 * total + size + rank);
  cg::invoke_one(group, [&](unsigned step) { counter.fetch_add(step); }, 5);
  group.sync();
  CHECK(cg::invoke_one_broadcast(group, [&] { return counter.fetch_add(1); }) == 2 * (total + size) + 5);
  group.sync();
}

// What only groups within a warp have.
template <class Group>
__device__ void check_lanes(const Group& group, const thread_list& threads) {
  check_collectives(group, threads);
  const unsigned me = test::thread(), rank = rank_in(threads), size = threads.size();
  for (unsigned n : {0u, 1u, 6u, 31u}) {
    CHECK(group.shfl_up(me, n) == (n <= rank ? threads[rank - n] : me));
    CHECK(group.shfl_down(me, n) == (rank + n < size ? threads[rank + n] : me));
  }
  CHECK(group.ballot(me % 3) == bits_by_rank(threads, [](unsigned t) { return t % 3; }));
  const auto alike = bits_by_rank(threads, [&](unsigned t) { return t % 5 == me % 5; });
  const auto everyone = (1ull << size) - 1;
  int matched = -1;
  CHECK(group.match_any(me % 5) == alike);
  CHECK(group.match_all(me % 5, matched) == (alike == everyone ? everyone : 0));
  CHECK(matched == (alike == everyone));
  CHECK(group.match_all(threads[0], matched) == everyone && matched == 1);
}

template <class Group>
__device__ void check_partitions(const Group& parent, const thread_list& threads) {
  const unsigned me = test::thread();
  const thread_list same_side = threads.where([&](unsigned t) { return (t % 3 == 0) == (me % 3 == 0); });
  const cg::coalesced_group side = cg::binary_partition(parent, me % 3 == 0);
  check_lanes(side, same_side);
  CHECK(side.meta_group_size() == (same_side == threads ? 1 : 2));
  CHECK(side.meta_group_rank() == (same_side != threads && me % 3 == 0));

  const auto label = [](unsigned t) { return 1ull * (value_of(t) % 5) << 40; };
  const thread_list peers = threads.where([&](unsigned t) { return label(t) == label(me); });
  const auto labels_among = [](const thread_list& some) {
    unsigned seen = 0;
    for (unsigned rank = 0; rank < some.size(); ++rank) seen |= 1 << value_of(some[rank]) % 5;
    return unsigned(std::popcount(seen));
  };
  const cg::coalesced_group labeled = cg::labeled_partition(parent, label(me));
  check_membership(labeled, peers);
  CHECK(labeled.meta_group_size() == labels_among(threads));
  CHECK(labeled.meta_group_rank() == labels_among(threads.where([&](unsigned t) { return t < peers[0]; })));
}

__device__ void coalesced(unsigned pattern) {
  if (!stays(pattern, test::thread())) return;
  const thread_list threads = neighbours(32).where([&](unsigned t) { return stays(pattern, t); });
  const cg::coalesced_group active = cg::coalesced_threads();
  check_lanes(active, threads);
  check_partitions(active, threads);
  for (unsigned size : {1u, 4u, 32u}) {
    const unsigned index = rank_in(threads) / size, count = threads.size();
    const thread_list part = threads.where([&](unsigned t) { return rank_of(threads, t) / size == index; });
    const cg::coalesced_group tile = cg::tiled_partition(active, size);
    check_membership(tile, part);
    CHECK(tile.meta_group_rank() == index);
    CHECK(tile.meta_group_size() == (count + size - 1) / size);
  }
}

// CUDA's butterfly, which fixes how a floating-point sum rounds.
template <unsigned Size, unsigned From = 1, class Values>
__device__ float butterfly(Values of, unsigned rank) {
  if constexpr (From == Size) return of(rank);
  else return butterfly<Size, From * 2>(of, rank) + butterfly<Size, From * 2>(of, rank ^ From);
}

constexpr auto of_thread = [] __device__(unsigned thread) { return float_of(thread); };

template <unsigned Size>
__device__ void narrow_tiles() {
  const unsigned me = test::thread();
  const auto tile = cg::tiled_partition<Size>(cg::this_thread_block());
  check_lanes(tile, neighbours(Size));
  check_partitions(tile, neighbours(Size));
  check_membership(cg::thread_group(tile), neighbours(Size));
  CHECK(tile.shfl_xor(me, Size - 1) == (me ^ (Size - 1)));
  CHECK(tile.shfl(me, Size) == me / Size * Size);
  CHECK(tile.meta_group_rank() == me / Size);
  CHECK(tile.meta_group_size() == test::thread_count() / Size);
  CHECK(cg::reduce(tile, float_of(me), cg::plus<float>()) == butterfly<Size>(of_thread, me));
}

template <unsigned Size>
__device__ void wide_tiles() {
  const unsigned me = test::thread();
  cg::block_tile_memory<> scratch;
  const cg::thread_block block = cg::this_thread_block(scratch);
  const auto tile = cg::tiled_partition<Size>(block);
  check_collectives(tile, neighbours(Size));
  const auto of_warp = [](unsigned warp) { return butterfly<32>(of_thread, warp * 32); };
  CHECK(cg::reduce(tile, float_of(me), cg::plus<float>()) == butterfly<Size / 32>(of_warp, me / 32));

  const cg::thread_block_tile<Size / 2> half = cg::tiled_partition<Size / 2>(tile);
  check_membership(half, neighbours(Size / 2));
  CHECK(half.meta_group_rank() == me % Size / (Size / 2) && half.meta_group_size() == 2);

  // Tiles do not wait for each other, and a second partition may follow at once.
  for (unsigned turn = 0; turn <= me / Size; ++turn) tile.sync();
  check_membership(cg::tiled_partition<Size>(block), neighbours(Size));
}

// The last tile of a block may be short.
__device__ void run_time_tiles() {
  const cg::thread_group block = cg::this_thread_block();
  check_membership(block, neighbours(1024));
  check_membership(cg::this_thread(), neighbours(1));
  for (unsigned size = 1; size <= test::wave_width; size *= 2) {
    const cg::thread_group tile = cg::tiled_partition(block, size);
    check_membership(tile, neighbours(size));
    check_membership(cg::tiled_partition(tile, 2), neighbours(std::min(size, 2u)));
  }
}

#if !defined(__HIPCC__) && !defined(__NVCC__)
bool is(dim3 shape, unsigned x, unsigned y, unsigned z) {
  return shape.x == x && shape.y == y && shape.z == z;
}

// For block (69999, 2, 1) of a 70000 x 5000 x 3 grid of 5 x 3 x 4 threads: more than 2^32.
// Only the model can run one block of such a grid.
void shapes() {
  const unsigned me = test::thread();
  const cg::thread_block block = cg::this_thread_block();
  CHECK(block.thread_rank() == me && block.size() == 60);
  CHECK(is(block.group_index(), 69999, 2, 1) && is(block.group_dim(), 5, 3, 4));
  CHECK(is(block.thread_index(), me % 5, me / 5 % 3, me / 15));
  const cg::grid_group grid = cg::this_grid();
  CHECK(is(grid.group_dim(), 70000, 5000, 3) && is(grid.block_index(), 69999, 2, 1));
  CHECK(is(grid.dim_threads(), 350000, 15000, 12));
  CHECK(is(grid.thread_index(), 349995 + me % 5, 6 + me / 5 % 3, 4 + me / 15));
  CHECK(grid.num_blocks() == 1050000000 && grid.block_rank() == 350209999);
  CHECK(grid.size() == 63000000000 && grid.thread_rank() == 21012599940u + me);
  CHECK(cg::thread_group(grid).size() == 63000000000);
  CHECK(cg::thread_group(grid).thread_rank() == 21012599940u + me);
}
#endif

__device__ void copies() {
  alignas(16) static char from[2048], to[2048];
  const cg::thread_block block = cg::this_thread_block();
  const auto check_copy = [&](unsigned start, unsigned bytes, auto copy) {
    if (test::thread() == 0)
      for (unsigned i = 0; i < sizeof from; ++i) from[i] = value_of(i) | 1, to[i] = 0;
    block.sync();
    copy();
    cg::wait(block);
    CHECK(std::equal(to + start, to + start + bytes, from + start, std::equal_to<>()));
    CHECK(unsigned(std::count(to, to + sizeof to, 0)) == sizeof to - bytes);
    block.sync();
  };
  for (unsigned start : {0u, 1u, 4u})
    for (unsigned bytes : {0u, 3u, 20u, 1600u})
      check_copy(start, bytes, [&] { cg::memcpy_async(block, to + start, from + start, bytes); });
  int *to_ints = reinterpret_cast<int*>(to), *from_ints = reinterpret_cast<int*>(from);
  check_copy(0, 12, [&] { cg::memcpy_async(block, to_ints, from_ints, 12); });
  check_copy(0, 28, [&] { cg::memcpy_async(block, to_ints, 7, from_ints, 100); });
  check_copy(0, 28, [&] { cg::memcpy_async(block, to_ints, 100, from_ints, 7); });
}

}  // namespace

int main() {
  for (unsigned threads : {1u, 45u, 96u}) {
    for (unsigned pattern = 0; pattern < stay_patterns; ++pattern) RUN(threads, coalesced(pattern));
    RUN(threads, run_time_tiles());
  }
  RUN(35, narrow_tiles<1>());
  RUN(dim3(4, 3, 6), narrow_tiles<8>());
  RUN(dim3(16, 6), narrow_tiles<32>());
  RUN(192, wide_tiles<64>());
  RUN(dim3(32, 8), wide_tiles<128>());
  RUN(1024, wide_tiles<512>());
  RUN(45, copies());
#if !defined(__HIPCC__) && !defined(__NVCC__)
  test::run({5, 3, 4}, shapes, {70000, 5000, 3}, {69999, 2, 1});
#endif
  return test::summary("cooperative groups");
}
