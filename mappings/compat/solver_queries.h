/* cuSOLVER's version, and its logger, which writes nothing: ROCm's is set up from the environment. */
#ifndef HIPIFY_COMPAT_SOLVER_QUERIES_H
#define HIPIFY_COMPAT_SOLVER_QUERIES_H

#include "blas_header.h"
#include "library_property.h"

#include <hipsolver/hipsolver.h>

static __inline__ hipsolverStatus_t hipify_solver_property(int part, int* value) {
  const int is_valid = hipify_version_part(part, value, HIPIFY_CUSOLVER_VER_MAJOR, HIPIFY_CUSOLVER_VER_MINOR, HIPIFY_CUSOLVER_VER_PATCH);
  return is_valid ? HIPSOLVER_STATUS_SUCCESS : HIPSOLVER_STATUS_INVALID_VALUE;
}

static __inline__ hipsolverStatus_t hipify_solver_log_level(int level) { return (void)level, HIPSOLVER_STATUS_SUCCESS; }
static __inline__ hipsolverStatus_t hipify_solver_log_file(const void* file) { return (void)file, HIPSOLVER_STATUS_SUCCESS; }
static __inline__ hipsolverStatus_t hipify_solver_log_off(void) { return HIPSOLVER_STATUS_SUCCESS; }

#endif
