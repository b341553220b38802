// __half conversions that round as their names say. HIP's ignore the suffix: its __half2int_rn
// truncates, and its __int2half_rd rounds to nearest.
#ifndef HIPIFY_COMPAT_HALF_CONVERT_H
#define HIPIFY_COMPAT_HALF_CONVERT_H

#include "half_narrow.h"

namespace hipify {

HIPIFY_BOTH_WAYS(__half, short2half_, half2short_, short)
HIPIFY_BOTH_WAYS(__half, ushort2half_, half2ushort_, unsigned short)
HIPIFY_BOTH_WAYS(__half, int2half_, half2int_, int)
HIPIFY_BOTH_WAYS(__half, uint2half_, half2uint_, unsigned)
HIPIFY_BOTH_WAYS(__half, ll2half_, half2ll_, long long)
HIPIFY_BOTH_WAYS(__half, ull2half_, half2ull_, unsigned long long)
HIPIFY_TO_WHOLE(rz, __half, half2char_, signed char)
HIPIFY_TO_WHOLE(rz, __half, half2uchar_, unsigned char)
HIPIFY_EACH_DIRECTION(HIPIFY_NARROWING, __half, float2half_, float)
HIPIFY_HOST_INTRINSIC(__half, double2half, (double value),
                      numeric::narrow<__half>(numeric::sticky(value)))

}  // namespace hipify

#endif
