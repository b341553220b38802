// CUDA's three-way minima and maxima, __vimax3_s32 and the rest, which HIP lacks.
#ifndef HIPIFY_COMPAT_SIMD_EXTREMA_H
#define HIPIFY_COMPAT_SIMD_EXTREMA_H

#include "simd.h"

namespace hipify {

#ifndef HIPIFY_NVIDIA
namespace lanes {

template <class Word>
HIPIFY_HOST_DEVICE Word larger(Word left, Word right) {
  return left < right ? right : left;
}

template <class Word>
HIPIFY_HOST_DEVICE Word smaller(Word left, Word right) {
  return left < right ? left : right;
}

HIPIFY_HOST_DEVICE unsigned wrapping_sum(unsigned left, unsigned right) { return left + right; }

// The winner, and whether it is the left operand; a tie counts as the left.
template <class Word>
HIPIFY_HOST_DEVICE Word with_side(Word winner, Word left, bool* is_left) {
  *is_left = winner == left;
  return winner;
}

HIPIFY_HOST_DEVICE unsigned with_sides(unsigned winners, unsigned left, bool* high, bool* low) {
  *high = (winners ^ left) >> 16 == 0;
  *low = (winners ^ left) << 16 == 0;
  return winners;
}

}  // namespace lanes
#endif

#define HIPIFY_THREE_WAY(Word, three, add_then, pick, add)                         \
  HIPIFY_HOST_INTRINSIC(Word, three, (Word first, Word second, Word third),        \
                        pick(pick(first, second), third))                          \
  HIPIFY_HOST_INTRINSIC(Word, add_then, (Word first, Word second, Word third),     \
                        pick(add(first, second), third))
#define HIPIFY_NOT_NEGATIVE(Word, two, three, add_then, pick, at_least)                   \
  HIPIFY_HOST_INTRINSIC(Word, two##_relu, (Word left, Word right),                        \
                        at_least(pick(left, right), 0))                                   \
  HIPIFY_HOST_INTRINSIC(Word, three##_relu, (Word first, Word second, Word third),        \
                        at_least(three(first, second, third), 0))                         \
  HIPIFY_HOST_INTRINSIC(Word, add_then##_relu, (Word first, Word second, Word third),     \
                        at_least(add_then(first, second, third), 0))
#define HIPIFY_EXTREMA(end, pick)                                                                 \
  HIPIFY_THREE_WAY(int, vi##end##3_s32, viadd##end##_s32, pick<int>, lanes::wrapping_sum)         \
  HIPIFY_THREE_WAY(unsigned, vi##end##3_u32, viadd##end##_u32, pick, lanes::wrapping_sum)         \
  HIPIFY_THREE_WAY(unsigned, vi##end##3_s16x2, viadd##end##_s16x2, v##end##s2, vadd2)             \
  HIPIFY_THREE_WAY(unsigned, vi##end##3_u16x2, viadd##end##_u16x2, v##end##u2, vadd2)             \
  HIPIFY_NOT_NEGATIVE(int, vi##end##_s32, vi##end##3_s32, viadd##end##_s32, pick, lanes::larger)  \
  HIPIFY_NOT_NEGATIVE(unsigned, vi##end##_s16x2, vi##end##3_s16x2, viadd##end##_s16x2,            \
                      v##end##s2, vmaxs2)                                                         \
  HIPIFY_HOST_INTRINSIC(int, vib##end##_s32, (int left, int right, bool* is_left),                \
                        lanes::with_side(pick(left, right), left, is_left))                       \
  HIPIFY_HOST_INTRINSIC(unsigned, vib##end##_u32, (unsigned left, unsigned right, bool* is_left), \
                        lanes::with_side(pick(left, right), left, is_left))                       \
  HIPIFY_HOST_INTRINSIC(unsigned, vib##end##_s16x2,                                               \
                        (unsigned left, unsigned right, bool* high, bool* low),                   \
                        lanes::with_sides(v##end##s2(left, right), left, high, low))              \
  HIPIFY_HOST_INTRINSIC(unsigned, vib##end##_u16x2,                                               \
                        (unsigned left, unsigned right, bool* high, bool* low),                   \
                        lanes::with_sides(v##end##u2(left, right), left, high, low))
HIPIFY_EXTREMA(max, lanes::larger)
HIPIFY_EXTREMA(min, lanes::smaller)
#undef HIPIFY_EXTREMA
#undef HIPIFY_NOT_NEGATIVE
#undef HIPIFY_THREE_WAY

}  // namespace hipify

#endif
