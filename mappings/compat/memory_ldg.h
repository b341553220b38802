// The overloads of __ldg that HIP lacks. As templates, they give way to any that it adds.
#ifndef HIPIFY_COMPAT_MEMORY_LDG_H
#define HIPIFY_COMPAT_MEMORY_LDG_H

#include "base.h"

#ifdef HIPIFY_AMD
#include <type_traits>

struct __hip_bfloat16;
struct __hip_bfloat162;

template <class Value, std::enable_if_t<std::is_same<Value, __hip_bfloat16>::value ||
                                        std::is_same<Value, __hip_bfloat162>::value ||
                                        std::is_same<Value, ushort4>::value, int> = 0>
HIPIFY_DEVICE Value __ldg(const Value* address) {
  return *address;
}
#endif

#endif
