// A barrier that counts arrivals in 64 bits of memory, as NVIDIA's asynchronous ones do. AMD GPUs have
// one hardware barrier for a block, so a wait here spins.
#ifndef HIPIFY_COMPAT_ARRIVALS_H
#define HIPIFY_COMPAT_ARRIVALS_H

#include "base.h"

namespace hipify {
namespace arrivals {

// From the lowest bits: how many arrivals are pending, how many each phase expects, and the phase.
using state = unsigned long long;
constexpr state one_expected = 1ull << 32, one_phase = 1ull << 63;

HIPIFY_HOST_DEVICE state fresh(unsigned expected) { return expected * (one_expected + 1); }
HIPIFY_HOST_DEVICE unsigned pending(state seen) { return unsigned(seen); }
HIPIFY_HOST_DEVICE bool parity(state seen) { return seen >> 63; }

#if defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_ARRIVAL_SCOPE (IsLocal ? __HIP_MEMORY_SCOPE_WORKGROUP : __HIP_MEMORY_SCOPE_SYSTEM)
#endif

template <bool IsLocal>
HIPIFY_HOST_DEVICE state add(state* barrier, state amount) {
#if defined(__HIP_DEVICE_COMPILE__)
  return __hip_atomic_fetch_add(barrier, amount, __ATOMIC_ACQ_REL, HIPIFY_ARRIVAL_SCOPE);
#elif defined(__CUDA_ARCH__)
  __threadfence_block();
  return atomicAdd(barrier, amount);
#else
  return __atomic_fetch_add(barrier, amount, __ATOMIC_ACQ_REL);
#endif
}

// Whether the phase with this parity is over.
template <bool IsLocal>
HIPIFY_HOST_DEVICE bool has_passed(const state* barrier, bool odd) {
#if defined(__HIP_DEVICE_COMPILE__)
  const state seen = __hip_atomic_load(barrier, __ATOMIC_ACQUIRE, HIPIFY_ARRIVAL_SCOPE);
  if (parity(seen) == odd) __builtin_amdgcn_s_sleep(1);
#elif defined(__CUDA_ARCH__)
  const state seen = *static_cast<const volatile state*>(barrier);
  __threadfence_block();
#else
  const state seen = __atomic_load_n(barrier, __ATOMIC_ACQUIRE);
#endif
  return parity(seen) != odd;
}
#undef HIPIFY_ARRIVAL_SCOPE

template <bool IsLocal>
HIPIFY_HOST_DEVICE void wait(const state* barrier, bool odd) {
  while (!has_passed<IsLocal>(barrier, odd)) {}
}

struct no_completion {
  HIPIFY_HOST_DEVICE void operator()() const {}
};

// Returns the state before. Threads that leave are not expected in later phases.
template <bool IsLocal, class Completion = no_completion>
HIPIFY_HOST_DEVICE state arrive(state* barrier, unsigned count, bool leaves, Completion&& complete = Completion()) {
  const state taken = leaves ? fresh(count) : count, before = add<IsLocal>(barrier, 0 - taken);
  if (pending(before) == count) {
    complete();
    add<IsLocal>(barrier, one_phase + (before - taken) % one_phase / one_expected);
  }
#if defined(__HIP_DEVICE_COMPILE__)
  // Without this the compiler may let the other lanes spin before the last one has ended the phase.
  __builtin_amdgcn_wave_barrier();
#endif
  return before;
}

}  // namespace arrivals
}  // namespace hipify

#endif
