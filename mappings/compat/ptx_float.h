// PTX's floating-point instructions that round to nearest or flush to zero, and its conversions.
#ifndef HIPIFY_COMPAT_PTX_FLOAT_H
#define HIPIFY_COMPAT_PTX_FLOAT_H

#include "intrinsic.h"
#include "ptx.h"

#ifdef HIPIFY_GPU
#include <math.h>

namespace hipify {
namespace ptx {

// An instruction with `.rn` is never fused with its neighbours.
#ifdef HIPIFY_NVIDIA
#define HIPIFY_DEFINE_ARITHMETIC(name, sign)                                                   \
  template <class Real>                                                                        \
  HIPIFY_DEVICE reg name##_rn(reg lhs, reg rhs) {                                              \
    return sizeof(Real) == 4 ? reg(__f##name##_rn(lhs, rhs)) : reg(__d##name##_rn(lhs, rhs));  \
  }
#else
#define HIPIFY_DEFINE_ARITHMETIC(name, sign)      \
  template <class Real>                           \
  HIPIFY_DEVICE reg name##_rn(reg lhs, reg rhs) { \
    HIPIFY_UNFUSED                                \
    return as<Real>(lhs) sign as<Real>(rhs);      \
  }
#endif
HIPIFY_DEFINE_ARITHMETIC(add, +)
HIPIFY_DEFINE_ARITHMETIC(sub, -)
HIPIFY_DEFINE_ARITHMETIC(mul, *)
HIPIFY_DEFINE_ARITHMETIC(div, /)
#undef HIPIFY_DEFINE_ARITHMETIC

template <class Real>
HIPIFY_DEVICE reg fma_rn(reg lhs, reg rhs, reg addend) {
  return ::fma(as<Real>(lhs), as<Real>(rhs), as<Real>(addend));
}
template <class Real>
HIPIFY_DEVICE reg sqrt_rn(reg source) { return ::sqrt(as<Real>(source)); }
template <class Real>
HIPIFY_DEVICE reg float_neg(reg source) { return -as<Real>(source); }
template <class Real>
HIPIFY_DEVICE reg float_abs(reg source) { return ::fabs(as<Real>(source)); }
template <class Real>
HIPIFY_DEVICE reg float_min(reg lhs, reg rhs) { return ::fmin(as<Real>(lhs), as<Real>(rhs)); }
template <class Real>
HIPIFY_DEVICE reg float_max(reg lhs, reg rhs) { return ::fmax(as<Real>(lhs), as<Real>(rhs)); }
template <class Real>
HIPIFY_DEVICE reg copy_sign(reg of_sign, reg of_magnitude) {
  return ::copysign(as<Real>(of_magnitude), as<Real>(of_sign));
}

// With `.NaN`, one NaN makes the result NaN. Equal numbers differ at most in a zero's sign, and -0 is the lesser.
HIPIFY_DEVICE reg float_min_nan(reg lhs, reg rhs) {
  if (compare<float>(is_nan, lhs, rhs)) return 0x7fffffff;
  return compare<float>(is_eq, lhs, rhs) ? reg(as<unsigned>(lhs) | as<unsigned>(rhs)) : float_min<float>(lhs, rhs);
}
HIPIFY_DEVICE reg float_max_nan(reg lhs, reg rhs) {
  if (compare<float>(is_nan, lhs, rhs)) return 0x7fffffff;
  return compare<float>(is_eq, lhs, rhs) ? reg(as<unsigned>(lhs) & as<unsigned>(rhs)) : float_max<float>(lhs, rhs);
}

template <class Real>
HIPIFY_DEVICE Real round_rni(reg source) { return ::rint(as<Real>(source)); }
template <class Real>
HIPIFY_DEVICE Real round_rzi(reg source) { return ::trunc(as<Real>(source)); }
template <class Real>
HIPIFY_DEVICE Real round_rmi(reg source) { return ::floor(as<Real>(source)); }
template <class Real>
HIPIFY_DEVICE Real round_rpi(reg source) { return ::ceil(as<Real>(source)); }

// Saturates. NaN gives zero, or the top bit alone where either type has 64 bits.
template <class Word, class Real>
HIPIFY_DEVICE reg to_integer(Real whole) {
  constexpr raw_bits top_bit = 1ull << (8 * sizeof(Word) - 1);
  constexpr Word lowest = std::is_signed<Word>::value ? Word(top_bit) : Word(0), highest = Word(~lowest);
  if (whole != whole) return sizeof(Word) == 8 || sizeof(Real) == 8 ? Word(top_bit) : Word(0);
  return whole <= Real(lowest) ? lowest : whole >= Real(highest) ? highest : Word(whole);
}

// To the range from 0 to 1. NaN gives zero.
HIPIFY_DEVICE reg float_sat(reg source) {
  const float given = source;
  return given > 1 ? 1.0f : given > 0 ? given : 0.0f;
}

HIPIFY_DEVICE reg bf16_from_float(reg source) {
  const unsigned held = source;
  return (held & 0x7fffffff) > 0x7f800000 ? 0x7fff : (held + 0x7fff + (held >> 16 & 1)) >> 16;
}
HIPIFY_DEVICE reg bf16_to_float(reg source) { return as<unsigned>(source) << 16; }

// A tie goes away from zero.
HIPIFY_DEVICE reg tf32_from_float(reg source) {
  const unsigned held = source;
  return (held & 0x7fffffff) > 0x7f800000 ? 0x7fffe000 : (held + 0x1000) & ~0x1fffu;
}

// What `.ftz` does to each operand and to the result: a subnormal number becomes a zero of its sign.
HIPIFY_DEVICE reg flush(reg source) {
  const unsigned held = source;
  return held & 0x7f800000 ? held : held & 0x80000000;
}

#ifdef HIPIFY_NVIDIA

HIPIFY_DEVICE reg f16_from_float(reg source) {
  unsigned short narrow;
  asm("cvt.rn.f16.f32 %0, %1;" : "=h"(narrow) : "f"(as<float>(source)));
  return narrow;
}
HIPIFY_DEVICE reg f16_to_float(reg source) {
  float wide;
  asm("cvt.f32.f16 %0, %1;" : "=f"(wide) : "h"(as<unsigned short>(source)));
  return wide;
}
HIPIFY_DEVICE reg fma_f16x2(reg lhs, reg rhs, reg addend) {
  unsigned total;
  asm("fma.rn.f16x2 %0, %1, %2, %3;"
      : "=r"(total) : "r"(as<unsigned>(lhs)), "r"(as<unsigned>(rhs)), "r"(as<unsigned>(addend)));
  return total;
}

#else

namespace detail {
HIPIFY_DEVICE _Float16 half_of(reg source, unsigned place) {
  return same_bits<_Float16>((unsigned short)(as<unsigned>(source) >> 16 * place));
}
HIPIFY_DEVICE reg fma_half(reg lhs, reg rhs, reg addend, unsigned place) {
  return same_bits<unsigned short>(
      __builtin_fmaf16(half_of(lhs, place), half_of(rhs, place), half_of(addend, place)));
}
}  // namespace detail

HIPIFY_DEVICE reg f16_from_float(reg source) {
  return detail::same_bits<unsigned short>(_Float16(as<float>(source)));
}
HIPIFY_DEVICE reg f16_to_float(reg source) { return float(detail::half_of(source, 0)); }
HIPIFY_DEVICE reg fma_f16x2(reg lhs, reg rhs, reg addend) {
  return pack<unsigned short>(detail::fma_half(lhs, rhs, addend, 0), detail::fma_half(lhs, rhs, addend, 1));
}

#endif

// Multiplying by 1 or -1, or adding -0, changes no value and no sign. These also serve one half.
HIPIFY_DEVICE reg add_f16x2(reg lhs, reg rhs) { return fma_f16x2(lhs, 0x3c003c00, rhs); }
HIPIFY_DEVICE reg sub_f16x2(reg lhs, reg rhs) { return fma_f16x2(rhs, 0xbc00bc00, lhs); }
HIPIFY_DEVICE reg mul_f16x2(reg lhs, reg rhs) { return fma_f16x2(lhs, rhs, 0x80008000); }

}  // namespace ptx
}  // namespace hipify
#endif

#endif
