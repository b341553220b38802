#pragma once

__device__ inline int step(int value) {
#if __CUDA_ARCH__ >= 700
    return value + 7;
#elif __CUDA_ARCH__ >= 600
    return value + 6;
#else
    __trap();
    return value;
#endif
}
