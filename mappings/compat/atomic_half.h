// atomicAdd for __half, bfloat16 and their pairs. As a template, it gives way to any overload that
// HIP or the project adds.
#ifndef HIPIFY_COMPAT_ATOMIC_HALF_H
#define HIPIFY_COMPAT_ATOMIC_HALF_H

#include "half_base.h"

#ifdef HIPIFY_AMD
namespace hipify {
namespace numeric {

template <class Short, std::enable_if_t<std::is_same<Short, single_of<Short>>::value, int> = 0>
HIPIFY_HOST_DEVICE Short short_sum(Short left, Short right) {
  HIPIFY_UNFUSED
  return narrow<Short>(widen(left) + widen(right));
}

template <class Pair, std::enable_if_t<std::is_same<Pair, pair_of<Pair>>::value, int> = 0>
HIPIFY_HOST_DEVICE Pair short_sum(Pair left, Pair right) {
  return join<Pair>(short_sum(split<Pair>(left).low, split<Pair>(right).low),
                    short_sum(split<Pair>(left).high, split<Pair>(right).high));
}

// AMD's packed atomic instructions can lose updates in fine-grained memory; a loop cannot.
template <class Value>
HIPIFY_HOST_DEVICE Value fetch_add(Value* address, Value value) {
  using Bits = std::conditional_t<sizeof(Value) == 2, unsigned short, unsigned>;
  Bits* const word = reinterpret_cast<Bits*>(address);
  Bits before = __hip_atomic_load(word, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  while (!__hip_atomic_compare_exchange_weak(
      word, &before, same_bits<Bits>(short_sum(same_bits<Value>(before), value)), __ATOMIC_RELAXED,
      __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT)) {
  }
  return same_bits<Value>(before);
}

}  // namespace numeric
}  // namespace hipify

template <class Value, std::enable_if_t<std::is_same<Value, hipify::numeric::single_of<Value>>::value ||
                                        std::is_same<Value, hipify::numeric::pair_of<Value>>::value, int> = 0>
HIPIFY_DEVICE Value atomicAdd(Value* address, typename hipify::numeric::given<Value>::type value) {
  return hipify::numeric::fetch_add(address, value);
}
#endif

#endif
