/* cuSPARSE gives the size of these buffers as an int, and hipSPARSE as a size_t. */
#ifndef HIPIFY_COMPAT_SPARSE_H
#define HIPIFY_COMPAT_SPARSE_H

#include <hipsparse/hipsparse.h>
#include <limits.h>

static __inline__ hipsparseStatus_t hipify_sparse_narrow(hipsparseStatus_t status, const size_t* wide, int* bytes) {
  if (status != HIPSPARSE_STATUS_SUCCESS) return status;
  if (*wide > INT_MAX) return HIPSPARSE_STATUS_INSUFFICIENT_RESOURCES;
  return *bytes = (int)*wide, status;
}

#define HIPIFY_SPARSE_SIZES(letter, Letter, Number)                                                                    \
  static __inline__ hipsparseStatus_t hipify_sparse_##letter##csr2gebsr_size(                                          \
      hipsparseHandle_t handle, hipsparseDirection_t direction, int m, int n, hipsparseMatDescr_t matrix,              \
      const Number* values, const int* rows, const int* columns, int block_rows, int block_columns, int* bytes) {      \
    size_t wide = 0;                                                                                                   \
    return hipify_sparse_narrow(hipsparse##Letter##csr2gebsr_bufferSize(handle, direction, m, n, matrix, values, rows, \
                                                                        columns, block_rows, block_columns, &wide),    \
                                &wide, bytes);                                                                         \
  }                                                                                                                    \
  static __inline__ hipsparseStatus_t hipify_sparse_##letter##gebsr2gebsc_size(                                        \
      hipsparseHandle_t handle, int m, int n, int blocks, const Number* values, const int* rows, const int* columns,   \
      int block_rows, int block_columns, int* bytes) {                                                                 \
    size_t wide = 0;                                                                                                   \
    return hipify_sparse_narrow(hipsparse##Letter##gebsr2gebsc_bufferSize(handle, m, n, blocks, values, rows, columns, \
                                                                          block_rows, block_columns, &wide),           \
                                &wide, bytes);                                                                         \
  }
HIPIFY_SPARSE_SIZES(s, S, float)
HIPIFY_SPARSE_SIZES(d, D, double)
HIPIFY_SPARSE_SIZES(c, C, hipComplex)
HIPIFY_SPARSE_SIZES(z, Z, hipDoubleComplex)
#undef HIPIFY_SPARSE_SIZES

#endif
