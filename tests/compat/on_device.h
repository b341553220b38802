// Runs a test's kernels as device code, and counts its checks. `warp_model/model.h` has the same
// interface for the 32-lane GPUs that the simulator lacks.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace test {

#ifdef __NVCC__
constexpr unsigned wave_width = 32;
#else
constexpr unsigned wave_width = 64;
#endif

__device__ unsigned long long checks, failures;
__device__ unsigned has_failed[1024];

inline __device__ unsigned thread() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
inline __device__ unsigned thread_count() { return blockDim.x * blockDim.y * blockDim.z; }

inline __device__ __attribute__((noinline)) void check(bool passed, const char* claim, int line) {
  atomicAdd(&checks, 1ull);
  if (passed) return;
  atomicAdd(&failures, 1ull);
  if (!atomicExch(has_failed + line % 1024, 1u))
    printf("line %d, thread %u of %u: %s\n", line, thread(), thread_count(), claim);
}

inline void require(hipError_t status) {
  if (status == hipSuccess) return;
  std::fprintf(stderr, "%s\n", hipGetErrorString(status));
  std::exit(1);
}

template <class Kernel>
__global__ void enter(Kernel kernel) { kernel(); }

// Runs `kernel` in every thread of one block.
template <class Kernel>
void run(dim3 block, Kernel kernel) {
  enter<<<1, block>>>(kernel);
  require(hipGetLastError());
  require(hipDeviceSynchronize());
}

// Memory that both sides can reach, which lives as long as the test.
template <class Value>
Value* shared_with_host(std::size_t count) {
  Value* values;
  require(hipMallocManaged(&values, count * sizeof(Value)));
  return values;
}

// Prints the number of checks, and gives the exit status.
inline int summary(const char* name) {
  unsigned long long all, failed;
  require(hipMemcpyFromSymbol(&all, checks, sizeof all));
  require(hipMemcpyFromSymbol(&failed, failures, sizeof failed));
  std::printf("%s: %llu checks on the device, %llu failed\n", name, all, failed);
  return failed != 0 || all == 0;
}

}  // namespace test

#define CHECK(...) test::check((__VA_ARGS__), #__VA_ARGS__, __LINE__)
