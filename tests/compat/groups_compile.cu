// Uses the cooperative groups as CUDA programs do. nvcc compiles this against CUDA's own, so each
// type that is asserted here is CUDA's.
#include "groups_copy.h"
#include "groups_reduce.h"

namespace cg = hipify::groups;

#ifdef HIPIFY_GPU
#include <type_traits>
#ifdef HIPIFY_NVIDIA
#include <cuda_fp16.h>
#elif !defined(WITHOUT_HALF)
#include <hip/hip_fp16.h>
#endif

namespace groups_compile {

template <class Expected, class Actual>
__device__ void expect(Actual value, void* out) {
  static_assert(std::is_same<Expected, Actual>::value, "CUDA gives another type");
  memcpy(out, &value, sizeof value);
}

struct pair {
  float low, high;
};

template <class Count, class Group>
__device__ void counts(const Group& group, char* out) {
  expect<Count>(group.size(), out);
  expect<Count>(group.thread_rank(), out + 16);
  expect<Count>(cg::thread_rank(group), out + 24);
  group.sync();
  cg::sync(group);
  sync(group);
}

template <class Group>
__device__ void tile_members(const Group& group, char* out, volatile float* in) {
  counts<unsigned>(group, out);
  expect<unsigned>(group.num_threads(), out + 72);
  expect<unsigned>(cg::group_size(group), out + 76);
  expect<unsigned>(group.meta_group_rank() + group.meta_group_size(), out);
  expect<int>(group.any(*in > 0) + group.all(*in > 1), out + 4);
  expect<short>(group.shfl(short(*in), 1), out + 8);
  expect<pair>(group.shfl(pair{*in, 1}, 0), out + 12);
  const float own = *in;
  expect<float>(cg::reduce(group, own, cg::plus<float>()), out + 20);
  expect<float>(cg::reduce(group, own + 1, cg::less<float>{}), out + 24);
  expect<int>(cg::reduce(group, int(own), cg::bit_xor<int>()), out + 28);
  expect<pair>(cg::reduce(group, pair{own, own}, [](pair a, pair b) { return pair{a.low, b.high}; }), out + 32);
  expect<float>(cg::inclusive_scan(group, float(own)), out + 40);
  expect<float>(cg::exclusive_scan(group, float(own)), out + 44);
  expect<int>(cg::inclusive_scan(group, int(own), cg::bit_or<int>()), out + 48);
  expect<double>(cg::exclusive_scan(group, double(own), cg::greater<double>()), out + 56);
  cg::reduce_store_async(group, reinterpret_cast<int*>(out), 1, cg::bit_and<int>());
  cg::invoke_one(group, [&](int index) { out[index] = 1; }, 64);
  expect<int>(cg::invoke_one_broadcast(group, [](int given) { return given; }, 2), out + 68);
}

template <class Group>
__device__ void warp_members(const Group& group, char* out, volatile float* in) {
  tile_members(group, out, in);
  int matched;
  expect<float>(group.shfl_up(float(*in), 1) + group.shfl_down(float(*in), 2), out);
  expect<unsigned>(group.ballot(*out), out + 4);
  expect<unsigned>(group.match_any(*out) + group.match_all(1.0, matched), out + 8);
  expect<cg::coalesced_group>(cg::binary_partition(group, *out), out + 16);
  expect<cg::coalesced_group>(cg::labeled_partition(group, *out), out + 48);
  expect<cg::coalesced_group>(cg::labeled_partition(group, out), out + 80);
}

__device__ void any_group(cg::thread_group group, char* out) { counts<unsigned long long>(group, out); }

template <unsigned Size>
__device__ unsigned deduced(const cg::thread_block_tile<Size>& tile) { return tile.shfl_xor(Size, 1); }

__global__ void tiles(char* out, volatile float* in) {
  __shared__ cg::block_tile_memory<256> scratch;
  const cg::thread_block block = cg::this_thread_block(scratch);
  auto warp = cg::tiled_partition<32>(block);
  static_assert(decltype(warp)::size() == 32, "a constant");
  cg::thread_block_tile<8> eight = cg::tiled_partition<8>(warp);
  auto wide = cg::tiled_partition<128>(block);
  cg::thread_block_tile<64> half_of_wide = cg::tiled_partition<64>(wide);
  warp_members(warp, out, in);
  warp_members(cg::coalesced_threads(), out, in);
  tile_members(wide, out, in);
  counts<unsigned>(half_of_wide, out);
  *out = deduced(eight) + cg::this_thread().size();
  any_group(block, out);
  any_group(warp, out);
  any_group(cg::tiled_partition(block, 16), out);
  any_group(cg::tiled_partition(eight, 2), out);
  expect<cg::coalesced_group>(cg::tiled_partition(cg::coalesced_threads(), 4), out);
  expect<int>(reduce(warp, 1, cg::plus<int>()), out);
  expect<float4>(warp.shfl_xor(make_float4(1, 2, 3, *in), 1), out);
#ifndef WITHOUT_HALF
  expect<__half>(cg::reduce(warp, __half(float(*in)), cg::plus<__half>()), out);
#endif
}

__global__ void blocks(char* out, const float* in) {
  using namespace cg;
  const thread_block block = this_thread_block();
  const grid_group grid = this_grid();
  counts<unsigned>(block, out);
  counts<unsigned long long>(grid, out);
  any_group(grid, out);
  const dim3 shapes[] = {block.group_index(), block.thread_index(), block.group_dim(),
                         block.dim_threads(), grid.group_dim(),     grid.dim_blocks(),
                         grid.block_index(),  grid.dim_threads(),   grid.thread_index()};
  expect<unsigned long long>(grid.num_threads() + grid.num_blocks() + grid.block_rank() + shapes[int(*out)].x, out);
  block.barrier_wait(block.barrier_arrive());
  if (grid.is_valid()) grid.barrier_wait(grid.barrier_arrive());

  __shared__ float staged[64];
  memcpy_async(block, staged, in, sizeof staged);
  wait_prior<1>(block);
  memcpy_async(block, staged, 64, in, *out);
  memcpy_async(tiled_partition<4>(block), static_cast<void*>(staged), static_cast<const void*>(in), 3);
  wait(block);
  *out = staged[threadIdx.x];
}

}  // namespace groups_compile
#endif
