// PTX's loads, stores and atomics. An ordered access is a coherent one with fences around it.
#ifndef HIPIFY_COMPAT_PTX_MEMORY_H
#define HIPIFY_COMPAT_PTX_MEMORY_H

#include "ptx.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

enum memory_order { weak = 0, relaxed = 1, acquire = 3, release = 5, acq_rel = 7 };
enum memory_scope { scope_cta, scope_gpu, scope_sys };

HIPIFY_DEVICE reg displaced(reg address, reg byte_count) { return as<char*>(address) + as<long long>(byte_count); }

// Between a pointer and an offset into the block's shared memory.
#if defined(HIPIFY_NVIDIA)
HIPIFY_DEVICE reg to_shared(reg address) { return __cvta_generic_to_shared(as<void*>(address)); }
HIPIFY_DEVICE reg from_shared(reg address) { return __cvta_shared_to_generic(as<unsigned>(address)); }
#elif defined(__HIP_DEVICE_COMPILE__)
using shared_pointer = __attribute__((address_space(3))) char*;
HIPIFY_DEVICE reg to_shared(reg address) { return unsigned(size_t((shared_pointer)as<char*>(address))); }
HIPIFY_DEVICE reg from_shared(reg address) { return (char*)(shared_pointer)size_t(as<unsigned>(address)); }
#else
// The host's pass only has to parse the calls.
__device__ reg to_shared(reg address);
__device__ reg from_shared(reg address);
#endif

HIPIFY_DEVICE void prefetch(reg address) {
#ifdef HIPIFY_NVIDIA
  asm volatile("prefetch.L2 [%0];" : : "l"(as<void*>(address)));
#else
  __builtin_prefetch(as<void*>(address));
#endif
}

HIPIFY_DEVICE reg cache_policy(reg = 0) { return 0; }

namespace detail {

#ifdef HIPIFY_NVIDIA
#define HIPIFY_DEFINE_FENCE(side, ordering)                                 \
  HIPIFY_DEVICE void side##_fence(memory_order wanted, memory_scope reach) { \
    if ((wanted & side) != side) return;                                    \
    if (reach == scope_cta) __threadfence_block();                          \
    if (reach == scope_gpu) __threadfence();                                \
    if (reach == scope_sys) __threadfence_system();                         \
  }
#else
#define HIPIFY_DEFINE_FENCE(side, ordering)                                 \
  HIPIFY_DEVICE void side##_fence(memory_order wanted, memory_scope reach) { \
    if ((wanted & side) != side) return;                                    \
    if (reach == scope_cta) __builtin_amdgcn_fence(ordering, "workgroup");  \
    if (reach == scope_gpu) __builtin_amdgcn_fence(ordering, "agent");      \
    if (reach == scope_sys) __builtin_amdgcn_fence(ordering, "");           \
  }
#endif
HIPIFY_DEFINE_FENCE(acquire, __ATOMIC_ACQUIRE)
HIPIFY_DEFINE_FENCE(release, __ATOMIC_RELEASE)
#undef HIPIFY_DEFINE_FENCE

// What one instruction moves. Flags are sent in the same 16 bytes as their data, so it is not split.
template <size_t ByteCount>
struct chunk;

#ifdef HIPIFY_NVIDIA
#define HIPIFY_DEFINE_CHUNK(Word)                                                                  \
  template <>                                                                                      \
  struct chunk<sizeof(Word)> {                                                                     \
    Word held;                                                                                     \
    HIPIFY_DEVICE void fetch(reg address) { held = *as<volatile Word*>(address); }                 \
    HIPIFY_DEVICE void publish(reg address) const { *as<volatile Word*>(address) = held; }         \
  };
template <>
struct chunk<16> {
  raw_bits low_half, high_half;
  HIPIFY_DEVICE void fetch(reg address) {
    asm volatile("ld.volatile.v2.u64 {%0, %1}, [%2];"
                 : "=l"(low_half), "=l"(high_half) : "l"(as<void*>(address)) : "memory");
  }
  HIPIFY_DEVICE void publish(reg address) const {
    asm volatile("st.volatile.v2.u64 [%0], {%1, %2};"
                 : : "l"(as<void*>(address)), "l"(low_half), "l"(high_half) : "memory");
  }
};
#else
#define HIPIFY_DEFINE_CHUNK(Word)                                                                          \
  template <>                                                                                              \
  struct chunk<sizeof(Word)> {                                                                             \
    Word held;                                                                                             \
    HIPIFY_DEVICE void fetch(reg address) { held = __atomic_load_n(as<Word*>(address), __ATOMIC_RELAXED); } \
    HIPIFY_DEVICE void publish(reg address) const {                                                        \
      __atomic_store_n(as<Word*>(address), held, __ATOMIC_RELAXED);                                        \
    }                                                                                                      \
  };
template <>
struct chunk<16> {
  typedef unsigned words __attribute__((vector_size(16), may_alias));
  words held;
  HIPIFY_DEVICE void fetch(reg address) { held = *static_cast<volatile words*>(as<void*>(address)); }
  HIPIFY_DEVICE void publish(reg address) const { *static_cast<volatile words*>(as<void*>(address)) = held; }
};
#endif
HIPIFY_DEFINE_CHUNK(unsigned char)
HIPIFY_DEFINE_CHUNK(unsigned short)
HIPIFY_DEFINE_CHUNK(unsigned)
HIPIFY_DEFINE_CHUNK(raw_bits)
#undef HIPIFY_DEFINE_CHUNK

template <class Item, int ItemCount>
struct vector_of { Item items[ItemCount]; };

