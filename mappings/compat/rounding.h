// Operations that round by themselves. HIP's __fmul_rn and __fadd_rn are plain operators, which
// the compiler fuses into one multiply-add.
#ifndef HIPIFY_COMPAT_ROUNDING_H
#define HIPIFY_COMPAT_ROUNDING_H

#include "intrinsic.h"

namespace hipify {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_ROUNDED(Real, name, sign) HIPIFY_FORWARD(HIPIFY_DEVICE, name, __##name)
#else
#define HIPIFY_ROUNDED(Real, name, sign)                \
  HIPIFY_HOST_DEVICE Real name(Real left, Real right) { \
    HIPIFY_UNFUSED                                      \
    return left sign right;                             \
  }
#endif
HIPIFY_ROUNDED(float, fadd_rn, +)
HIPIFY_ROUNDED(float, fsub_rn, -)
HIPIFY_ROUNDED(float, fmul_rn, *)
HIPIFY_ROUNDED(double, dadd_rn, +)
HIPIFY_ROUNDED(double, dsub_rn, -)
HIPIFY_ROUNDED(double, dmul_rn, *)
#undef HIPIFY_ROUNDED

#ifdef HIPIFY_NVIDIA
HIPIFY_FORWARD(HIPIFY_DEVICE, frsqrt_rn, __frsqrt_rn)
#else
// HIP's is the approximate instruction. Double precision gives the nearest float for every input.
HIPIFY_HOST_DEVICE float frsqrt_rn(float value) {
  HIPIFY_UNFUSED
  return float(1.0 / __builtin_sqrt(double(value)));
}
#endif

}  // namespace hipify

#endif
