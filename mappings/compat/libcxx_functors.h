// libcu++'s operators as objects. With the standard's as an argument, a call of `apply` would find `std::apply` too.
#ifndef HIPIFY_COMPAT_LIBCXX_FUNCTORS_H
#define HIPIFY_COMPAT_LIBCXX_FUNCTORS_H

#include "libcxx_names.h"

#ifndef HIPIFY_REAL_LIBCXX
namespace cuda {
namespace std {

#define HIPIFY_BINARY(Result, name, sign)                                                                                            \
  template <class Value = void>                                                                                                      \
  struct name {                                                                                                                      \
    HIPIFY_HOST_DEVICE constexpr Result operator()(const Value& lhs, const Value& rhs) const { return lhs sign rhs; }                \
  };                                                                                                                                 \
  template <>                                                                                                                        \
  struct name<void> {                                                                                                                \
    using is_transparent = void;                                                                                                     \
    template <class Left, class Right>                                                                                               \
    HIPIFY_HOST_DEVICE constexpr auto operator()(Left&& lhs, Right&& rhs) const -> decltype(declval<Left>() sign declval<Right>()) { \
      return static_cast<Left&&>(lhs) sign static_cast<Right&&>(rhs);                                                                \
    }                                                                                                                                \
  };
#define HIPIFY_UNARY(Result, name, sign)                                                                   \
  template <class Value = void>                                                                            \
  struct name {                                                                                            \
    HIPIFY_HOST_DEVICE constexpr Result operator()(const Value& given) const { return sign given; }        \
  };                                                                                                       \
  template <>                                                                                              \
  struct name<void> {                                                                                      \
    using is_transparent = void;                                                                           \
    template <class Value>                                                                                 \
    HIPIFY_HOST_DEVICE constexpr auto operator()(Value&& given) const -> decltype(sign declval<Value>()) { \
      return sign static_cast<Value&&>(given);                                                             \
    }                                                                                                      \
  };
HIPIFY_BINARY(Value, plus, +)
HIPIFY_BINARY(Value, minus, -)
HIPIFY_BINARY(Value, multiplies, *)
HIPIFY_BINARY(Value, divides, /)
HIPIFY_BINARY(Value, modulus, %)
HIPIFY_BINARY(Value, bit_and, &)
HIPIFY_BINARY(Value, bit_or, |)
HIPIFY_BINARY(Value, bit_xor, ^)
HIPIFY_BINARY(bool, equal_to, ==)
HIPIFY_BINARY(bool, not_equal_to, !=)
HIPIFY_BINARY(bool, less, <)
HIPIFY_BINARY(bool, greater, >)
HIPIFY_BINARY(bool, less_equal, <=)
HIPIFY_BINARY(bool, greater_equal, >=)
HIPIFY_BINARY(bool, logical_and, &&)
HIPIFY_BINARY(bool, logical_or, ||)
HIPIFY_UNARY(Value, negate, -)
HIPIFY_UNARY(Value, bit_not, ~)
HIPIFY_UNARY(bool, logical_not, !)
#undef HIPIFY_UNARY
#undef HIPIFY_BINARY

}  // namespace std
}  // namespace cuda
#endif

#endif
