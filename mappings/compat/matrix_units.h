// The products of matrix.h on AMD's matrix units (MFMA). Define HIPIFY_NO_MATRIX_UNITS to do without.
#ifndef HIPIFY_COMPAT_MATRIX_UNITS_H
#define HIPIFY_COMPAT_MATRIX_UNITS_H

#include <type_traits>

#include "matrix_formats.h"
#include "wave.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace matrix {

// Multiplies 16 lines by 16 lines. A lane has one or two registers of its line on each side.
template <class Left, class Right>
struct unit : std::false_type {};

// Whether either half of a register is subnormal. The sums carry into the sign's place.
HIPIFY_DEVICE bool has_subnormal_half(unsigned held) {
  const unsigned magnitudes = held & 0x7fff7fff;
  return (magnitudes + 0x7fff7fff) & ~(magnitudes + 0x7c007c00) & 0x80008000;
}

#if (defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)) && !defined(HIPIFY_NO_MATRIX_UNITS)

template <class Item, int Count>
using vector = Item __attribute__((ext_vector_type(Count)));
using registers = vector<unsigned, 2>;

// The empty statement keeps the zeros in registers. Otherwise they are made anew for each product.
#define HIPIFY_DEFINE_UNIT(Item, Result, ...)                                                  \
  template <>                                                                                  \
  struct unit<Item, Item> : std::true_type {                                                   \
    static HIPIFY_DEVICE vector<sum<Item>, 4> product(registers lhs, registers rhs) {          \
      vector<Result, 4> zero = {};                                                             \
      asm("" : "+v"(zero));                                                                    \
      return __builtin_bit_cast(vector<sum<Item>, 4>, __VA_ARGS__);                            \
    }                                                                                          \
  };
#define HIPIFY_MFMA(name, lhs, rhs, total, ...)                                                \
  __builtin_amdgcn_mfma_##name(__builtin_bit_cast(__VA_ARGS__, lhs), __builtin_bit_cast(__VA_ARGS__, rhs), \
                               total, 0, 0, 0)
HIPIFY_DEFINE_UNIT(ptx::f16, float, HIPIFY_MFMA(f32_16x16x16f16, lhs, rhs, zero, vector<_Float16, 4>))
HIPIFY_DEFINE_UNIT(ptx::bf16, float, HIPIFY_MFMA(f32_16x16x16bf16_1k, lhs, rhs, zero, vector<short, 4>))
HIPIFY_DEFINE_UNIT(ptx::tf32, float,
                   HIPIFY_MFMA(f32_16x16x4f32, lhs.y & ~0x1fffu, rhs.y & ~0x1fffu,
                               HIPIFY_MFMA(f32_16x16x4f32, lhs.x & ~0x1fffu, rhs.x & ~0x1fffu, zero, float), float))
#ifdef __gfx90a__
HIPIFY_DEFINE_UNIT(signed char, int,
                   HIPIFY_MFMA(i32_16x16x16i8, +lhs.y, +rhs.y, HIPIFY_MFMA(i32_16x16x16i8, +lhs.x, +rhs.x, zero, int), int))
#else
HIPIFY_DEFINE_UNIT(signed char, int, HIPIFY_MFMA(i32_16x16x32_i8, lhs, rhs, zero, long long))
#endif
#undef HIPIFY_MFMA
#undef HIPIFY_DEFINE_UNIT

// gfx90a's units take a subnormal half for zero, and NVIDIA's do not.
template <class Item>
HIPIFY_DEVICE bool is_misread(unsigned held) {
#ifdef __gfx90a__
  return std::is_same<Item, ptx::f16>::value && has_subnormal_half(held);
#else
  return (void)held, false;
#endif
}

// Puts the eight lines of the first warp's tile beside the eight of the second's. The order of the
// items within a line does not matter, as long as both sides have the same.
HIPIFY_DEVICE registers as_lines(unsigned first, unsigned second, bool has_second) {
  const unsigned lane = wave::self(), source_lane = lane % 16 * 4 + lane / 16;
  return {wave::from_lane(first, source_lane), has_second ? wave::from_lane(second, source_lane) : 0};
}

// Of the 16 by 16 products, each warp wants the quarter that has its own lines on both sides. A lane
// there holds four neighbours in a row, and hands the last two to a lane whose products nobody wants.
template <class Sum>
HIPIFY_DEVICE Sum on_offer(vector<Sum, 4> products, int item) {
  const Sum handed = wave::from_row<wave::rotate_by_eight>(Sum(products[2 + item]));
  return wave::self() % 16 / 8 == wave::self() / 32 ? Sum(products[item]) : handed;
}

// The lane that then has the caller's two sums.
HIPIFY_DEVICE unsigned lane_with_own_sums() {
  const unsigned lane = wave::self(), warp = lane / 32, row = lane % 32 / 4, pair = lane % 4;
  return 32 * warp + 16 * (pair / 2) + 8 * (warp ^ pair % 2) + row;
}

// Returns false, with nothing done, unless both warps are here: an MFMA ignores which lanes run.
template <class Left, class Right, int Columns, int Rows, int Steps>
HIPIFY_DEVICE bool multiply_on_units(std::true_type, sum<Left> (&totals)[Columns][Rows][2],
                                     const unsigned (&left)[Steps][Rows], const unsigned (&right)[Columns][Steps]) {
  static_assert(Steps <= 2, "a unit takes two registers");
  bool is_fit = true;
#pragma unroll
  for (int step = 0; step < Steps; ++step) {
    for (unsigned held : left[step]) is_fit &= !is_misread<Left>(held);
    for (const auto& column : right) is_fit &= !is_misread<Right>(column[step]);
  }
  if (__builtin_expect(wave::voters(is_fit) != ~0ull, false)) return false;

  // Each stage is done for all tiles before the next, so that their latencies overlap.
  registers rows[Rows], columns[Columns];
  vector<sum<Left>, 4> products[Columns * Rows];
  sum<Left> own[2 * Columns * Rows];
#define HIPIFY_FOR_EACH(count) _Pragma("unroll") for (int nth = 0; nth < count; ++nth)
  HIPIFY_FOR_EACH(Rows) rows[nth] = as_lines(left[0][nth], left[Steps - 1][nth], Steps > 1);
  HIPIFY_FOR_EACH(Columns) columns[nth] = as_lines(right[nth][0], right[nth][Steps - 1], Steps > 1);
  HIPIFY_FOR_EACH(Columns * Rows) products[nth] = unit<Left, Right>::product(columns[nth / Rows], rows[nth % Rows]);
  HIPIFY_FOR_EACH(2 * Columns * Rows) own[nth] = on_offer<sum<Left>>(products[nth / 2], nth % 2);
  HIPIFY_FOR_EACH(2 * Columns * Rows) own[nth] = wave::from_lane(own[nth], lane_with_own_sums());
  HIPIFY_FOR_EACH(2 * Columns * Rows) totals[nth / 2 / Rows][nth / 2 % Rows][nth % 2] += own[nth];
#undef HIPIFY_FOR_EACH
  return true;
}

#endif

template <class Left, class Right, class... Operands>
HIPIFY_DEVICE bool multiply_on_units(std::false_type, Operands&...) { return false; }

}  // namespace matrix
}  // namespace hipify
#endif

#endif
