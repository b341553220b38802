/* HIP prepares only the current GPU, so another is made current for a moment. */
#ifndef HIPIFY_COMPAT_API_DEVICE_H
#define HIPIFY_COMPAT_API_DEVICE_H

#include <hip/hip_runtime_api.h>

#define HIPIFY_DEVICE_FLAGS_ARE_VALID 1u

static __inline__ hipError_t hipify_init_device(int device, unsigned device_flags, unsigned flags) {
  int current = 0;
  hipError_t restored, status = flags > HIPIFY_DEVICE_FLAGS_ARE_VALID ? hipErrorInvalidValue : hipGetDevice(&current);
  if (status == hipSuccess) status = hipSetDevice(device);
  if (status != hipSuccess) return status;
  if (flags) status = hipSetDeviceFlags(device_flags);
  restored = hipSetDevice(current);
  return status == hipSuccess ? restored : status;
}

#endif
