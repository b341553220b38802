// The host must size its launches for the 32-lane warp that the kernels keep.
#ifndef HIPIFY_COMPAT_API_WARP_SIZE_H
#define HIPIFY_COMPAT_API_WARP_SIZE_H

#include <hip/hip_runtime.h>

#include "warp.h"

namespace hipify {

inline hipError_t device_get_attribute(int* value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = warp_size;
  return status;
}

}  // namespace hipify

#endif
