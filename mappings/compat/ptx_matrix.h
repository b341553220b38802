// PTX's tensor-core instructions: mma, ldmatrix, stmatrix and movmatrix.
#ifndef HIPIFY_COMPAT_PTX_MATRIX_H
#define HIPIFY_COMPAT_PTX_MATRIX_H

#include "matrix.h"
#include "ptx_memory.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

namespace detail {

// How sums are kept in registers: one in each, or two halves.
template <class Total, class Sum>
struct accumulator {
  static constexpr int per_register = 1;
  static HIPIFY_DEVICE Sum read(const reg* registers, int nth) { return registers[nth]; }
  static HIPIFY_DEVICE void write(reg* registers, const Sum (&pair)[2], int nth_pair) {
    registers[2 * nth_pair] = pair[0], registers[2 * nth_pair + 1] = pair[1];
  }
};
template <>
struct accumulator<f16, float> {
  static constexpr int per_register = 2;
  static HIPIFY_DEVICE float read(const reg* registers, int nth) {
    return f16_to_float(as<unsigned>(registers[nth / 2]) >> 16 * (nth % 2));
  }
  static HIPIFY_DEVICE void write(reg* registers, const float (&pair)[2], int nth_pair) {
    registers[nth_pair] = pack<unsigned short>(f16_from_float(pair[0]), f16_from_float(pair[1]));
  }
};

// The place of a tile's row in shared memory. Each lane gives the address of one row.
HIPIFY_DEVICE void* own_part_of_row(reg address, int tile) {
  const unsigned row = matrix::from_lane(as<unsigned>(to_shared(address)), 8 * tile + matrix::own_line());
  return __builtin_assume_aligned(as<void*>(from_shared(row + 4 * matrix::own_quarter())), 4);
}

template <bool IsTransposed, class... Outputs>
HIPIFY_DEVICE void load_tiles(const output_list<Outputs...>& results, reg address) {
  reg registers[sizeof...(Outputs)];
#pragma unroll
  for (int tile = 0; tile < int(sizeof...(Outputs)); ++tile) {
    unsigned held;
    __builtin_memcpy(&held, own_part_of_row(address, tile), sizeof held);
    registers[tile] = IsTransposed ? matrix::transpose(held) : held;
  }
  results.write_from(registers);
}

template <bool IsTransposed, int Count>
HIPIFY_DEVICE void store_tiles(reg address, const reg (&tiles)[Count]) {
#pragma unroll
  for (int tile = 0; tile < Count; ++tile) {
    const unsigned held = IsTransposed ? matrix::transpose(tiles[tile]) : as<unsigned>(tiles[tile]);
    __builtin_memcpy(own_part_of_row(address, tile), &held, sizeof held);
  }
}

}  // namespace detail

// The shape follows from the numbers of registers.
template <class Total, class Left, class Right, class... Outputs, int LeftCount, int Steps, int Count>
HIPIFY_DEVICE void mma(const detail::output_list<Outputs...>& results, const reg (&a)[LeftCount],
                       const reg (&b)[Steps], const reg (&c)[Count]) {
  using kept = detail::accumulator<Total, matrix::sum<Left>>;
  constexpr int rows = LeftCount / Steps;
  static_assert(Count * kept::per_register == 2 * rows && sizeof...(Outputs) == Count, "mma has no such shape");
  matrix::word<Left> left[Steps][rows], right[1][Steps];
  matrix::sum<Left> totals[1][rows][2];
#pragma unroll
  for (int nth = 0; nth < LeftCount; ++nth) left[nth / rows][nth % rows] = a[nth];
#pragma unroll
  for (int step = 0; step < Steps; ++step) right[0][step] = b[step];
#pragma unroll
  for (int nth = 0; nth < 2 * rows; ++nth) totals[0][nth / 2][nth % 2] = kept::read(c, nth);
  matrix::multiply<Left, Right>(totals, left, right);
  reg d[Count];
#pragma unroll
  for (int row = 0; row < rows; ++row) kept::write(d, totals[0][row], row);
  results.write_from(d);
}

template <class Total, class Left, class Right, class... Outputs, int LeftCount, int Steps, int Count>
HIPIFY_DEVICE void mma_saturating(const detail::output_list<Outputs...>& results, const reg (&a)[LeftCount],
                                  const reg (&b)[Steps], const reg (&c)[Count]) {
  reg d[Count];
  ptx::mma<Total, Left, Right>(results, a, b, d);
  results.read_into(d);
#pragma unroll
  for (int nth = 0; nth < Count; ++nth) d[nth] = matrix::add_saturating(d[nth], c[nth]);
  results.write_from(d);
}

enum matrix_order { by_row, by_col };

// Volta's m8n8k4. A warp computes four products, each in four neighbouring lanes and the four that
// come 16 later.
template <class Total, matrix_order LeftOrder, matrix_order RightOrder, class... Outputs, int Count>
HIPIFY_DEVICE void mma_in_quads(const detail::output_list<Outputs...>& results, const reg (&a)[2], const reg (&b)[2],
                                const reg (&c)[Count]) {
  using kept = detail::accumulator<Total, float>;
  const unsigned lane = lane_id();
  const auto item = [=](const reg(&held)[2], bool holds_line, unsigned line, unsigned step) {
    const unsigned source_lane = (lane & 12) + line / 4 * 16 + (holds_line ? line % 4 : step);
    const raw_bits four = matrix::from_lane(as<raw_bits>(pack<unsigned>(held[0], held[1])), source_lane);
    return as<float>(f16_to_float(unsigned(four >> 16 * (holds_line ? step : line % 4))));
  };
  reg d[Count];
#pragma unroll
  for (unsigned nth_pair = 0; nth_pair < 4; ++nth_pair) {
    const bool is_half = kept::per_register == 2;
    const unsigned row = lane / 16 * 4 + (is_half ? lane % 4 : (lane & 1) + nth_pair % 2 * 2);
    const unsigned column = is_half ? 2 * nth_pair : nth_pair / 2 * 4 + (lane & 2);
    float pair[2] = {kept::read(c, 2 * nth_pair), kept::read(c, 2 * nth_pair + 1)};
    for (unsigned step = 0; step < 4; ++step) {
      const float factor = item(a, LeftOrder == by_row, row, step);
      pair[0] = ::fmaf(factor, item(b, RightOrder == by_col, column, step), pair[0]);
      pair[1] = ::fmaf(factor, item(b, RightOrder == by_col, column + 1, step), pair[1]);
    }
    kept::write(d, pair, nth_pair);
  }
  results.write_from(d);
}

template <class Results>
HIPIFY_DEVICE void ldmatrix(const Results& results, reg address) { detail::load_tiles<false>(results, address); }
template <class Results>
HIPIFY_DEVICE void ldmatrix_transposed(const Results& results, reg address) { detail::load_tiles<true>(results, address); }
template <int Count>
HIPIFY_DEVICE void stmatrix(reg address, const reg (&tiles)[Count]) { detail::store_tiles<false>(address, tiles); }
template <int Count>
HIPIFY_DEVICE void stmatrix_transposed(reg address, const reg (&tiles)[Count]) { detail::store_tiles<true>(address, tiles); }
HIPIFY_DEVICE reg movmatrix(reg tile) { return matrix::transpose(tile); }

}  // namespace ptx
}  // namespace hipify
#endif

#endif
