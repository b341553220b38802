// PTX's `.approx` instructions. Each stays within the error that PTX states, and is mostly closer, so
// the last bits differ from those of an NVIDIA GPU.
#ifndef HIPIFY_COMPAT_PTX_ESTIMATES_H
#define HIPIFY_COMPAT_PTX_ESTIMATES_H

#include "ptx_float.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

// AMD's own instructions take subnormal numbers for zero, so they serve the forms with `.ftz`.
#ifdef HIPIFY_AMD
#define HIPIFY_FLUSHED(name, instruction) __builtin_amdgcn_##instruction(as<float>(flush(source)))
#else
#define HIPIFY_FLUSHED(name, instruction) name##_approx(flush(source))
#endif
#define HIPIFY_DEFINE_ESTIMATE(name, instruction, ...)          \
  HIPIFY_DEVICE reg name##_approx(reg source) {                 \
    const float given = source;                                 \
    return __VA_ARGS__;                                         \
  }                                                             \
  HIPIFY_DEVICE reg name##_approx_ftz(reg source) { return flush(HIPIFY_FLUSHED(name, instruction)); }
HIPIFY_DEFINE_ESTIMATE(ex2, exp2f, ::exp2f(given))
HIPIFY_DEFINE_ESTIMATE(lg2, logf, ::log2f(given))
HIPIFY_DEFINE_ESTIMATE(rcp, rcpf, 1 / given)
HIPIFY_DEFINE_ESTIMATE(rsqrt, rsqf, ::rsqrtf(given))
HIPIFY_DEFINE_ESTIMATE(sqrt, sqrtf, ::sqrtf(given))
#undef HIPIFY_DEFINE_ESTIMATE
#undef HIPIFY_FLUSHED

HIPIFY_DEVICE reg sin_approx(reg source) { return ::sinf(as<float>(source)); }
HIPIFY_DEVICE reg cos_approx(reg source) { return ::cosf(as<float>(source)); }
HIPIFY_DEVICE reg tanh_approx(reg source) { return ::tanhf(as<float>(source)); }
HIPIFY_DEVICE reg sin_approx_ftz(reg source) { return flush(sin_approx(flush(source))); }
HIPIFY_DEVICE reg cos_approx_ftz(reg source) { return cos_approx(source); }

// PTX multiplies by a reciprocal, which is zero for a divisor above 2 to the 126th.
HIPIFY_DEVICE reg div_approx(reg lhs, reg rhs) {
  const float dividend = lhs, divisor = rhs;
  return ::fabsf(divisor) > as<float>(0x7e800000) ? dividend * ::copysignf(0.f, divisor) : dividend / divisor;
}

HIPIFY_DEVICE reg flush_double(reg source) {
  const raw_bits held = source;
  return held >> 52 & 0x7ff ? held : held >> 63 << 63;
}
HIPIFY_DEVICE reg rsqrt_double(reg source) { return ::rsqrt(as<double>(source)); }

// These also serve one half.
#define HIPIFY_DEFINE_PAIRS(name, narrow, function)                                                    \
  HIPIFY_DEVICE reg name##_##narrow##x2(reg source) {                                                  \
    const auto one = [](reg half) { return narrow##_from_float(function(narrow##_to_float(half))); };  \
    return pack<unsigned short>(one(source), one(as<unsigned>(source) >> 16));                         \
  }
HIPIFY_DEFINE_PAIRS(ex2, f16, ex2_approx_ftz)
HIPIFY_DEFINE_PAIRS(ex2, bf16, ex2_approx_ftz)
HIPIFY_DEFINE_PAIRS(tanh, f16, tanh_approx)
HIPIFY_DEFINE_PAIRS(tanh, bf16, tanh_approx)
#undef HIPIFY_DEFINE_PAIRS

}  // namespace ptx
}  // namespace hipify
#endif

#endif
