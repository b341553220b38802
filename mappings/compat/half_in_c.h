/* rocRAND's header names `__half`, which HIP declares only for C++. */
#ifndef HIPIFY_COMPAT_HALF_IN_C_H
#define HIPIFY_COMPAT_HALF_IN_C_H

#if !defined(__cplusplus) && defined(__HIP_PLATFORM_AMD__)
#include <hip/hip_fp16.h>
typedef struct {
  unsigned short x;
} hipify_half_bits;
#define __half hipify_half_bits
#endif

#endif
