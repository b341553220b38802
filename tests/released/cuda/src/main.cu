#include <cuda_runtime.h>
#include <cstdio>

#include "../include/step.cuh"

#ifdef __CUDA_ARCH__
constexpr int built_for = __CUDA_ARCH__;
#else
constexpr int built_for = 0;
#endif

__global__ void advance(int* values) {
    values[0] = step(values[0]);
    values[1] = built_for;
}

int main() {
    int host[2] = {1, 0}, *values;
    cudaMalloc(&values, sizeof host);
    cudaMemcpy(values, host, sizeof host, cudaMemcpyHostToDevice);
    advance<<<1, 1>>>(values);
    cudaMemcpy(host, values, sizeof host, cudaMemcpyDeviceToHost);
    std::printf("%d %d\n", host[0], host[1]);
}
