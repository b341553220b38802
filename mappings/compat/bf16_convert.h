// bfloat16 conversions with a rounding mode, or to and from integers, which HIP lacks.
#ifndef HIPIFY_COMPAT_BF16_CONVERT_H
#define HIPIFY_COMPAT_BF16_CONVERT_H

#include "bf16.h"
#include "half_narrow.h"

namespace hipify {

HIPIFY_BOTH_WAYS(__hip_bfloat16, short2bfloat16_, bfloat162short_, short)
HIPIFY_BOTH_WAYS(__hip_bfloat16, ushort2bfloat16_, bfloat162ushort_, unsigned short)
HIPIFY_BOTH_WAYS(__hip_bfloat16, int2bfloat16_, bfloat162int_, int)
HIPIFY_BOTH_WAYS(__hip_bfloat16, uint2bfloat16_, bfloat162uint_, unsigned)
HIPIFY_BOTH_WAYS(__hip_bfloat16, ll2bfloat16_, bfloat162ll_, long long)
HIPIFY_BOTH_WAYS(__hip_bfloat16, ull2bfloat16_, bfloat162ull_, unsigned long long)
HIPIFY_TO_WHOLE(rz, __hip_bfloat16, bfloat162char_, signed char)
HIPIFY_TO_WHOLE(rz, __hip_bfloat16, bfloat162uchar_, unsigned char)
HIPIFY_EACH_DIRECTION(HIPIFY_NARROWING, __hip_bfloat16, float2bfloat16_, float)
HIPIFY_HOST_INTRINSIC(__hip_bfloat16, double2bfloat16, (double value),
                      numeric::narrow<__hip_bfloat16>(numeric::sticky(value)))

}  // namespace hipify

#endif
