/* Before ROCm 7, HIP refuses to free a null pointer on a stream. */
#ifndef HIPIFY_COMPAT_API_FREE_H
#define HIPIFY_COMPAT_API_FREE_H

#include <hip/hip_runtime_api.h>

static __inline__ hipError_t hipify_free_async(void* memory, hipStream_t stream) {
  return memory ? hipFreeAsync(memory, stream) : hipSuccess;
}

#endif
