// PTX's integer arithmetic. It wraps round, for signed types too.
#ifndef HIPIFY_COMPAT_PTX_INTEGER_H
#define HIPIFY_COMPAT_PTX_INTEGER_H

#include "ptx_bits.h"
#include "simd.h"
#include "simd_dot.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

namespace detail {

// Extended to 64 bits by its sign, or by zeros.
template <class Word>
HIPIFY_DEVICE raw_bits widened(reg source) { return raw_bits(as<Word>(source)); }

template <class Word>
HIPIFY_DEVICE bool is_negative(Word given) { return std::is_signed<Word>::value && (long long)given < 0; }

// Part `place` of a 32-bit word, extended as the word's type says.
template <class Word>
HIPIFY_DEVICE unsigned part_of(Word packed, unsigned place, unsigned part_bits) {
  return bfe<Word>(packed, place * part_bits, part_bits);
}

}  // namespace detail

template <class Word>
HIPIFY_DEVICE reg add(reg lhs, reg rhs) { return Word(as<raw_bits>(lhs) + as<raw_bits>(rhs)); }
template <class Word>
HIPIFY_DEVICE reg sub(reg lhs, reg rhs) { return Word(as<raw_bits>(lhs) - as<raw_bits>(rhs)); }
template <class Word>
HIPIFY_DEVICE reg negate(reg source) { return sub<Word>(0, source); }
template <class Word>
HIPIFY_DEVICE reg absolute(reg source) { return as<Word>(source) < 0 ? negate<Word>(source) : source; }
template <class Word>
HIPIFY_DEVICE reg minimum(reg lhs, reg rhs) { return as<Word>(rhs) < as<Word>(lhs) ? rhs : lhs; }
template <class Word>
HIPIFY_DEVICE reg maximum(reg lhs, reg rhs) { return as<Word>(lhs) < as<Word>(rhs) ? rhs : lhs; }
template <class Word>
HIPIFY_DEVICE reg sad(reg lhs, reg rhs, reg addend) {
  return add<Word>(sub<Word>(maximum<Word>(lhs, rhs), minimum<Word>(lhs, rhs)), addend);
}

template <class Word>
HIPIFY_DEVICE reg mul_wide(reg lhs, reg rhs) {
  return detail::widened<Word>(lhs) * detail::widened<Word>(rhs);
}
template <class Word>
HIPIFY_DEVICE reg mul_lo(reg lhs, reg rhs) { return as<Word>(mul_wide<Word>(lhs, rhs)); }
template <class Word>
HIPIFY_DEVICE reg mul_hi(reg lhs, reg rhs) {
  if (sizeof(Word) < 8) return shr<raw_bits>(mul_wide<Word>(lhs, rhs), 8 * sizeof(Word));
  const raw_bits left_bits = lhs, right_bits = rhs;
  return __umul64hi(left_bits, right_bits) - (detail::is_negative<Word>(lhs) ? right_bits : 0) -
         (detail::is_negative<Word>(rhs) ? left_bits : 0);
}
template <class Word>
HIPIFY_DEVICE reg mul24_lo(reg lhs, reg rhs) {
  return mul_wide<Word>(szext<Word>(lhs, 24), szext<Word>(rhs, 24));
}
template <class Word>
HIPIFY_DEVICE reg mul24_hi(reg lhs, reg rhs) { return shr<raw_bits>(mul24_lo<Word>(lhs, rhs), 16); }

// PTX leaves a division by zero to the machine. Here it gives all ones.
template <class Word>
HIPIFY_DEVICE reg quotient(reg dividend, reg divisor) {
  if (as<Word>(divisor) == 0) return ~0ull;
  if (std::is_signed<Word>::value && as<Word>(divisor) == Word(-1)) return negate<Word>(dividend);
  return Word(as<Word>(dividend) / as<Word>(divisor));
}
template <class Word>
HIPIFY_DEVICE reg rem(reg dividend, reg divisor) {
  if (as<Word>(divisor) == 0) return ~0ull;
  return sub<Word>(dividend, mul_lo<Word>(quotient<Word>(dividend, divisor), divisor));
}

template <class Word>
HIPIFY_DEVICE reg add_cc(reg lhs, reg rhs, bool carry_in, bool& carry_out) {
  const detail::unsigned_of<Word> left_bits = lhs, partial = add<Word>(lhs, rhs), total = partial + carry_in;
  carry_out = partial < left_bits || total < partial;
  return total;
}
template <class Word>
HIPIFY_DEVICE reg sub_cc(reg lhs, reg rhs, bool borrow_in, bool& borrow_out) {
  const detail::unsigned_of<Word> left_bits = lhs, partial = sub<Word>(lhs, rhs), total = partial - borrow_in;
  borrow_out = partial > left_bits || total > partial;
  return total;
}

// The nearest value that `Target` has.
template <class Target, class Source>
HIPIFY_DEVICE reg saturate(Source given) {
  const raw_bits highest = detail::low_bits<raw_bits>(8 * sizeof(Target) - std::is_signed<Target>::value);
  if (!detail::is_negative(given)) return raw_bits(given) > highest ? highest : raw_bits(given);
  if (!std::is_signed<Target>::value) return 0;
  return raw_bits(given) < ~highest ? ~highest : raw_bits(given);
}
HIPIFY_DEVICE reg add_sat(reg lhs, reg rhs) { return saturate<int>(0ll + as<int>(lhs) + as<int>(rhs)); }
HIPIFY_DEVICE reg sub_sat(reg lhs, reg rhs) { return saturate<int>(0ll + as<int>(lhs) - as<int>(rhs)); }

// Two fields with the sign of `Word`, below as many of the low bits of `rest` as there is room for.
template <class Word, int FieldBits>
HIPIFY_DEVICE reg pack_sat(reg high_part, reg low_part, reg rest) {
  constexpr int mask = (1 << FieldBits) - 1, highest = mask >> int(std::is_signed<Word>::value);
  const auto field = [](reg part) { return as<unsigned>(maximum<int>(minimum<int>(part, int(highest)), highest - mask)) & mask; };
  return (as<unsigned>(rest) << FieldBits | field(high_part)) << FieldBits | field(low_part);
}

template <class Left, class Right>
HIPIFY_DEVICE reg dp4a(Left lhs, Right rhs, reg addend) {
  if (std::is_same<Left, Right>::value) return hipify::dp4a(lhs, Left(rhs), as<Left>(addend));
  unsigned total = addend;
  for (unsigned place = 0; place < 4; ++place)
    total += detail::part_of(lhs, place, 8) * detail::part_of(rhs, place, 8);
  return total;
}
template <class Left, class Right>
HIPIFY_DEVICE reg dp2a(Left lhs, Right rhs, reg addend, unsigned first_byte) {
  unsigned total = addend;
  for (unsigned place = 0; place < 2; ++place)
    total += detail::part_of(lhs, place, 16) * detail::part_of(rhs, first_byte + place, 8);
  return total;
}
HIPIFY_DEVICE reg vabsdiff4_add(reg lhs, reg rhs, reg addend) {
  return vsadu4(as<unsigned>(lhs), as<unsigned>(rhs)) + as<unsigned>(addend);
}

}  // namespace ptx
}  // namespace hipify
#endif

#endif
