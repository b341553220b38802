// CUDA's launch with a configuration, which ROCm has only since 7.0 and with fewer attributes.
#ifndef HIPIFY_COMPAT_API_LAUNCH_H
#define HIPIFY_COMPAT_API_LAUNCH_H

#include <hip/hip_runtime.h>

#include "base.h"

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__
using launch_attribute = cudaLaunchAttribute;
using launch_config = cudaLaunchConfig_t;
#define HIPIFY_LAUNCH_ATTRIBUTE(name, Name, number) constexpr auto launch_attribute_##name = cudaLaunchAttribute##Name;

inline hipError_t launch_configured_c(const launch_config* config, const void* kernel, void** arguments) {
  return hipCUDAErrorTohipError(cudaLaunchKernelExC(config, kernel, arguments));
}
#else
struct launch_attribute {
  hipLaunchAttributeID id;
  union {
    char pad[64];
    hipAccessPolicyWindow accessPolicyWindow;
    int cooperative, programmaticStreamSerializationAllowed, priority;
    unsigned sharedMemCarveout;
  } val;
};

struct launch_config {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  launch_attribute* attrs;
  unsigned numAttrs;
};
#define HIPIFY_LAUNCH_ATTRIBUTE(name, Name, number) constexpr auto launch_attribute_##name = hipLaunchAttributeID(number);

// Each attribute but one only tunes, or allows an overlap with the kernel before, which need not happen.
inline hipError_t launch_configured_c(const launch_config* config, const void* kernel, void** arguments) {
  if (!config) return hipErrorInvalidValue;
  for (const launch_attribute* given = config->attrs; given != config->attrs + config->numAttrs; ++given)
    if (given->id == hipLaunchAttributeCooperative && given->val.cooperative)
      return hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, arguments,
                                        unsigned(config->dynamicSmemBytes), config->stream);
  return hipLaunchKernel(kernel, config->gridDim, config->blockDim, arguments, config->dynamicSmemBytes, config->stream);
}
#endif

HIPIFY_LAUNCH_ATTRIBUTE(ignore, Ignore, 0)
HIPIFY_LAUNCH_ATTRIBUTE(overlap, ProgrammaticStreamSerialization, 6)
HIPIFY_LAUNCH_ATTRIBUTE(carveout, PreferredSharedMemoryCarveout, 14)
#undef HIPIFY_LAUNCH_ATTRIBUTE

template <class... Parameters, class... Arguments>
hipError_t launch_configured(const launch_config* config, void (*kernel)(Parameters...), Arguments&&... arguments) {
  const auto launch = [&](Parameters... converted) {
    void* addresses[] = {(void*)&converted..., nullptr};
    return launch_configured_c(config, (const void*)kernel, addresses);
  };
  return launch(static_cast<Arguments&&>(arguments)...);
}

#if defined(HIPIFY_AMD)
HIPIFY_DEVICE void await_earlier_grid() {}
HIPIFY_DEVICE void release_later_grid() {}
#elif defined(HIPIFY_NVIDIA) && __CUDA_ARCH__ >= 900
HIPIFY_DEVICE void await_earlier_grid() { cudaGridDependencySynchronize(); }
HIPIFY_DEVICE void release_later_grid() { cudaTriggerProgrammaticLaunchCompletion(); }
#endif

}  // namespace hipify

#endif
