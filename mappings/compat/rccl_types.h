/* NCCL's types for fp8, which RCCL has only since 2.24. An older one refuses these numbers. */
#ifndef HIPIFY_COMPAT_RCCL_TYPES_H
#define HIPIFY_COMPAT_RCCL_TYPES_H

#ifdef __HIP_PLATFORM_AMD__
#include <rccl/rccl.h>

#if NCCL_VERSION_CODE < 22400
#define ncclFloat8e4m3 ((ncclDataType_t)(ncclNumTypes + 1))
#define ncclFloat8e5m2 ((ncclDataType_t)(ncclNumTypes + 2))
#endif
#endif

#endif
