// Conversions to integers that saturate as CUDA's do. HIP's are casts, undefined out of range.
#ifndef HIPIFY_COMPAT_CONVERT_H
#define HIPIFY_COMPAT_CONVERT_H

#include "rounding_step.h"

namespace hipify {

#ifndef HIPIFY_NVIDIA
namespace numeric {

HIPIFY_HOST_DEVICE float whole(mode direction, float value) {
  return direction == mode::rn   ? __builtin_rintf(value)
         : direction == mode::rd ? __builtin_floorf(value)
         : direction == mode::ru ? __builtin_ceilf(value)
                                 : value;
}

HIPIFY_HOST_DEVICE double whole(mode direction, double value) {
  return direction == mode::rn   ? __builtin_rint(value)
         : direction == mode::rd ? __builtin_floor(value)
         : direction == mode::ru ? __builtin_ceil(value)
                                 : value;
}

// A NaN gives 0, or only the top bit if either type has 64 bits.
template <class Integer, class Real>
HIPIFY_HOST_DEVICE Integer to_integer(mode direction, Real value) {
  constexpr unsigned long long top_bit = 1ull << (8 * sizeof(Integer) - 1);
  constexpr bool is_signed = Integer(-1) < Integer(1);
  constexpr Integer lowest = is_signed ? Integer(top_bit) : 0;
  constexpr Real too_high = Real(top_bit) * (is_signed ? 1 : 2);
  if (__builtin_isnan(value)) return sizeof(Integer) == 8 || sizeof(Real) == 8 ? Integer(top_bit) : 0;
  value = whole(direction, value);
  return value <= Real(lowest) ? lowest : value >= too_high ? Integer(~lowest) : Integer(value);
}

}  // namespace numeric
#endif

#define HIPIFY_TO_INTEGER(suffix, Real, stem, Integer)    \
  HIPIFY_INTRINSIC(Integer, stem##suffix, (Real value),   \
                   numeric::to_integer<Integer>(numeric::mode::suffix, value))
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, float, float2int_, int)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, float, float2uint_, unsigned)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, float, float2ll_, long long)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, float, float2ull_, unsigned long long)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, double, double2int_, int)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, double, double2uint_, unsigned)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, double, double2ll_, long long)
HIPIFY_EACH_MODE(HIPIFY_TO_INTEGER, double, double2ull_, unsigned long long)
#undef HIPIFY_TO_INTEGER

}  // namespace hipify

#endif
