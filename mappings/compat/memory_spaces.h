// Which memory a pointer is in, and its address within that memory.
#ifndef HIPIFY_COMPAT_MEMORY_SPACES_H
#define HIPIFY_COMPAT_MEMORY_SPACES_H

#include "intrinsic.h"

#include <stddef.h>

#ifdef HIPIFY_GPU
namespace hipify {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_SPACE_TEST(name, ...) HIPIFY_FORWARD(HIPIFY_DEVICE, name, __##name)
#define HIPIFY_SPACE_CASTS(into, out_of, number)  \
  HIPIFY_FORWARD(HIPIFY_DEVICE, into, __##into)   \
  HIPIFY_FORWARD(HIPIFY_DEVICE, out_of, __##out_of)
#else
#define HIPIFY_IN_SPACE(number) __attribute__((address_space(number))) void*
#define HIPIFY_SPACE_TEST(name, ...)                   \
  HIPIFY_DEVICE unsigned name(const void* generic) {   \
    const auto pointer = (HIPIFY_IN_SPACE(0))generic;  \
    return __VA_ARGS__;                                \
  }
#define HIPIFY_SPACE_CASTS(into, out_of, number)                                                     \
  HIPIFY_DEVICE size_t into(const void* pointer) { return (size_t)(HIPIFY_IN_SPACE(number))pointer; } \
  HIPIFY_DEVICE void* out_of(size_t address) { return (void*)(HIPIFY_IN_SPACE(number))address; }
#endif

HIPIFY_SPACE_TEST(isShared, __builtin_amdgcn_is_shared(pointer))
HIPIFY_SPACE_TEST(isLocal, __builtin_amdgcn_is_private(pointer))
HIPIFY_SPACE_TEST(isGlobal, !__builtin_amdgcn_is_shared(pointer) && !__builtin_amdgcn_is_private(pointer))
HIPIFY_SPACE_CASTS(cvta_generic_to_global, cvta_global_to_generic, 1)
HIPIFY_SPACE_CASTS(cvta_generic_to_shared, cvta_shared_to_generic, 3)
HIPIFY_SPACE_CASTS(cvta_generic_to_constant, cvta_constant_to_generic, 4)
HIPIFY_SPACE_CASTS(cvta_generic_to_local, cvta_local_to_generic, 5)
#undef HIPIFY_SPACE_CASTS
#undef HIPIFY_SPACE_TEST
#undef HIPIFY_IN_SPACE

}  // namespace hipify
#endif

#endif
