/* Written by hipify-rs (MIT licence), which upgrades it unless it is edited. Checksum b51544bd018f7df1 */
/* Stand-ins for the toolkit's version. HIP's own number would pass every test written for CUDA's. */
#ifndef HIPIFY_COMPAT_VERSION_H
#define HIPIFY_COMPAT_VERSION_H

#if defined(__CUDACC__) || defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_CUDA_VERSION CUDART_VERSION
#else
/* Like CUDA's, it is 0 in an #if until a header of the toolkit is included. */
#define HIPIFY_CUDA_VERSION (HIP_VERSION ? 12000 : 0)
#endif

#if defined(__HIP__)
#define HIPIFY_NVCC_MAJOR 12
#define HIPIFY_NVCC_MINOR 0
#define HIPIFY_NVCC_BUILD 0
#elif defined(__CUDACC_VER_MAJOR__)
#define HIPIFY_NVCC_MAJOR __CUDACC_VER_MAJOR__
#define HIPIFY_NVCC_MINOR __CUDACC_VER_MINOR__
#define HIPIFY_NVCC_BUILD __CUDACC_VER_BUILD__
#endif

#endif
