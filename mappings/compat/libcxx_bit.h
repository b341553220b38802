// libcu++'s functions on bits, which the standard has only since C++20.
#ifndef HIPIFY_COMPAT_LIBCXX_BIT_H
#define HIPIFY_COMPAT_LIBCXX_BIT_H

#include "libcxx.h"

#ifdef HIPIFY_REAL_LIBCXX
#include <cuda/std/bit>
#else
namespace cuda {
namespace std {

enum class endian { little = __ORDER_LITTLE_ENDIAN__, big = __ORDER_BIG_ENDIAN__, native = __BYTE_ORDER__ };

template <class Target, class Source>
HIPIFY_HOST_DEVICE constexpr Target bit_cast(const Source& source) { return __builtin_bit_cast(Target, source); }

#define HIPIFY_DEFINE(Result, name, ...)                                                                            \
  template <class Bits, int Width = 8 * sizeof(Bits), class = enable_if_t<is_unsigned<Bits>::value && Width <= 64>> \
  HIPIFY_HOST_DEVICE constexpr Result name(Bits bits) { return Result(__VA_ARGS__); }
HIPIFY_DEFINE(int, popcount, __builtin_popcountll(bits))
HIPIFY_DEFINE(int, bit_width, bits ? 64 - __builtin_clzll(bits) : 0)
HIPIFY_DEFINE(int, countl_zero, Width - bit_width(bits))
HIPIFY_DEFINE(int, countr_zero, bits ? __builtin_ctzll(bits) : Width)
HIPIFY_DEFINE(int, countl_one, countl_zero(Bits(~bits)))
HIPIFY_DEFINE(int, countr_one, countr_zero(Bits(~bits)))
HIPIFY_DEFINE(bool, has_single_bit, popcount(bits) == 1)
HIPIFY_DEFINE(Bits, bit_floor, bits ? 1ull << (bit_width(bits) - 1) : 0)
HIPIFY_DEFINE(Bits, bit_ceil, bits > 1 ? 1ull << bit_width(Bits(bits - 1)) : 1)
#undef HIPIFY_DEFINE

template <class Bits, unsigned Width = 8 * sizeof(Bits), class = enable_if_t<is_unsigned<Bits>::value>>
HIPIFY_HOST_DEVICE constexpr Bits rotl(Bits bits, int count) { return Bits(bits << unsigned(count) % Width | bits >> -unsigned(count) % Width); }
template <class Bits, unsigned Width = 8 * sizeof(Bits), class = enable_if_t<is_unsigned<Bits>::value>>
HIPIFY_HOST_DEVICE constexpr Bits rotr(Bits bits, int count) { return rotl(bits, -(count % int(Width))); }
template <class Integer, class = enable_if_t<is_integral<Integer>::value && sizeof(Integer) <= 8>>
HIPIFY_HOST_DEVICE constexpr Integer byteswap(Integer given) { return Integer(__builtin_bswap64(uint64_t(given)) >> (64 - 8 * sizeof given)); }

}  // namespace std
}  // namespace cuda
#endif

#endif
