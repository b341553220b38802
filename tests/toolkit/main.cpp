#include <cstdio>

#include "sum.h"

int main() {
  int *values, lanes = 0;
  cudaEvent_t event;
  cudaEventCreate(&event, cudaEventDisableTiming);
  cudaDeviceGetAttribute(&lanes, cudaDevAttrWarpSize, 0);
  cudaMallocManaged(&values, 64 * sizeof(int));
  for (int i = 0; i < 64; ++i) values[i] = i;
  if (warp_sums(values, 64) != cudaSuccess) return 1;
#if CUDART_VERSION >= 11000
  std::printf("%d %d %d %d\n", values[0], values[32], lanes, warp_size_in_c());
#endif
}
