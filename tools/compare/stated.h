// What CUDA's manuals state for the functions that it has only on the device.
#pragma once

#include <algorithm>
#include <cfenv>
#include <cmath>
#include <limits>

#include "harness.h"

enum { rn = FE_TONEAREST, rz = FE_TOWARDZERO, rd = FE_DOWNWARD, ru = FE_UPWARD };

template <class Result, class Operation, class... Operands>
Result under(int mode, Operation operation, Operands... operands) {
  std::fesetround(mode);
  const auto fresh = [](auto value) { volatile auto copy = value; return copy; };
  volatile Result result = operation(fresh(operands)...);
  std::fesetround(FE_TONEAREST);
  return result;
}

// PTX's cvt rounds, and then clamps. A NaN gives 0, or the top bit where either type has 64 bits.
template <class Integer, class Real>
Integer to_integer(int mode, Real real) {
  using Limits = std::numeric_limits<Integer>;
  const long double value = double(real);
  if (value != value) return sizeof(Real) == 8 || sizeof(Integer) == 8 ? Integer(1ull << (8 * sizeof(Integer) - 1)) : 0;
  const auto whole = under<long double>(mode, [](long double x) { return nearbyintl(x); }, value);
  return Integer(std::clamp<long double>(whole, Limits::min(), Limits::max()));
}

inline double wide(__half value) { return float(value); }
inline double wide(__nv_bfloat16 value) { return float(value); }

// Applies an operation on doubles to 16-bit values, or to each half of pairs of them.
template <class Operation, class Short, class... Rest>
Short in_double(Operation operation, Short first, Rest... rest) {
  if constexpr (sizeof(Short) == 2) return Short(double(operation(wide(first), wide(rest)...)));
  else return Short(in_double(operation, first.x, rest.x...), in_double(operation, first.y, rest.y...));
}

inline double unit(double value) { return value > 0 ? std::min(value, 1.0) : 0; }
inline double relu(double value) { return value <= 0 ? 0 : value; }

template <class Target, class Source>
Target same_bits(Source source) {
  Target target;
  std::memcpy(&target, &source, sizeof target);
  return target;
}

template <class Word>
Word reversed(Word word) {
  Word result = 0;
  for (unsigned bit = 0; bit < 8 * sizeof word; ++bit) result = result << 1 | (word >> bit & 1);
  return result;
}

inline unsigned long long joined(unsigned low, unsigned high) { return low | 1ull * high << 32; }

inline unsigned permuted(unsigned low, unsigned high, unsigned selector) {
  unsigned result = 0;
  for (int place = 0; place < 4; ++place)
    result |= unsigned(joined(low, high) >> 8 * (selector >> 4 * place & 7) & 0xff) << 8 * place;
  return result;
}

// An infinite coordinate gives an infinite length, even beside a NaN.
template <class... Reals>
long double length(Reals... coordinates) {
  long double total = 0;
  ((total = hypotl(total, coordinates)), ...);
  return total;
}

template <class Pair>
Pair complex_fma(Pair a, Pair b, Pair c) {
  const auto fused = [](auto... operands) { return in_double([](auto... x) { return std::fma(x...); }, operands...); };
  return Pair(fused(__hneg(a.y), b.y, fused(a.x, b.x, c.x)), fused(a.y, b.x, fused(a.x, b.y, c.y)));
}
