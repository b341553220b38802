// Functions that CUDA also has on the host, and also for float: erfinv, normcdf, sinpi and their
// kin. As templates, they give way to any that HIP, the C library or the project adds.
#ifndef HIPIFY_COMPAT_MATH_SPECIAL_H
#define HIPIFY_COMPAT_MATH_SPECIAL_H

#include "math_float.h"

#ifdef HIPIFY_AMD
#include <math.h>

namespace hipify {
namespace special {

using Wide = long double;
constexpr Wide half_turn = 3.141592653589793238462643383279502884L;
constexpr int newton_steps = 12;

// For |value| up to 1/2.
inline Wide central_erfinv(Wide value) {
  if (value == 0) return value;
  Wide guess = 0;
  for (int step = 0; step < newton_steps; ++step) {
    guess -= (erfl(guess) - value) * sqrtl(half_turn) / 2 * expl(guess * guess);
  }
  return guess;
}

inline Wide scaled_erfc(Wide value) {
  if (!(value > 25)) return expl(value * value) * erfcl(value);
  Wide term = 1, series = 1;
  for (int order = 1; order < 12; ++order) series += term *= (1 - 2 * order) / (2 * value * value);
  return series / (value * sqrtl(half_turn));
}

// Newton's method on the logarithm, which is concave, from a start beyond the root.
inline Wide inverse_erfc(Wide value) {
  if (value > 1.5L) return -inverse_erfc(2 - value);
  if (value >= 0.5L) return central_erfinv(1 - value);
  Wide guess = sqrtl(-logl(value));
  for (int step = 0; step < newton_steps && value > 0; ++step) {
    const Wide scaled = scaled_erfc(guess);
    guess += (logl(scaled) - guess * guess - logl(value)) * scaled * sqrtl(half_turn) / 2;
  }
  return guess;
}

inline Wide inverse_erf(Wide value) {
  return fabsl(value) <= 0.5L ? central_erfinv(value) : copysignl(inverse_erfc(1 - fabsl(value)), value);
}

// The reduction is exact, so whole and half turns give exact zeros.
inline Wide sine_of_half_turns(Wide value) {
  const Wide reduced = remainderl(value, 2), size = fabsl(reduced);
  if (size == 0 || size == 1) return copysignl(0, value);
  return copysignl(sinl(half_turn * (size > 0.5L ? 1 - size : size)), reduced);
}

inline Wide cosine_of_half_turns(Wide value) {
  return sinl(half_turn * (0.5L - fabsl(remainderl(value, 2))));
}

}  // namespace special
}  // namespace hipify

#define HIPIFY_SPECIAL(name, ...)                                         \
  template <class = void>                                                 \
  __host__ inline double name(double argument) {                          \
    const long double value = argument;                                   \
    return double(__VA_ARGS__);                                           \
  }                                                                       \
  template <class = void>                                                 \
  __host__ inline float name##f(float value) { return float(name(double(value))); } \
  HIPIFY_FLOAT_OVERLOAD(name)
HIPIFY_SPECIAL(erfinv, hipify::special::inverse_erf(value))
HIPIFY_SPECIAL(erfcinv, hipify::special::inverse_erfc(value))
HIPIFY_SPECIAL(erfcx, hipify::special::scaled_erfc(value))
HIPIFY_SPECIAL(normcdf, erfcl(-value / sqrtl(2)) / 2)
HIPIFY_SPECIAL(normcdfinv, 0 - sqrtl(2) * hipify::special::inverse_erfc(2 * value))
HIPIFY_SPECIAL(rcbrt, 1 / cbrtl(value))
HIPIFY_SPECIAL(sinpi, hipify::special::sine_of_half_turns(value))
HIPIFY_SPECIAL(cospi, hipify::special::cosine_of_half_turns(value))
#undef HIPIFY_SPECIAL

template <class = void>
__host__ inline void sincospi(double value, double* sine, double* cosine) {
  *sine = sinpi(value);
  *cosine = cospi(value);
}
template <class = void>
__host__ inline void sincospif(float value, float* sine, float* cosine) {
  *sine = sinpif(value);
  *cosine = cospif(value);
}
HIPIFY_FOR_FLOAT(void) sincospi(float value, Real* sine, Real* cosine) { sincospif(value, sine, cosine); }
#endif

#endif
