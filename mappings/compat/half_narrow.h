// Conversions between the 16-bit floats and other numbers, for half_convert.h and bf16_convert.h.
#ifndef HIPIFY_COMPAT_HALF_NARROW_H
#define HIPIFY_COMPAT_HALF_NARROW_H

#include "convert.h"
#include "half_base.h"

#ifndef HIPIFY_NVIDIA
namespace hipify {
namespace numeric {

// A float whose last bit is set if anything was lost. Rounding it again, to fewer bits, gives what
// rounding the original once would.
HIPIFY_HOST_DEVICE float sticky(float value) { return value; }

HIPIFY_HOST_DEVICE float sticky(double value) {
  const float nearest = float(value);
  const int error = (value > nearest) - (value < nearest);
  const float cut = stepped<unsigned>(mode::rz, nearest, error);
  return same_bits<float>(same_bits<unsigned>(cut) | unsigned(error != 0));
}

template <class Integer>
HIPIFY_HOST_DEVICE float sticky(Integer value) {
  using Magnitude = std::conditional_t<sizeof(Integer) == 8, unsigned long long, unsigned>;
  const bool negative = !(value > 0) && value != 0;
  const Magnitude magnitude = negative ? 0 - Magnitude(value) : Magnitude(value);
  const int excess = 40 - __builtin_clzll(magnitude | 1u << 23);
  const Magnitude kept = magnitude >> excess;
  const float result = float((kept | (kept << excess != magnitude)) << excess);
  return negative ? -result : result;
}

}  // namespace numeric
}  // namespace hipify
#endif

#define HIPIFY_NARROWING(suffix, Short, stem, Source)        \
  HIPIFY_HOST_INTRINSIC(Short, stem##suffix, (Source value), \
                        numeric::narrow<Short>(numeric::sticky(value), numeric::mode::suffix))
#define HIPIFY_TO_WHOLE(suffix, Short, stem, Integer)         \
  HIPIFY_HOST_INTRINSIC(Integer, stem##suffix, (Short value), \
                        numeric::to_integer<Integer>(numeric::mode::suffix, numeric::widen(value)))
#define HIPIFY_BOTH_WAYS(Short, from, to, Integer)         \
  HIPIFY_EACH_MODE(HIPIFY_NARROWING, Short, from, Integer) \
  HIPIFY_EACH_MODE(HIPIFY_TO_WHOLE, Short, to, Integer)

#endif
