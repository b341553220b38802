/* Tells host code, C included, of the 32-lane warp that the kernels keep. */
#ifndef HIPIFY_COMPAT_API_HOST_WARP_H
#define HIPIFY_COMPAT_API_HOST_WARP_H

#include <hip/hip_runtime_api.h>

#define HIPIFY_HOST_WARP_SIZE 32

static __inline__ hipError_t hipify_get_device_properties(hipDeviceProp_t* properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) properties->warpSize = HIPIFY_HOST_WARP_SIZE;
  return status;
}

static __inline__ hipError_t hipify_get_device_attribute(int* value, hipDeviceAttribute_t attribute,
                                                         int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_HOST_WARP_SIZE;
  return status;
}

#endif
