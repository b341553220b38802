// libcu++'s complex. Unlike the standard's, it is aligned to its size and may be in shared memory.
#ifndef HIPIFY_COMPAT_LIBCXX_COMPLEX_H
#define HIPIFY_COMPAT_LIBCXX_COMPLEX_H

#include "libcxx.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/complex>
#else
#include <complex>

namespace cuda {
namespace std {

template <class Real>
class alignas(2 * sizeof(Real)) complex {
  using plain = ::std::complex<Real>;
  struct parts { Real real, imaginary; } parts_;

 public:
  using value_type = Real;

  // This zeroes the parts, yet clang counts it as empty and so allows it for a `__shared__` variable.
  HIPIFY_HOST_DEVICE constexpr complex() : parts_() {}
  HIPIFY_HOST_DEVICE constexpr complex(const Real& real, const Real& imaginary = Real()) : parts_{real, imaginary} {}
  template <class Other, enable_if_t<(sizeof(Other) <= sizeof(Real)), int> = 0>
  HIPIFY_HOST_DEVICE constexpr complex(const complex<Other>& given) : complex(Real(given.real()), Real(given.imag())) {}
  template <class Other, enable_if_t<(sizeof(Other) > sizeof(Real)), int> = 0>
  HIPIFY_HOST_DEVICE constexpr explicit complex(const complex<Other>& given) : complex(Real(given.real()), Real(given.imag())) {}
  template <class Other>
  HIPIFY_HOST_DEVICE constexpr complex(const ::std::complex<Other>& given) : complex(Real(given.real()), Real(given.imag())) {}
  HIPIFY_HOST_DEVICE constexpr operator plain() const { return {real(), imag()}; }
  template <class Other>
  HIPIFY_HOST_DEVICE constexpr complex& operator=(const complex<Other>& given) { return *this = complex(given); }

  HIPIFY_HOST_DEVICE constexpr Real real() const { return parts_.real; }
  HIPIFY_HOST_DEVICE constexpr Real imag() const { return parts_.imaginary; }
  HIPIFY_HOST_DEVICE constexpr void real(Real given) { parts_.real = given; }
  HIPIFY_HOST_DEVICE constexpr void imag(Real given) { parts_.imaginary = given; }

#define HIPIFY_DEFINE_OPERATOR(sign, of_both, by_real, of_real)                                                     \
  friend HIPIFY_HOST_DEVICE constexpr complex operator sign(const complex& z, const complex& w) { return of_both; } \
  friend HIPIFY_HOST_DEVICE constexpr complex operator sign(const complex& z, const Real& x) { return by_real; }    \
  friend HIPIFY_HOST_DEVICE constexpr complex operator sign(const Real& x, const complex& z) { return of_real; }    \
  HIPIFY_HOST_DEVICE constexpr complex& operator sign##=(const Real& x) { return *this = *this sign x; }            \
  HIPIFY_HOST_DEVICE constexpr complex& operator sign##=(const complex& w) { return *this = *this sign w; }         \
  template <class Other>                                                                                            \
  HIPIFY_HOST_DEVICE constexpr complex& operator sign##=(const complex<Other>& w) { return *this = *this sign complex(w); }
  HIPIFY_DEFINE_OPERATOR(+, complex(z.real() + w.real(), z.imag() + w.imag()), complex(z.real() + x, z.imag()), z + x)
  HIPIFY_DEFINE_OPERATOR(-, z + -w, complex(z.real() - x, z.imag()), -z + x)
  HIPIFY_DEFINE_OPERATOR(*, z.host_form() * w.host_form(), complex(z.real() * x, z.imag() * x), z * x)
  HIPIFY_DEFINE_OPERATOR(/, z.host_form() / w.host_form(), complex(z.real() / x, z.imag() / x), complex(x) / z)
#undef HIPIFY_DEFINE_OPERATOR
  HIPIFY_HOST_DEVICE constexpr complex operator+() const { return *this; }
  HIPIFY_HOST_DEVICE constexpr complex operator-() const { return {-real(), -imag()}; }
  friend HIPIFY_HOST_DEVICE constexpr bool operator==(const complex& z, const complex& w) { return z.real() == w.real() && z.imag() == w.imag(); }
  friend HIPIFY_HOST_DEVICE constexpr bool operator!=(const complex& z, const complex& w) { return !(z == w); }

