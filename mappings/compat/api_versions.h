/* The versions that a program reads while it runs agree with those that its `#if`s saw. */
#ifndef HIPIFY_COMPAT_API_VERSIONS_H
#define HIPIFY_COMPAT_API_VERSIONS_H

#include <hip/hip_runtime_api.h>

#include "version.h"

static __inline__ hipError_t hipify_as_cuda_version(hipError_t status, int* version) {
#ifndef __HIP_PLATFORM_NVIDIA__
  if (status == hipSuccess) *version = HIPIFY_CUDA_VERSION;
#endif
  return (void)version, status;
}

static __inline__ hipError_t hipify_runtime_version(int* version) {
  return hipify_as_cuda_version(hipRuntimeGetVersion(version), version);
}

static __inline__ hipError_t hipify_driver_version(int* version) {
  return hipify_as_cuda_version(hipDriverGetVersion(version), version);
}

/* HIP's twin always fails. CUDA has given this number since 3.2. */
static __inline__ hipError_t hipify_context_version(hipCtx_t context, unsigned* version) {
  if (!version) return hipErrorInvalidValue;
  return (void)context, *version = 3020, hipSuccess;
}

#endif
