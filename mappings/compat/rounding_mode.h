// The old functions that take their rounding mode as an argument: dadd, double2int and the rest.
#ifndef HIPIFY_COMPAT_ROUNDING_MODE_H
#define HIPIFY_COMPAT_ROUNDING_MODE_H

#include "convert.h"
#include "rounding_directed.h"

namespace hipify {

#ifdef HIPIFY_NVIDIA
using ::cudaRoundMode;
using ::cudaRoundNearest;
using ::cudaRoundZero;
using ::cudaRoundPosInf;
using ::cudaRoundMinInf;
#define HIPIFY_WITH_MODE(Result, name, ...) HIPIFY_FORWARD(HIPIFY_DEVICE, name, ::name)
#else
enum cudaRoundMode { cudaRoundNearest, cudaRoundZero, cudaRoundPosInf, cudaRoundMinInf };

namespace numeric {

HIPIFY_HOST_DEVICE mode mode_of(cudaRoundMode rounding) {
  return rounding == cudaRoundZero     ? mode::rz
         : rounding == cudaRoundPosInf ? mode::ru
         : rounding == cudaRoundMinInf ? mode::rd
                                       : mode::rn;
}

// Both parts of the integer are exact as doubles, so only their sum rounds.
template <class Integer>
HIPIFY_HOST_DEVICE double to_double(mode direction, Integer value) {
  const Integer low = value & 0xffffffff;
  return sum(direction, double(value - low), double(low));
}

}  // namespace numeric

#define HIPIFY_WITH_MODE HIPIFY_INTRINSIC
// Found through its last argument, so calls to fma need no change.
HIPIFY_INTRINSIC(double, fma, (double left, double right, double addend, cudaRoundMode rounding),
                 numeric::multiply_add(numeric::mode_of(rounding), left, right, addend))
#endif

#define HIPIFY_ARITHMETIC(name, operation, sign)                                                    \
  HIPIFY_WITH_MODE(double, name, (double left, double right, cudaRoundMode rounding = cudaRoundNearest), \
                   numeric::operation(numeric::mode_of(rounding), left, sign right))
#define HIPIFY_FROM_DOUBLE(name, Integer)                                                \
  HIPIFY_WITH_MODE(Integer, name, (double value, cudaRoundMode rounding = cudaRoundZero), \
                   numeric::to_integer<Integer>(numeric::mode_of(rounding), value))
#define HIPIFY_TO_DOUBLE(name, Integer)                                                      \
  HIPIFY_WITH_MODE(double, name, (Integer value, cudaRoundMode rounding = cudaRoundNearest), \
                   numeric::to_double(numeric::mode_of(rounding), value))
HIPIFY_ARITHMETIC(dadd, sum, +)
HIPIFY_ARITHMETIC(dsub, sum, -)
HIPIFY_ARITHMETIC(dmul, product, +)
HIPIFY_FROM_DOUBLE(double2int, int)
HIPIFY_FROM_DOUBLE(double2uint, unsigned)
HIPIFY_FROM_DOUBLE(double2ll, long long)
HIPIFY_FROM_DOUBLE(double2ull, unsigned long long)
HIPIFY_TO_DOUBLE(ll2double, long long)
HIPIFY_TO_DOUBLE(ull2double, unsigned long long)
HIPIFY_WITH_MODE(double, int2double, (int value, cudaRoundMode = cudaRoundNearest), value)
HIPIFY_WITH_MODE(double, uint2double, (unsigned value, cudaRoundMode = cudaRoundNearest), value)
HIPIFY_WITH_MODE(double, float2double, (float value, cudaRoundMode = cudaRoundNearest), value)
HIPIFY_WITH_MODE(double, fdivide, (double left, double right), left / right)
#undef HIPIFY_TO_DOUBLE
#undef HIPIFY_FROM_DOUBLE
#undef HIPIFY_ARITHMETIC
#undef HIPIFY_WITH_MODE

}  // namespace hipify

#endif
