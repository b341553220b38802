// Makes bfloat16 pairs from floats, which ROCm 6.4 cannot.
#ifndef HIPIFY_COMPAT_BF16_H
#define HIPIFY_COMPAT_BF16_H

#include "intrinsic.h"

#ifdef HIPIFY_NVIDIA
#include <cuda_bf16.h>
#else
#include <hip/hip_bf16.h>
#endif

namespace hipify {

HIPIFY_HOST_INTRINSIC(__hip_bfloat162, floats2bfloat162_rn, (float low, float high),
                      __halves2bfloat162(__float2bfloat16(low), __float2bfloat16(high)))
HIPIFY_HOST_INTRINSIC(__hip_bfloat162, float2bfloat162_rn, (float value),
                      floats2bfloat162_rn(value, value))

}  // namespace hipify

#endif
