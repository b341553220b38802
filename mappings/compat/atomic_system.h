// The wrapping increment and decrement across the whole system, which HIP has only for one GPU.
#ifndef HIPIFY_COMPAT_ATOMIC_SYSTEM_H
#define HIPIFY_COMPAT_ATOMIC_SYSTEM_H

#include "intrinsic.h"

namespace hipify {

#if defined(HIPIFY_NVIDIA)
HIPIFY_FORWARD(HIPIFY_DEVICE, atomic_inc_system, atomicInc_system)
HIPIFY_FORWARD(HIPIFY_DEVICE, atomic_dec_system, atomicDec_system)
#elif defined(HIPIFY_AMD)
// A loop, because PCIe carries a compare-and-swap and no wrapping increment.
#define HIPIFY_WRAPPING(name, ...)                                                                  \
  HIPIFY_HOST_DEVICE unsigned name(unsigned* address, unsigned limit) {                             \
    unsigned before = __hip_atomic_load(address, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM);      \
    while (!__hip_atomic_compare_exchange_weak(address, &before, __VA_ARGS__, __ATOMIC_RELAXED,     \
                                               __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_SYSTEM)) {      \
    }                                                                                               \
    return before;                                                                                  \
  }
HIPIFY_WRAPPING(atomic_inc_system, before >= limit ? 0 : before + 1)
HIPIFY_WRAPPING(atomic_dec_system, before == 0 || before > limit ? limit : before - 1)
#undef HIPIFY_WRAPPING
#endif

}  // namespace hipify

#endif
