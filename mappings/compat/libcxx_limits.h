// libcu++'s numeric_limits. The standard's would give zero for each limit of a narrow floating type.
#ifndef HIPIFY_COMPAT_LIBCXX_LIMITS_H
#define HIPIFY_COMPAT_LIBCXX_LIMITS_H

#include "libcxx_names.h"

#ifndef HIPIFY_REAL_LIBCXX
struct __half;
struct __hip_bfloat16;

namespace hipify {

struct fp8_e4m3;
struct fp8_e5m2;
struct fp8_e8m0;
struct fp4_e2m1;

namespace limits {

// HIP's types have no constexpr constructor from bits, but a derived class may set their field.
template <class Real>
struct with_bits : Real {
  HIPIFY_HOST_DEVICE constexpr explicit with_bits(unsigned short bits) : Real() { set(bits, typename std::is_same<Real, __half>::type()); }

 private:
  template <class IsHalf>
  HIPIFY_HOST_DEVICE constexpr void set(unsigned short bits, IsHalf) { this->__x = static_cast<decltype(this->__x)>(bits); }
#ifdef __HIP__
  // A constant expression may write only the first member of a half's union.
  HIPIFY_HOST_DEVICE constexpr void set(unsigned short bits, std::true_type) { this->data = __builtin_bit_cast(_Float16, bits); }
#endif
};

// `Exponent` and `Fraction` are the widths of the fields. The rest are the bits of a value, or zero if there is none.
template <class Real, int Exponent, int Fraction, int Largest, int Infinity, int Quiet>
struct format {
  static constexpr bool is_specialized = true, is_signed = true, is_integer = false, is_exact = false, is_bounded = true,
                        is_modulo = false, traps = false, tinyness_before = false, has_denorm_loss = false,
                        has_infinity = Infinity != 0, has_quiet_NaN = Quiet != 0, has_signaling_NaN = Infinity != 0,
                        is_iec559 = Exponent + Fraction == 15;
  static constexpr int radix = 2, digits = Fraction + 1, digits10 = Fraction * 301 / 1000, max_digits10 = 2 + digits * 301 / 1000;
  static constexpr std::float_denorm_style has_denorm = std::denorm_present;
  static constexpr std::float_round_style round_style = std::round_to_nearest;

  static HIPIFY_HOST_DEVICE constexpr Real denorm_min() noexcept { return made(1); }
  static HIPIFY_HOST_DEVICE constexpr Real min() noexcept { return made(1 << Fraction); }
  static HIPIFY_HOST_DEVICE constexpr Real max() noexcept { return made(Largest); }
  static HIPIFY_HOST_DEVICE constexpr Real lowest() noexcept { return made(Largest | 1 << (Exponent + Fraction)); }
  static HIPIFY_HOST_DEVICE constexpr Real epsilon() noexcept { return power(-Fraction); }
  static HIPIFY_HOST_DEVICE constexpr Real round_error() noexcept { return power(-1); }
  static HIPIFY_HOST_DEVICE constexpr Real infinity() noexcept { return made(Infinity); }
  static HIPIFY_HOST_DEVICE constexpr Real quiet_NaN() noexcept { return made(Quiet); }
  static HIPIFY_HOST_DEVICE constexpr Real signaling_NaN() noexcept { return made(Infinity ? Infinity | (1 << Fraction) / 4 : 0); }

 protected:
  static HIPIFY_HOST_DEVICE constexpr Real made(int bits) { return static_cast<const Real&>(with_bits<Real>(static_cast<unsigned short>(bits))); }
  static HIPIFY_HOST_DEVICE constexpr Real power(int of_two) {
    const int field = (1 << (Exponent - 1)) - 1 + of_two;
    return made(field > 0 ? field << Fraction : (1 << Fraction) >> (1 - field));
  }
};

template <int Least, int Most, int LeastOfTen, int MostOfTen>
struct exponents {
  static constexpr int min_exponent = Least, max_exponent = Most, min_exponent10 = LeastOfTen, max_exponent10 = MostOfTen;
};

// This format has only an exponent, so it has no sign, zero or subnormal.
template <class Real>
struct scale : format<Real, 8, 0, 0xfe, 0, 0xff> {
  static constexpr bool is_signed = false;
  static constexpr std::float_denorm_style has_denorm = std::denorm_absent;
  static constexpr std::float_round_style round_style = std::round_toward_zero;
  static HIPIFY_HOST_DEVICE constexpr Real min() noexcept { return scale::made(0); }
  static HIPIFY_HOST_DEVICE constexpr Real denorm_min() noexcept { return min(); }
  static HIPIFY_HOST_DEVICE constexpr Real lowest() noexcept { return min(); }
  static HIPIFY_HOST_DEVICE constexpr Real round_error() noexcept { return scale::power(0); }
};

}  // namespace limits
}  // namespace hipify

namespace cuda {
namespace std {

using ::std::float_denorm_style; using ::std::denorm_indeterminate; using ::std::denorm_absent;
using ::std::denorm_present; using ::std::float_round_style; using ::std::round_indeterminate;
using ::std::round_toward_zero; using ::std::round_to_nearest; using ::std::round_toward_infinity;
using ::std::round_toward_neg_infinity;

template <class Number> struct numeric_limits : ::std::numeric_limits<Number> {};
template <class Number> struct numeric_limits<const Number> : numeric_limits<Number> {};
template <class Number> struct numeric_limits<volatile Number> : numeric_limits<Number> {};
template <class Number> struct numeric_limits<const volatile Number> : numeric_limits<Number> {};

// The exponents are CUDA's, which follow no one rule for the types of a byte.
template <> struct numeric_limits<__half>
    : hipify::limits::format<__half, 5, 10, 0x7bff, 0x7c00, 0x7e00>, hipify::limits::exponents<-13, 16, -4, 4> {};
template <> struct numeric_limits<__hip_bfloat16>
    : hipify::limits::format<__hip_bfloat16, 8, 7, 0x7f7f, 0x7f80, 0x7fc0>, hipify::limits::exponents<-125, 128, -37, 38> {};
template <> struct numeric_limits<hipify::fp8_e4m3>
    : hipify::limits::format<hipify::fp8_e4m3, 4, 3, 0x7e, 0, 0x7f>, hipify::limits::exponents<-6, 8, -2, 2> {};
template <> struct numeric_limits<hipify::fp8_e5m2>
    : hipify::limits::format<hipify::fp8_e5m2, 5, 2, 0x7b, 0x7c, 0x7e>, hipify::limits::exponents<-15, 15, -5, 4> {};
template <> struct numeric_limits<hipify::fp4_e2m1>
    : hipify::limits::format<hipify::fp4_e2m1, 2, 1, 0x7, 0, 0>, hipify::limits::exponents<0, 2, 0, 0> {};
template <> struct numeric_limits<hipify::fp8_e8m0>
    : hipify::limits::scale<hipify::fp8_e8m0>, hipify::limits::exponents<-127, 127, -39, 38> {};

}  // namespace std
}  // namespace cuda
#endif

#endif
