// Device functions that CUDA states a result for where HIP gives another: the sign of a zero, and
// infinities. These are preferred to HIP's, so the calls stay as they are.
#ifndef HIPIFY_COMPAT_MATH_LIMITS_H
#define HIPIFY_COMPAT_MATH_LIMITS_H

#include "math_float.h"

#ifdef HIPIFY_AMD
#include <cmath>

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#define HIPIFY_INSTEAD(Real, name, parameters, ...) \
  __device__ inline Real name parameters __attribute__((enable_if(true, ""))) { return __VA_ARGS__; }

HIPIFY_INSTEAD(float, expm1f, (float x), __builtin_copysignf(__ocml_expm1_f32(x), x))
HIPIFY_INSTEAD(float, expm1, (float x), expm1f(x))
HIPIFY_INSTEAD(double, expm1, (double x), __builtin_copysign(__ocml_expm1_f64(x), x))
HIPIFY_INSTEAD(double, log1p, (double x), __builtin_copysign(__ocml_log1p_f64(x), x))
HIPIFY_INSTEAD(double, cyl_bessel_i1, (double x), __builtin_copysign(__ocml_i1_f64(__builtin_fabs(x)), x))

namespace hipify {
// Recurs upwards, as HIP does, but stops at minus infinity, from which the next step gives a NaN.
template <class Real>
HIPIFY_DEVICE Real bessel_y(int order, Real x) {
  Real before = y0(x), last = y1(x);
  for (int at = 1; at < order && !__builtin_isinf(last); ++at) {
    const Real next = 2 * at / x * last - before;
    before = last;
    last = next;
  }
  return order < 0 ? __builtin_nan("") : order == 0 ? before : last;
}
}  // namespace hipify
HIPIFY_INSTEAD(float, ynf, (int order, float x), hipify::bessel_y(order, x))
HIPIFY_INSTEAD(double, yn, (int order, double x), hipify::bessel_y(order, x))
HIPIFY_INSTEAD(float, yn, (int order, float x), hipify::bessel_y(order, x))
#undef HIPIFY_INSTEAD
#pragma clang diagnostic pop

namespace std {
using ::expm1;
using ::expm1f;
using ::log1p;
}  // namespace std
#endif

#endif
