// What libcu++ adds to the standard's math and functors.
#ifndef HIPIFY_COMPAT_LIBCXX_EXTRAS_H
#define HIPIFY_COMPAT_LIBCXX_EXTRAS_H

#include "libcxx.h"

// Early releases of libhipcxx lack these.
#if defined(HIPIFY_REAL_LIBCXX) && __has_include(<cuda/__cmath/ceil_div.h>)
#include <cuda/cmath>
#include <cuda/functional>
#else
namespace cuda {

template <class Left, class Right>
HIPIFY_HOST_DEVICE constexpr std::common_type_t<Left, Right> ceil_div(Left lhs, Right rhs) { return lhs / rhs + (lhs % rhs != 0); }
template <class Left, class Right>
HIPIFY_HOST_DEVICE constexpr std::common_type_t<Left, Right> round_up(Left lhs, Right rhs) { return cuda::ceil_div(lhs, rhs) * rhs; }
template <class Left, class Right>
HIPIFY_HOST_DEVICE constexpr std::common_type_t<Left, Right> round_down(Left lhs, Right rhs) { return lhs / rhs * rhs; }

#define HIPIFY_DEFINE_CHOICE(name, chosen)                                                                     \
  template <class Value = void>                                                                                \
  struct name {                                                                                                \
    HIPIFY_HOST_DEVICE constexpr Value operator()(const Value& lhs, const Value& rhs) const { return chosen; } \
  };                                                                                                           \
  template <>                                                                                                  \
  struct name<void> {                                                                                          \
    template <class Left, class Right>                                                                         \
    HIPIFY_HOST_DEVICE constexpr std::common_type_t<Left, Right> operator()(const Left& lhs, const Right& rhs) const { \
      return chosen;                                                                                           \
    }                                                                                                          \
  };
HIPIFY_DEFINE_CHOICE(maximum, lhs < rhs ? rhs : lhs)
HIPIFY_DEFINE_CHOICE(minimum, lhs < rhs ? lhs : rhs)
#undef HIPIFY_DEFINE_CHOICE

// Unlike nvcc, clang lets host code see what a device lambda returns.
template <class Result, class Function>
HIPIFY_HOST_DEVICE Function proclaim_return_type(Function function) { return function; }

}  // namespace cuda
#endif

#endif
