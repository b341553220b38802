// CUDA's __saturatef turns a NaN into 0. HIP's lets it through.
#ifndef HIPIFY_COMPAT_MATH_SATURATE_H
#define HIPIFY_COMPAT_MATH_SATURATE_H

#include "intrinsic.h"

namespace hipify {

HIPIFY_INTRINSIC(float, saturatef, (float value), value > 0 ? (value < 1 ? value : 1.f) : 0.f)

}  // namespace hipify

#endif
