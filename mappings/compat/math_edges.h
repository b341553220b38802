// Functions that HIP computes otherwise than CUDA for some arguments.
#ifndef HIPIFY_COMPAT_MATH_EDGES_H
#define HIPIFY_COMPAT_MATH_EDGES_H

#include "intrinsic.h"

#include <limits.h>
#include <math.h>

namespace hipify {

// HIP's subtracts as `int`, which overflows.
HIPIFY_INTRINSIC(unsigned, sad, (int a, int b, unsigned addend),
                 (a > b ? unsigned(a) - unsigned(b) : unsigned(b) - unsigned(a)) + addend)

// HIP's takes a subnormal number for zero.
#ifdef HIPIFY_NVIDIA
HIPIFY_FORWARD(HIPIFY_DEVICE, fast_log2f, __log2f)
#else
HIPIFY_HOST_DEVICE float fast_log2f(float value) { return __builtin_log2f(value); }
#endif

// CUDA gives the lowest `int` for a NaN, and HIP the highest.
HIPIFY_HOST_DEVICE int ilogbf(float value) { return value != value ? INT_MIN : ::ilogbf(value); }
HIPIFY_HOST_DEVICE int ilogb(float value) { return hipify::ilogbf(value); }
template <class Real>
HIPIFY_HOST_DEVICE int ilogb(Real value) {
  return value != value ? INT_MIN : ::ilogb(value);
}

// HIP's device code recurs upwards from j0 and j1, which is unstable once the order passes the
// argument. There the ratios of neighbouring orders come from a continued fraction, downwards.
HIPIFY_HOST_DEVICE double jn(int order, double value) {
#if defined(HIPIFY_AMD) && defined(__HIP_DEVICE_COMPILE__)
  if (order > 1 && ::fabs(value) < order) {
    double ratio = 0, product = 1;
    for (long long at = order + 20 + (long long)::sqrt(40. * order); at > 1; --at) {
      ratio = value / (2 * at - value * ratio);
      if (at <= order) product *= ratio;
    }
    // Of j0 and j1, the one that is further from a zero of its own is the more exact.
    const double zeroth = ::j0(value), first = ::j1(value);
    return product * (::fabs(first) > ::fabs(zeroth) ? first : zeroth * value / (2 - value * ratio));
  }
#endif
  return ::jn(order, value);
}

HIPIFY_HOST_DEVICE float jnf(int order, float value) {
#ifdef HIPIFY_AMD
  return float(hipify::jn(order, double(value)));
#else
  return ::jnf(order, value);
#endif
}

template <class Real>
HIPIFY_HOST_DEVICE double jn(int order, Real value) {
  return hipify::jn(order, double(value));
}
HIPIFY_HOST_DEVICE float jn(int order, float value) { return hipify::jnf(order, value); }

}  // namespace hipify

#endif
