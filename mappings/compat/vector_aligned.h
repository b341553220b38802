// CUDA 13's vectors of four 8-byte numbers, with their alignment in their names. Like CUDA's, they are
// plain structs with no operators.
#ifndef HIPIFY_COMPAT_VECTOR_ALIGNED_H
#define HIPIFY_COMPAT_VECTOR_ALIGNED_H

#include "base.h"

namespace hipify {

#define HIPIFY_ALIGNED_VECTOR(name, Number, bytes)                                                  \
  struct alignas(bytes) name##_##bytes##a {                                                         \
    Number x, y, z, w;                                                                              \
  };                                                                                                \
  HIPIFY_HOST_DEVICE name##_##bytes##a make_##name##_##bytes##a(Number x, Number y, Number z, Number w) { \
    return {x, y, z, w};                                                                            \
  }
#define HIPIFY_ALIGNED_VECTORS(name, Number) HIPIFY_ALIGNED_VECTOR(name, Number, 16) HIPIFY_ALIGNED_VECTOR(name, Number, 32)
HIPIFY_ALIGNED_VECTORS(double4, double)
HIPIFY_ALIGNED_VECTORS(long4, long)
HIPIFY_ALIGNED_VECTORS(ulong4, unsigned long)
HIPIFY_ALIGNED_VECTORS(longlong4, long long)
HIPIFY_ALIGNED_VECTORS(ulonglong4, unsigned long long)
#undef HIPIFY_ALIGNED_VECTORS
#undef HIPIFY_ALIGNED_VECTOR

}  // namespace hipify

#endif
