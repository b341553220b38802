// Defines an intrinsic: CUDA's own on NVIDIA, and a portable expression everywhere else.
#ifndef HIPIFY_COMPAT_INTRINSIC_H
#define HIPIFY_COMPAT_INTRINSIC_H

#include "base.h"

#ifdef HIPIFY_NVIDIA
// A template, because CUDA declares some intrinsics only for the GPUs that have them. The pragma
// lets a family share one `side`, though some of its members are only for the device.
#define HIPIFY_FORWARD(side, name, native)     \
  _Pragma("nv_exec_check_disable")             \
  template <class... Arguments>                \
  side auto name(Arguments... arguments) {     \
    return native(arguments...);               \
  }
#define HIPIFY_INTRINSIC(Result, name, parameters, ...) HIPIFY_FORWARD(HIPIFY_DEVICE, name, __##name)
// For those that CUDA also has on the host.
#define HIPIFY_HOST_INTRINSIC(Result, name, parameters, ...) \
  HIPIFY_FORWARD(HIPIFY_HOST_DEVICE, name, __##name)
#else
#define HIPIFY_INTRINSIC(Result, name, parameters, ...) \
  HIPIFY_HOST_DEVICE Result name parameters { return __VA_ARGS__; }
#define HIPIFY_HOST_INTRINSIC HIPIFY_INTRINSIC
#endif

// Opens a function whose operations must each round by themselves.
#ifdef __clang__
#define HIPIFY_UNFUSED _Pragma("clang fp contract(off) reassociate(off)")
#else
#define HIPIFY_UNFUSED
#endif

#ifndef HIPIFY_NVIDIA
namespace hipify {
namespace numeric {

template <class Target, class Source>
HIPIFY_HOST_DEVICE Target same_bits(const Source& source) {
  static_assert(sizeof(Target) == sizeof(Source), "sizes differ");
  Target target;
  __builtin_memcpy(static_cast<void*>(&target), &source, sizeof target);
  return target;
}

// Keeps a parameter out of deduction, so that its argument converts as it does in CUDA.
template <class Value>
struct given {
  using type = Value;
};

}  // namespace numeric
}  // namespace hipify
#endif

#endif
