// Tells the other helpers which compiler is reading them.
#ifndef HIPIFY_COMPAT_BASE_H
#define HIPIFY_COMPAT_BASE_H

#if defined(__HIP__)
#define HIPIFY_AMD 1
#include <hip/hip_runtime.h>
#elif defined(__CUDACC__)
#define HIPIFY_NVIDIA 1
#include <cuda_runtime.h>
#endif

#if defined(HIPIFY_AMD) || defined(HIPIFY_NVIDIA)
#define HIPIFY_GPU 1
#define HIPIFY_DEVICE __device__ __forceinline__
#define HIPIFY_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define HIPIFY_HOST_DEVICE inline
#endif

#endif
