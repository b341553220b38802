// cuBLAS takes a data type or a compute type where hipBLAS takes only the second.
#ifndef HIPIFY_COMPAT_BLAS_H
#define HIPIFY_COMPAT_BLAS_H

#include "blas_header.h"

namespace hipify {

// A call through these names has its compute type converted below.
using ::hipblasGemmBatchedEx;
using ::hipblasGemmEx;
using ::hipblasGemmStridedBatchedEx;

inline hipblasComputeType_t compute_type(hipblasComputeType_t type) { return type; }

inline hipblasComputeType_t compute_type(hipDataType type) {
  switch (type) {
    case HIP_R_16F:
      return HIPBLAS_COMPUTE_16F;
    case HIP_R_32F:
    case HIP_C_32F:
      return HIPBLAS_COMPUTE_32F;
    case HIP_R_64F:
    case HIP_C_64F:
      return HIPBLAS_COMPUTE_64F;
    case HIP_R_32I:
      return HIPBLAS_COMPUTE_32I;
    default:
      // No enumerator, so that hipBLAS refuses the call, as cuBLAS does.
      return static_cast<hipblasComputeType_t>(15);
  }
}

}  // namespace hipify

#endif
