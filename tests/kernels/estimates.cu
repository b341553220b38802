// PTX's .approx within its stated errors, its .ftz, its fp8 conversions and its timers.
#include <cfloat>
#include <cmath>
#include "check.h"

enum { EX2, LG2, SIN, COS, RCP, RSQRT, SQRT, KINDS };
struct Row { float x, plain[KINDS], flushed[KINDS], quotient, product, least; unsigned halves, bytes, widened; };

#define ESTIMATE(name, kind)                                                  \
  asm(#name ".approx.f32 %0, %1;" : "=f"(row.plain[kind]) : "f"(row.x));      \
  asm(#name ".approx.ftz.f32 %0, %1;" : "=f"(row.flushed[kind]) : "f"(row.x))

__global__ void estimate(Row* rows, unsigned long long* times) {
  Row& row = rows[threadIdx.x];
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(times[0]));
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(times[1]));
  ESTIMATE(ex2, EX2); ESTIMATE(lg2, LG2); ESTIMATE(sin, SIN); ESTIMATE(cos, COS);
  ESTIMATE(rcp, RCP); ESTIMATE(rsqrt, RSQRT); ESTIMATE(sqrt, SQRT);
  asm("div.approx.f32 %0, 3.0, %1;" : "=f"(row.quotient) : "f"(row.x));
  asm("mul.ftz.f32 %0, %1, 0.5;" : "=f"(row.product) : "f"(row.x));
  asm("min.ftz.f32 %0, %1, 1.0;" : "=f"(row.least) : "f"(row.x));
  asm("ex2.approx.f16x2 %0, %1;" : "=r"(row.halves) : "r"(0xbc004200));
  unsigned short bytes;
  asm("cvt.rn.satfinite.e4m3x2.f32 %0, %1, %2;" : "=h"(bytes) : "f"(1000.f), "f"(-0.5f));
  asm("cvt.rn.f16x2.e4m3x2 %0, %1;" : "=r"(row.widened) : "h"(bytes));
  row.bytes = bytes;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(times[2]));
  asm volatile("mov.u64 %0, %%clock64;" : "=l"(times[3]));
}

float flushed(float x) { return std::fabs(x) < FLT_MIN ? std::copysign(0.f, x) : x; }

bool is_near(float got, float want, double absolute) {
  if (std::isnan(want)) return std::isnan(got);
  if (std::isinf(want) || (want == 0 && absolute == 0)) return got == want && std::signbit(got) == std::signbit(want);
  return std::fabs(got - want) <= std::fmax(absolute, std::fmax(std::fabs(want) * 0x1p-22, 0x1p-148));
}

double exact(int kind, double x) {
  const double all[] = {std::exp2(x), std::log2(x), std::sin(x), std::cos(x), 1 / x, 1 / std::sqrt(x), std::sqrt(x)};
  return all[kind];
}

int main() {
  const float values[] = {0, -0.f, INFINITY, -INFINITY, NAN, 1e-39f, -1e-39f, 1.5e-38f, 2e38f, -130, 0.3f, -2.5f, 3, 77.7f};
  const int count = sizeof values / sizeof *values;
  Row* rows = shared_zeros<Row>(count);
  auto* times = shared_zeros<unsigned long long>(4);
  for (int nth = 0; nth < count; ++nth) rows[nth].x = values[nth];
  estimate<<<1, count>>>(rows, times);
  cudaDeviceSynchronize();
  for (int nth = 0; nth < count; ++nth) {
    const Row& row = rows[nth];
    for (int kind = 0; kind < KINDS; ++kind) {
      const bool is_wave = kind == SIN || kind == COS;
      if (is_wave && std::isfinite(row.x) && std::fabs(row.x) > 3.2f) continue;
      const double absolute = is_wave ? 0x1p-20 : kind == LG2 ? 0x1p-22 : 0;
      expect(is_near(row.plain[kind], exact(kind, row.x), absolute), ".approx", 100 * kind + nth);
      expect(is_near(row.flushed[kind], flushed(exact(kind, flushed(row.x))), absolute), ".approx.ftz", 100 * kind + nth);
    }
    expect(is_near(row.quotient, row.x == 2e38f ? 0 : 3 / row.x, 0), "div.approx", nth);
    expect(is_near(row.product, flushed(flushed(row.x) / 2), 0), "mul.ftz", nth);
    expect(is_near(row.least, std::fmin(flushed(row.x), 1.f), 0), "min.ftz", nth);
  }
  expect(rows->halves == 0x38004800, "ex2 of halves");
  expect(rows->bytes == 0x7eb0 && rows->widened == 0x5f00b800, "fp8");
  expect(times[2] >= times[0] && times[2] > 0 && times[3] > times[1], "timers");
  return verdict();
}
