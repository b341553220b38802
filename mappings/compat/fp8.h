// CUDA's two 8-bit floating-point formats, converted in software. HIP's types for them trap on
// gfx942, whose hardware has other formats, and convert tiny and out-of-range values otherwise.
#ifndef HIPIFY_COMPAT_FP8_H
#define HIPIFY_COMPAT_FP8_H

#include "base.h"

#ifdef HIPIFY_NVIDIA
#include <cuda_fp8.h>

#include "intrinsic.h"

namespace hipify {
using fp8_e4m3 = __nv_fp8_e4m3;
using fp8_e5m2 = __nv_fp8_e5m2;
using fp8x2_e4m3 = __nv_fp8x2_e4m3;
using fp8x2_e5m2 = __nv_fp8x2_e5m2;
using fp8x4_e4m3 = __nv_fp8x4_e4m3;
using fp8x4_e5m2 = __nv_fp8x4_e5m2;
#define HIPIFY_FP8_CALL(name, ...) HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, name, __nv_##name)
#else
#include <hip/hip_fp8.h>

#include "half_integer.h"

namespace hipify {
namespace fp8 {

using format = __hip_fp8_interpretation_t;

HIPIFY_HOST_DEVICE int fraction_bits(format kind) { return kind == __HIP_E4M3 ? 3 : 2; }
HIPIFY_HOST_DEVICE int bias(format kind) { return kind == __HIP_E4M3 ? 7 : 15; }
// The code after this one is a NaN in E4M3, and infinity in E5M2.
HIPIFY_HOST_DEVICE unsigned highest(format kind) { return kind == __HIP_E4M3 ? 0x7e : 0x7b; }
// The smallest value above zero is one over this.
HIPIFY_HOST_DEVICE float steps_in_one(format kind) { return kind == __HIP_E4M3 ? 512 : 65536; }

// Rounds to the nearest value, and a tie to the even one.
template <class Real>
HIPIFY_HOST_DEVICE unsigned char encode(Real value, __hip_saturation_t saturation, format kind) {
  using Bits = std::conditional_t<sizeof(Real) == 4, unsigned, unsigned long long>;
  constexpr int real_fraction_bits = sizeof(Real) == 4 ? 23 : 52, real_bias = sizeof(Real) == 4 ? 127 : 1023;
  const Bits bits = numeric::same_bits<Bits>(value), magnitude = bits << 1 >> 1;
  if (magnitude > Bits(2 * real_bias + 1) << real_fraction_bits) return 0x7f;
  const int dropped = real_fraction_bits - fraction_bits(kind);
  const Bits rounded = (magnitude + (Bits(1) << (dropped - 1)) - 1 + (magnitude >> dropped & 1)) >> dropped;
  const Real steps = numeric::same_bits<Real>(magnitude) * steps_in_one(kind);
  const Bits code = steps < (1 << fraction_bits(kind)) ? Bits(__builtin_rint(steps))
                                                       : rounded - (Bits(real_bias - bias(kind)) << fraction_bits(kind));
  return (bits != magnitude) << 7 | (code <= highest(kind) ? code : highest(kind) + (saturation == __HIP_NOSAT));
}

HIPIFY_HOST_DEVICE float decode(unsigned char byte, format kind) {
  const unsigned code = byte & 0x7f;
  const unsigned normal = (code << (23 - fraction_bits(kind))) + ((127 - bias(kind)) << 23);
  const unsigned beyond = code == 0x7c ? 0x7f800000 : 0x7fffffff;
  const float magnitude = code >> fraction_bits(kind) == 0 ? code / steps_in_one(kind)
                                                           : numeric::same_bits<float>(code > highest(kind) ? beyond : normal);
  return byte & 0x80 ? -magnitude : magnitude;
}

HIPIFY_HOST_DEVICE float exact(float value) { return value; }
HIPIFY_HOST_DEVICE double exact(double value) { return value; }
HIPIFY_HOST_DEVICE float exact(const __half& value) { return numeric::widen(value); }
HIPIFY_HOST_DEVICE float exact(const __hip_bfloat16& value) { return numeric::widen(value); }

// Encodes each of the `Element`s that a value consists of, the first into the lowest byte.
template <class Element, class Packed>
HIPIFY_HOST_DEVICE unsigned encode_all(const Packed& packed, format kind,
                                       __hip_saturation_t saturation = __HIP_SATFINITE) {
  struct all { Element at[sizeof(Packed) / sizeof(Element)]; };
  unsigned bytes = 0, shift = 0;
  for (const Element& element : numeric::same_bits<all>(packed).at) {
    bytes |= unsigned(encode(exact(element), saturation, kind)) << shift;
    shift += 8;
  }
  return bytes;
}

HIPIFY_HOST_DEVICE __half to_half(unsigned char byte, format kind) { return __float2half(decode(byte, kind)); }
HIPIFY_HOST_DEVICE __half2 to_halves(unsigned short bytes, format kind) {
  return numeric::join<__half2>(to_half(bytes & 0xff, kind), to_half(bytes >> 8, kind));
}

}  // namespace fp8

#define HIPIFY_FP8_FROM(Type, Given, Element, kind) \
  explicit HIPIFY_HOST_DEVICE Type(const Given value) : __x(fp8::encode_all<Element>(value, kind)) {}
#define HIPIFY_FP8_INTEGER(Type, Integer, kind)                                        \
  explicit HIPIFY_HOST_DEVICE Type(Integer value) : Type(float(value)) {}              \
  explicit HIPIFY_HOST_DEVICE operator Integer() const { return saturated<Integer>(fp8::to_half(__x, kind)); }
#define HIPIFY_FP8_TYPES(One, Two, Four, kind)                                                           \
  struct One {                                                                                           \
    __hip_fp8_storage_t __x;                                                                             \
    One() = default;                                                                                     \
    HIPIFY_FP8_FROM(One, __half, __half, kind)                                                           \
    HIPIFY_FP8_FROM(One, __hip_bfloat16, __hip_bfloat16, kind)                                           \
    HIPIFY_FP8_FROM(One, float, float, kind)                                                             \
    HIPIFY_FP8_FROM(One, double, double, kind)                                                           \
    HIPIFY_FP8_INTEGER(One, short, kind) HIPIFY_FP8_INTEGER(One, unsigned short, kind)                   \
    HIPIFY_FP8_INTEGER(One, int, kind) HIPIFY_FP8_INTEGER(One, unsigned, kind)                           \
    HIPIFY_FP8_INTEGER(One, long, kind) HIPIFY_FP8_INTEGER(One, unsigned long, kind)                     \
    HIPIFY_FP8_INTEGER(One, long long, kind) HIPIFY_FP8_INTEGER(One, unsigned long long, kind)           \
    HIPIFY_FP8_INTEGER(One, signed char, kind) HIPIFY_FP8_INTEGER(One, unsigned char, kind)              \
    HIPIFY_FP8_INTEGER(One, char, kind)                                                                  \
    explicit HIPIFY_HOST_DEVICE operator bool() const { return (__x & 0x7f) != 0; }                      \
    explicit HIPIFY_HOST_DEVICE operator float() const { return fp8::decode(__x, kind); }                \
    explicit HIPIFY_HOST_DEVICE operator double() const { return fp8::decode(__x, kind); }               \
    explicit HIPIFY_HOST_DEVICE operator __half() const { return fp8::to_half(__x, kind); }              \
    explicit HIPIFY_HOST_DEVICE operator __hip_bfloat16() const {                                        \
      return numeric::narrow<__hip_bfloat16>(fp8::decode(__x, kind));                                    \
    }                                                                                                    \
  };                                                                                                     \
  struct Two {                                                                                           \
    __hip_fp8x2_storage_t __x;                                                                           \
    Two() = default;                                                                                     \
    HIPIFY_FP8_FROM(Two, __half2, __half, kind)                                                          \
    HIPIFY_FP8_FROM(Two, __hip_bfloat162, __hip_bfloat16, kind)                                          \
    HIPIFY_FP8_FROM(Two, float2, float, kind)                                                            \
    HIPIFY_FP8_FROM(Two, double2, double, kind)                                                          \
    explicit HIPIFY_HOST_DEVICE operator __half2() const { return fp8::to_halves(__x, kind); }           \
    explicit HIPIFY_HOST_DEVICE operator float2() const {                                                \
      return make_float2(fp8::decode(__x & 0xff, kind), fp8::decode(__x >> 8, kind));                    \
    }                                                                                                    \
  };                                                                                                     \
  struct Four {                                                                                          \
    __hip_fp8x4_storage_t __x;                                                                           \
    Four() = default;                                                                                    \
    HIPIFY_FP8_FROM(Four, float4, float, kind)                                                           \
    HIPIFY_FP8_FROM(Four, double4, double, kind)                                                         \
    explicit HIPIFY_HOST_DEVICE Four(const __half2 low, const __half2 high)                              \
        : __x(Two(low).__x | unsigned(Two(high).__x) << 16) {}                                           \
    explicit HIPIFY_HOST_DEVICE Four(const __hip_bfloat162 low, const __hip_bfloat162 high)              \
        : __x(Two(low).__x | unsigned(Two(high).__x) << 16) {}                                           \
    explicit HIPIFY_HOST_DEVICE operator float4() const {                                                \
      return make_float4(fp8::decode(__x & 0xff, kind), fp8::decode(__x >> 8 & 0xff, kind),              \
                         fp8::decode(__x >> 16 & 0xff, kind), fp8::decode(__x >> 24, kind));             \
    }                                                                                                    \
  };
HIPIFY_FP8_TYPES(fp8_e4m3, fp8x2_e4m3, fp8x4_e4m3, __HIP_E4M3)
HIPIFY_FP8_TYPES(fp8_e5m2, fp8x2_e5m2, fp8x4_e5m2, __HIP_E5M2)
#undef HIPIFY_FP8_TYPES
#undef HIPIFY_FP8_INTEGER
#undef HIPIFY_FP8_FROM

#define HIPIFY_FP8_CALL(name, Result, parameters, ...) \
  HIPIFY_HOST_DEVICE Result name parameters { return __VA_ARGS__; }
#endif

#define HIPIFY_FP8_ENCODER(name, Result, Given, Element)                                             \
  HIPIFY_FP8_CALL(name, Result, (const Given value, __hip_saturation_t saturation, fp8::format kind), \
                  Result(fp8::encode_all<Element>(value, kind, saturation)))
HIPIFY_FP8_ENCODER(cvt_float_to_fp8, __hip_fp8_storage_t, float, float)
HIPIFY_FP8_ENCODER(cvt_double_to_fp8, __hip_fp8_storage_t, double, double)
HIPIFY_FP8_ENCODER(cvt_halfraw_to_fp8, __hip_fp8_storage_t, __half_raw, __half)
HIPIFY_FP8_ENCODER(cvt_bfloat16raw_to_fp8, __hip_fp8_storage_t, __hip_bfloat16_raw, __hip_bfloat16)
HIPIFY_FP8_ENCODER(cvt_float2_to_fp8x2, __hip_fp8x2_storage_t, float2, float)
HIPIFY_FP8_ENCODER(cvt_double2_to_fp8x2, __hip_fp8x2_storage_t, double2, double)
HIPIFY_FP8_ENCODER(cvt_halfraw2_to_fp8x2, __hip_fp8x2_storage_t, __half2_raw, __half)
HIPIFY_FP8_ENCODER(cvt_bfloat16raw2_to_fp8x2, __hip_fp8x2_storage_t, __hip_bfloat162_raw, __hip_bfloat16)
HIPIFY_FP8_CALL(cvt_fp8_to_halfraw, __half_raw, (__hip_fp8_storage_t byte, fp8::format kind),
                numeric::same_bits<__half_raw>(fp8::to_half(byte, kind)))
HIPIFY_FP8_CALL(cvt_fp8x2_to_halfraw2, __half2_raw, (__hip_fp8x2_storage_t bytes, fp8::format kind),
                numeric::same_bits<__half2_raw>(fp8::to_halves(bytes, kind)))
#undef HIPIFY_FP8_ENCODER
#undef HIPIFY_FP8_CALL

}  // namespace hipify

#endif
