// hipCUB and ROCm's fp8 header each have a namespace `internal`. The second must be read before
// `using namespace hipcub` makes that name ambiguous.
#ifndef HIPIFY_COMPAT_CUB_NAMESPACE_H
#define HIPIFY_COMPAT_CUB_NAMESPACE_H

#ifdef __HIP__
#include <hip/hip_fp8.h>
#endif

#endif
