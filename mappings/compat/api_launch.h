// CUDA's launch with a configuration, which ROCm has only since 7.0 and with fewer attributes.
#ifndef HIPIFY_COMPAT_API_LAUNCH_H
#define HIPIFY_COMPAT_API_LAUNCH_H

#include <hip/hip_runtime.h>
#include <string.h>

#include "base.h"

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__
using launch_attribute = cudaLaunchAttribute;
using launch_config = cudaLaunchConfig_t;
using module_launch_attribute = CUlaunchAttribute;
using module_launch_config = CUlaunchConfig;
using sync_domain = cudaLaunchMemSyncDomain;
#define HIPIFY_LAUNCH_ATTRIBUTE(name, Name, number) constexpr auto launch_attribute_##name = cudaLaunchAttribute##Name;

inline hipError_t launch_configured_c(const launch_config* config, const void* kernel, void** arguments) {
  return hipCUDAErrorTohipError(cudaLaunchKernelExC(config, kernel, arguments));
}

constexpr auto module_launch_attribute_overlap = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION;

inline hipError_t launch_module_configured(const module_launch_config* config, hipFunction_t kernel, void** arguments, void** extra) {
  return hipCUResultTohipError(cuLaunchKernelEx(config, kernel, arguments, extra));
}
#else
using sync_domain = int;

union launch_value {
  char pad[64];
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative, programmaticStreamSerializationAllowed, priority;
  unsigned sharedMemCarveout;
  sync_domain memSyncDomain;

  // It is a template so that `= {}` still has one meaning.
  template <class = void>
  launch_value& operator=(const hipLaunchAttributeValue& given) {
    static_assert(sizeof given <= sizeof pad, "HIP's value fits");
    return memcpy(pad, &given, sizeof given), *this;
  }
};

struct launch_attribute {
  hipLaunchAttributeID id;
  launch_value val;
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

struct module_launch_attribute {
  hipLaunchAttributeID id;
  launch_value value;
};

struct module_launch_config {
  unsigned gridDimX, gridDimY, gridDimZ, blockDimX, blockDimY, blockDimZ, sharedMemBytes;
  hipStream_t hStream;
  module_launch_attribute* attrs;
  unsigned numAttrs;
};

constexpr auto module_launch_attribute_overlap = hipLaunchAttributeID(6);

// HIP's cooperative launch cannot take its arguments in one buffer.
inline hipError_t launch_module_configured(const module_launch_config* config, hipFunction_t kernel, void** arguments, void** extra) {
  if (!config) return hipErrorInvalidValue;
  for (const module_launch_attribute* given = config->attrs; given != config->attrs + config->numAttrs; ++given) {
    if (given->id != hipLaunchAttributeCooperative || !given->value.cooperative) continue;
    if (extra) return hipErrorNotSupported;
    return hipModuleLaunchCooperativeKernel(kernel, config->gridDimX, config->gridDimY, config->gridDimZ, config->blockDimX,
                                            config->blockDimY, config->blockDimZ, config->sharedMemBytes, config->hStream, arguments);
  }
  return hipModuleLaunchKernel(kernel, config->gridDimX, config->gridDimY, config->gridDimZ, config->blockDimX, config->blockDimY,
                               config->blockDimZ, config->sharedMemBytes, config->hStream, arguments, extra);
}
#endif

constexpr auto sync_domain_default = sync_domain(0), sync_domain_remote = sync_domain(1);

HIPIFY_LAUNCH_ATTRIBUTE(ignore, Ignore, 0)
HIPIFY_LAUNCH_ATTRIBUTE(overlap, ProgrammaticStreamSerialization, 6)
HIPIFY_LAUNCH_ATTRIBUTE(sync_domain, MemSyncDomain, 10)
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
