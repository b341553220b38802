/* Stand-ins for __CUDA_ARCH__ and __CUDA_ARCH_LIST__. A port claims one compute capability for every
   AMD GPU, and writes it into these names, so that the source keeps it. */
#ifndef HIPIFY_COMPAT_CAPABILITY_H
#define HIPIFY_COMPAT_CAPABILITY_H

#if defined(__HIP__)
#define HIPIFY_ARCH_OR(claimed) claimed
#define HIPIFY_ARCH_LIST_OR(claimed) claimed
#else
#define HIPIFY_ARCH_OR(claimed) __CUDA_ARCH__
#define HIPIFY_ARCH_LIST_OR(claimed) __CUDA_ARCH_LIST__
#endif

#if defined(__HIP_DEVICE_COMPILE__) || defined(__CUDA_ARCH__)
#define HIPIFY_CUDA_ARCH_600 HIPIFY_ARCH_OR(600)
#define HIPIFY_CUDA_ARCH_610 HIPIFY_ARCH_OR(610)
#define HIPIFY_CUDA_ARCH_700 HIPIFY_ARCH_OR(700)
#define HIPIFY_CUDA_ARCH_750 HIPIFY_ARCH_OR(750)
#define HIPIFY_CUDA_ARCH_800 HIPIFY_ARCH_OR(800)
#define HIPIFY_CUDA_ARCH_860 HIPIFY_ARCH_OR(860)
#define HIPIFY_CUDA_ARCH_890 HIPIFY_ARCH_OR(890)
#define HIPIFY_CUDA_ARCH_900 HIPIFY_ARCH_OR(900)
#endif

/* clang checks device code in the host pass too, so there both passes must take one branch. */
#if defined(__HIP__) || defined(__CUDA_ARCH__)
#define HIPIFY_DEVICE_ARCH_600 HIPIFY_ARCH_OR(600)
#define HIPIFY_DEVICE_ARCH_610 HIPIFY_ARCH_OR(610)
#define HIPIFY_DEVICE_ARCH_700 HIPIFY_ARCH_OR(700)
#define HIPIFY_DEVICE_ARCH_750 HIPIFY_ARCH_OR(750)
#define HIPIFY_DEVICE_ARCH_800 HIPIFY_ARCH_OR(800)
#define HIPIFY_DEVICE_ARCH_860 HIPIFY_ARCH_OR(860)
#define HIPIFY_DEVICE_ARCH_890 HIPIFY_ARCH_OR(890)
#define HIPIFY_DEVICE_ARCH_900 HIPIFY_ARCH_OR(900)
#endif

#if defined(__HIP__) || defined(__CUDA_ARCH_LIST__)
#define HIPIFY_ARCH_LIST_600 HIPIFY_ARCH_LIST_OR(600)
#define HIPIFY_ARCH_LIST_610 HIPIFY_ARCH_LIST_OR(610)
#define HIPIFY_ARCH_LIST_700 HIPIFY_ARCH_LIST_OR(700)
#define HIPIFY_ARCH_LIST_750 HIPIFY_ARCH_LIST_OR(750)
#define HIPIFY_ARCH_LIST_800 HIPIFY_ARCH_LIST_OR(800)
#define HIPIFY_ARCH_LIST_860 HIPIFY_ARCH_LIST_OR(860)
#define HIPIFY_ARCH_LIST_890 HIPIFY_ARCH_LIST_OR(890)
#define HIPIFY_ARCH_LIST_900 HIPIFY_ARCH_LIST_OR(900)
#endif

/* What a kernel's attributes say that it was built for. HIP gives the gfx version there. */
#if defined(__HIP_PLATFORM_AMD__) || defined(__HIP__)
#define HIPIFY_BUILT_FOR(given, claimed) ((void)(given), (claimed) / 10)
#else
#define HIPIFY_BUILT_FOR(given, claimed) (given)
#endif

#endif
