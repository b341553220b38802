/* Stand-ins for __CUDA_ARCH__. HIP has what compute capability 6.0 brought: shuffles, __ldg, half
   arithmetic and double atomics. */
#ifndef HIPIFY_COMPAT_ARCH_H
#define HIPIFY_COMPAT_ARCH_H

#if defined(__HIP__)
/* clang checks device code in the host pass too, so there both passes must take one branch. */
#define HIPIFY_DEVICE_ARCH 600
#if defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_CUDA_ARCH 600
#endif
#elif defined(__CUDA_ARCH__)
#define HIPIFY_DEVICE_ARCH __CUDA_ARCH__
#define HIPIFY_CUDA_ARCH __CUDA_ARCH__
#endif

/* What a kernel's attributes say that it was built for. HIP gives the gfx version there. */
#if defined(__HIP_PLATFORM_AMD__) || defined(__HIP__)
#define HIPIFY_KERNEL_ARCH(given) ((void)(given), 60)
#else
#define HIPIFY_KERNEL_ARCH(given) (given)
#endif

#endif
