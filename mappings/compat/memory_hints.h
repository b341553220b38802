// Loads and stores with cache hints. Those that go past NVIDIA's L1 cache see, and are seen by,
// other blocks; relaxed atomics of the same reach keep that.
#ifndef HIPIFY_COMPAT_MEMORY_HINTS_H
#define HIPIFY_COMPAT_MEMORY_HINTS_H

#include "intrinsic.h"

#include <type_traits>

namespace hipify {

#if defined(HIPIFY_NVIDIA)
#define HIPIFY_LOAD(name, ...) HIPIFY_FORWARD(HIPIFY_DEVICE, name, __##name)
#define HIPIFY_STORE HIPIFY_LOAD
#elif defined(HIPIFY_AMD)
namespace cache {

// The words that move a value: as wide as its alignment allows, up to 64 bits.
template <class Value>
struct words {
  using Narrow = std::conditional_t<alignof(Value) == 1, unsigned char, unsigned short>;
  using Wide = std::conditional_t<alignof(Value) == 4, unsigned, unsigned long long>;
  using Plain = std::conditional_t<(alignof(Value) < 4), Narrow, Wide>;
  typedef Plain __attribute__((may_alias)) Word;
  static constexpr unsigned count = sizeof(Value) / sizeof(Plain);
  Plain held[count];
};

constexpr int streaming = 0;

template <int Reach, class Value>
HIPIFY_HOST_DEVICE Value load(const Value* address) {
  const auto* source = reinterpret_cast<const typename words<Value>::Word*>(address);
  words<Value> value;
  for (unsigned index = 0; index < value.count; ++index) {
    value.held[index] = Reach == streaming
                            ? __builtin_nontemporal_load(source + index)
                            : __hip_atomic_load(source + index, __ATOMIC_RELAXED,
                                                Reach == streaming ? __HIP_MEMORY_SCOPE_AGENT : Reach);
  }
  return numeric::same_bits<Value>(value);
}

template <int Reach, class Value>
HIPIFY_HOST_DEVICE void store(Value* address, const Value& stored) {
  auto* target = reinterpret_cast<typename words<Value>::Word*>(address);
  const auto value = numeric::same_bits<words<Value>>(stored);
  for (unsigned index = 0; index < value.count; ++index) {
    if (Reach == streaming) {
      __builtin_nontemporal_store(value.held[index], target + index);
    } else {
      __hip_atomic_store(target + index, value.held[index], __ATOMIC_RELAXED,
                         Reach == streaming ? __HIP_MEMORY_SCOPE_AGENT : Reach);
    }
  }
}

}  // namespace cache

#define HIPIFY_LOAD(name, ...) \
  template <class Value>       \
  HIPIFY_INTRINSIC(Value, name, (const Value* address), __VA_ARGS__)
#define HIPIFY_STORE(name, ...)                                                                \
  template <class Value>                                                                       \
  HIPIFY_INTRINSIC(void, name, (Value* address, typename numeric::given<Value>::type value),   \
                   __VA_ARGS__)
#endif

#ifdef HIPIFY_GPU
HIPIFY_LOAD(ldca, *address)
HIPIFY_LOAD(ldcs, cache::load<cache::streaming>(address))
HIPIFY_LOAD(ldlu, cache::load<cache::streaming>(address))
HIPIFY_LOAD(ldcg, cache::load<__HIP_MEMORY_SCOPE_AGENT>(address))
HIPIFY_LOAD(ldcv, cache::load<__HIP_MEMORY_SCOPE_SYSTEM>(address))
HIPIFY_STORE(stwb, void(*address = value))
HIPIFY_STORE(stcs, cache::store<cache::streaming>(address, value))
HIPIFY_STORE(stcg, cache::store<__HIP_MEMORY_SCOPE_AGENT>(address, value))
HIPIFY_STORE(stwt, cache::store<__HIP_MEMORY_SCOPE_SYSTEM>(address, value))
#undef HIPIFY_STORE
#undef HIPIFY_LOAD
#endif

}  // namespace hipify

#endif
