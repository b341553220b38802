/* cuBLAS's version, and its logger, which writes nothing: ROCm's is set up from the environment. */
#ifndef HIPIFY_COMPAT_BLAS_QUERIES_H
#define HIPIFY_COMPAT_BLAS_QUERIES_H

#include "blas_header.h"
#include "library_property.h"

static __inline__ hipblasStatus_t hipify_blas_property(int part, int* value) {
  const int is_valid = hipify_version_part(part, value, HIPIFY_CUBLAS_VER_MAJOR, HIPIFY_CUBLAS_VER_MINOR, HIPIFY_CUBLAS_VER_PATCH);
  return is_valid ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}

static __inline__ hipblasStatus_t hipify_blas_version(hipblasHandle_t handle, int* version) {
  if (!version) return HIPBLAS_STATUS_INVALID_VALUE;
  return (void)handle, *version = HIPIFY_CUBLAS_VERSION, HIPBLAS_STATUS_SUCCESS;
}

/* Zero stands for all compute units. */
static __inline__ hipblasStatus_t hipify_blas_unit_count(hipblasHandle_t handle, int* count) {
  if (!handle) return HIPBLAS_STATUS_NOT_INITIALIZED;
  return count ? (*count = 0, HIPBLAS_STATUS_SUCCESS) : HIPBLAS_STATUS_INVALID_VALUE;
}

static __inline__ hipblasStatus_t hipify_blas_log_level(int level) { return (void)level, HIPBLAS_STATUS_SUCCESS; }
static __inline__ hipblasStatus_t hipify_blas_log_file(const void* file) { return (void)file, HIPBLAS_STATUS_SUCCESS; }
static __inline__ hipblasStatus_t hipify_blas_log_off(void) { return HIPBLAS_STATUS_SUCCESS; }
static __inline__ hipblasStatus_t hipify_blas_log_configure(int is_on, int to_output, int to_errors, const char* file) {
  return (void)is_on, (void)to_output, (void)to_errors, hipify_blas_log_file(file);
}

#endif
