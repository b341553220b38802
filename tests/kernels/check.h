// What the self-checking CUDA programs in this folder share.
#pragma once
#include <cuda_runtime.h>
#include <cstdio>
#include <cstring>

inline int checks, failures;

inline void expect(bool holds, const char* what, int which = 0) {
  ++checks;
  if (!holds && ++failures <= 20) printf("wrong: %s, %d\n", what, which);
}

inline int verdict() {
  expect(cudaDeviceSynchronize() == cudaSuccess, "the device's status");
  printf("%d checks, %d wrong\n", checks, failures);
  return failures != 0;
}

inline unsigned random_bits() {
  static unsigned long long state = 7;
  return unsigned((state = state * 6364136223846793005ull + 1442695040888963407ull) >> 32);
}

template <class Value>
Value* shared_zeros(size_t count = 1) {
  void* made;
  cudaMallocManaged(&made, count * sizeof(Value));
  return static_cast<Value*>(memset(made, 0, count * sizeof(Value)));
}

// The second warp of a wave may be at work, idle or absent.
constexpr int WARPS = 3;
constexpr unsigned WORKING[] = {0b111, 0b010, 0b101};
