// __byte_perm as the GPU's one instruction. HIP's picks each byte from an array.
#ifndef HIPIFY_COMPAT_BYTE_PERM_H
#define HIPIFY_COMPAT_BYTE_PERM_H

#include "base.h"

#ifdef HIPIFY_GPU
namespace hipify {

namespace detail {
// Moves each of the four low nibbles to a byte of its own.
HIPIFY_DEVICE unsigned spread_nibbles(unsigned nibbles) {
  const unsigned pairs = (nibbles & 0xff) | (nibbles & 0xff00) << 8;
  return (pairs | pairs << 4) & 0x0f0f0f0f;
}
}  // namespace detail

HIPIFY_DEVICE unsigned byte_perm(unsigned low_word, unsigned high_word, unsigned selector) {
#ifdef HIPIFY_AMD
  return __builtin_amdgcn_perm(high_word, low_word, detail::spread_nibbles(selector) & 0x07070707);
#else
  return __byte_perm(low_word, high_word, selector);
#endif
}

}  // namespace hipify
#endif

#endif
