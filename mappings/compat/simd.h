// CUDA's packed-integer intrinsics, __vadd4 and the rest, which HIP lacks.
#ifndef HIPIFY_COMPAT_SIMD_H
#define HIPIFY_COMPAT_SIMD_H

#include "simd_lanes.h"

namespace hipify {

#ifndef HIPIFY_NVIDIA
namespace lanes {

template <class Lane>
HIPIFY_HOST_DEVICE int saturated(int value) {
  constexpr int count = 1 << 8 * sizeof(Lane);
  constexpr int lowest = Lane(-1) < 0 ? -count / 2 : 0;
  return value < lowest ? lowest : value >= lowest + count ? lowest + count - 1 : value;
}

template <class Lane>
HIPIFY_HOST_DEVICE unsigned sum(unsigned word) {
  unsigned total = 0;
  for (unsigned index = 0; index < 4 / sizeof(Lane); ++index) total += at<Lane>(word, index);
  return total;
}

}  // namespace lanes
#endif

// Each line below defines name2 and name4. `sign` is the stem of the lanes' type, int or uint.
#define HIPIFY_UNARY_OF(name, Type, ...)                                               \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned word), lanes::each<Type>([](int value) {  \
    using Lane = Type;                                                                 \
    return Lane(__VA_ARGS__);                                                          \
  }, word))
#define HIPIFY_BINARY_OF(name, Type, ...)                                              \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned left_word, unsigned right_word),          \
                   lanes::each<Type>([](int left, int right) {                         \
    using Lane = Type;                                                                 \
    return Lane(__VA_ARGS__);                                                          \
  }, left_word, right_word))
#define HIPIFY_UNARY(name, ...)                  \
  HIPIFY_UNARY_OF(name##2, int16_t, __VA_ARGS__) \
  HIPIFY_UNARY_OF(name##4, int8_t, __VA_ARGS__)
#define HIPIFY_BINARY(name, sign, ...)               \
  HIPIFY_BINARY_OF(name##2, sign##16_t, __VA_ARGS__) \
  HIPIFY_BINARY_OF(name##4, sign##8_t, __VA_ARGS__)
#define HIPIFY_EITHER_SIGN(name, ...)      \
  HIPIFY_BINARY(name##s, int, __VA_ARGS__) \
  HIPIFY_BINARY(name##u, uint, __VA_ARGS__)

HIPIFY_UNARY(vabs, value < 0 ? -value : value)
HIPIFY_UNARY(vabsss, lanes::saturated<Lane>(value < 0 ? -value : value))
HIPIFY_UNARY(vneg, -value)
HIPIFY_UNARY(vnegss, lanes::saturated<Lane>(-value))

HIPIFY_BINARY(vadd, uint, left + right)
HIPIFY_BINARY(vaddss, int, lanes::saturated<Lane>(left + right))
HIPIFY_BINARY(vaddus, uint, lanes::saturated<Lane>(left + right))
HIPIFY_BINARY(vsub, uint, left - right)
HIPIFY_BINARY(vsubss, int, lanes::saturated<Lane>(left - right))
HIPIFY_BINARY(vsubus, uint, lanes::saturated<Lane>(left - right))
HIPIFY_BINARY(vhaddu, uint, (left + right) >> 1)
HIPIFY_EITHER_SIGN(vavg, (left + right + (left + right >= 0)) >> 1)
HIPIFY_EITHER_SIGN(vabsdiff, left < right ? right - left : left - right)
HIPIFY_EITHER_SIGN(vmax, left < right ? right : left)
HIPIFY_EITHER_SIGN(vmin, left < right ? left : right)

HIPIFY_BINARY(vcmpeq, uint, left == right ? -1 : 0)
HIPIFY_BINARY(vcmpne, uint, left != right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmpge, left >= right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmpgt, left > right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmple, left <= right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmplt, left < right ? -1 : 0)
HIPIFY_BINARY(vseteq, uint, left == right)
HIPIFY_BINARY(vsetne, uint, left != right)
HIPIFY_EITHER_SIGN(vsetge, left >= right)
HIPIFY_EITHER_SIGN(vsetgt, left > right)
HIPIFY_EITHER_SIGN(vsetle, left <= right)
HIPIFY_EITHER_SIGN(vsetlt, left < right)

HIPIFY_INTRINSIC(unsigned, vsads2, (unsigned left, unsigned right), lanes::sum<uint16_t>(vabsdiffs2(left, right)))
HIPIFY_INTRINSIC(unsigned, vsadu2, (unsigned left, unsigned right), lanes::sum<uint16_t>(vabsdiffu2(left, right)))
HIPIFY_INTRINSIC(unsigned, vsads4, (unsigned left, unsigned right), lanes::sum<uint8_t>(vabsdiffs4(left, right)))
HIPIFY_INTRINSIC(unsigned, vsadu4, (unsigned left, unsigned right), lanes::sum<uint8_t>(vabsdiffu4(left, right)))

#undef HIPIFY_EITHER_SIGN
#undef HIPIFY_BINARY
#undef HIPIFY_UNARY
#undef HIPIFY_BINARY_OF
#undef HIPIFY_UNARY_OF

}  // namespace hipify

#endif
