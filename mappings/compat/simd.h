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

// The sum of the distances between the lanes of two words.
template <class Lane>
HIPIFY_HOST_DEVICE unsigned distance(unsigned left, unsigned right) {
#ifdef __HIP_DEVICE_COMPILE__
  // Flipping the sign bits puts signed lanes in unsigned order, and keeps their distances.
  const unsigned flipped = std::is_signed<Lane>::value ? top_bits<Lane> : 0;
  return sizeof(Lane) == 1 ? __builtin_amdgcn_sad_u8(left ^ flipped, right ^ flipped, 0)
                           : __builtin_amdgcn_sad_u16(left ^ flipped, right ^ flipped, 0);
#else
  unsigned total = 0;
  for (unsigned index = 0; index < 4 / sizeof(Lane); ++index) {
    const int difference = at<Lane>(left, index) - at<Lane>(right, index);
    total += difference < 0 ? -difference : difference;
  }
  return total;
#endif
}

// The top bit of each lane that is not zero.
template <class Lane>
HIPIFY_HOST_DEVICE unsigned nonzero(unsigned word) {
  return (((word & ~top_bits<Lane>) + ~top_bits<Lane>) | word) & top_bits<Lane>;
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

// An operation on whole words, where `tops` keeps a carry from passing into the next lane.
#define HIPIFY_WHOLE_OF(name, Type, ...)                                     \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned left, unsigned right), [=] {    \
    using Lane = Type;                                                       \
    constexpr unsigned tops = lanes::top_bits<Lane>;                         \
    return (void)tops, __VA_ARGS__;                                          \
  }())
#define HIPIFY_WHOLE(name, ...)                   \
  HIPIFY_WHOLE_OF(name##2, uint16_t, __VA_ARGS__) \
  HIPIFY_WHOLE_OF(name##4, uint8_t, __VA_ARGS__)
// An operation that the GPU has as `paired`, on vectors. The host does it lane by lane.
#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_PAIRED_OF(name, Type, paired, ...)                             \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned left_word, unsigned right_word), \
                   lanes::in_pairs<Type>([](auto left, auto right) { return paired; }, left_word, right_word))
#else
#define HIPIFY_PAIRED_OF(name, Type, paired, ...) HIPIFY_BINARY_OF(name, Type, __VA_ARGS__)
#endif
#define HIPIFY_SATURATED(name, sign, operation, ...)                                                  \
  HIPIFY_PAIRED_OF(name##2, sign##16_t, __builtin_elementwise_##operation##_sat(left, right),         \
                   lanes::saturated<Lane>(__VA_ARGS__))                                               \
  HIPIFY_PAIRED_OF(name##4, sign##8_t, __builtin_elementwise_##operation##_sat(left, right),          \
                   lanes::saturated<Lane>(__VA_ARGS__))
// Bytes are compared faster one by one.
#define HIPIFY_ORDERING(name, paired, ...)                  \
  HIPIFY_PAIRED_OF(name##s2, int16_t, paired, __VA_ARGS__)  \
  HIPIFY_PAIRED_OF(name##u2, uint16_t, paired, __VA_ARGS__) \
  HIPIFY_BINARY_OF(name##s4, int8_t, __VA_ARGS__)           \
  HIPIFY_BINARY_OF(name##u4, uint8_t, __VA_ARGS__)

HIPIFY_UNARY(vabs, value < 0 ? -value : value)
HIPIFY_UNARY(vabsss, lanes::saturated<Lane>(value < 0 ? -value : value))
HIPIFY_UNARY(vneg, -value)
HIPIFY_UNARY(vnegss, lanes::saturated<Lane>(-value))

HIPIFY_PAIRED_OF(vadd2, uint16_t, left + right, left + right)
HIPIFY_PAIRED_OF(vsub2, uint16_t, left - right, left - right)
HIPIFY_WHOLE_OF(vadd4, uint8_t, ((left & ~tops) + (right & ~tops)) ^ ((left ^ right) & tops))
HIPIFY_WHOLE_OF(vsub4, uint8_t, ((left | tops) - (right & ~tops)) ^ (~(left ^ right) & tops))
HIPIFY_SATURATED(vaddss, int, add, left + right)
HIPIFY_SATURATED(vaddus, uint, add, left + right)
HIPIFY_SATURATED(vsubss, int, sub, left - right)
HIPIFY_SATURATED(vsubus, uint, sub, left - right)
HIPIFY_WHOLE(vhaddu, (left & right) + ((left ^ right) >> 1 & ~tops))
HIPIFY_WHOLE(vavgu, (left | right) - ((left ^ right) >> 1 & ~tops))
HIPIFY_BINARY(vavgs, int, (left + right + (left + right >= 0)) >> 1)
HIPIFY_ORDERING(vmax, __builtin_elementwise_max(left, right), left < right ? right : left)
HIPIFY_ORDERING(vmin, __builtin_elementwise_min(left, right), left < right ? left : right)
HIPIFY_ORDERING(vabsdiff, __builtin_elementwise_max(left, right) - __builtin_elementwise_min(left, right),
                left < right ? right - left : left - right)

HIPIFY_WHOLE(vcmpeq, ~lanes::filled<Lane>(lanes::nonzero<Lane>(left ^ right)))
HIPIFY_WHOLE(vcmpne, lanes::filled<Lane>(lanes::nonzero<Lane>(left ^ right)))
HIPIFY_EITHER_SIGN(vcmpge, left >= right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmpgt, left > right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmple, left <= right ? -1 : 0)
HIPIFY_EITHER_SIGN(vcmplt, left < right ? -1 : 0)
HIPIFY_WHOLE(vseteq, (lanes::nonzero<Lane>(left ^ right) ^ tops) >> (8 * sizeof(Lane) - 1))
HIPIFY_WHOLE(vsetne, lanes::nonzero<Lane>(left ^ right) >> (8 * sizeof(Lane) - 1))
HIPIFY_EITHER_SIGN(vsetge, left >= right)
HIPIFY_EITHER_SIGN(vsetgt, left > right)
HIPIFY_EITHER_SIGN(vsetle, left <= right)
HIPIFY_EITHER_SIGN(vsetlt, left < right)

HIPIFY_INTRINSIC(unsigned, vsads2, (unsigned left, unsigned right), lanes::distance<int16_t>(left, right))
HIPIFY_INTRINSIC(unsigned, vsadu2, (unsigned left, unsigned right), lanes::distance<uint16_t>(left, right))
HIPIFY_INTRINSIC(unsigned, vsads4, (unsigned left, unsigned right), lanes::distance<int8_t>(left, right))
HIPIFY_INTRINSIC(unsigned, vsadu4, (unsigned left, unsigned right), lanes::distance<uint8_t>(left, right))

#undef HIPIFY_ORDERING
#undef HIPIFY_SATURATED
#undef HIPIFY_PAIRED_OF
#undef HIPIFY_WHOLE
#undef HIPIFY_WHOLE_OF
#undef HIPIFY_EITHER_SIGN
#undef HIPIFY_BINARY
#undef HIPIFY_UNARY
#undef HIPIFY_BINARY_OF
#undef HIPIFY_UNARY_OF

}  // namespace hipify

#endif
