// A 32-bit word as four 8-bit or two 16-bit lanes.
#ifndef HIPIFY_COMPAT_SIMD_LANES_H
#define HIPIFY_COMPAT_SIMD_LANES_H

#include "intrinsic.h"

#include <stdint.h>

#include <type_traits>

#ifndef HIPIFY_NVIDIA
namespace hipify {
namespace lanes {

template <class Lane>
HIPIFY_HOST_DEVICE int at(unsigned word, unsigned index) {
  return Lane(word >> (8 * sizeof(Lane) * index));
}

// Each lane of the result is the low bits of the operation on that lane of the operands.
template <class Lane, class Operation, class... Words>
HIPIFY_HOST_DEVICE unsigned each(Operation operation, Words... words) {
  constexpr unsigned width = 8 * sizeof(Lane);
  unsigned packed = 0;
  for (unsigned index = 0; index < 32 / width; ++index) {
    packed |= (unsigned(operation(at<Lane>(words, index)...)) & ((1u << width) - 1)) << width * index;
  }
  return packed;
}

// A word with the top bit of each lane set.
template <class Lane>
constexpr unsigned top_bits = sizeof(Lane) == 1 ? 0x80808080 : 0x80008000;

// Fills each lane of `tops` that has its top bit set with ones. The other bits must be clear.
template <class Lane>
HIPIFY_HOST_DEVICE unsigned filled(unsigned tops) {
  return (tops << 1) - (tops >> (8 * sizeof(Lane) - 1));
}

#ifdef __HIP_DEVICE_COMPILE__
// The GPU computes on two 16-bit lanes at once. Bytes take two rounds, at the top of those lanes.
template <class Lane, class Operation>
HIPIFY_DEVICE unsigned in_pairs(Operation operation, unsigned left, unsigned right) {
  using Half = typename std::conditional<std::is_signed<Lane>::value, int16_t, uint16_t>::type;
  typedef Half Pair __attribute__((ext_vector_type(2)));
  const auto apply = [&](unsigned lhs, unsigned rhs) {
    return numeric::same_bits<unsigned>(operation(numeric::same_bits<Pair>(lhs), numeric::same_bits<Pair>(rhs)));
  };
  if (sizeof(Lane) == 2) return apply(left, right);
  constexpr unsigned odd_bytes = 0xff00ff00;
  return __builtin_amdgcn_perm(apply(left & odd_bytes, right & odd_bytes),
                               apply(left << 8 & odd_bytes, right << 8 & odd_bytes), 0x07030501);
}
#endif

}  // namespace lanes
}  // namespace hipify
#endif

#endif
