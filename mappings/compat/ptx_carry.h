// PTX's carry flag, where one asm statement leaves it for the next.
#ifndef HIPIFY_COMPAT_PTX_CARRY_H
#define HIPIFY_COMPAT_PTX_CARRY_H

#include "ptx.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

// A thread has no global variables of its own, so each has a byte of shared memory. Within a chain
// the optimiser passes the flag in a register. As in NVIDIA's hardware, a borrow is kept inverted.
HIPIFY_DEVICE bool& kept_carry() {
  static __shared__ bool flags[1024];
  return flags[(threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x];
}

}  // namespace ptx
}  // namespace hipify
#endif

#endif
