// HIP cannot make a bfloat16 from an integer of 64 bits. In a template, `T(hipify::source_for<T>(n))`
// leaves it to the compiler to see whether T is one.
#ifndef HIPIFY_COMPAT_BF16_SOURCE_H
#define HIPIFY_COMPAT_BF16_SOURCE_H

#include "base.h"

#ifndef HIPIFY_NVIDIA
struct __hip_bfloat16;
#endif

namespace hipify {
namespace numeric {

template <class Target>
struct source {
  template <class Integer>
  static HIPIFY_HOST_DEVICE constexpr Integer of(Integer value) { return value; }
};

#ifndef HIPIFY_NVIDIA
template <>
struct source<__hip_bfloat16> {
  // The bits that a float cannot hold leave a trace in its last one, so the value is rounded only once.
  template <class Integer>
  static HIPIFY_HOST_DEVICE float of(Integer value) {
    const bool is_negative = float(value) < 0;
    unsigned long long magnitude = is_negative ? 0ull - value : value;
    const unsigned long long lost = magnitude >> 24 ? ~0ull >> (24 + __builtin_clzll(magnitude)) : 0;
    magnitude = (magnitude | ((magnitude & lost) + lost)) & ~lost;
    return is_negative ? -float(magnitude) : float(magnitude);
  }
};
#endif

}  // namespace numeric

template <class Target, class Integer>
HIPIFY_HOST_DEVICE constexpr auto source_for(Integer value) {
  return numeric::source<Target>::of(value);
}

}  // namespace hipify

#endif
