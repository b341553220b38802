// The parts of CUB and cuRAND that count on a warp of 32 lanes, or on what only nvcc allows.
#include <cub/cub.cuh>
#include <curand_kernel.h>

#include "check.h"

__managed__ int numbers[512], copies[512], wrong_count;
__device__ curandState kept;

template <int Threads>
__global__ void arrange() {
  constexpr int items = 3;
  using Load = cub::BlockLoad<int, Threads, items, cub::BLOCK_LOAD_WARP_TRANSPOSE>;
  using Exchange = cub::BlockExchange<int, Threads, items>;
  __shared__ typename Load::TempStorage load_room;
  __shared__ typename Exchange::TempStorage exchange_room;
  const int thread = threadIdx.x;
  int blocked[items], striped[items], moved[items];
  Load(load_room).Load(numbers + 0, blocked);
  cub::LoadDirectWarpStriped(thread, cub::CountingInputIterator<int>(CUB_MIN(0, 1)), striped);
  for (int nth = 0; nth < items; ++nth)
    atomicAdd(&wrong_count, (blocked[nth] != thread * items + nth) + (striped[nth] != thread / 32 * 96 + thread % 32 + 32 * nth));
  Exchange(exchange_room).BlockedToWarpStriped(blocked, moved);
  for (int nth = 0; nth < items; ++nth) atomicAdd(&wrong_count, moved[nth] != striped[nth]);
  Exchange(exchange_room).WarpStripedToBlocked(striped, moved);
  for (int nth = 0; nth < items; ++nth) atomicAdd(&wrong_count, moved[nth] != blocked[nth]);
  cub::StoreDirectWarpStriped(thread, copies + 0, striped, 40);
}

typedef curandStatePhilox4_32_10_t State;

__global__ void draw() {
  __shared__ State states[2][32];
  curandState own;
  curand_init(1, 0, 0, &own);
  if (threadIdx.x == 0) kept = own, atomicAdd(&wrong_count, curand(&kept) != curand(&own));
  curand_init(2, 0, 0, &states[1][threadIdx.x]);
  const unsigned drawn = curand(states[1] + threadIdx.x);
  atomicAdd(&wrong_count, drawn != __shfl_sync(~0u, drawn, 0));
}

int main() {
  for (int at = 0; at < 512; ++at) numbers[at] = at, copies[at] = -1;
  arrange<96><<<1, 96>>>();
  arrange<128><<<1, 128>>>();
  draw<<<1, 32>>>();
  cudaDeviceSynchronize();
  expect(wrong_count == 0, "the items in the kernels", wrong_count);
  for (int at = 0; at < 64; ++at) expect(copies[at] == (at < 40 ? at : -1), "a guarded store", at);
  return verdict();
}
