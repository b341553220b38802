// A 32-bit word as four 8-bit or two 16-bit lanes.
#ifndef HIPIFY_COMPAT_SIMD_LANES_H
#define HIPIFY_COMPAT_SIMD_LANES_H

#include "intrinsic.h"

#include <stdint.h>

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

}  // namespace lanes
}  // namespace hipify
#endif

#endif
