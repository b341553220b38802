// Reads and makes __half and bfloat16 values alike, also where their conversion operators are off.
#ifndef HIPIFY_COMPAT_HALF_BASE_H
#define HIPIFY_COMPAT_HALF_BASE_H

#include "rounding_step.h"

#ifdef HIPIFY_NVIDIA
#include <cuda_fp16.h>
#else
#include <hip/hip_fp16.h>

#include <type_traits>

// Only a file that uses bfloat16 pays for its header.
struct __hip_bfloat16;
struct __hip_bfloat162;

namespace hipify {
namespace numeric {

// These work on bits, because the type may be incomplete here.
template <class Short>
struct format;

template <>
struct format<__half> {
  static HIPIFY_HOST_DEVICE float widen(unsigned short bits) {
    return __half2float(same_bits<__half>(bits));
  }
  static HIPIFY_HOST_DEVICE unsigned short nearest(float value) {
    return same_bits<unsigned short>(__float2half(value));
  }
};

template <>
struct format<__hip_bfloat16> {
  static HIPIFY_HOST_DEVICE float widen(unsigned short bits) {
    return same_bits<float>(unsigned(bits) << 16);
  }
  static HIPIFY_HOST_DEVICE unsigned short nearest(float value) {
    const unsigned bits = same_bits<unsigned>(value);
    return __builtin_isnan(value) ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};

template <class Short>
HIPIFY_HOST_DEVICE float widen(const Short& value) {
  return format<Short>::widen(same_bits<unsigned short>(value));
}

template <class Short>
HIPIFY_HOST_DEVICE Short narrow(float value, mode direction = mode::rn) {
  const unsigned short nearest = format<Short>::nearest(value);
  const float back = format<Short>::widen(nearest);
  return same_bits<Short>(stepped<unsigned short>(direction, nearest, (value > back) - (value < back)));
}

// The overload that CUDA would choose: bfloat16 if an operand is one, and otherwise __half.
template <class Wanted, class Otherwise, class... Operands>
struct choose : given<Otherwise> {};
template <class Wanted, class Otherwise, class First, class... Rest>
struct choose<Wanted, Otherwise, First, Rest...>
    : std::conditional_t<std::is_same<First, Wanted>::value, given<Wanted>,
                         choose<Wanted, Otherwise, Rest...>> {};
template <class... Operands>
using single_of = typename choose<__hip_bfloat16, __half, Operands...>::type;
template <class... Operands>
using pair_of = typename choose<__hip_bfloat162, __half2, Operands...>::type;

template <class Pair>
struct members {
  std::conditional_t<std::is_same<Pair, __half2>::value, __half, __hip_bfloat16> low, high;
};

template <class Pair>
HIPIFY_HOST_DEVICE members<Pair> split(const typename given<Pair>::type& pair) {
  return same_bits<members<Pair>>(pair);
}

template <class Pair, class Short>
HIPIFY_HOST_DEVICE Pair join(Short low, Short high) {
  return same_bits<Pair>(members<Pair>{low, high});
}

}  // namespace numeric
}  // namespace hipify
#endif

#endif
