// Stopping, pausing and block-wide barriers under names that HIP lacks.
#ifndef HIPIFY_COMPAT_CONTROL_H
#define HIPIFY_COMPAT_CONTROL_H

#include "intrinsic.h"

#ifdef HIPIFY_GPU
namespace hipify {

#ifdef HIPIFY_NVIDIA
HIPIFY_DEVICE void trap() { __trap(); }
HIPIFY_DEVICE void brkpt() { __brkpt(); }
HIPIFY_FORWARD(HIPIFY_DEVICE, nanosleep, __nanosleep)
HIPIFY_FORWARD(HIPIFY_DEVICE, barrier_sync, __barrier_sync)
#else
[[noreturn]] HIPIFY_DEVICE void trap() { __builtin_trap(); }
HIPIFY_DEVICE void brkpt() { __builtin_debugtrap(); }

// CUDA sleeps for up to twice the time asked, and a millisecond at most. One step here is up to
// 64 clock cycles.
HIPIFY_DEVICE void nanosleep(unsigned nanoseconds) {
  const unsigned steps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 64;
  for (unsigned step = 0; step < steps; ++step) __builtin_amdgcn_s_sleep(1);
}

// With no count the whole block waits, so the barrier's number makes no difference.
HIPIFY_DEVICE void barrier_sync(unsigned) { __syncthreads(); }
#endif

HIPIFY_DEVICE bool syncthreads_and(bool predicate) { return __syncthreads_and(predicate); }
HIPIFY_DEVICE bool syncthreads_or(bool predicate) { return __syncthreads_or(predicate); }

}  // namespace hipify
#endif

#endif
