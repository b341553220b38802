/* cuSPARSE's version, and its logger, which writes nothing: ROCm's is set up from the environment. */
#ifndef HIPIFY_COMPAT_SPARSE_QUERIES_H
#define HIPIFY_COMPAT_SPARSE_QUERIES_H

#include "library_property.h"

#include <hipsparse/hipsparse.h>

static __inline__ hipsparseStatus_t hipify_sparse_property(int part, int* value) {
  const int is_valid = hipify_version_part(part, value, HIPIFY_CUSPARSE_VER_MAJOR, HIPIFY_CUSPARSE_VER_MINOR, HIPIFY_CUSPARSE_VER_PATCH);
  return is_valid ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE;
}

static __inline__ hipsparseStatus_t hipify_sparse_log_level(int level) { return (void)level, HIPSPARSE_STATUS_SUCCESS; }
static __inline__ hipsparseStatus_t hipify_sparse_log_file(const void* file) { return (void)file, HIPSPARSE_STATUS_SUCCESS; }
static __inline__ hipsparseStatus_t hipify_sparse_log_off(void) { return HIPSPARSE_STATUS_SUCCESS; }

#endif
