// The __half and bfloat16 helpers against the host code in CUDA's own headers. What CUDA has only
// on the GPU is restated in wider arithmetic.
#include <hip/hip_bf16.h>

#include <algorithm>

#include "bf16_convert.h"
#include "check.h"
#include "half_compare.h"
#include "half_convert.h"
#include "half_math.h"
#include "samples.h"

using Bfloat = __nv_bfloat16;
using std::vector;

template <class Value>
bool agree(Value a, Value b) { return a == b; }
static bool agree(__half a, __half b) { return same<float>(a, b); }
static bool agree(Bfloat a, Bfloat b) { return same<float>(a, b); }
static bool agree(__half2 a, __half2 b) { return agree(a.x, b.x) && agree(a.y, b.y); }
static bool agree(__nv_bfloat162 a, __nv_bfloat162 b) { return agree(a.x, b.x) && agree(a.y, b.y); }

#define AS_CUDA(name, ...) CHECK(agree(hipify::name(__VA_ARGS__), __##name(__VA_ARGS__)))
#define IN_ALL_MODES(stem, value) \
  AS_CUDA(stem##_rn, value); AS_CUDA(stem##_rz, value); AS_CUDA(stem##_rd, value); AS_CUDA(stem##_ru, value)

#define FROM_NUMBERS(name)                                                                  \
  IN_ALL_MODES(short2##name, whole); IN_ALL_MODES(ushort2##name, whole);                    \
  IN_ALL_MODES(int2##name, whole);   IN_ALL_MODES(uint2##name, whole);                      \
  IN_ALL_MODES(ll2##name, whole);    IN_ALL_MODES(ull2##name, whole)
static void check_from_integer(long long whole) {
  FROM_NUMBERS(half);
  // CUDA's host code has only the nearest mode here; the others must enclose the integer.
#define ENCLOSES(stem, Integer)                                                                   \
  {                                                                                               \
    AS_CUDA(stem##2bfloat16_rn, whole);                                                           \
    const long double exact = Integer(whole);                                                     \
    const Bfloat down = hipify::stem##2bfloat16_rd(whole), up = hipify::stem##2bfloat16_ru(whole); \
    CHECK(float(down) <= exact && exact <= float(up));                                            \
    CHECK(std::abs(from_bits<short>(up) - from_bits<short>(down)) == (float(down) != exact));     \
    CHECK(agree(hipify::stem##2bfloat16_rz(whole), exact < 0 ? up : down));                       \
  }
  ENCLOSES(short, int16_t) ENCLOSES(ushort, uint16_t) ENCLOSES(int, int32_t)
  ENCLOSES(uint, uint32_t) ENCLOSES(ll, int64_t) ENCLOSES(ull, uint64_t)
}

static void check_from_real(double value) {
  const float single = float(value);
  AS_CUDA(double2half, value);
  AS_CUDA(double2bfloat16, value);
  AS_CUDA(float2half_rz, single); AS_CUDA(float2bfloat16_rz, single);
  AS_CUDA(float2half_rd, single); AS_CUDA(float2bfloat16_rd, single);
  AS_CUDA(float2half_ru, single); AS_CUDA(float2bfloat16_ru, single);
  AS_CUDA(float2bfloat162_rn, single);
  AS_CUDA(floats2bfloat162_rn, single, 2);
}

// A whole number made from a 16-bit float is one too, so truncating it changes nothing.
#define TO_INTEGER(stem)                                                               \
  AS_CUDA(stem##_rz, value);                                                           \
  CHECK(hipify::stem##_rn(value) == __##stem##_rz(decltype(value)(rintf(value))));     \
  CHECK(hipify::stem##_rd(value) == __##stem##_rz(decltype(value)(floorf(value))));    \
  CHECK(hipify::stem##_ru(value) == __##stem##_rz(decltype(value)(ceilf(value))))
#define TO_INTEGERS(name)                                                              \
  TO_INTEGER(name##2short); TO_INTEGER(name##2ushort); TO_INTEGER(name##2int);         \
  TO_INTEGER(name##2uint);  TO_INTEGER(name##2ll);     TO_INTEGER(name##2ull);         \
  AS_CUDA(name##2char_rz, value); AS_CUDA(name##2uchar_rz, value); AS_CUDA(hisinf, value)
static void check_to_integers(__half value) { TO_INTEGERS(half); }
static void check_to_integers(Bfloat value) { TO_INTEGERS(bfloat16); }

// Rounds the exact sum to an odd double, which CUDA's conversion then rounds as if it were exact.
template <class Short>
Short exact_fma(Short a, Short b, Short c) {
  const long double product = (long double)float(a) * float(b), addend = float(c);
  const Short guess = Short(double(product + addend));
  if (!std::isfinite(product + addend) || product + addend == 0) return guess;
  const bool product_leads = fabsl(product) > fabsl(addend);
  const long double large = product_leads ? product : addend, small = product_leads ? addend : product;
  const long double sum = large + small, lost = (large - sum) + small;
  const double rounded = double(sum);
  const long double error = (sum - rounded) + lost;
  if (error == 0 || from_bits<uint64_t>(rounded) % 2) return guess;
  return Short(std::nextafter(rounded, error > 0 ? HUGE_VAL : -HUGE_VAL));
}

#define COMPARES(name) \
  AS_CUDA(h##name, a, b); AS_CUDA(h##name##2, p, q); AS_CUDA(hb##name##2, p, q); AS_CUDA(h##name##2_mask, p, q)
#define COMPUTES(name, suffix) AS_CUDA(h##name##suffix, a, b); AS_CUDA(h##name##2##suffix, p, q)
template <class Pair, class Short>
void check_operations(Short a, Short b, Short c) {
  const Pair p(a, c), q(b, a), r(c, b);
  COMPARES(eq);  COMPARES(ne);  COMPARES(lt);  COMPARES(le);  COMPARES(gt);  COMPARES(ge);
  COMPARES(equ); COMPARES(neu); COMPARES(ltu); COMPARES(leu); COMPARES(gtu); COMPARES(geu);
  AS_CUDA(hisnan2, p);
  COMPUTES(max, );     COMPUTES(min, );
  COMPUTES(add, _rn);  COMPUTES(sub, _rn);  COMPUTES(mul, _rn);
  COMPUTES(add, _sat); COMPUTES(sub, _sat); COMPUTES(mul, _sat);
  // CUDA's host code for bfloat16 forgets here that +0 > -0, which its manual states.
  const auto or_nan = [](Short result, Short x, Short y) { return __hisnan(x) ? x : __hisnan(y) ? y : result; };
  CHECK(agree(hipify::hmax2_nan(p, q), Pair(or_nan(__hmax(a, b), a, b), or_nan(__hmax(c, a), c, a))));
  CHECK(agree(hipify::hmin2_nan(p, q), Pair(or_nan(__hmin(a, b), a, b), or_nan(__hmin(c, a), c, a))));

  const Short fused = exact_fma(a, b, c), zero(0.f), one(1.f);
  CHECK(agree(hipify::hfma(a, b, c), fused));
  CHECK(agree(hipify::hfma_sat(a, b, c), __hmin(__hmax(fused, zero), one)));
  CHECK(agree(hipify::hfma_relu(a, b, c), or_nan(__hmax(fused, zero), fused, zero)));
  CHECK(agree(hipify::hfma2(p, q, r), Pair(fused, exact_fma(c, a, b))));
  CHECK(agree(hipify::hcmadd(p, q, r), Pair(exact_fma(__hneg(p.y), q.y, exact_fma(p.x, q.x, r.x)),
                                            exact_fma(p.y, q.x, exact_fma(p.x, q.y, r.y)))));
  CHECK(agree(hipify::h2tanh(p), Pair(Short(tanhf(a)), Short(tanhf(c)))));
}

template <class Pair, class Short>
void check_type() {
  const auto any = [] { return from_bits<Short>(random_bits()); };
  for (unsigned bits = 0; bits < 0x10000; ++bits) {
    const Short value = from_bits<Short>(bits);
    check_to_integers(value);
    check_operations<Pair>(value, any(), any());
    // Times 1.5, every other value is a tie, which only the addend breaks.
    check_operations<Pair>(value, Short(1.5f), from_bits<Short>(random_bits() & 0x8003));
    const double middle = (double(float(value)) + float(from_bits<Short>(bits + 1))) / 2;
    for (double scale : {1.0, 1 + 1e-12, 1 - 1e-12}) check_from_real(middle * scale);
  }
  const vector<float> edge{0, -0.f, 1, -1, 0.5f, 65504, 3e38f, 6e-8f, 1e-40f, INFINITY, -INFINITY, NAN};
  for (float a : edge) for (float b : edge) for (float c : edge) check_operations<Pair>(Short(a), Short(b), Short(c));
}

int main() {
  check_type<__half2, __half>();
  check_type<__nv_bfloat162, Bfloat>();
  for (double value : edges<double>()) check_from_real(value);
  for (float value : edges<float>()) check_from_real(value);
  for (long long whole = -70000; whole < 70000; ++whole) check_from_integer(whole);
  for (int shift = 0; shift < 64; ++shift) {
    for (unsigned long long top : {1, 0x101, 0x103}) {
      for (int step : {-1, 0, 1}) check_from_integer((top << shift) + step);
    }
  }
  for (int round = 0; round < 50000; ++round) check_from_integer((long long)random_bits() >> round % 64);
  return failures != 0;
}
