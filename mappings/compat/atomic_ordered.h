// nvcc's built-in atomics, which take an order and a scope. nvcc wants both as literals, so no
// function could forward to them: they keep their names, and are defined here for AMD alone.
#ifndef HIPIFY_COMPAT_ATOMIC_ORDERED_H
#define HIPIFY_COMPAT_ATOMIC_ORDERED_H

#include "intrinsic.h"

#ifdef HIPIFY_AMD
#include <type_traits>

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD = __HIP_MEMORY_SCOPE_SINGLETHREAD,
  __NV_THREAD_SCOPE_BLOCK = __HIP_MEMORY_SCOPE_WORKGROUP,
  __NV_THREAD_SCOPE_CLUSTER = __HIP_MEMORY_SCOPE_AGENT,
  __NV_THREAD_SCOPE_DEVICE = __HIP_MEMORY_SCOPE_AGENT,
  __NV_THREAD_SCOPE_SYSTEM = __HIP_MEMORY_SCOPE_SYSTEM
};

namespace hipify {
namespace ordered {

template <class Value>
using plain = typename numeric::given<std::remove_cv_t<Value>>::type;

// Values move as unsigned words, since clang's built-ins take no structs.
template <size_t Size>
struct sized {
  static_assert(Size != Size, "AMD GPUs have atomics of 1, 2, 4 and 8 bytes");
};
template <> struct sized<1> : numeric::given<unsigned char> {};
template <> struct sized<2> : numeric::given<unsigned short> {};
template <> struct sized<4> : numeric::given<unsigned> {};
template <> struct sized<8> : numeric::given<unsigned long long> {};
template <class Value>
using word = typename sized<sizeof(Value)>::type;

template <class Value>
HIPIFY_HOST_DEVICE word<Value> bits(const Value& value) {
  return numeric::same_bits<word<Value>>(value);
}

// What a failed exchange, which only reads, keeps of an order.
HIPIFY_HOST_DEVICE int reading(int order) {
  return order == __ATOMIC_RELEASE ? __ATOMIC_RELAXED : order == __ATOMIC_ACQ_REL ? __ATOMIC_ACQUIRE : order;
}

}  // namespace ordered
}  // namespace hipify

#define HIPIFY_PLAIN hipify::ordered::plain<Value>
#define HIPIFY_WORD (hipify::ordered::word<Value>*)address
#define HIPIFY_ORDERED(Result, name, ...)                                                  \
  template <class Value>                                                                   \
  HIPIFY_HOST_DEVICE Result __nv_atomic_##name(Value* address, __VA_ARGS__,                \
                                               int scope = __NV_THREAD_SCOPE_SYSTEM)

HIPIFY_ORDERED(HIPIFY_PLAIN, load_n, int order) {
  return hipify::numeric::same_bits<HIPIFY_PLAIN>(__hip_atomic_load(HIPIFY_WORD, order, scope));
}
HIPIFY_ORDERED(void, store_n, HIPIFY_PLAIN value, int order) {
  __hip_atomic_store(HIPIFY_WORD, hipify::ordered::bits(value), order, scope);
}
HIPIFY_ORDERED(HIPIFY_PLAIN, exchange_n, HIPIFY_PLAIN value, int order) {
  return hipify::numeric::same_bits<HIPIFY_PLAIN>(
      __hip_atomic_exchange(HIPIFY_WORD, hipify::ordered::bits(value), order, scope));
}
HIPIFY_ORDERED(bool, compare_exchange_n, HIPIFY_PLAIN* expected, HIPIFY_PLAIN value, bool /* weak */,
               int order, int failure_order) {
  auto found = hipify::ordered::bits(*expected);
  const bool exchanged = __hip_atomic_compare_exchange_strong(
      HIPIFY_WORD, &found, hipify::ordered::bits(value), order, hipify::ordered::reading(failure_order), scope);
  if (!exchanged) *expected = hipify::numeric::same_bits<HIPIFY_PLAIN>(found);
  return exchanged;
}

HIPIFY_ORDERED(void, load, HIPIFY_PLAIN* result, int order) {
  *result = __nv_atomic_load_n(address, order, scope);
}
HIPIFY_ORDERED(void, store, const HIPIFY_PLAIN* value, int order) {
  __nv_atomic_store_n(address, *value, order, scope);
}
HIPIFY_ORDERED(void, exchange, const HIPIFY_PLAIN* value, HIPIFY_PLAIN* result, int order) {
  *result = __nv_atomic_exchange_n(address, *value, order, scope);
}
HIPIFY_ORDERED(bool, compare_exchange, HIPIFY_PLAIN* expected, const HIPIFY_PLAIN* value, bool weak,
               int order, int failure_order) {
  return __nv_atomic_compare_exchange_n(address, expected, *value, weak, order, failure_order, scope);
}

// Since ROCm 7, clang may take an instruction that does nothing in the host's memory, unless it is told.
#if defined(__has_extension) && __has_extension(clang_atomic_attributes)
#define HIPIFY_ON_ANY_MEMORY [[clang::atomic(fine_grained_memory, remote_memory)]]
#else
#define HIPIFY_ON_ANY_MEMORY
#endif

#define HIPIFY_UPDATE(fetching, name)                                    \
  HIPIFY_ORDERED(HIPIFY_PLAIN, fetching, HIPIFY_PLAIN value, int order) { \
    if (scope == __NV_THREAD_SCOPE_SYSTEM)                               \
      HIPIFY_ON_ANY_MEMORY { return __hip_atomic_##fetching(address, value, order, __NV_THREAD_SCOPE_SYSTEM); } \
    return __hip_atomic_##fetching(address, value, order, scope);        \
  }                                                                      \
  template <class Value>                                                 \
  HIPIFY_HOST_DEVICE void name(Value* address, HIPIFY_PLAIN value, int order, \
                               int scope = __NV_THREAD_SCOPE_SYSTEM) {   \
    __nv_atomic_##fetching(address, value, order, scope);                \
  }
HIPIFY_UPDATE(fetch_add, __nv_atomic_add)
HIPIFY_UPDATE(fetch_sub, __nv_atomic_sub)
HIPIFY_UPDATE(fetch_and, __nv_atomic_and)
HIPIFY_UPDATE(fetch_or, __nv_atomic_or)
HIPIFY_UPDATE(fetch_xor, __nv_atomic_xor)
HIPIFY_UPDATE(fetch_min, __nv_atomic_min)
HIPIFY_UPDATE(fetch_max, __nv_atomic_max)
#undef HIPIFY_UPDATE
#undef HIPIFY_ON_ANY_MEMORY
#undef HIPIFY_ORDERED
#undef HIPIFY_WORD
#undef HIPIFY_PLAIN

// HIP's fences are sequentially consistent, which serves every order.
HIPIFY_DEVICE void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  if (order == __NV_ATOMIC_RELAXED) return;
  if (scope == __NV_THREAD_SCOPE_SYSTEM) return __threadfence_system();
  if (scope == __NV_THREAD_SCOPE_DEVICE) return __threadfence();
  __threadfence_block();
}
#endif

#endif
