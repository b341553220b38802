// The products of mma.py's kernels, worked out on the host from the PTX manual's formulas.
#pragma once
#include <cuda_fp16.h>
#include <algorithm>
#include <cmath>
#include "check.h"

using Register = unsigned long long;
struct Lane { Register a[4], b[2], c[8], d[8]; };
using Kernel = void (*)(Lane*, unsigned);

struct Format { int bits, exponent_bits; bool is_signed; };
constexpr Format F16{16, 5, true}, BF16{16, 8, true}, F32{32, 8, true}, F64{64, 11, true}, E4M3{8, 4, true},
    E5M2{8, 5, true}, TF32 = F32, S32{32, 0, true}, S8{8, 0, true}, U8{8, 0, false}, S4{4, 0, true}, U4{4, 0, false},
    B1{1, 0, false};

inline Register mask_of(int bits) { return ~0ull >> (64 - bits); }

inline double item(const Register* registers, Format format, int nth) {
  const int count = std::max(32 / format.bits, 1), fraction_bits = format.bits - 1 - format.exponent_bits;
  const Register held = registers[nth / count] >> nth % count * format.bits & mask_of(format.bits);
  const bool is_negative = format.is_signed && held >> (format.bits - 1);
  if (!format.exponent_bits) return held - (is_negative ? std::ldexp(1, format.bits) : 0);
  const int exponent = held >> fraction_bits & mask_of(format.exponent_bits), bias = mask_of(format.exponent_bits - 1);
  const double fraction = std::ldexp(held & mask_of(fraction_bits), -fraction_bits);
  return (is_negative ? -1 : 1) * std::ldexp(fraction + !!exponent, std::max(exponent, 1) - bias);
}

// Floats are 1, 1.5, 2 or 3 with either sign, so that no sum is rounded. Whole numbers are any.
template <int Count>
void fill(Register (&registers)[Count], Format format) {
  for (Register& held : registers) {
    held = 0;
    for (int shift = 0; shift < std::max(32, format.bits); shift += format.bits) {
      const Register bits = random_bits(), one = 2 * mask_of(std::max(format.exponent_bits - 1, 1));
      const Register real = (bits >> 8 & 1) << (format.bits - 1) | (one + bits % 4) << std::max(format.bits - 2 - format.exponent_bits, 0);
      held |= (format.exponent_bits ? real : bits & mask_of(format.bits)) << shift;
    }
  }
}

inline Lane* run(Kernel kernel, unsigned working, Format total, Format a, Format b, const char* name) {
  Lane* lanes = shared_zeros<Lane>(32 * WARPS);
  for (Lane* lane = lanes; lane < lanes + 32 * WARPS; ++lane) {
    fill(lane->a, a), fill(lane->b, b), fill(lane->c, total);
    if (strstr(name, "satfinite")) lane->c[0] = 0x7ffffff0, lane->c[1] = 0x80000010;
    // One warp's NaNs must stay its own.
    if (working == 0b111 && lane < lanes + 32 && a.exponent_bits) lane->a[0] = lane->b[0] = ~0ull;
  }
  kernel<<<1, 32 * WARPS>>>(lanes, working);
  cudaDeviceSynchronize();
  return lanes;
}

inline void check(Kernel kernel, const char* name, int m, int k, Format total, Format a, Format b) {
  const int count = std::max(32 / a.bits, 1), halves = m / 8;
  for (unsigned working : WORKING) {
    const Lane* lanes = run(kernel, working, total, a, b, name);
    for (int warp = 0; warp < WARPS; ++warp, lanes += 32)
      for (int cell = 0; cell < m * 8; ++cell) {
        const int row = cell / 8, column = cell % 8, nth = row / 8 * 2 + column % 2;
        const Lane& owner = lanes[row % 8 * 4 + column / 2];
        double want = item(owner.c, total, nth);
        for (int step = 0; step < k; ++step) {
          const int in_group = step / count % 4, chunk = step / count / 4;
          const double x = item(lanes[row % 8 * 4 + in_group].a, a, (chunk * halves + row / 8) * count + step % count);
          const double y = item(lanes[column * 4 + in_group].b, b, chunk * count + step % count);
          want += strstr(name, "xor") ? x != y : x * y;
        }
        if (strstr(name, "satfinite")) want = std::min(std::max(want, -0x1p31), 0x1p31 - 1);
        else if (!total.exponent_bits) want = int((long long)want);
        const bool has_nans = working == 0b111 && warp == 0 && a.exponent_bits;
        if (!has_nans) expect(item(owner.d, total, nth) == (working >> warp & 1 ? want : 0), name, cell);
      }
  }
}

inline void check_quads(Kernel kernel, const char* name, Format total, bool a_by_rows, bool b_by_rows) {
  const Lane* lanes = run(kernel, 0b110, total, F16, F16, name) + 32;
  double a[4][8][4], b[4][4][8];
  for (int lane = 0; lane < 32; ++lane)
    for (int i = 0; i < 4; ++i) {
      const int quad = lane / 4 % 4, high = lane / 16 * 4;
      (a_by_rows ? a[quad][lane % 4 + high][i] : a[quad][i + high][lane % 4]) = item(lanes[lane].a, F16, i);
      (b_by_rows ? b[quad][lane % 4][i + high] : b[quad][i][lane % 4 + high]) = item(lanes[lane].b, F16, i);
    }
  for (int lane = 0; lane < 32; ++lane)
    for (int i = 0; i < 8; ++i) {
      const int row = lane / 16 * 4 + (total.bits == 16 ? lane % 4 : (lane & 1) + (i & 2));
      const int column = total.bits == 16 ? i : (i & 4) + (lane & 2) + (i & 1);
      double want = item(lanes[lane].c, total, i);
      for (int k = 0; k < 4; ++k) want += a[lane / 4 % 4][row][k] * b[lane / 4 % 4][k][column];
      expect(item(lanes[lane].d, total, i) == want, name, lane);
    }
}
