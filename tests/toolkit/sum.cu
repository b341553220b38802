#include <cassert>

#include "sum.h"

#define LANES_HEADER "lanes.cuh"
#include LANES_HEADER

__global__ void add_lanes(int* values) {
  int lane, sum = sum_of_warp(values[threadIdx.x]);
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
#if __CUDA_ARCH__ >= 300
  if (lane == 0) values[threadIdx.x] = scaled(sum);
#endif
}

cudaError_t warp_sums(int* values, int count) {
  add_lanes<<<1, count>>>(values);
  return cudaDeviceSynchronize();
}
