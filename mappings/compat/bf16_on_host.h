/* ROCm's bfloat16 header includes device code that a host compiler cannot read. Its guard keeps it out. */
#ifndef HIPIFY_COMPAT_BF16_ON_HOST_H
#define HIPIFY_COMPAT_BF16_ON_HOST_H

#ifndef __HIP_PLATFORM_NVIDIA__
#if !defined(__HIP__) && !defined(HIP_INCLUDE_HIP_AMD_DETAIL_WARP_FUNCTIONS_H)
#define HIP_INCLUDE_HIP_AMD_DETAIL_WARP_FUNCTIONS_H
#endif
#include <hip/hip_runtime.h>
#endif
#ifdef __cplusplus
#include <hip/hip_bf16.h>
#endif

#endif
