// CUDA's unqualified min and max. HIP's own cut every number to int on the host, and turn mixed
// integers into double on the device.
#ifndef HIPIFY_COMPAT_MINMAX_H
#define HIPIFY_COMPAT_MINMAX_H

#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max

#include "base.h"

#include <type_traits>
#include <utility>

#if defined(HIPIFY_NVIDIA) || !(defined(__GNUC__) || defined(__clang__))
#include <math.h>
#define HIPIFY_LIBM(function) ::function
#else
#define HIPIFY_LIBM(function) __builtin_##function
#endif

namespace hipify {
namespace extremum {

struct least {
  template <class Value>
  static constexpr HIPIFY_HOST_DEVICE Value of(const Value& left, const Value& right) {
    return right < left ? right : left;
  }
  static HIPIFY_HOST_DEVICE float of(float left, float right) {
    return HIPIFY_LIBM(fminf)(left, right);
  }
  static HIPIFY_HOST_DEVICE double of(double left, double right) {
    return HIPIFY_LIBM(fmin)(left, right);
  }
};

struct greatest {
  template <class Value>
  static constexpr HIPIFY_HOST_DEVICE Value of(const Value& left, const Value& right) {
    return left < right ? right : left;
  }
  static HIPIFY_HOST_DEVICE float of(float left, float right) {
    return HIPIFY_LIBM(fmaxf)(left, right);
  }
  static HIPIFY_HOST_DEVICE double of(double left, double right) {
    return HIPIFY_LIBM(fmax)(left, right);
  }
};

template <class Left, class Right>
using both_built_in = std::integral_constant<bool, std::is_arithmetic<Left>::value &&
                                                       std::is_arithmetic<Right>::value>;

// What an argument becomes in CUDA's overloads: this admits enumerators and proxy objects.
int as_number(int);
unsigned as_number(unsigned);
long as_number(long);
unsigned long as_number(unsigned long);
long long as_number(long long);
unsigned long long as_number(unsigned long long);
float as_number(float);
double as_number(double);

template <class Left, class Right>
using common_number = decltype(extremum::as_number(std::declval<Left>()) +
                               extremum::as_number(std::declval<Right>()));

template <int Level>
struct preference : preference<Level - 1> {};
template <>
struct preference<0> {};

// Argument-dependent lookup finds HIP's global overloads as well as the project's. These twins
// make a call that would go to one of HIP's ambiguous, or give it no result.
#ifdef HIPIFY_AMD
#define HIPIFY_SHADOW_HIP(name)         \
  void name(int, int);                  \
  __device__ void name(int, int);       \
  __device__ void name(float, float);   \
  __device__ void name(double, double); \
  template <class Value>                \
  __device__ void name(Value, Value);
#else
#define HIPIFY_SHADOW_HIP(name) void name();
#endif

// In order of preference: the project's own overload, a conversion to numbers, and `<`.
#define HIPIFY_DEFINE_SEARCH(name, Pick)                                                          \
  HIPIFY_SHADOW_HIP(name)                                                                         \
  template <class Left, class Right,                                                              \
            class Result = std::decay_t<decltype(name(std::declval<Left>(), std::declval<Right>()))>, \
            class = std::enable_if_t<!std::is_void<Result>::value>>                               \
  constexpr HIPIFY_HOST_DEVICE Result find_##name(preference<2>, Left&& left, Right&& right) {    \
    return name(static_cast<Left&&>(left), static_cast<Right&&>(right));                          \
  }                                                                                               \
  template <class Left, class Right, class Number = common_number<Left, Right>>                   \
  constexpr HIPIFY_HOST_DEVICE Number find_##name(preference<1>, Left&& left, Right&& right) {    \
    return Pick::of(Number(common_number<Left, Left>(left)),                                      \
                    Number(common_number<Right, Right>(right)));                                  \
  }                                                                                               \
  template <class Left, class Right>                                                              \
  constexpr HIPIFY_HOST_DEVICE std::decay_t<Left> find_##name(preference<0>, Left&& left,         \
                                                              Right&& right) {                    \
    return Pick::of(left, right);                                                                 \
  }
HIPIFY_DEFINE_SEARCH(min, least)
HIPIFY_DEFINE_SEARCH(max, greatest)
#undef HIPIFY_DEFINE_SEARCH
#undef HIPIFY_SHADOW_HIP

}  // namespace extremum

// Two numbers convert to the type of their sum, and a NaN loses to a number.
#define HIPIFY_DEFINE_EXTREMUM(name, Pick)                                                       \
  template <class Left, class Right,                                                             \
            std::enable_if_t<extremum::both_built_in<Left, Right>::value, int> = 0>              \
  constexpr HIPIFY_HOST_DEVICE auto name(Left left, Right right)->decltype(left + right) {       \
    using Number = decltype(left + right);                                                       \
    return extremum::Pick::of(Number(left), Number(right));                                      \
  }                                                                                              \
  template <class Left, class Right,                                                             \
            std::enable_if_t<!extremum::both_built_in<Left, Right>::value, int> = 0>             \
  constexpr HIPIFY_HOST_DEVICE auto name(Left left, Right right)                                 \
      ->decltype(extremum::find_##name(extremum::preference<2>(), left, right)) {                \
    return extremum::find_##name(extremum::preference<2>(), left, right);                        \
  }
HIPIFY_DEFINE_EXTREMUM(min, least)
HIPIFY_DEFINE_EXTREMUM(max, greatest)
#undef HIPIFY_DEFINE_EXTREMUM

#define HIPIFY_DEFINE_TYPED(prefix, Number)                                   \
  constexpr HIPIFY_HOST_DEVICE Number prefix##min(Number left, Number right) { \
    return hipify::min(left, right);                                          \
  }                                                                           \
  constexpr HIPIFY_HOST_DEVICE Number prefix##max(Number left, Number right) { \
    return hipify::max(left, right);                                          \
  }
HIPIFY_DEFINE_TYPED(u, unsigned)
HIPIFY_DEFINE_TYPED(ll, long long)
HIPIFY_DEFINE_TYPED(ull, unsigned long long)
#undef HIPIFY_DEFINE_TYPED

}  // namespace hipify

#undef HIPIFY_LIBM
#pragma pop_macro("min")
#pragma pop_macro("max")

#endif
