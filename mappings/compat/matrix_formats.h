// The number formats of NVIDIA's tensor cores, and how many of each a register holds.
#ifndef HIPIFY_COMPAT_MATRIX_FORMATS_H
#define HIPIFY_COMPAT_MATRIX_FORMATS_H

#include "ptx_float.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {
// The formats that C++ has no type for. The others are `signed char`, `unsigned char` and `double`.
struct f16;
struct bf16;
struct tf32;
struct e4m3;
struct e5m2;
struct s4;
struct u4;
struct b1_and;
struct b1_xor;
}  // namespace ptx

namespace matrix {

// Whole numbers are summed without a sign, since their sums may wrap around.
template <class Item>
struct format;

#define HIPIFY_DEFINE_FORMAT(Item, Word, Sum, item_bits, ...)                  \
  template <>                                                                  \
  struct format<Item> {                                                        \
    using word = Word;                                                         \
    using sum = Sum;                                                           \
    static constexpr int bits = item_bits, count = 8 * sizeof(Word) / bits;    \
    static HIPIFY_DEVICE Sum lowest(Word held) { return __VA_ARGS__; }         \
  };
HIPIFY_DEFINE_FORMAT(ptx::f16, unsigned, float, 16, ptx::as<float>(ptx::f16_to_float(held)))
HIPIFY_DEFINE_FORMAT(ptx::bf16, unsigned, float, 16, ptx::as<float>(held << 16))
HIPIFY_DEFINE_FORMAT(ptx::tf32, unsigned, float, 32, ptx::as<float>(held & ~0x1fffu))
HIPIFY_DEFINE_FORMAT(ptx::e5m2, unsigned, float, 8, ptx::as<float>(ptx::f16_to_float(held << 8)))
HIPIFY_DEFINE_FORMAT(ptx::e4m3, unsigned, float, 8,
                     256 * ptx::as<float>(ptx::f16_to_float(
                               (held & 0x7f) == 0x7f ? 0x7fff : (held & 0x80) << 8 | (held & 0x7f) << 7)))
HIPIFY_DEFINE_FORMAT(signed char, unsigned, unsigned, 8, (signed char)held)
HIPIFY_DEFINE_FORMAT(unsigned char, unsigned, unsigned, 8, held & 0xff)
HIPIFY_DEFINE_FORMAT(ptx::s4, unsigned, unsigned, 4, int(held << 28) >> 28)
HIPIFY_DEFINE_FORMAT(ptx::u4, unsigned, unsigned, 4, held & 0xf)
HIPIFY_DEFINE_FORMAT(ptx::b1_and, unsigned, unsigned, 1, held & 1)
HIPIFY_DEFINE_FORMAT(ptx::b1_xor, unsigned, unsigned, 1, held & 1)
HIPIFY_DEFINE_FORMAT(double, unsigned long long, double, 64, ptx::as<double>(held))
#undef HIPIFY_DEFINE_FORMAT

template <class Item>
using word = typename format<Item>::word;
template <class Item>
using sum = typename format<Item>::sum;

HIPIFY_DEVICE float multiply_add(float lhs, float rhs, float total) { return ::fmaf(lhs, rhs, total); }
HIPIFY_DEVICE double multiply_add(double lhs, double rhs, double total) { return ::fma(lhs, rhs, total); }
HIPIFY_DEVICE unsigned multiply_add(unsigned lhs, unsigned rhs, unsigned total) { return lhs * rhs + total; }

// Adds the products of the items in two registers.
template <class Left, class Right>
HIPIFY_DEVICE sum<Left> dot(word<Left> lhs, word<Right> rhs, sum<Left> total) {
#pragma unroll
  for (int shift = 0; shift < int(8 * sizeof lhs); shift += format<Left>::bits)
    total = multiply_add(format<Left>::lowest(lhs >> shift), format<Right>::lowest(rhs >> shift), total);
  return total;
}
template <>
HIPIFY_DEVICE unsigned dot<ptx::b1_and, ptx::b1_and>(unsigned lhs, unsigned rhs, unsigned total) {
  return total + __popc(lhs & rhs);
}
template <>
HIPIFY_DEVICE unsigned dot<ptx::b1_xor, ptx::b1_xor>(unsigned lhs, unsigned rhs, unsigned total) {
  return total + __popc(lhs ^ rhs);
}

HIPIFY_DEVICE int add_saturating(int lhs, int rhs) {
  const long long total = (long long)lhs + rhs, highest = 0x7fffffff;
  return int(total > highest ? highest : total < ~highest ? ~highest : total);
}

}  // namespace matrix
}  // namespace hipify
#endif

#endif
