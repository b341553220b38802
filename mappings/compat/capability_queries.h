/* Tells host code, C included, of the compute capability that the kernels see. HIP gives the gfx
   version in its place, by which a host would choose a kernel that was not built. */
#ifndef HIPIFY_COMPAT_CAPABILITY_QUERIES_H
#define HIPIFY_COMPAT_CAPABILITY_QUERIES_H

#include <hip/hip_runtime_api.h>

#include "api_host_warp.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPIFY_MAJOR(given, claimed) (given)
#define HIPIFY_MINOR(given, claimed) (given)
#else
#define HIPIFY_MAJOR(given, claimed) ((void)(given), (claimed) / 100)
#define HIPIFY_MINOR(given, claimed) ((void)(given), (claimed) % 100 / 10)
#endif

/* Asks for a feature that no AMD GPU has. */
#define HIPIFY_ATTRIBUTE_ABSENT hipDeviceAttributeCudaCompatibleEnd

#define HIPIFY_DEFINE_QUERIES(warp, claimed, get_attribute, get_properties)                                   \
  static __inline__ hipError_t hipify_##warp##_attribute_##claimed(int* value, hipDeviceAttribute_t attribute, \
                                                                   int device) {                              \
    const int is_absent = attribute == HIPIFY_ATTRIBUTE_ABSENT;                                               \
    const hipError_t status = get_attribute(value, is_absent ? hipDeviceAttributeWarpSize : attribute, device); \
    if (status != hipSuccess) return status;                                                                  \
    if (is_absent) *value = 0;                                                                                \
    if (attribute == hipDeviceAttributeComputeCapabilityMajor) *value = HIPIFY_MAJOR(*value, claimed);        \
    if (attribute == hipDeviceAttributeComputeCapabilityMinor) *value = HIPIFY_MINOR(*value, claimed);        \
    return status;                                                                                            \
  }                                                                                                           \
  static __inline__ hipError_t hipify_##warp##_properties_##claimed(hipDeviceProp_t* properties, int device) { \
    const hipError_t status = get_properties(properties, device);                                             \
    if (status != hipSuccess) return status;                                                                  \
    properties->major = HIPIFY_MAJOR(properties->major, claimed);                                             \
    properties->minor = HIPIFY_MINOR(properties->minor, claimed);                                             \
    return status;                                                                                            \
  }

/* The `device` queries also give the warp of 32 lanes, and the `native` ones the hardware's. */
#define HIPIFY_DEFINE_CLAIM(claimed)                                                                          \
  HIPIFY_DEFINE_QUERIES(device, claimed, hipify_get_device_attribute, hipify_get_device_properties)           \
  HIPIFY_DEFINE_QUERIES(native, claimed, hipDeviceGetAttribute, hipGetDeviceProperties)                       \
  static __inline__ hipError_t hipify_compute_capability_##claimed(int* major, int* minor, int device) {      \
    const hipError_t status =                                                                                 \
        hipify_native_attribute_##claimed(major, hipDeviceAttributeComputeCapabilityMajor, device);           \
    if (status != hipSuccess) return status;                                                                  \
    return hipify_native_attribute_##claimed(minor, hipDeviceAttributeComputeCapabilityMinor, device);        \
  }
HIPIFY_DEFINE_CLAIM(600)
HIPIFY_DEFINE_CLAIM(610)
HIPIFY_DEFINE_CLAIM(700)
HIPIFY_DEFINE_CLAIM(750)
HIPIFY_DEFINE_CLAIM(800)
HIPIFY_DEFINE_CLAIM(860)
HIPIFY_DEFINE_CLAIM(890)
HIPIFY_DEFINE_CLAIM(900)
#undef HIPIFY_DEFINE_CLAIM
#undef HIPIFY_DEFINE_QUERIES

#endif
