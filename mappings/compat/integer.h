// Integer intrinsics whose types differ in HIP: its __popc is unsigned, its __umul24 is signed,
// and its __ffsll rejects a uint64_t.
#ifndef HIPIFY_COMPAT_INTEGER_H
#define HIPIFY_COMPAT_INTEGER_H

#include "intrinsic.h"

namespace hipify {

HIPIFY_INTRINSIC(int, popc, (unsigned value), __builtin_popcount(value))
HIPIFY_INTRINSIC(int, popcll, (unsigned long long value), __builtin_popcountll(value))
HIPIFY_INTRINSIC(int, ffsll, (long long value), __builtin_ffsll(value))
HIPIFY_INTRINSIC(unsigned, umul24, (unsigned left, unsigned right),
                 (left & 0xffffffu) * (right & 0xffffffu))

#ifdef HIPIFY_NVIDIA
HIPIFY_FORWARD(HIPIFY_DEVICE, fns, __fns)
#else
// The position of the offset-th set bit, counting from bit `base`; downwards if offset is negative.
HIPIFY_HOST_DEVICE unsigned fns(unsigned mask, unsigned base, int offset) {
  if (offset == 0) return mask >> base & 1 ? base : ~0u;
  const int step = offset > 0 ? 1 : -1;
  for (unsigned position = base; position < 32; position += step) {
    if (mask >> position & 1 && (offset -= step) == 0) return position;
  }
  return ~0u;
}
#endif

}  // namespace hipify

#endif