template <class Loaded>
HIPIFY_DEVICE Loaded read_memory(reg address, memory_order wanted, memory_scope reach) {
  chunk<sizeof(Loaded)> moved;
  if (wanted == weak)
    __builtin_memcpy(&moved, __builtin_assume_aligned(as<void*>(address), sizeof moved), sizeof moved);
  else
    moved.fetch(address);
  acquire_fence(wanted, reach);
  return same_bits<Loaded>(moved);
}

template <class Stored>
HIPIFY_DEVICE void write_memory(reg address, Stored given, memory_order wanted, memory_scope reach) {
  const auto moved = same_bits<chunk<sizeof(Stored)>>(given);
  release_fence(wanted, reach);
  if (wanted == weak)
    __builtin_memcpy(__builtin_assume_aligned(as<void*>(address), sizeof moved), &moved, sizeof moved);
  else
    moved.publish(address);
}

}  // namespace detail

#define HIPIFY_PTX_ORDERING memory_order wanted = weak, memory_scope reach = scope_sys

template <class Item>
HIPIFY_DEVICE reg load(reg address, HIPIFY_PTX_ORDERING) {
  return detail::read_memory<Item>(address, wanted, reach);
}
template <class Item, class Item0, class Item1>
HIPIFY_DEVICE void load_v2(Item0&& item_0, Item1&& item_1, reg address, HIPIFY_PTX_ORDERING) {
  const auto loaded = detail::read_memory<detail::vector_of<Item, 2>>(address, wanted, reach);
  item_0 = reg(loaded.items[0]);
  item_1 = reg(loaded.items[1]);
}
template <class Item, class Item0, class Item1, class Item2, class Item3>
HIPIFY_DEVICE void load_v4(Item0&& item_0, Item1&& item_1, Item2&& item_2, Item3&& item_3, reg address,
                           HIPIFY_PTX_ORDERING) {
  const auto loaded = detail::read_memory<detail::vector_of<Item, 4>>(address, wanted, reach);
  item_0 = reg(loaded.items[0]);
  item_1 = reg(loaded.items[1]);
  item_2 = reg(loaded.items[2]);
  item_3 = reg(loaded.items[3]);
}

template <class Item>
HIPIFY_DEVICE void store(reg address, reg stored, HIPIFY_PTX_ORDERING) {
  detail::write_memory<Item>(address, stored, wanted, reach);
}
template <class Item>
HIPIFY_DEVICE void store_v2(reg address, reg item_0, reg item_1, HIPIFY_PTX_ORDERING) {
  detail::write_memory(address, detail::vector_of<Item, 2>{{item_0, item_1}}, wanted, reach);
}
template <class Item>
HIPIFY_DEVICE void store_v4(reg address, reg item_0, reg item_1, reg item_2, reg item_3, HIPIFY_PTX_ORDERING) {
  detail::write_memory(address, detail::vector_of<Item, 4>{{item_0, item_1, item_2, item_3}}, wanted, reach);
}

#undef HIPIFY_PTX_ORDERING

// NVIDIA GPUs before Pascal have one scope.
#if defined(HIPIFY_NVIDIA) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 600
#define HIPIFY_PTX_SYSTEM_WIDE(function) function
#else
#define HIPIFY_PTX_SYSTEM_WIDE(function) function##_system
#endif

#define HIPIFY_DEFINE_ATOMIC(name, on_device, on_system)                                            \
  template <class Item, class... Operands>                                                          \
  HIPIFY_DEVICE reg name(memory_order wanted, memory_scope reach, reg address, Operands... operands) { \
    detail::release_fence(wanted, reach);                                                       \
    const Item before = reach == scope_sys ? on_system(as<Item*>(address), as<Item>(operands)...)   \
                                           : on_device(as<Item*>(address), as<Item>(operands)...);  \
    detail::acquire_fence(wanted, reach);                                                       \
    return before;                                                                                  \
  }
HIPIFY_DEFINE_ATOMIC(atom_add, atomicAdd, HIPIFY_PTX_SYSTEM_WIDE(atomicAdd))
HIPIFY_DEFINE_ATOMIC(atom_min, atomicMin, HIPIFY_PTX_SYSTEM_WIDE(atomicMin))
HIPIFY_DEFINE_ATOMIC(atom_max, atomicMax, HIPIFY_PTX_SYSTEM_WIDE(atomicMax))
HIPIFY_DEFINE_ATOMIC(atom_and, atomicAnd, HIPIFY_PTX_SYSTEM_WIDE(atomicAnd))
HIPIFY_DEFINE_ATOMIC(atom_or, atomicOr, HIPIFY_PTX_SYSTEM_WIDE(atomicOr))
HIPIFY_DEFINE_ATOMIC(atom_xor, atomicXor, HIPIFY_PTX_SYSTEM_WIDE(atomicXor))
HIPIFY_DEFINE_ATOMIC(atom_exch, atomicExch, HIPIFY_PTX_SYSTEM_WIDE(atomicExch))
HIPIFY_DEFINE_ATOMIC(atom_cas, atomicCAS, HIPIFY_PTX_SYSTEM_WIDE(atomicCAS))
// HIP has these two within a device only, and `.sys` is not translated.
HIPIFY_DEFINE_ATOMIC(atom_inc, atomicInc, atomicInc)
HIPIFY_DEFINE_ATOMIC(atom_dec, atomicDec, atomicDec)
#undef HIPIFY_DEFINE_ATOMIC
#undef HIPIFY_PTX_SYSTEM_WIDE

}  // namespace ptx
}  // namespace hipify
#endif

#endif
