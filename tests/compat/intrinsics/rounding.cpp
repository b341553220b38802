// Rounding and conversion helpers against the CPU's own rounding modes. Needs -frounding-math.
#include "rounding.h"

#include <algorithm>
#include <cfenv>

#include "check.h"
#include "math_saturate.h"
#include "rounding_mode.h"
#include "samples.h"

using namespace hipify;

enum { rn = FE_TONEAREST, rz = FE_TOWARDZERO, rd = FE_DOWNWARD, ru = FE_UPWARD };

template <class Result, class Operation>
Result under(int mode, Operation operation) {
  std::fesetround(mode);
  volatile Result result = operation();
  std::fesetround(FE_TONEAREST);
  return result;
}

#define AGREES(Real, mode, ours, ...) CHECK(same(ours, under<Real>(mode, [&] { return __VA_ARGS__; })))
#define ARITHMETIC(Real, p, fused, mode)                  \
  AGREES(Real, mode, p##add_##mode(a, b), a + b);         \
  AGREES(Real, mode, p##sub_##mode(a, b), a - b);         \
  AGREES(Real, mode, p##mul_##mode(a, b), a * b);         \
  AGREES(Real, mode, p##div_##mode(a, b), a / b);         \
  AGREES(Real, mode, p##rcp_##mode(a), 1 / a);            \
  AGREES(Real, mode, p##sqrt_##mode(a), std::sqrt(a));    \
  AGREES(Real, mode, fused##_##mode(a, b, c), std::fma(a, b, c))

static void check_arithmetic(volatile float a, volatile float b, volatile float c) {
  ARITHMETIC(float, f, fmaf, rz);
  ARITHMETIC(float, f, fmaf, rd);
  ARITHMETIC(float, f, fmaf, ru);
  CHECK(same(fadd_rn(a, b), a + b) && same(fsub_rn(a, b), a - b) && same(fmul_rn(a, b), a * b));
}

static void check_arithmetic(volatile double a, volatile double b, volatile double c) {
  ARITHMETIC(double, d, fma, rz);
  ARITHMETIC(double, d, fma, rd);
  ARITHMETIC(double, d, fma, ru);
  CHECK(same(dadd_rn(a, b), a + b) && same(dsub_rn(a, b), a - b) && same(dmul_rn(a, b), a * b));
  volatile long long whole = random_bits();
  for (auto pair : {std::pair{cudaRoundNearest, rn}, {cudaRoundZero, rz}, {cudaRoundMinInf, rd}, {cudaRoundPosInf, ru}}) {
    AGREES(double, pair.second, dadd(a, b, pair.first), a + b);
    AGREES(double, pair.second, dsub(a, b, pair.first), a - b);
    AGREES(double, pair.second, dmul(a, b, pair.first), a * b);
    AGREES(double, pair.second, fma(a, b, c, pair.first), std::fma(a, b, c));
    AGREES(double, pair.second, ll2double(whole, pair.first), double((long double)whole));
    AGREES(double, pair.second, ull2double(whole, pair.first), double((long double)(unsigned long long)whole));
  }
}

// PTX's cvt: round, then clamp. A NaN gives 0, or the top bit where a type has 64 bits.
template <class Integer, class Real>
Integer converted(int mode, Real value) {
  using Limits = std::numeric_limits<Integer>;
  if (value != value) return sizeof(Real) == 8 || sizeof(Integer) == 8 ? Integer(1ull << (8 * sizeof(Integer) - 1)) : 0;
  volatile long double wide = value;
  const auto whole = under<long double>(mode, [&] { return std::nearbyint(wide); });
  return Integer(std::clamp<long double>(whole, Limits::min(), Limits::max()));
}

#define TO_INTEGERS(stem, mode)                                              \
  CHECK(stem##2int_##mode(value) == converted<int>(mode, value));            \
  CHECK(stem##2uint_##mode(value) == converted<unsigned>(mode, value));      \
  CHECK(stem##2ll_##mode(value) == converted<long long>(mode, value));       \
  CHECK(stem##2ull_##mode(value) == converted<unsigned long long>(mode, value))
#define IN_ALL_MODES(stem) TO_INTEGERS(stem, rn); TO_INTEGERS(stem, rz); TO_INTEGERS(stem, rd); TO_INTEGERS(stem, ru)
static void check_conversions(float value) { IN_ALL_MODES(float); }
static void check_conversions(double value) {
  IN_ALL_MODES(double);
  CHECK(double2int(value) == double2int_rz(value) && double2ull(value, cudaRoundPosInf) == double2ull_ru(value));
}

template <class Real>
void check_all() {
  const auto edge = edges<Real>();
  for (Real a : edge) {
    check_conversions(a);
    for (Real b : edge) for (Real c : edge) check_arithmetic(a, b, c);
    for (int power : {31, 32, 63, 64}) check_conversions(std::ldexp(a, power));
  }
  for (int round = 0; round < 200000; ++round) {
    const Real a = any_real<Real>(), b = any_real<Real>();
    check_arithmetic(a, b, any_real<Real>());
    check_arithmetic(a, b, -(a * b));
    check_conversions(a);
  }
}

int main() {
  check_all<float>();
  check_all<double>();
  // Every float is one of these times a power of 4.
  for (float value = 1; value < 4; value = std::nextafter(value, 4.f)) {
    CHECK(frsqrt_rn(value) == float(1 / sqrtl(value)));
  }
  CHECK(frsqrt_rn(-0.f) == -INFINITY && frsqrt_rn(INFINITY) == 0 && std::isnan(frsqrt_rn(-1)));
  CHECK(same(saturatef(NAN), 0.f) && same(saturatef(-0.f), 0.f) && saturatef(-3) == 0);
  CHECK(saturatef(0.25f) == 0.25f && saturatef(INFINITY) == 1);
  return failures != 0;
}
