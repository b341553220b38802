// CUDA's 4-bit format and its 8-bit power of two for scales, converted in software. ROCm 6.4 has neither.
#ifndef HIPIFY_COMPAT_FP4_H
#define HIPIFY_COMPAT_FP4_H

#include "enums_runtime.h"
#include "fp8.h"

#ifdef HIPIFY_NVIDIA
#include <cuda_fp4.h>

namespace hipify {
using fp4_e2m1 = __nv_fp4_e2m1;
using fp4x2_e2m1 = __nv_fp4x2_e2m1;
using fp4x4_e2m1 = __nv_fp4x4_e2m1;
using fp8_e8m0 = __nv_fp8_e8m0;
using fp4_format = __nv_fp4_interpretation_t;
constexpr fp4_format e2m1 = __NV_E2M1;
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_float_to_fp4, __nv_cvt_float_to_fp4)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_double_to_fp4, __nv_cvt_double_to_fp4)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_halfraw_to_fp4, __nv_cvt_halfraw_to_fp4)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_bfloat16raw_to_fp4, __nv_cvt_bfloat16raw_to_fp4)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_float2_to_fp4x2, __nv_cvt_float2_to_fp4x2)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_double2_to_fp4x2, __nv_cvt_double2_to_fp4x2)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_halfraw2_to_fp4x2, __nv_cvt_halfraw2_to_fp4x2)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_bfloat16raw2_to_fp4x2, __nv_cvt_bfloat16raw2_to_fp4x2)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_fp4_to_halfraw, __nv_cvt_fp4_to_halfraw)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_fp4x2_to_halfraw2, __nv_cvt_fp4x2_to_halfraw2)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_double_to_e8m0, __nv_cvt_double_to_e8m0)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_float_to_e8m0, __nv_cvt_float_to_e8m0)
HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, cvt_e8m0_to_bf16raw, __nv_cvt_e8m0_to_bf16raw)
#else
namespace hipify {
namespace fp4 {

HIPIFY_HOST_DEVICE float decode(unsigned code) {
  const unsigned steps = code & 7;
  const float magnitude = steps < 4 ? steps * .5f : steps < 6 ? steps - 2.f : steps * 2.f - 8;
  return code & 8 ? -magnitude : magnitude;
}

// A tie goes to the even code. All that is too large saturates, and so does a NaN, which loses its sign.
template <class Real>
HIPIFY_HOST_DEVICE unsigned encode(Real value, bool is_nearest = true) {
  if (value != value) return 7;
  const Real magnitude = __builtin_fabs(value);
  unsigned code = 0;
  for (unsigned next = 1; next < 8; ++next) {
    const Real least = is_nearest ? (decode(next - 1) + decode(next)) / 2 : decode(next);
    code += magnitude > least || (magnitude == least && (!is_nearest || next % 2 == 0));
  }
  return code | (__builtin_signbit(value) ? 8 : 0);
}

template <class Element, class Packed>
HIPIFY_HOST_DEVICE unsigned encode_all(const Packed& packed, bool is_nearest = true) {
  struct all { Element at[sizeof(Packed) / sizeof(Element)]; };
  unsigned codes = 0, shift = 0;
  for (const Element& element : numeric::same_bits<all>(packed).at) codes |= encode(fp8::exact(element), is_nearest) << shift, shift += 4;
  return codes;
}

HIPIFY_HOST_DEVICE __half2 to_halves(unsigned codes) {
  return numeric::join<__half2>(__float2half(decode(codes)), __float2half(decode(codes >> 4)));
}

// The sign is ignored.
HIPIFY_HOST_DEVICE unsigned char encode_scale(double value, __hip_saturation_t saturation, bool rounds_up) {
  if (value != value) return 255;
  const unsigned long long bits = numeric::same_bits<unsigned long long>(value) << 1 >> 1;
  const int code = int(bits >> 52) - 1023 + 127 + (rounds_up && bits << 12 != 0);
  return code < 0 ? 0 : code < 255 ? code : 254 + (saturation == __HIP_NOSAT);
}

HIPIFY_HOST_DEVICE float decode_scale(unsigned char code) {
  return numeric::same_bits<float>(code == 0 ? 0x00400000u : code == 255 ? 0x7fffffffu : unsigned(code) << 23);
}

// The bits that a double cannot hold leave a trace, so that a scale still rounds up.
template <class Integer>
HIPIFY_HOST_DEVICE double widened(Integer value) {
  const bool is_negative = double(value) < 0;
  unsigned long long magnitude = is_negative ? 0ull - value : value;
  if (magnitude >> 53) magnitude = (magnitude | ((magnitude & 0x7ff) + 0x7ff)) & ~0x7ffull;
  return is_negative ? -double(magnitude) : double(magnitude);
}

}  // namespace fp4

#define HIPIFY_FP4_INTEGER(Type, Integer)                                                     \
  explicit HIPIFY_HOST_DEVICE Type(Integer value) : Type(fp4::widened(value)) {}              \
  explicit HIPIFY_HOST_DEVICE operator Integer() const { return saturated<Integer>(__hip_bfloat16(*this)); }
#define HIPIFY_FP4_SCALAR(Type, encoded, decoded)                                             \
  struct Type {                                                                               \
    unsigned char __x;                                                                        \
    Type() = default;                                                                         \
    explicit HIPIFY_HOST_DEVICE Type(double value) : __x(encoded) {}                          \
    explicit HIPIFY_HOST_DEVICE Type(float value) : Type(double(value)) {}                    \
    explicit HIPIFY_HOST_DEVICE Type(const __half value) : Type(fp8::exact(value)) {}         \
    explicit HIPIFY_HOST_DEVICE Type(const __hip_bfloat16 value) : Type(fp8::exact(value)) {} \
    HIPIFY_FP4_INTEGER(Type, short) HIPIFY_FP4_INTEGER(Type, unsigned short)                  \
    HIPIFY_FP4_INTEGER(Type, int) HIPIFY_FP4_INTEGER(Type, unsigned)                          \
    HIPIFY_FP4_INTEGER(Type, long) HIPIFY_FP4_INTEGER(Type, unsigned long)                    \
    HIPIFY_FP4_INTEGER(Type, long long) HIPIFY_FP4_INTEGER(Type, unsigned long long)          \
    HIPIFY_FP4_INTEGER(Type, signed char) HIPIFY_FP4_INTEGER(Type, unsigned char)             \
    HIPIFY_FP4_INTEGER(Type, char)                                                            \
    explicit HIPIFY_HOST_DEVICE operator float() const { return decoded; }                    \
    explicit HIPIFY_HOST_DEVICE operator double() const { return decoded; }                   \
    explicit HIPIFY_HOST_DEVICE operator bool() const { return decoded != 0; }                \
    explicit HIPIFY_HOST_DEVICE operator __half() const { return __float2half(decoded); }     \
    explicit HIPIFY_HOST_DEVICE operator __hip_bfloat16() const { return numeric::narrow<__hip_bfloat16>(decoded); } \
  };
HIPIFY_FP4_SCALAR(fp4_e2m1, fp4::encode(value), fp4::decode(__x))
HIPIFY_FP4_SCALAR(fp8_e8m0, fp4::encode_scale(value, __HIP_SATFINITE, true), fp4::decode_scale(__x))
#undef HIPIFY_FP4_SCALAR
#undef HIPIFY_FP4_INTEGER

#define HIPIFY_FP4_FROM(Type, Given, Element) \
  explicit HIPIFY_HOST_DEVICE Type(const Given value) : __x(fp4::encode_all<Element>(value)) {}
struct fp4x2_e2m1 {
  unsigned char __x;
  fp4x2_e2m1() = default;
  HIPIFY_FP4_FROM(fp4x2_e2m1, __half2, __half)
  HIPIFY_FP4_FROM(fp4x2_e2m1, __hip_bfloat162, __hip_bfloat16)
  HIPIFY_FP4_FROM(fp4x2_e2m1, float2, float)
  HIPIFY_FP4_FROM(fp4x2_e2m1, double2, double)
  explicit HIPIFY_HOST_DEVICE operator __half2() const { return fp4::to_halves(__x); }
  explicit HIPIFY_HOST_DEVICE operator float2() const { return make_float2(fp4::decode(__x), fp4::decode(__x >> 4)); }
};
struct fp4x4_e2m1 {
  unsigned short __x;
  fp4x4_e2m1() = default;
  HIPIFY_FP4_FROM(fp4x4_e2m1, float4, float)
  HIPIFY_FP4_FROM(fp4x4_e2m1, double4, double)
  explicit HIPIFY_HOST_DEVICE fp4x4_e2m1(const __half2 low, const __half2 high) : __x(fp4x2_e2m1(low).__x | fp4x2_e2m1(high).__x << 8) {}
  explicit HIPIFY_HOST_DEVICE fp4x4_e2m1(const __hip_bfloat162 low, const __hip_bfloat162 high)
      : __x(fp4x2_e2m1(low).__x | fp4x2_e2m1(high).__x << 8) {}
  explicit HIPIFY_HOST_DEVICE operator float4() const {
    return make_float4(fp4::decode(__x), fp4::decode(__x >> 4), fp4::decode(__x >> 8), fp4::decode(__x >> 12));
  }
};
#undef HIPIFY_FP4_FROM

enum fp4_format { e2m1 };

// CUDA rounds a 4-bit number to the nearest or towards zero, and a scale up or towards zero. The mode
// is an int, since a port has two spellings of its type: the one in enums_runtime.h also serves C.
#define HIPIFY_FP4_ENCODER(name, Given, Element)                                                             \
  HIPIFY_HOST_DEVICE unsigned char name(const Given value, fp4_format, int rounding) {                       \
    return fp4::encode_all<Element>(value, rounding == hipify_cudaRoundNearest);                             \
  }
HIPIFY_FP4_ENCODER(cvt_float_to_fp4, float, float)
HIPIFY_FP4_ENCODER(cvt_double_to_fp4, double, double)
HIPIFY_FP4_ENCODER(cvt_halfraw_to_fp4, __half_raw, __half)
HIPIFY_FP4_ENCODER(cvt_bfloat16raw_to_fp4, __hip_bfloat16_raw, __hip_bfloat16)
HIPIFY_FP4_ENCODER(cvt_float2_to_fp4x2, float2, float)
HIPIFY_FP4_ENCODER(cvt_double2_to_fp4x2, double2, double)
HIPIFY_FP4_ENCODER(cvt_halfraw2_to_fp4x2, __half2_raw, __half)
HIPIFY_FP4_ENCODER(cvt_bfloat16raw2_to_fp4x2, __hip_bfloat162_raw, __hip_bfloat16)
#undef HIPIFY_FP4_ENCODER

HIPIFY_HOST_DEVICE __half_raw cvt_fp4_to_halfraw(unsigned char code, fp4_format) {
  return numeric::same_bits<__half_raw>(__float2half(fp4::decode(code)));
}
HIPIFY_HOST_DEVICE __half2_raw cvt_fp4x2_to_halfraw2(unsigned char codes, fp4_format) {
  return numeric::same_bits<__half2_raw>(fp4::to_halves(codes));
}
HIPIFY_HOST_DEVICE unsigned char cvt_double_to_e8m0(double value, __hip_saturation_t saturation, int rounding) {
  return fp4::encode_scale(value, saturation, rounding == hipify_cudaRoundPosInf);
}
HIPIFY_HOST_DEVICE unsigned char cvt_float_to_e8m0(float value, __hip_saturation_t saturation, int rounding) {
  return cvt_double_to_e8m0(value, saturation, rounding);
}
HIPIFY_HOST_DEVICE __hip_bfloat16_raw cvt_e8m0_to_bf16raw(unsigned char code) {
  return numeric::same_bits<__hip_bfloat16_raw>((unsigned short)(numeric::same_bits<unsigned>(fp4::decode_scale(code)) >> 16));
}
#endif

}  // namespace hipify

#endif
