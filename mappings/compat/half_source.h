// In a template, `int(hipify::saturated_if_half<int>(x))` leaves it to the compiler to see whether x
// is a __half or a bfloat16, which CUDA converts by saturating. Any other value stays as it is,
// and so does a half if the target is a template's parameter that stands for no integer.
#ifndef HIPIFY_COMPAT_HALF_SOURCE_H
#define HIPIFY_COMPAT_HALF_SOURCE_H

#include "half_integer.h"

#include <type_traits>

namespace hipify {
namespace numeric {

template <class Integer, class Value, class Plain = typename std::decay<Value>::type>
struct source_kind {
#ifdef HIPIFY_NVIDIA
  static constexpr bool is_half = false;
#else
  static constexpr bool is_half =
      (std::is_same<Plain, __half>::value || std::is_same<Plain, __hip_bfloat16>::value) &&
      std::is_integral<Integer>::value && !std::is_same<const Integer, const bool>::value;
#endif
  static constexpr bool is_scalar = std::is_scalar<Plain>::value;
  static constexpr bool is_other = !is_half && !is_scalar;
};

}  // namespace numeric

template <class Integer, class Value,
          typename std::enable_if<numeric::source_kind<Integer, Value>::is_half, int>::type = 0>
HIPIFY_HOST_DEVICE Integer saturated_if_half(const Value& value) {
  return hipify::saturated<Integer>(value);
}

// A reference could not bind to a bit field, or to a constant that has no definition.
template <class Integer, class Value,
          typename std::enable_if<numeric::source_kind<Integer, Value>::is_scalar, int>::type = 0>
HIPIFY_HOST_DEVICE constexpr Value saturated_if_half(Value value) {
  return value;
}

template <class Integer, class Value,
          typename std::enable_if<numeric::source_kind<Integer, Value>::is_other, int>::type = 0>
HIPIFY_HOST_DEVICE constexpr Value&& saturated_if_half(Value&& value) {
  return static_cast<Value&&>(value);
}

}  // namespace hipify

#endif
