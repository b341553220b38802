/* cuBLAS's calls that only tune. hipBLAS manages its own workspace, and uses all compute units. */
#ifndef HIPIFY_COMPAT_BLAS_TUNING_H
#define HIPIFY_COMPAT_BLAS_TUNING_H

#include "blas_header.h"

static __inline__ hipblasStatus_t hipify_blas_set_unit_count(hipblasHandle_t handle, int count) {
  return !handle ? HIPBLAS_STATUS_NOT_INITIALIZED : count < 0 ? HIPBLAS_STATUS_INVALID_VALUE : HIPBLAS_STATUS_SUCCESS;
}

static __inline__ hipblasStatus_t hipify_blas_set_workspace(hipblasHandle_t handle, void* memory, size_t bytes) {
  return (void)memory, (void)bytes, hipify_blas_set_unit_count(handle, 0);
}

/* cuBLAS may emulate a precision to gain speed. hipBLAS computes in the precision itself. */
static __inline__ hipblasStatus_t hipify_blas_set_emulation(hipblasHandle_t handle, int setting) {
  return (void)setting, hipify_blas_set_unit_count(handle, 0);
}

#endif
