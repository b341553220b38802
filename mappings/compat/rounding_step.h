// Turns a result that was rounded to nearest into one that is rounded in a given direction.
#ifndef HIPIFY_COMPAT_ROUNDING_STEP_H
#define HIPIFY_COMPAT_ROUNDING_STEP_H

#include "intrinsic.h"

#ifndef HIPIFY_NVIDIA
namespace hipify {
namespace numeric {

// CUDA's suffixes: to nearest even, towards zero, down and up.
enum class mode { rn, rz, rd, ru };

template <class Real>
HIPIFY_HOST_DEVICE int sign_of(Real value) {
  return (value > 0) - (value < 0);
}

// `error` has the sign of the exact result minus `nearest`. Neighbouring floats have neighbouring
// bits, from zero up to infinity.
template <class Bits, class Real>
HIPIFY_HOST_DEVICE Real stepped(mode direction, Real nearest, int error) {
  const Bits bits = same_bits<Bits>(nearest);
  const int outwards = bits >> (8 * sizeof(Bits) - 1) ? -1 : 1;
  const int wanted = direction == mode::ru ? 1 : direction == mode::rd ? -1 : -outwards;
  if (direction == mode::rn || error != wanted) return nearest;
  return same_bits<Real>(Bits(bits + wanted * outwards));
}

}  // namespace numeric
}  // namespace hipify
#endif

// Applies a macro to each of the suffixes.
#define HIPIFY_EACH_DIRECTION(define, ...) \
  define(rz, __VA_ARGS__) define(rd, __VA_ARGS__) define(ru, __VA_ARGS__)
#define HIPIFY_EACH_MODE(define, ...) define(rn, __VA_ARGS__) HIPIFY_EACH_DIRECTION(define, __VA_ARGS__)

#endif
