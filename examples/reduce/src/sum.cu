#include <cuda_runtime.h>

#include <stdexcept>

#include "sum.h"
#include "warp.cuh"

static void check(cudaError_t status) {
    if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

__global__ void add_all(const float* values, size_t count, float* total) {
    float part = 0;
    for (size_t i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        part += values[i];
    }
    part = warp_sum(part);
    if (threadIdx.x % lanes == 0) atomicAdd(total, part);
}

float sum(const std::vector<float>& values) {
    const size_t bytes = values.size() * sizeof(float);
    float* total;
    check(cudaMalloc(&total, sizeof(float) + bytes));
    check(cudaMemset(total, 0, sizeof(float)));
    check(cudaMemcpy(total + 1, values.data(), bytes, cudaMemcpyHostToDevice));

    add_all<<<64, 256>>>(total + 1, values.size(), total);
    check(cudaGetLastError());

    float result;
    check(cudaMemcpy(&result, total, sizeof result, cudaMemcpyDeviceToHost));
    check(cudaFree(total));
    return result;
}
