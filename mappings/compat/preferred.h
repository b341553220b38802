// HIP's vector types bring operators. One that the project declares with this mark wins over
// HIP's, which may mean something else.
#ifndef HIPIFY_COMPAT_PREFERRED_H
#define HIPIFY_COMPAT_PREFERRED_H

#if defined(__clang__) && !defined(__CUDACC__)
#pragma clang diagnostic ignored "-Wgcc-compat"
#define HIPIFY_PREFERRED __attribute__((enable_if(true, "")))
#else
#define HIPIFY_PREFERRED
#endif

#endif
