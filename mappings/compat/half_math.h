// Arithmetic on __half and bfloat16 that HIP lacks, or that differs there in NaNs, the sign of
// zero or rounding. A float has enough bits that rounding a sum or product twice does no harm.
#ifndef HIPIFY_COMPAT_HALF_MATH_H
#define HIPIFY_COMPAT_HALF_MATH_H

#include "half_base.h"
#include "math_saturate.h"
#include "rounding.h"

#include <math.h>

namespace hipify {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_HALVES(single, pair, ...)                   \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, single, __##single)   \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, pair, __##pair)
#define HIPIFY_UNARY_HALVES(single, pair, ...)   \
  HIPIFY_FORWARD(HIPIFY_DEVICE, single, ::single)\
  HIPIFY_FORWARD(HIPIFY_DEVICE, pair, ::pair)
HIPIFY_FORWARD(HIPIFY_DEVICE, hcmadd, __hcmadd)
#else
namespace numeric {

// A NaN loses to a number, and -0 is less than +0, as in AMD's instructions.
HIPIFY_HOST_DEVICE float larger(float left, float right) {
#ifndef __HIP_DEVICE_COMPILE__
  if (left == right) return __builtin_signbit(left) ? right : left;
  if (__builtin_isunordered(left, right)) return __builtin_isnan(left) ? right : left;
#endif
  return __builtin_fmaxf(left, right);
}

HIPIFY_HOST_DEVICE float smaller(float left, float right) {
#ifdef __HIP_DEVICE_COMPILE__
  return __builtin_fminf(left, right);
#else
  return -larger(-left, -right);
#endif
}

HIPIFY_HOST_DEVICE float unless_nan(float result, float left, float right) {
  return __builtin_isunordered(left, right) ? __builtin_nanf("") : result;
}

HIPIFY_HOST_DEVICE float not_negative(float value) { return value <= 0 ? 0.f : value; }

// A multiply-add as a float that narrows to the correctly rounded result.
template <class Short>
HIPIFY_HOST_DEVICE float short_fma(float left, float right, float addend) {
  HIPIFY_UNFUSED
  constexpr bool is_half = std::is_same<Short, __half>::value;
#ifdef __HIP_DEVICE_COMPILE__
  if (is_half) return __builtin_fmaf16(_Float16(left), _Float16(right), _Float16(addend));
#endif
  const float nearest = __builtin_fmaf(left, right, addend);
  const unsigned bits = same_bits<unsigned>(nearest);
  // Only a float that may be half way between two results needs to know where it came from.
  if (is_half ? bits & 0xfff : (bits & 0xffff) != 0x8000) return nearest;
  const double product = double(left) * right;
  const bool product_leads = __builtin_fabs(product) > __builtin_fabs(addend);
  const double error =
      product_leads ? (product - nearest) + addend : (double(addend) - nearest) + product;
  return same_bits<float>(bits + sign_of(error) * sign_of(nearest));
}

}  // namespace numeric

// Defines `single` from an expression in floats, and `pair` as that on both members.
#define HIPIFY_HALVES(single, pair, parameters, ...)                                         \
  template <class... Operands, class Short = numeric::single_of<Operands...>>                \
  HIPIFY_HOST_DEVICE Short single(Operands... operands) {                                    \
    return numeric::narrow<Short>(                                                           \
        [] parameters { return __VA_ARGS__; }(numeric::widen<Short>(operands)...));          \
  }                                                                                          \
  template <class... Operands, class Pair = numeric::pair_of<Operands...>>                   \
  HIPIFY_HOST_DEVICE Pair pair(Operands... operands) {                                       \
    return numeric::join<Pair>(hipify::single(numeric::split<Pair>(operands).low...),        \
                               hipify::single(numeric::split<Pair>(operands).high...));      \
  }
#define HIPIFY_UNARY_HALVES(single, pair, ...) HIPIFY_HALVES(single, pair, (float value), __VA_ARGS__)
#endif
#define HIPIFY_BINARY_HALVES(single, pair, ...) \
  HIPIFY_HALVES(single, pair, (float left, float right), __VA_ARGS__)
#define HIPIFY_FMA_HALVES(single, pair, finish)                        \
  HIPIFY_HALVES(single, pair, (float left, float right, float addend), \
                finish(numeric::short_fma<Short>(left, right, addend)))

HIPIFY_BINARY_HALVES(hmax, hmax2, numeric::larger(left, right))
HIPIFY_BINARY_HALVES(hmin, hmin2, numeric::smaller(left, right))
HIPIFY_BINARY_HALVES(hmax_nan, hmax2_nan, numeric::unless_nan(numeric::larger(left, right), left, right))
HIPIFY_BINARY_HALVES(hmin_nan, hmin2_nan, numeric::unless_nan(numeric::smaller(left, right), left, right))
HIPIFY_BINARY_HALVES(hadd_rn, hadd2_rn, fadd_rn(left, right))
HIPIFY_BINARY_HALVES(hsub_rn, hsub2_rn, fsub_rn(left, right))
HIPIFY_BINARY_HALVES(hmul_rn, hmul2_rn, fmul_rn(left, right))
HIPIFY_BINARY_HALVES(hadd_sat, hadd2_sat, saturatef(left + right))
HIPIFY_BINARY_HALVES(hsub_sat, hsub2_sat, saturatef(left - right))
HIPIFY_BINARY_HALVES(hmul_sat, hmul2_sat, saturatef(left * right))
HIPIFY_FMA_HALVES(hfma, hfma2, float)
HIPIFY_FMA_HALVES(hfma_sat, hfma2_sat, saturatef)
HIPIFY_FMA_HALVES(hfma_relu, hfma2_relu, numeric::not_negative)
HIPIFY_UNARY_HALVES(htanh, h2tanh, ::tanhf(value))
HIPIFY_UNARY_HALVES(htanh_approx, h2tanh_approx, ::tanhf(value))
#undef HIPIFY_FMA_HALVES
#undef HIPIFY_BINARY_HALVES
#undef HIPIFY_UNARY_HALVES
#undef HIPIFY_HALVES

#ifdef HIPIFY_AMD
// The GPU has these for both members of a __half2 at once.
HIPIFY_DEVICE __half2 hfma2(__half2 left, __half2 right, __half2 addend) {
  return __hfma2(left, right, addend);
}
HIPIFY_DEVICE __half2 hmax2(__half2 left, __half2 right) {
  return __builtin_elementwise_max(__half2_raw(left).data, __half2_raw(right).data);
}
__host__ inline __half2 hmax2(__half2 left, __half2 right) { return hmax2<>(left, right); }
HIPIFY_DEVICE __half2 hmin2(__half2 left, __half2 right) {
  return __builtin_elementwise_min(__half2_raw(left).data, __half2_raw(right).data);
}
__host__ inline __half2 hmin2(__half2 left, __half2 right) { return hmin2<>(left, right); }
#endif

#ifndef HIPIFY_NVIDIA
// left * right + addend, where each pair is a complex number.
template <class Left, class Right, class Addend, class Pair = numeric::pair_of<Left, Right, Addend>>
HIPIFY_HOST_DEVICE Pair hcmadd(Left first, Right second, Addend third) {
  const auto left = numeric::split<Pair>(first), right = numeric::split<Pair>(second),
             addend = numeric::split<Pair>(third);
  const auto negated = numeric::narrow<decltype(left.high)>(-numeric::widen(left.high));
  return numeric::join<Pair>(
      hipify::hfma(negated, right.high, hipify::hfma(left.low, right.low, addend.low)),
      hipify::hfma(left.high, right.low, hipify::hfma(left.low, right.high, addend.high)));
}
#endif

}  // namespace hipify

#endif
