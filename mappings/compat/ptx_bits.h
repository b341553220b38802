// PTX's logic, shift and bit-field instructions. A count beyond the width is defined, as in PTX.
#ifndef HIPIFY_COMPAT_PTX_BITS_H
#define HIPIFY_COMPAT_PTX_BITS_H

#include "byte_perm.h"
#include "ptx.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

namespace detail {

template <class Word>
using unsigned_of = typename std::make_unsigned<Word>::type;

// The lowest `bit_count` bits, or all of them.
template <class Word>
HIPIFY_DEVICE unsigned_of<Word> low_bits(unsigned bit_count) {
  using Bits = unsigned_of<Word>;
  return bit_count >= 8 * sizeof(Word) ? Bits(~Bits(0)) : Bits((Bits(1) << bit_count) - 1);
}

HIPIFY_DEVICE unsigned leading_zeros(unsigned word) { return __clz(word); }
HIPIFY_DEVICE unsigned leading_zeros(raw_bits word) { return __clzll(word); }

}  // namespace detail

HIPIFY_DEVICE reg bit_and(reg lhs, reg rhs) { return as<raw_bits>(lhs) & as<raw_bits>(rhs); }
HIPIFY_DEVICE reg bit_or(reg lhs, reg rhs) { return as<raw_bits>(lhs) | as<raw_bits>(rhs); }
HIPIFY_DEVICE reg bit_xor(reg lhs, reg rhs) { return as<raw_bits>(lhs) ^ as<raw_bits>(rhs); }
HIPIFY_DEVICE reg bit_not(reg source) { return ~as<raw_bits>(source); }
template <class Word>
HIPIFY_DEVICE reg cnot(reg source) { return as<Word>(source) == 0; }

namespace detail {

HIPIFY_DEVICE unsigned blend(unsigned chooser, unsigned if_set, unsigned if_clear) {
  return if_clear ^ (chooser & (if_set ^ if_clear));
}
HIPIFY_DEVICE unsigned lop1(unsigned only, unsigned table) {
  return blend(only, 0u - (table >> 1 & 1), 0u - (table & 1));
}
HIPIFY_DEVICE unsigned lop2(unsigned major, unsigned minor, unsigned table) {
  return blend(major, lop1(minor, table >> 2), lop1(minor, table));
}

}  // namespace detail

// The table is a constant, so this folds to a few instructions.
HIPIFY_DEVICE reg lop3(reg major, reg middle, reg minor, reg table) {
  return detail::blend(major, detail::lop2(middle, minor, as<unsigned>(table) >> 4),
                       detail::lop2(middle, minor, table));
}

template <class Word>
HIPIFY_DEVICE reg shl(reg source, reg distance) {
  const unsigned places = distance;
  return places >= 8 * sizeof(Word) ? Word(0) : Word(as<Word>(source) << places);
}
template <class Word>
HIPIFY_DEVICE reg shr(reg source, reg distance) {
  const unsigned places = distance, last_bit = 8 * sizeof(Word) - 1;
  if (places > last_bit && !std::is_signed<Word>::value) return 0;
  return Word(as<Word>(source) >> (places > last_bit ? last_bit : places));
}

// The modes `.clamp` and `.wrap`.
HIPIFY_DEVICE unsigned count_clamp(reg given) { return as<unsigned>(given) < 32 ? as<unsigned>(given) : 32; }
HIPIFY_DEVICE unsigned count_wrap(reg given) { return as<unsigned>(given) & 31; }

HIPIFY_DEVICE reg shf_l(reg low_word, reg high_word, unsigned places) {
  return unsigned(as<raw_bits>(pack<unsigned>(low_word, high_word)) << places >> 32);
}
HIPIFY_DEVICE reg shf_r(reg low_word, reg high_word, unsigned places) {
  return unsigned(as<raw_bits>(pack<unsigned>(low_word, high_word)) >> places);
}

template <class Word>
HIPIFY_DEVICE reg popc(reg source) { return unsigned(__popcll(as<Word>(source))); }
template <class Word>
HIPIFY_DEVICE reg clz(reg source) { return detail::leading_zeros(as<Word>(source)); }
template <class Word>
HIPIFY_DEVICE reg brev(reg source) {
  return sizeof(Word) == 4 ? __brev(as<unsigned>(source)) : __brevll(as<raw_bits>(source));
}

// The highest bit that differs from the sign, counted from the top or from the bottom; else all ones.
template <class Word>
HIPIFY_DEVICE reg bfind_shiftamt(reg source) {
  const detail::unsigned_of<Word> sign_fill = shr<Word>(source, 64), word = source;
  return word == sign_fill ? ~0u : detail::leading_zeros(word ^ sign_fill);
}
template <class Word>
HIPIFY_DEVICE reg bfind(reg source) {
  const unsigned from_top = bfind_shiftamt<Word>(source);
  return from_top == ~0u ? ~0u : unsigned(8 * sizeof(Word) - 1 - from_top);
}

template <class Word>
HIPIFY_DEVICE reg szext(reg source, unsigned bit_count) {
  const auto kept = detail::low_bits<Word>(bit_count);
  const auto field = as<detail::unsigned_of<Word>>(source) & kept;
  const bool negative = std::is_signed<Word>::value && field > kept >> 1;
  return negative ? field | ~kept : field;
}
template <class Word>
HIPIFY_DEVICE reg bfe(reg source, reg position, reg bit_count) {
  return szext<Word>(shr<Word>(source, as<unsigned char>(position)), as<unsigned char>(bit_count));
}
template <class Word>
HIPIFY_DEVICE reg bfi(reg field, reg target, reg position, reg bit_count) {
  const unsigned char places = position;
  const Word replaced = shl<Word>(detail::low_bits<Word>(as<unsigned char>(bit_count)), places);
  return (as<Word>(shl<Word>(field, places)) & replaced) | (as<Word>(target) & ~replaced);
}
HIPIFY_DEVICE reg bmsk(unsigned position, unsigned bit_count) {
  return shl<unsigned>(detail::low_bits<unsigned>(bit_count), position);
}

// Each nibble of the selector picks a byte; with its top bit, that byte's sign.
HIPIFY_DEVICE reg prmt(reg low_word, reg high_word, reg selector) {
  const unsigned picked = byte_perm(low_word, high_word, selector);
  const unsigned as_signs = hipify::detail::spread_nibbles(selector) >> 3 & 0x01010101;
  return (picked & ~(as_signs * 0xff)) | (picked >> 7 & as_signs) * 0xff;
}

}  // namespace ptx
}  // namespace hipify
#endif

#endif
