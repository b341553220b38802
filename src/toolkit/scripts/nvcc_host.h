/* nvcc defines its macro for C and C++ files too. HIP's header would take the macro for a choice of
   NVIDIA's platform, so it is read first. */
#include <hip/hip_common.h>
#ifndef __NVCC__
#define __NVCC__ 1
#endif
