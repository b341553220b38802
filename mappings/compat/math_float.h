// CUDA's float overloads of functions beyond the standard's; without them HIP computes and returns
// a double. As templates, they give way to any that HIP or the project adds.
#ifndef HIPIFY_COMPAT_MATH_FLOAT_H
#define HIPIFY_COMPAT_MATH_FLOAT_H

#include "base.h"

#ifdef HIPIFY_AMD
#include <type_traits>

#define HIPIFY_FOR_FLOAT(Result) \
  template <class Real>          \
  HIPIFY_HOST_DEVICE std::enable_if_t<std::is_same<Real, float>::value, Result>
#define HIPIFY_FLOAT_OVERLOAD(name) HIPIFY_FOR_FLOAT(float) name(Real value) { return name##f(value); }
HIPIFY_FLOAT_OVERLOAD(exp10)
HIPIFY_FLOAT_OVERLOAD(j0)
HIPIFY_FLOAT_OVERLOAD(j1)
HIPIFY_FLOAT_OVERLOAD(y0)
HIPIFY_FLOAT_OVERLOAD(y1)
HIPIFY_FLOAT_OVERLOAD(cyl_bessel_i0)
HIPIFY_FLOAT_OVERLOAD(cyl_bessel_i1)
HIPIFY_FOR_FLOAT(float) jn(int order, Real value) { return jnf(order, value); }
HIPIFY_FOR_FLOAT(float) yn(int order, Real value) { return ynf(order, value); }
HIPIFY_FOR_FLOAT(void) sincos(float angle, Real* sine, Real* cosine) { sincosf(angle, sine, cosine); }

// The C library may have no rsqrt for the host.
template <class = void>
__host__ inline double rsqrt(double value) { return 1 / __builtin_sqrt(value); }
template <class = void>
__host__ inline float rsqrtf(float value) { return float(rsqrt(double(value))); }
HIPIFY_FLOAT_OVERLOAD(rsqrt)
#endif

#endif
