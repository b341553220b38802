/* Written by hipify-rs (MIT licence), which upgrades it unless it is edited. Checksum 016f041cf60959ae */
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

#endif
