// CUDA 13 names a place by a location where HIP takes a device number.
#ifndef HIPIFY_COMPAT_API_LOCATION_H
#define HIPIFY_COMPAT_API_LOCATION_H

#include <hip/hip_runtime.h>

namespace hipify {

// The value that CUDA and ROCm 7.1 give it. ROCm 6.4 has no name for it.
static const hipMemLocationType mem_location_type_host = static_cast<hipMemLocationType>(2);

inline int device_at(hipMemLocation location) {
  if (location.type == hipMemLocationTypeDevice) return location.id;
  return location.type == mem_location_type_host ? hipCpuDeviceId : hipInvalidDeviceId;
}

inline hipError_t mem_advise(const void* memory, size_t bytes, hipMemoryAdvise advice, int device) {
  return hipMemAdvise(memory, bytes, advice, device);
}

inline hipError_t mem_advise(const void* memory, size_t bytes, hipMemoryAdvise advice,
                             hipMemLocation location) {
  return hipMemAdvise(memory, bytes, advice, device_at(location));
}

inline hipError_t mem_prefetch_async(const void* memory, size_t bytes, int device,
                                     hipStream_t stream = nullptr) {
  return hipMemPrefetchAsync(memory, bytes, device, stream);
}

// CUDA reserves the flags.
inline hipError_t mem_prefetch_async(const void* memory, size_t bytes, hipMemLocation location,
                                     unsigned flags, hipStream_t stream = nullptr) {
  if (flags != 0) return hipErrorInvalidValue;
  return hipMemPrefetchAsync(memory, bytes, device_at(location), stream);
}

}  // namespace hipify

#endif
