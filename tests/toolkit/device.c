#include <curand.h>

#include "sum.h"

int warp_size_in_c(void) {
  struct cudaDeviceProp properties;
  return cudaGetDeviceProperties(&properties, 0) == cudaSuccess ? properties.warpSize : 0;
}
