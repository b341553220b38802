/* The runtime's calls that only tune or trace. HIP lacks them or refuses them, and these succeed. */
#ifndef HIPIFY_COMPAT_API_TUNING_H
#define HIPIFY_COMPAT_API_TUNING_H

#include <hip/hip_runtime_api.h>
#include <string.h>

/* Each limit that an AMD GPU does not have. */
#define HIPIFY_LIMIT_IGNORED hipLimitRange

/* An AMD GPU hands each line to the host as it is printed, so no buffer can fill up. */
static __inline__ int hipify_is_limit_ignored(enum hipLimit_t limit) {
  return limit == HIPIFY_LIMIT_IGNORED || limit == hipLimitPrintfFifoSize;
}

static __inline__ hipError_t hipify_set_limit(enum hipLimit_t limit, size_t value) {
  return hipify_is_limit_ignored(limit) ? hipSuccess : hipDeviceSetLimit(limit, value);
}

static __inline__ hipError_t hipify_get_limit(size_t* value, enum hipLimit_t limit) {
  if (!value || !hipify_is_limit_ignored(limit)) return hipDeviceGetLimit(value, limit);
  *value = limit == hipLimitPrintfFifoSize ? (size_t)1 << 20 : 0;
  return hipSuccess;
}

static __inline__ hipError_t hipify_succeed(void) { return hipSuccess; }

static __inline__ hipError_t hipify_set_stream_attribute(hipStream_t stream, hipLaunchAttributeID attribute,
                                                         const hipLaunchAttributeValue* value) {
  return (void)stream, (void)attribute, value ? hipSuccess : hipErrorInvalidValue;
}

/* No window is ever in force, so an empty one is read back. */
static __inline__ hipError_t hipify_get_stream_attribute(hipStream_t stream, hipLaunchAttributeID attribute,
                                                         hipLaunchAttributeValue* value) {
  if (!value) return hipErrorInvalidValue;
  if (attribute == hipLaunchAttributePriority) return hipStreamGetPriority(stream, &value->priority);
  if (attribute != hipLaunchAttributeAccessPolicyWindow) return hipErrorInvalidValue;
  return memset(value, 0, sizeof *value), hipSuccess;
}

/* A kernel of a module may use all of the shared memory without asking. */
static __inline__ hipError_t hipify_set_function_attribute(hipFunction_t kernel, hipFunction_attribute attribute, int value) {
  int device = 0, most = 0;
  hipError_t status;
  if (!kernel) return hipErrorInvalidHandle;
  if (attribute == HIP_FUNC_ATTRIBUTE_PREFERRED_SHARED_MEMORY_CARVEOUT) return hipSuccess;
  if (attribute != HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES) return hipErrorInvalidValue;
  status = hipGetDevice(&device);
  if (status == hipSuccess) status = hipDeviceGetAttribute(&most, hipDeviceAttributeMaxSharedMemoryPerBlock, device);
  return status == hipSuccess && (value < 0 || value > most) ? hipErrorInvalidValue : status;
}

#endif
