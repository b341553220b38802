// CUDA converts a __half or a bfloat16 to an integer type by saturating, and a NaN to zero, or for 64
// bits to the sign bit alone. HIP goes through a float, for which a value out of range is undefined.
#ifndef HIPIFY_COMPAT_HALF_INTEGER_H
#define HIPIFY_COMPAT_HALF_INTEGER_H

#include "half_base.h"

#include <type_traits>

namespace hipify {

template <class Integer, class Short>
HIPIFY_HOST_DEVICE Integer saturated(const Short& number) {
#ifdef HIPIFY_NVIDIA
  return number;
#else
  constexpr int digits = 8 * sizeof(Integer) - std::is_signed<Integer>::value;
  constexpr unsigned long long highest = ~0ull >> (64 - digits);
  constexpr float too_high = 2 * float(1ull << (digits - 1));
  constexpr Integer lowest = std::is_signed<Integer>::value ? Integer(~highest) : 0;
  const float value = numeric::widen(number);
  if (value != value) return sizeof(Integer) == 8 ? Integer(1ull << 63) : 0;
  return value >= too_high ? Integer(highest) : value <= float(lowest) ? lowest : Integer(value);
#endif
}

}  // namespace hipify

#endif