  template <class Letter, class Traits>
  friend ::std::basic_ostream<Letter, Traits>& operator<<(::std::basic_ostream<Letter, Traits>& stream, const complex& z) {
    return stream << z.host_form();
  }
  template <class Letter, class Traits>
  friend ::std::basic_istream<Letter, Traits>& operator>>(::std::basic_istream<Letter, Traits>& stream, complex& z) {
    plain read;
    if (stream >> read) z = read;
    return stream;
  }

 private:
  HIPIFY_HOST_DEVICE constexpr plain host_form() const { return *this; }
};

namespace detail {
// The standard's functions work on this type, so halves are computed as floats.
template <class Real> using wide = conditional_t<(sizeof(Real) < sizeof(float)), float, Real>;
template <class Number> using real_for = enable_if_t<is_arithmetic<Number>::value, conditional_t<is_integral<Number>::value, double, Number>>;
template <class Real>
HIPIFY_HOST_DEVICE constexpr ::std::complex<wide<Real>> widened(const complex<Real>& z) { return {wide<Real>(z.real()), wide<Real>(z.imag())}; }
template <class Real> HIPIFY_HOST_DEVICE constexpr complex<Real> times_i(const complex<Real>& z) { return {-z.imag(), z.real()}; }
}  // namespace detail

#define HIPIFY_DEFINE_FUNCTION(Result, name, ...) \
  template <class Real>                           \
  HIPIFY_HOST_DEVICE constexpr Result name(const complex<Real>& z) { return __VA_ARGS__; }
#define HIPIFY_DEFINE_STANDARD(name) HIPIFY_DEFINE_FUNCTION(complex<Real>, name, ::std::name(detail::widened(z)))
HIPIFY_DEFINE_FUNCTION(Real, real, z.real())
HIPIFY_DEFINE_FUNCTION(Real, imag, z.imag())
HIPIFY_DEFINE_FUNCTION(Real, abs, hypot(z.real(), z.imag()))
HIPIFY_DEFINE_FUNCTION(Real, arg, atan2(z.imag(), z.real()))
HIPIFY_DEFINE_FUNCTION(Real, norm, z.real() * z.real() + z.imag() * z.imag())
HIPIFY_DEFINE_FUNCTION(complex<Real>, conj, {z.real(), -z.imag()})
HIPIFY_DEFINE_FUNCTION(complex<Real>, proj,
                       isinf(z.real()) || isinf(z.imag()) ? complex<Real>(Real(INFINITY), copysign(Real(), z.imag())) : z)
HIPIFY_DEFINE_FUNCTION(complex<Real>, log, {log(cuda::std::abs(z)), cuda::std::arg(z)})
HIPIFY_DEFINE_FUNCTION(complex<Real>, log10, cuda::std::log(z) / Real(2.302585092994045684))
HIPIFY_DEFINE_STANDARD(exp) HIPIFY_DEFINE_STANDARD(sin) HIPIFY_DEFINE_STANDARD(cos)
HIPIFY_DEFINE_STANDARD(sinh) HIPIFY_DEFINE_STANDARD(cosh)

// The sign of a zero chooses the side of the cut.
template <class Real>
HIPIFY_HOST_DEVICE complex<Real> sqrt(const complex<Real>& z) {
  const complex<Real> root = ::std::sqrt(detail::widened(z));
  return {root.real(), copysign(root.imag(), z.imag())};
}
// A quotient of `sinh` and `cosh` would overflow long after the result has settled.
template <class Real>
HIPIFY_HOST_DEVICE complex<Real> tanh(const complex<Real>& z) {
  if (fabs(z.real()) > Real(30)) return {copysign(Real(1), z.real()), Real()};
  return ::std::tanh(detail::widened(z));
}
HIPIFY_DEFINE_FUNCTION(complex<Real>, tan, -detail::times_i(cuda::std::tanh(detail::times_i(z))))

// The standard's inverses call the host's C library. These use Kahan's formulas.
template <class Real>
HIPIFY_HOST_DEVICE complex<Real> asin(const complex<Real>& z) {
  const complex<Real> below = cuda::std::sqrt(Real(1) - z), above = cuda::std::sqrt(Real(1) + z);
  return {atan2(z.real(), (below * above).real()), asinh((cuda::std::conj(below) * above).imag())};
}
template <class Real>
HIPIFY_HOST_DEVICE complex<Real> acos(const complex<Real>& z) {
  const complex<Real> below = cuda::std::sqrt(Real(1) - z), above = cuda::std::sqrt(Real(1) + z);
  return {Real(2) * atan2(below.real(), above.real()), asinh((cuda::std::conj(above) * below).imag())};
}
template <class Real>
HIPIFY_HOST_DEVICE complex<Real> acosh(const complex<Real>& z) {
  const complex<Real> angle = cuda::std::acos(z);
  return {fabs(angle.imag()), copysign(angle.real(), z.imag())};
}
HIPIFY_DEFINE_FUNCTION(complex<Real>, asinh, -detail::times_i(cuda::std::asin(detail::times_i(z))))
HIPIFY_DEFINE_FUNCTION(complex<Real>, atanh, (cuda::std::log(Real(1) + z) - cuda::std::log(Real(1) - z)) / Real(2))
HIPIFY_DEFINE_FUNCTION(complex<Real>, atan, -detail::times_i(cuda::std::atanh(detail::times_i(z))))
#undef HIPIFY_DEFINE_STANDARD
#undef HIPIFY_DEFINE_FUNCTION

#define HIPIFY_DEFINE_ON_REAL(name)                              \
  template <class Number, class Real = detail::real_for<Number>> \
  HIPIFY_HOST_DEVICE constexpr auto name(Number x) { return cuda::std::name(complex<Real>(Real(x))); }
HIPIFY_DEFINE_ON_REAL(real) HIPIFY_DEFINE_ON_REAL(imag) HIPIFY_DEFINE_ON_REAL(arg)
HIPIFY_DEFINE_ON_REAL(norm) HIPIFY_DEFINE_ON_REAL(conj) HIPIFY_DEFINE_ON_REAL(proj)
#undef HIPIFY_DEFINE_ON_REAL

template <class Real>
HIPIFY_HOST_DEVICE complex<Real> polar(const Real& length, const Real& angle = Real()) { return {length * cos(angle), length * sin(angle)}; }

template <class Left, class Right, class Real = common_type_t<Left, Right>>
HIPIFY_HOST_DEVICE complex<Real> pow(const complex<Left>& base, const complex<Right>& exponent) {
  // Zero has no finite logarithm.
  if (base == complex<Left>() && exponent.real() > Right()) return {};
  return cuda::std::exp(complex<Real>(exponent) * cuda::std::log(complex<Real>(base)));
}
template <class Real, class Number, class Other = detail::real_for<Number>>
HIPIFY_HOST_DEVICE auto pow(const complex<Real>& base, const Number& exponent) { return cuda::std::pow(base, complex<Other>(Other(exponent))); }
template <class Number, class Real, class Other = detail::real_for<Number>>
HIPIFY_HOST_DEVICE auto pow(const Number& base, const complex<Real>& exponent) { return cuda::std::pow(complex<Other>(Other(base)), exponent); }

}  // namespace std
}  // namespace cuda
#endif

#endif
