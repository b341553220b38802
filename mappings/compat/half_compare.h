// Comparisons of __half and bfloat16 that HIP lacks or answers otherwise, mostly for NaNs.
#ifndef HIPIFY_COMPAT_HALF_COMPARE_H
#define HIPIFY_COMPAT_HALF_COMPARE_H

#include "half_base.h"

namespace hipify {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_COMPARISON(name, ...)                                   \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, h##name, __h##name)               \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, h##name##2, __h##name##2)         \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, hb##name##2, __hb##name##2)       \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, h##name##2_mask, __h##name##2_mask)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, hisinf, __hisinf)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, hisnan2, __hisnan2)
#else
// For single values; then for pairs, as a mask, as "both", and as a pair of ones and zeros.
#define HIPIFY_COMPARISON(name, ...)                                                             \
  template <class Left, class Right, class Short = numeric::single_of<Left, Right>>              \
  HIPIFY_HOST_DEVICE bool h##name(Left first, Right second) {                                    \
    const float left = numeric::widen<Short>(first), right = numeric::widen<Short>(second);      \
    return __VA_ARGS__;                                                                          \
  }                                                                                              \
  template <class Left, class Right, class Pair = numeric::pair_of<Left, Right>>                 \
  HIPIFY_HOST_DEVICE unsigned h##name##2_mask(Left first, Right second) {                        \
    const auto left = numeric::split<Pair>(first), right = numeric::split<Pair>(second);         \
    return (hipify::h##name(left.low, right.low) ? 0xffffu : 0) |                                \
           (hipify::h##name(left.high, right.high) ? 0xffff0000u : 0);                           \
  }                                                                                              \
  template <class Left, class Right>                                                             \
  HIPIFY_HOST_DEVICE bool hb##name##2(Left left, Right right) {                                  \
    return hipify::h##name##2_mask(left, right) == ~0u;                                          \
  }                                                                                              \
  template <class Left, class Right, class Pair = numeric::pair_of<Left, Right>>                 \
  HIPIFY_HOST_DEVICE Pair h##name##2(Left left, Right right) {                                   \
    constexpr unsigned ones = std::is_same<Pair, __half2>::value ? 0x3c003c00 : 0x3f803f80;      \
    return numeric::same_bits<Pair>(hipify::h##name##2_mask(left, right) & ones);                \
  }
#endif

HIPIFY_COMPARISON(eq, left == right)
HIPIFY_COMPARISON(ne, left < right || left > right)
HIPIFY_COMPARISON(lt, left < right)
HIPIFY_COMPARISON(le, left <= right)
HIPIFY_COMPARISON(gt, left > right)
HIPIFY_COMPARISON(ge, left >= right)
HIPIFY_COMPARISON(equ, !(left < right || left > right))
HIPIFY_COMPARISON(neu, left != right)
HIPIFY_COMPARISON(ltu, !(left >= right))
HIPIFY_COMPARISON(leu, !(left > right))
HIPIFY_COMPARISON(gtu, !(left <= right))
HIPIFY_COMPARISON(geu, !(left < right))
#undef HIPIFY_COMPARISON

#ifndef HIPIFY_NVIDIA
template <class Operand>
HIPIFY_HOST_DEVICE int hisinf(Operand operand) {
  const float value = numeric::widen<numeric::single_of<Operand>>(operand);
  return __builtin_isinf(value) ? numeric::sign_of(value) : 0;
}

template <class Operand>
HIPIFY_HOST_DEVICE numeric::pair_of<Operand> hisnan2(Operand pair) {
  return hipify::hneu2(pair, pair);
}
#endif

}  // namespace hipify

#endif
