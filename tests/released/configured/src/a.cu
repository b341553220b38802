#include <acme/cuda.h>
#include <acme/cuda/more.h>
#include <c10/cuda/CUDAStream.h>
#include "api.hpp"

#ifdef ACME_CUDA_VERSION
int version = ACME_CUDA_VERSION;
#endif
#ifdef ACME_NVIDIA
int only_there = acmeInit();
#endif

__global__ void k(float* data) {
#if ACME_ARCH >= 500
    acmeStop();
#endif
    acmeLoad(data);
}

// Calls cudaFree.
int host(acmeProps props, acmeReal real, float* data) {
    k<<<1, 1>>>(data);
    acme::cuda::start("cudaFree", acmeInit, acmeWith, acme_cuda_stream);
    acmeGemm(acmeScan(acmeLanes), acmeTensor, acmeLater, cudaProfilerStart);
    acmeCopy(data, ACME_A);
    return props.cudaCores + std::exp(real);
}
