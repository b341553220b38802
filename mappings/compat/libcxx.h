// The plain parts of libcu++: traits, limits, math, functors and utilities. HIP's compiler lets device
// code call the standard library's constexpr functions, so `cuda::std` is mostly `std`.
//
// AMD's own port, libhipcxx, takes the place of these helpers where it is installed.
#ifndef HIPIFY_COMPAT_LIBCXX_H
#define HIPIFY_COMPAT_LIBCXX_H

#include "base.h"

#if defined(HIPIFY_NVIDIA) || defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_NVIDIA_LIBCXX 1
#elif defined(__has_include)
#if __has_include(<hip/std/version>)
#define HIPIFY_AMD_LIBCXX 1
#endif
#endif

#if defined(HIPIFY_NVIDIA_LIBCXX) || defined(HIPIFY_AMD_LIBCXX)
#define HIPIFY_REAL_LIBCXX 1
#include <cuda/std/cassert>
#include <cuda/std/cfloat>
#include <cuda/std/climits>
#include <cuda/std/cmath>
#include <cuda/std/cstddef>
#include <cuda/std/cstdint>
#include <cuda/std/functional>
#include <cuda/std/limits>
#include <cuda/std/ratio>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#else
#include <algorithm>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <initializer_list>
#include <limits>
#include <ratio>
#include <type_traits>
#include <utility>

struct __half;
struct __hip_bfloat16;

namespace hipify {

// The standard's primary template would give zero for each limit of these types.
template <class Real, int Digits, int MaxExponent>
struct narrow_limits {
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false, is_exact = false,
                        is_bounded = true, has_infinity = true, has_quiet_NaN = true;
  static constexpr int radix = 2, digits = Digits, max_exponent = MaxExponent, min_exponent = 3 - MaxExponent;
  static HIPIFY_HOST_DEVICE Real denorm_min() { return with_bits(1); }
  static HIPIFY_HOST_DEVICE Real min() { return with_bits(step); }
  static HIPIFY_HOST_DEVICE Real max() { return with_bits(0x7fff - step); }
  static HIPIFY_HOST_DEVICE Real lowest() { return with_bits(0xffff - step); }
  static HIPIFY_HOST_DEVICE Real epsilon() { return with_bits((MaxExponent - Digits) * step); }
  static HIPIFY_HOST_DEVICE Real infinity() { return with_bits(0x8000 - step); }
  static HIPIFY_HOST_DEVICE Real quiet_NaN() { return with_bits(0x8000 - step / 2); }

 private:
  // One in the exponent's field.
  static constexpr int step = 1 << (Digits - 1);
  static HIPIFY_HOST_DEVICE Real with_bits(unsigned short bits) {
    Real made;
    __builtin_memcpy(static_cast<void*>(&made), &bits, sizeof made);
    return made;
  }
};

}  // namespace hipify

namespace cuda {
namespace std {

using namespace ::std;

template <class Number> struct numeric_limits : ::std::numeric_limits<Number> {};
template <class Number> struct numeric_limits<const Number> : numeric_limits<Number> {};
template <> struct numeric_limits<__half> : hipify::narrow_limits<__half, 11, 16> {};
template <> struct numeric_limits<__hip_bfloat16> : hipify::narrow_limits<__hip_bfloat16, 8, 128> {};

// The standard has the rest of this file, or has it as constexpr, only since C++20.
template <class Value> struct type_identity { using type = Value; };
template <class Value> using type_identity_t = Value;
template <class Value> struct remove_cvref : ::std::remove_cv<typename ::std::remove_reference<Value>::type> {};
template <class Value> using remove_cvref_t = typename remove_cvref<Value>::type;

struct identity {
  using is_transparent = void;
  template <class Value>
  HIPIFY_HOST_DEVICE constexpr Value&& operator()(Value&& given) const { return static_cast<Value&&>(given); }
};

template <class Value, class Given = Value>
HIPIFY_HOST_DEVICE Value exchange(Value& variable, Given&& given) {
  Value before = ::std::move(variable);
  variable = ::std::forward<Given>(given);
  return before;
}
// The two parameters differ so that `std::swap` wins where a call finds both.
template <class Left, class Right, class = typename ::std::enable_if<::std::is_same<Left, Right>::value>::type>
HIPIFY_HOST_DEVICE void swap(Left& lhs, Right& rhs) { rhs = cuda::std::exchange(lhs, ::std::move(rhs)); }

template <class Function, class... Arguments>
HIPIFY_HOST_DEVICE constexpr auto invoke(Function&& function, Arguments&&... arguments)
    -> decltype(::std::declval<Function>()(::std::declval<Arguments>()...)) {
  return ::std::forward<Function>(function)(::std::forward<Arguments>(arguments)...);
}

template <class First, class Second>
struct pair : ::std::pair<First, Second> {
  using plain = ::std::pair<First, Second>;
  pair() = default;
  pair(const pair&) = default;
  pair(pair&&) = default;
  // clang takes an inherited constructor for the host's alone.
  template <class Left = First, class Right = Second,
            class = typename ::std::enable_if<::std::is_constructible<plain, Left, Right>::value>::type>
  HIPIFY_HOST_DEVICE constexpr pair(Left&& left, Right&& right) : plain(::std::forward<Left>(left), ::std::forward<Right>(right)) {}
  template <class Left, class Right>
  HIPIFY_HOST_DEVICE constexpr pair(const ::std::pair<Left, Right>& given) : plain(given) {}
  HIPIFY_HOST_DEVICE pair& operator=(const pair& given) {
    this->first = given.first, this->second = given.second;
    return *this;
  }
};
#ifdef __cpp_deduction_guides
template <class First, class Second>
pair(First, Second) -> pair<First, Second>;
#endif
template <class First, class Second>
HIPIFY_HOST_DEVICE constexpr pair<First, Second> make_pair(First first, Second second) {
  return {::std::move(first), ::std::move(second)};
}

}  // namespace std
}  // namespace cuda

namespace std {
template <class First, class Second>
struct tuple_size<cuda::std::pair<First, Second>> : integral_constant<size_t, 2> {};
template <size_t Index, class First, class Second>
struct tuple_element<Index, cuda::std::pair<First, Second>> : tuple_element<Index, pair<First, Second>> {};
}  // namespace std
#endif

#endif
