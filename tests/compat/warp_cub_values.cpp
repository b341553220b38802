// CUB's warp primitives against CUB's manual.
#include <functional>

#include "cub_warp.h"
#include "threads.h"

namespace {

// Composes two maps x -> a x + b, each packed into a word: associative, but not commutative.
struct composition {
  __device__ unsigned operator()(unsigned first, unsigned second) const {
    const unsigned scale = second >> 16 | 1;
    return ((first >> 16 | 1) * scale) << 16 | ((first * scale + second) & 0xffff);
  }
};
__device__ constexpr composition compose;

// CUB adds neighbours, then neighbouring pairs, and so on.
template <unsigned Count>
__device__ float pairwise_sum(unsigned first) {
  if constexpr (Count == 1) return float_of(first);
  else return pairwise_sum<Count / 2>(first) + pairwise_sum<Count / 2>(first + Count / 2);
}

// A size that is not a power of two gives one logical warp in each warp.
template <int Lanes>
__device__ thread_list logical_warp() {
  if (32 % Lanes == 0) return neighbours(Lanes);
  return neighbours(32).where([](unsigned t) { return t % 32 < Lanes; });
}

template <int Lanes>
__device__ void reductions() {
  const thread_list threads = logical_warp<Lanes>();
  const unsigned me = test::thread(), own = value_of(me), rank = rank_in(threads);
  if (rank == Lanes) return;
  typename hipify::WarpReduce<unsigned, Lanes>::TempStorage storage;
  hipify::WarpReduce<unsigned, Lanes> warp(storage);

  CHECK(warp.Sum(own) == fold(threads, 0, Lanes, std::plus<>()) || rank != 0);
  CHECK(warp.Reduce(own, compose) == fold(threads, 0, Lanes, compose) || rank != 0);
  for (int valid = 1; valid <= Lanes; ++valid) {
    CHECK(warp.Sum(own, valid) == fold(threads, 0, valid, std::plus<>()) || rank != 0);
    CHECK(warp.Reduce(own, compose, valid) == fold(threads, 0, valid, compose) || rank != 0);
  }
  for (unsigned pattern = 0; pattern < stay_patterns; ++pattern) {
    const auto flag = [&](unsigned at) { return stays(pattern, threads[at]); };
    unsigned end = rank + 1;
    while (end < Lanes && !flag(end)) ++end;
    bool first = rank == 0 || flag(rank);
    CHECK(warp.HeadSegmentedSum(own, flag(rank)) == fold(threads, rank, end, std::plus<>()) || !first);
    CHECK(warp.HeadSegmentedReduce(own, flag(rank), compose) == fold(threads, rank, end, compose) || !first);
    end = rank + 1;
    while (end < Lanes && !flag(end - 1)) ++end;
    first = rank == 0 || flag(rank - 1);
    CHECK(warp.TailSegmentedSum(own, flag(rank)) == fold(threads, rank, end, std::plus<>()) || !first);
    CHECK(warp.TailSegmentedReduce(own, flag(rank), compose) == fold(threads, rank, end, compose) || !first);
  }
}

template <int Lanes>
__device__ void scans() {
  const thread_list threads = logical_warp<Lanes>();
  const unsigned own = value_of(test::thread()), rank = rank_in(threads), seed = 0x12355678;
  if (rank == Lanes) return;
  typename hipify::WarpScan<unsigned, Lanes>::TempStorage storage;
  hipify::WarpScan<unsigned, Lanes> warp(storage);
  const unsigned sum = fold(threads, 0, rank + 1, std::plus<>());
  const unsigned whole_sum = fold(threads, 0, Lanes, std::plus<>());
  const unsigned through = fold(threads, 0, rank + 1, compose), whole = fold(threads, 0, Lanes, compose);
  const unsigned before = fold(threads, 0, rank, compose);
  const unsigned seeded_before = rank == 0 ? seed : compose(seed, before);

  unsigned out[2];
  const auto gives = [&](unsigned first, unsigned second = 0) {
    const bool equal = out[0] == first && out[1] == second;
    out[0] = out[1] = 0;
    return equal;
  };
  out[0] = out[1] = 0;
  CHECK(warp.InclusiveSum(own, out[0]), gives(sum));
  CHECK(warp.InclusiveSum(own, out[0], out[1]), gives(sum, whole_sum));
  CHECK(warp.ExclusiveSum(own, out[0]), gives(sum - own));
  CHECK(warp.ExclusiveSum(own, out[0], out[1]), gives(sum - own, whole_sum));
  CHECK(warp.InclusiveScan(own, out[0], compose), gives(through));
  CHECK(warp.InclusiveScan(own, out[0], compose, out[1]), gives(through, whole));
  CHECK(warp.InclusiveScan(own, out[0], seed, compose), gives(compose(seed, through)));
  CHECK(warp.InclusiveScan(own, out[0], seed, compose, out[1]), gives(compose(seed, through), whole));
  CHECK(warp.ExclusiveScan(own, out[0], seed, compose), gives(seeded_before));
  CHECK(warp.ExclusiveScan(own, out[0], seed, compose, out[1]), gives(seeded_before, whole));
  CHECK(warp.Scan(own, out[0], out[1], seed, compose), gives(compose(seed, through), seeded_before));
  // With no initial value, the first lane's exclusive result is undefined.
  CHECK(warp.ExclusiveScan(own, out[0], compose), gives(rank ? before : out[0]));
  CHECK(warp.ExclusiveScan(own, out[0], compose, out[1]), gives(rank ? before : out[0], whole));
  CHECK(warp.Scan(own, out[0], out[1], compose), gives(through, rank ? before : out[1]));
  CHECK(warp.Broadcast(own, Lanes / 2) == value_of(threads[Lanes / 2]));
}

template <int Lanes>
__device__ void shuffles() {
  const int me = test::thread(), lane = me % Lanes, low = Lanes / 4, high = Lanes - 1 - low;
  for (int n = 0; n < Lanes; ++n) {
    CHECK(hipify::ShuffleUp<Lanes>(me, n, low, ~0u) == (lane - n >= low ? me - n : me));
    CHECK(hipify::ShuffleDown<Lanes>(me, n, high, ~0u) == (lane + n <= high ? me + n : me));
    CHECK(hipify::ShuffleIndex<Lanes>(me / 7.0, n, ~0u) == (me - lane + n) / 7.0);
  }
}

__device__ void utilities() {
  const unsigned me = test::thread(), first = me / 32 * 32;
  const thread_list warp = neighbours(32);
  CHECK(hipify::WarpId() == me / 32);
  CHECK(hipify::WarpMask<32>(0) == ~0u && hipify::WarpMask<8>(2) == 0xff0000);
  CHECK(hipify::WarpMask<7>(2) == 0x7f);
  CHECK(hipify::MatchAny<2>(me) == 0x11111111u << me % 4);
  CHECK(hipify::MatchAny<32, 8>(me / 32) == 0xff);
  CHECK(hipify::cub_any(me == 40, ~0u) == (first == 32));
  CHECK(hipify::cub_all(me != 40, ~0u) == (first != 32));
  CHECK(unsigned(hipify::cub_ballot(me % 3, ~0u)) == bits_by_rank(warp, [](unsigned t) { return t % 3; }));
  CHECK(hipify::cub_shfl_up(me, 2, 0, ~0u) == (me % 32 < 2 ? me : me - 2));
  CHECK(hipify::cub_shfl_down(me, 2, 31, ~0u) == (me % 32 > 29 ? me : me + 2));
  CHECK(hipify::cub_shfl_idx(me, 2, 31, ~0u) == first + 2);
  CHECK(hipify::cub_shfl_idx(me, 5, ~0u) == first + 5);

  hipify::WarpReduce<float>::TempStorage storage;
  CHECK(hipify::WarpReduce<float>(storage).Sum(float_of(me)) == pairwise_sum<32>(first) || me != first);
}

// The block ends inside a warp, which reduces only the lanes that it has.
__device__ void short_warp() {
  const thread_list threads = neighbours(32);
  hipify::WarpReduce<unsigned>::TempStorage storage;
  const unsigned sum = hipify::WarpReduce<unsigned>(storage).Sum(value_of(test::thread()), threads.size());
  CHECK(sum == fold(threads, 0, threads.size(), std::plus<>()) || rank_in(threads) != 0);
}

}  // namespace

int main() {
  const dim3 block(16, 3, 2);
  RUN(block, reductions<32>(), reductions<16>(), reductions<8>(), reductions<1>());
  RUN(block, scans<32>(), scans<8>(), scans<1>());
  RUN(block, reductions<7>(), scans<7>());
  RUN(block, shuffles<32>(), shuffles<8>(), utilities());
  RUN(45, short_warp());
  if constexpr (test::wave_width == 64) RUN(128, shuffles<64>());
  return test::summary("CUB's warp primitives");
}
