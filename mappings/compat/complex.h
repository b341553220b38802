// CUDA scales the operands of a complex division and of an absolute value. HIP squares them as they
// are, so that tiny ones vanish and huge ones overflow.
#ifndef HIPIFY_COMPAT_COMPLEX_H
#define HIPIFY_COMPAT_COMPLEX_H

#include "base.h"

#ifdef HIPIFY_NVIDIA
#include <cuComplex.h>
#else
#include <hip/hip_complex.h>
#endif
#include <math.h>

namespace hipify {

#define HIPIFY_COMPLEX(Complex, Real, suffix)                                                    \
  HIPIFY_HOST_DEVICE Real cabs##suffix(Complex value) {                                          \
    if (value.x != value.x || value.y != value.y) return value.x + value.y;                      \
    return ::hypot##suffix(value.x, value.y);                                                    \
  }                                                                                              \
  HIPIFY_HOST_DEVICE Complex cdiv##suffix(Complex above, Complex below) {                        \
    const Real scale = 1 / (::fabs##suffix(below.x) + ::fabs##suffix(below.y));                  \
    const Real a = above.x * scale, b = above.y * scale, c = below.x * scale, d = below.y * scale; \
    const Real inverse = 1 / (c * c + d * d);                                                    \
    Complex quotient;                                                                            \
    quotient.x = (a * c + b * d) * inverse;                                                      \
    quotient.y = (b * c - a * d) * inverse;                                                      \
    return quotient;                                                                             \
  }
HIPIFY_COMPLEX(float2, float, f)
HIPIFY_COMPLEX(double2, double, )
#undef HIPIFY_COMPLEX

}  // namespace hipify

#endif
