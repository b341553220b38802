// CUDA's comparisons of __half and bfloat16. HIP's `<=` and `>=` are true for a NaN, and its
// comparisons of pairs do not ask for both halves. These are preferred to HIP's wherever both could
// be called, also in a template that came earlier.
//
// Every file that names such a type gets this header. So it is C++11 and includes nothing, which
// leaves it to the project when and with which macros HIP's headers are read.
#ifndef HIPIFY_COMPAT_HALF_OPERATORS_H
#define HIPIFY_COMPAT_HALF_OPERATORS_H

#ifdef __HIP__
extern "C++" {
struct __half;
struct __half2;
struct __hip_bfloat162;

namespace hipify {
namespace numeric {

// These read bytes, because the types may be incomplete here.
__attribute__((host, device)) inline _Float16 half_at(const void* halves, int nth) {
  _Float16 value;
  __builtin_memcpy(&value, static_cast<const char*>(halves) + 2 * nth, 2);
  return value;
}

__attribute__((host, device)) inline float bfloat_at(const void* pair, int nth) {
  unsigned bits;
  __builtin_memcpy(&bits, pair, 4);
  return __builtin_bit_cast(float, nth ? bits & 0xffff0000u : bits << 16);
}

}  // namespace numeric
}  // namespace hipify

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"
#define HIPIFY_OPERATOR(Type, symbol, at, last)                                                  \
  __attribute__((host, device)) inline bool operator symbol(const Type& left, const Type& right) \
      __attribute__((enable_if(true, ""))) {                                                     \
    return hipify::numeric::at(&left, 0) symbol hipify::numeric::at(&right, 0) &&                \
           hipify::numeric::at(&left, last) symbol hipify::numeric::at(&right, last);            \
  }

#ifndef __HIP_NO_HALF_OPERATORS__
HIPIFY_OPERATOR(__half, <=, half_at, 0)
HIPIFY_OPERATOR(__half, >=, half_at, 0)
HIPIFY_OPERATOR(__half2, !=, half_at, 1)
HIPIFY_OPERATOR(__half2, <=, half_at, 1)
HIPIFY_OPERATOR(__half2, >=, half_at, 1)
#endif
HIPIFY_OPERATOR(__hip_bfloat162, !=, bfloat_at, 1)
HIPIFY_OPERATOR(__hip_bfloat162, <, bfloat_at, 1)
HIPIFY_OPERATOR(__hip_bfloat162, <=, bfloat_at, 1)
HIPIFY_OPERATOR(__hip_bfloat162, >, bfloat_at, 1)
HIPIFY_OPERATOR(__hip_bfloat162, >=, bfloat_at, 1)
#undef HIPIFY_OPERATOR
#pragma clang diagnostic pop
}
#endif

#endif
