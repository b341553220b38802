// Forms of CUDA's driver calls that HIP lacks. Each forwards to HIP's own call, on both platforms.
#ifndef HIPIFY_COMPAT_DRIVER_H
#define HIPIFY_COMPAT_DRIVER_H

#include <hip/hip_runtime.h>

namespace hipify {

// HIP has none of these options, so code that sets one does not compile.
struct ctx_create_params {};

// A template, so that only its callers hear that HIP deprecates contexts.
template <class Context>
hipError_t ctx_create(Context* context, const ctx_create_params*, unsigned flags,
                      hipDevice_t device) {
  return hipCtxCreate(context, flags, device);
}

// HIP cannot call back for each block size, so a call that passes a function does not compile.
inline hipError_t occupancy_max_potential_block_size(int* grid_size, int* block_size,
                                                     hipFunction_t kernel, decltype(nullptr),
                                                     size_t shared_bytes, int limit,
                                                     unsigned flags = 0) {
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(grid_size, block_size, kernel,
                                                          shared_bytes, limit, flags);
}

}  // namespace hipify

#endif
