// PTX's conversions to and from pairs of 8-bit floats.
#ifndef HIPIFY_COMPAT_PTX_FP8_H
#define HIPIFY_COMPAT_PTX_FP8_H

#include "ptx_float.h"

#ifdef HIPIFY_GPU
#include "fp8.h"

namespace hipify {
namespace ptx {

#define HIPIFY_DEFINE_CONVERSIONS(kind)                                                             \
  HIPIFY_DEVICE reg kind##x2_from_floats(reg high, reg low) {                                       \
    return pack<unsigned char>(fp8_##kind(as<float>(low)).__x, fp8_##kind(as<float>(high)).__x);    \
  }                                                                                                 \
  HIPIFY_DEVICE reg kind##x2_from_halves(reg pair) {                                                \
    return kind##x2_from_floats(f16_to_float(as<unsigned>(pair) >> 16), f16_to_float(pair));        \
  }                                                                                                 \
  HIPIFY_DEVICE reg kind##x2_to_halves(reg pair) {                                                  \
    fp8_##kind low, high;                                                                           \
    low.__x = as<unsigned char>(pair), high.__x = as<unsigned>(pair) >> 8 & 0xff;                   \
    return pack<unsigned short>(f16_from_float(float(low)), f16_from_float(float(high)));           \
  }
HIPIFY_DEFINE_CONVERSIONS(e4m3)
HIPIFY_DEFINE_CONVERSIONS(e5m2)
#undef HIPIFY_DEFINE_CONVERSIONS

}  // namespace ptx
}  // namespace hipify
#endif

#endif
