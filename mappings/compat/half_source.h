// In a template, `int(hipify::saturated_if_half<int>(x))` leaves it to the compiler to see whether x
// is a __half or a bfloat16, which CUDA converts by saturating. The target may be a template's
// parameter too. If that is the other 16-bit float, which HIP cannot make from x, the result is a
// float. Any other value stays as it is.
#ifndef HIPIFY_COMPAT_HALF_SOURCE_H
#define HIPIFY_COMPAT_HALF_SOURCE_H

#include "half_integer.h"

#include <type_traits>

namespace hipify {
namespace numeric {

template <class Type>
constexpr bool is_short_float() {
#ifdef HIPIFY_NVIDIA
  return false;
#else
  return std::is_same<Type, __half>::value || std::is_same<Type, __hip_bfloat16>::value;
#endif
}

template <class Target, class Value, class To = typename std::remove_cv<Target>::type,
          class From = typename std::decay<Value>::type>
struct source_kind {
  static constexpr bool is_half =
      is_short_float<From>() && std::is_integral<To>::value && !std::is_same<To, bool>::value;
  static constexpr bool is_crossed =
      is_short_float<From>() && is_short_float<To>() && !std::is_same<From, To>::value;
  static constexpr bool is_scalar = std::is_scalar<From>::value;
  static constexpr bool is_other = !is_half && !is_crossed && !is_scalar;
};

}  // namespace numeric

template <class Integer, class Value,
          typename std::enable_if<numeric::source_kind<Integer, Value>::is_half, int>::type = 0>
HIPIFY_HOST_DEVICE Integer saturated_if_half(const Value& value) {
  return hipify::saturated<Integer>(value);
}

template <class Target, class Value,
          typename std::enable_if<numeric::source_kind<Target, Value>::is_crossed, int>::type = 0>
HIPIFY_HOST_DEVICE float saturated_if_half(const Value& value) {
  return float(value);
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
