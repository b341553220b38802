// CUDA's comparisons of __half. HIP's `<=` and `>=` are true for a NaN, and its comparisons
// of pairs do not ask for both halves. These are preferred to HIP's wherever both could be called,
// also in a template that came earlier.
#ifndef HIPIFY_COMPAT_HALF_OPERATORS_H
#define HIPIFY_COMPAT_HALF_OPERATORS_H

#include "half_compare.h"

#ifdef HIPIFY_AMD
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#define HIPIFY_OPERATOR(Type, symbol, name)                                       \
  __host__ __device__ inline bool operator symbol(const Type& left, const Type& right) \
      __attribute__((enable_if(true, ""))) {                                      \
    return hipify::name(left, right);                                             \
  }

#ifndef __HIP_NO_HALF_OPERATORS__
HIPIFY_OPERATOR(__half, <=, hle)
HIPIFY_OPERATOR(__half, >=, hge)
HIPIFY_OPERATOR(__half2, !=, hbneu2)
HIPIFY_OPERATOR(__half2, <=, hble2)
HIPIFY_OPERATOR(__half2, >=, hbge2)
#endif
#pragma clang diagnostic pop
#endif

#endif
