// Atomic overloads that HIP lacks. As templates, they give way to any that it or the project adds.
#ifndef HIPIFY_COMPAT_ATOMIC_H
#define HIPIFY_COMPAT_ATOMIC_H

#include "intrinsic.h"

#ifdef HIPIFY_AMD
#include <type_traits>

namespace hipify {

// `Wanted`, for a template that is an overload for that type alone.
template <class Value, class Wanted>
using only_for = std::enable_if_t<std::is_same<Value, Wanted>::value, Wanted>;

}  // namespace hipify

template <class Value>
HIPIFY_DEVICE hipify::only_for<Value, unsigned short> atomicCAS(Value* address, unsigned short expected,
                                                                unsigned short value) {
  __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED,
                                       __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}

#define HIPIFY_SIGNED_BITS(name)                                                            \
  template <class Value>                                                                    \
  HIPIFY_DEVICE hipify::only_for<Value, long long> name(Value* address, long long value) {  \
    return name(reinterpret_cast<unsigned long long*>(address), (unsigned long long)value); \
  }
HIPIFY_SIGNED_BITS(atomicAnd)
HIPIFY_SIGNED_BITS(atomicAnd_system)
HIPIFY_SIGNED_BITS(atomicOr)
HIPIFY_SIGNED_BITS(atomicOr_system)
HIPIFY_SIGNED_BITS(atomicXor)
HIPIFY_SIGNED_BITS(atomicXor_system)
#undef HIPIFY_SIGNED_BITS

// As in CUDA, each member is atomic by itself.
#define HIPIFY_VECTOR_ADD(name, Vector)                                                        \
  template <class Value>                                                                       \
  HIPIFY_DEVICE hipify::only_for<Value, Vector> name(Value* address, Vector value) {           \
    float* members = reinterpret_cast<float*>(&value);                                         \
    for (unsigned index = 0; index < sizeof(Vector) / sizeof(float); ++index) {                \
      members[index] = name(reinterpret_cast<float*>(address) + index, members[index]);        \
    }                                                                                          \
    return value;                                                                              \
  }
HIPIFY_VECTOR_ADD(atomicAdd, float2)
HIPIFY_VECTOR_ADD(atomicAdd, float4)
HIPIFY_VECTOR_ADD(atomicAdd_system, float2)
HIPIFY_VECTOR_ADD(atomicAdd_system, float4)
#undef HIPIFY_VECTOR_ADD
#endif

#endif
