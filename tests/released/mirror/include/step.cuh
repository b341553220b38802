#pragma once

#include <hip/hip_runtime.h>
#include "../hipify_compat/arch.h"
__device__ inline int step(int value) {
#if __CUDA_ARCH__ >= 700
    return value + 7;
#elif HIPIFY_DEVICE_ARCH >= 600
    return value + 6;
#else
    __trap();
    return value;
#endif
}
