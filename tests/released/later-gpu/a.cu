#include <hip/hip_runtime.h>
#include "hipify_compat/version.h"

__global__ void k(int* value) {
#if __CUDA_ARCH__ >= 700
    *value = 7;
#else
    *value = 6;
#endif
}

#if HIPIFY_CUDA_VERSION >= 11020
const bool has_pools = true;
#endif
