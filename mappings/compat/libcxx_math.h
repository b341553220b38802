// libcu++'s math functions. Those of a half or a bfloat16 are computed as floats.
#ifndef HIPIFY_COMPAT_LIBCXX_MATH_H
#define HIPIFY_COMPAT_LIBCXX_MATH_H

#include "libcxx_names.h"

#ifndef HIPIFY_REAL_LIBCXX
struct __half;
struct __hip_bfloat16;

namespace hipify {

template <class Real, class Result = Real>
using if_narrow = std::enable_if_t<std::is_same<Real, __half>::value || std::is_same<Real, __hip_bfloat16>::value, Result>;

}  // namespace hipify

namespace cuda {
namespace std {

#define HIPIFY_PLAIN(name) using ::std::name; using ::name##f; using ::name##l;
#define HIPIFY_UNARY(name) \
  HIPIFY_PLAIN(name)       \
  template <class Real>    \
  HIPIFY_HOST_DEVICE hipify::if_narrow<Real> name(Real x) { return Real(::name##f(float(x))); }
#define HIPIFY_BINARY(name) \
  HIPIFY_PLAIN(name)        \
  template <class Real>     \
  HIPIFY_HOST_DEVICE hipify::if_narrow<Real> name(Real x, Real y) { return Real(::name##f(float(x), float(y))); }
#define HIPIFY_TEST(name) \
  using ::std::name;      \
  template <class Real>   \
  HIPIFY_HOST_DEVICE hipify::if_narrow<Real, bool> name(Real x) { return ::std::name(float(x)); }
HIPIFY_UNARY(sqrt) HIPIFY_UNARY(cbrt) HIPIFY_UNARY(exp) HIPIFY_UNARY(exp2) HIPIFY_UNARY(expm1) HIPIFY_UNARY(log)
HIPIFY_UNARY(log2) HIPIFY_UNARY(log10) HIPIFY_UNARY(log1p) HIPIFY_UNARY(logb) HIPIFY_UNARY(sin) HIPIFY_UNARY(cos)
HIPIFY_UNARY(tan) HIPIFY_UNARY(asin) HIPIFY_UNARY(acos) HIPIFY_UNARY(atan) HIPIFY_UNARY(sinh) HIPIFY_UNARY(cosh)
HIPIFY_UNARY(tanh) HIPIFY_UNARY(asinh) HIPIFY_UNARY(acosh) HIPIFY_UNARY(atanh) HIPIFY_UNARY(erf) HIPIFY_UNARY(erfc)
HIPIFY_UNARY(lgamma) HIPIFY_UNARY(tgamma) HIPIFY_UNARY(ceil) HIPIFY_UNARY(floor) HIPIFY_UNARY(trunc)
HIPIFY_UNARY(round) HIPIFY_UNARY(rint) HIPIFY_UNARY(nearbyint) HIPIFY_UNARY(fabs)
HIPIFY_BINARY(pow) HIPIFY_BINARY(atan2) HIPIFY_BINARY(hypot) HIPIFY_BINARY(fmin) HIPIFY_BINARY(fmax)
HIPIFY_BINARY(fdim) HIPIFY_BINARY(fmod) HIPIFY_BINARY(remainder) HIPIFY_BINARY(copysign)
HIPIFY_PLAIN(fma) HIPIFY_PLAIN(frexp) HIPIFY_PLAIN(ldexp) HIPIFY_PLAIN(modf) HIPIFY_PLAIN(scalbn) HIPIFY_PLAIN(scalbln)
HIPIFY_PLAIN(ilogb) HIPIFY_PLAIN(lrint) HIPIFY_PLAIN(llrint) HIPIFY_PLAIN(lround) HIPIFY_PLAIN(llround)
HIPIFY_PLAIN(nextafter) HIPIFY_PLAIN(nexttoward) HIPIFY_PLAIN(remquo) HIPIFY_PLAIN(nan)
HIPIFY_TEST(isnan) HIPIFY_TEST(isinf) HIPIFY_TEST(isfinite) HIPIFY_TEST(signbit)
#undef HIPIFY_TEST
#undef HIPIFY_BINARY
#undef HIPIFY_UNARY
#undef HIPIFY_PLAIN

using ::std::abs; using ::std::labs; using ::std::llabs; using ::std::div; using ::std::ldiv; using ::std::lldiv;
using ::std::div_t; using ::std::ldiv_t; using ::std::lldiv_t; using ::std::float_t; using ::std::double_t;
using ::std::fpclassify; using ::std::isnormal; using ::std::isgreater; using ::std::isgreaterequal;
using ::std::isless; using ::std::islessequal; using ::std::islessgreater; using ::std::isunordered;

template <class Real>
HIPIFY_HOST_DEVICE hipify::if_narrow<Real> abs(Real x) { return cuda::std::fabs(x); }

// The result is exact at both ends, and rounding never takes it across the second.
template <class From, class To, class Share>
HIPIFY_HOST_DEVICE constexpr auto lerp(From from, To to, Share share) {
  using Real = decltype(::std::fabs(from) + ::std::fabs(to) + ::std::fabs(share));
  const Real a = Real(from), b = Real(to), t = Real(share);
  if (a == 0 || b == 0 || (a < 0) != (b < 0)) return (1 - t) * a + t * b;
  const Real found = a + t * (b - a);
  const bool is_beyond = a < b ? found > b : found < b;
  return t == 1 || (found == found && is_beyond != (t > 1)) ? b : found;
}

}  // namespace std
}  // namespace cuda
#endif

#endif
