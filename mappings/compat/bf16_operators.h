// CUDA's comparisons of bfloat16 pairs, which hold only if they hold for both halves.
#ifndef HIPIFY_COMPAT_BF16_OPERATORS_H
#define HIPIFY_COMPAT_BF16_OPERATORS_H

#include "half_operators.h"

#ifdef HIPIFY_AMD
#include <hip/hip_bf16.h>

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
HIPIFY_OPERATOR(__hip_bfloat162, !=, hbneu2)
HIPIFY_OPERATOR(__hip_bfloat162, <, hblt2)
HIPIFY_OPERATOR(__hip_bfloat162, <=, hble2)
HIPIFY_OPERATOR(__hip_bfloat162, >, hbgt2)
HIPIFY_OPERATOR(__hip_bfloat162, >=, hbge2)
#pragma clang diagnostic pop
#endif

#endif
