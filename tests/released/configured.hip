#include <hip/hip_runtime.h>
#include <acme/scan.h>
#include "../hipify_compat/control.h"
#define ACME_ROC 1
#include <acme/roc.h>
#include <acme/hip/more.h>
#include <ATen/hip/impl/HIPStreamMasqueradingAsCUDA.h>
#include "api.hpp"

#ifdef ACME_HAS_HIP
int version = ACME_HIP_VERSION;
#endif
#ifdef ACME_NVIDIA
int only_there = acmeInit();
#endif

__global__ void k(float* data) {
#if ACME_ANY_ARCH >= 500
    hipify::trap();
#endif
    acmeHipLoad(data);
}

// Calls hipFree.
int host(acmeProps props, acmeHipReal real, float* data) {
    hipLaunchKernelGGL(k, 1, 1, 0, 0, data);
    acme::hip::start("hipFree", acmeHipInit, acmeHipWith, acme_hip_stream);
    acmeRocGemm(acmeHipScan(acmeHipLanes), acmeTensor, acmeLater, cudaProfilerStart);
    acmeHipCopy2(HIP_SYMBOL(data), ACME_B);
    return props.hipCores + ::exp(real);
}
