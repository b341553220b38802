// __dp4a and __dp2a: dot products of packed integers, added to a running total.
#ifndef HIPIFY_COMPAT_SIMD_DOT_H
#define HIPIFY_COMPAT_SIMD_DOT_H

#include "simd_lanes.h"

namespace hipify {

#ifdef HIPIFY_NVIDIA
HIPIFY_FORWARD(HIPIFY_DEVICE, dp4a, __dp4a)
HIPIFY_FORWARD(HIPIFY_DEVICE, dp2a_lo, __dp2a_lo)
HIPIFY_FORWARD(HIPIFY_DEVICE, dp2a_hi, __dp2a_hi)
#else
namespace lanes {

template <class Lane, class Byte, class Operand, class Bytes>
HIPIFY_HOST_DEVICE unsigned dot(Operand left, Bytes right, unsigned first_byte, unsigned total) {
#ifdef __HIP_DEVICE_COMPILE__
  // The compiler finds the unsigned instruction by itself, but not this one, and cannot fold it.
  const int left_bits = numeric::same_bits<int>(left), right_bits = numeric::same_bits<int>(right);
  if (sizeof(Lane) == 1 && Lane(-1) < 0 && !__builtin_constant_p(left_bits ^ right_bits)) {
#if __has_builtin(__builtin_amdgcn_sudot4)
    return __builtin_amdgcn_sudot4(true, left_bits, true, right_bits, total, false);
#elif __has_builtin(__builtin_amdgcn_sdot4)
    return __builtin_amdgcn_sdot4(left_bits, right_bits, total, false);
#endif
  }
#endif
  for (unsigned index = 0; index < 4 / sizeof(Lane); ++index) {
    total += at<Lane>(numeric::same_bits<unsigned>(left), index) *
             at<Byte>(numeric::same_bits<unsigned>(right), first_byte + index);
  }
  return total;
}

}  // namespace lanes

#define HIPIFY_DOTS(Total, sign, Halves, Bytes)                         \
  HIPIFY_INTRINSIC(Total, dp4a, (Bytes left, Bytes right, Total total), \
                   lanes::dot<sign##8_t, sign##8_t>(left, right, 0, total)) \
  HIPIFY_INTRINSIC(Total, dp2a_lo, (Halves left, Bytes right, Total total), \
                   lanes::dot<sign##16_t, sign##8_t>(left, right, 0, total)) \
  HIPIFY_INTRINSIC(Total, dp2a_hi, (Halves left, Bytes right, Total total), \
                   lanes::dot<sign##16_t, sign##8_t>(left, right, 2, total))
HIPIFY_DOTS(int, int, int, int)
HIPIFY_DOTS(unsigned, uint, unsigned, unsigned)
#ifdef HIPIFY_AMD
HIPIFY_DOTS(int, int, short2, char4)
HIPIFY_DOTS(unsigned, uint, ushort2, uchar4)
#endif
#undef HIPIFY_DOTS
#endif

}  // namespace hipify

#endif
