#pragma once

__device__ int scaled(int value);

__device__ inline int sum_of_warp(int value) {
  for (int step = warpSize / 2; step; step /= 2) value += __shfl_down_sync(0xffffffff, value, step);
  return value;
}
