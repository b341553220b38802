// Matrix products as NVIDIA's tensor cores lay them out, within each warp of 32 lanes.
//
// All is made of tiles with 8 lines. A line is a row of the left matrix or of the result, or a column
// of the right matrix. Four neighbouring lanes hold a line, each a quarter of it: one register of a
// factor, or two sums.
#ifndef HIPIFY_COMPAT_MATRIX_H
#define HIPIFY_COMPAT_MATRIX_H

#include "matrix_units.h"
#include "warp.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace matrix {

HIPIFY_DEVICE unsigned own_line() { return lane_id() / 4; }
HIPIFY_DEVICE unsigned own_quarter() { return lane_id() % 4; }

template <class Word>
HIPIFY_DEVICE Word from_lane(Word own, unsigned source_lane) { return hipify::shfl_sync(~0u, own, source_lane); }

template <class Left, class Right, int Columns, int Rows, int Steps>
HIPIFY_DEVICE void add_quarter(unsigned quarter, sum<Left> (&totals)[Columns][Rows][2],
                               const word<Left> (&left)[Steps][Rows], const word<Right> (&right)[Columns][Steps]) {
#pragma unroll
  for (int step = 0; step < Steps; ++step) {
    word<Left> rows[Rows];
#pragma unroll
    for (int row = 0; row < Rows; ++row) rows[row] = matrix::from_lane(left[step][row], 4 * own_line() + quarter);
#pragma unroll
    for (int nth = 0; nth < 2 * Columns; ++nth) {
      const int column = nth / 2, item = nth % 2;
      const word<Right> held = matrix::from_lane(right[column][step], 8 * own_quarter() + 4 * item + quarter);
#pragma unroll
      for (int row = 0; row < Rows; ++row)
        totals[column][row][item] = dot<Left, Right>(rows[row], held, totals[column][row][item]);
    }
  }
}

// Adds left times right to the totals. `Steps` counts the tiles along the dimension that they share.
template <class Left, class Right, int Columns, int Rows, int Steps>
HIPIFY_DEVICE void multiply(sum<Left> (&totals)[Columns][Rows][2], const word<Left> (&left)[Steps][Rows],
                            const word<Right> (&right)[Columns][Steps]) {
  using has_unit = typename unit<Left, Right>::type;
  if (multiply_on_units<Left, Right>(has_unit(), totals, left, right)) return;
  // Where shuffles are the rare case, they are kept short.
  constexpr int unrolled = has_unit::value ? 1 : 4;
#pragma unroll unrolled
  for (unsigned quarter = 0; quarter < 4; ++quarter) add_quarter<Left, Right>(quarter, totals, left, right);
}

// Transposes a tile of 16-bit items.
HIPIFY_DEVICE unsigned transpose(unsigned own) {
  const unsigned source_lane = 8 * own_quarter() + own_line() / 2;
  const unsigned low = matrix::from_lane(own, source_lane), high = matrix::from_lane(own, source_lane + 4);
  return own_line() % 2 ? low >> 16 | (high & 0xffff0000) : (low & 0xffff) | high << 16;
}

}  // namespace matrix
}  // namespace hipify
#endif

#endif
