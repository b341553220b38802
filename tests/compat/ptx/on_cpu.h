// The HIP functions that ported PTX calls, for the CPU model. Its threads never run at once.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cmath>

#define __global__

inline void __builtin_debugtrap() { std::abort(); }
int __syncthreads_and(int);
int __syncthreads_or(int);

inline int __clz(unsigned x) { return x ? __builtin_clz(x) : 32; }
inline int __clzll(unsigned long long x) { return x ? __builtin_clzll(x) : 64; }
inline int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
inline unsigned long long __brevll(unsigned long long x) {
  unsigned long long reversed = 0;
  for (int bit = 0; bit < 64; ++bit) reversed = reversed << 1 | (x >> bit & 1);
  return reversed;
}
inline unsigned __brev(unsigned x) { return __brevll(x) >> 32; }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return (unsigned __int128)a * b >> 64;
}
// 113 bits hold the exact result, so it is rounded once.
#define __builtin_fmaf16(a, b, c) _Float16(__float128(a) * __float128(b) + __float128(c))

#define DEFINE_ATOMIC(name, updated)                          \
  template <class T>                                          \
  T name(T* at, T a, T b = 0) {                               \
    const T old = *at;                                        \
    return (void)b, *at = (updated), old;                     \
  }                                                           \
  template <class T, class... Operands>                       \
  T name##_system(T* at, Operands... operands) { return name(at, operands...); }
DEFINE_ATOMIC(atomicAdd, old + a)
DEFINE_ATOMIC(atomicMin, std::min(old, a))
DEFINE_ATOMIC(atomicMax, std::max(old, a))
DEFINE_ATOMIC(atomicAnd, old & a)
DEFINE_ATOMIC(atomicOr, old | a)
DEFINE_ATOMIC(atomicXor, old ^ a)
DEFINE_ATOMIC(atomicExch, a)
DEFINE_ATOMIC(atomicCAS, old == a ? b : old)
DEFINE_ATOMIC(atomicInc, old >= a ? 0 : old + 1)
DEFINE_ATOMIC(atomicDec, old == 0 || old > a ? a : old - 1)
