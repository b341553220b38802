/* hipBLAS, with the signatures that cuBLAS has. Whoever includes it first decides them. */
#ifndef HIPIFY_COMPAT_BLAS_HEADER_H
#define HIPIFY_COMPAT_BLAS_HEADER_H

#ifndef HIPBLAS_V2
#define HIPBLAS_V2 1
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF 1
#endif
#include <hipblas/hipblas.h>

#endif
