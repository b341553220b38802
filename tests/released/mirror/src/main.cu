#include <hip/hip_runtime.h>
#include "../hipify_compat/arch.h"
#include <cstdio>

#include "../include/step.cuh"

#ifdef __HIP_DEVICE_COMPILE__
constexpr int built_for = HIPIFY_CUDA_ARCH;
#else
constexpr int built_for = 0;
#endif

__global__ void advance(int* values) {
    values[0] = step(values[0]);
    values[1] = built_for;
}

int main() {
    int host[2] = {1, 0}, *values;
    hipMalloc(&values, sizeof host);
    hipMemcpy(values, host, sizeof host, hipMemcpyHostToDevice);
    advance<<<1, 1>>>(values);
    hipMemcpy(host, values, sizeof host, hipMemcpyDeviceToHost);
    std::printf("%d %d\n", host[0], host[1]);
}
