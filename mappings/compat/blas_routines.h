/* cuBLAS's routines that hipBLAS lacks, as one or more calls of those that it has. */
#ifndef HIPIFY_COMPAT_BLAS_ROUTINES_H
#define HIPIFY_COMPAT_BLAS_ROUTINES_H

#include "blas_header.h"

/* cuBLAS also reads 8-bit integers here, which hipBLAS cannot. */
#define HIPIFY_BLAS_RANK_UPDATE(name, twin, Scalar)                                                                      \
  static __inline__ hipblasStatus_t name(hipblasHandle_t handle, hipblasFillMode_t triangle, hipblasOperation_t form,    \
                                         int n, int k, const Scalar* alpha, const void* a, hipDataType a_type, int lda,  \
                                         const Scalar* beta, void* c, hipDataType c_type, int ldc) {                     \
    if (a_type != HIP_C_32F || c_type != HIP_C_32F) return HIPBLAS_STATUS_NOT_SUPPORTED;                                 \
    return twin(handle, triangle, form, n, k, alpha, (const hipComplex*)a, lda, beta, (hipComplex*)c, ldc);              \
  }
HIPIFY_BLAS_RANK_UPDATE(hipify_blas_cherk_ex, hipblasCherk, float)
HIPIFY_BLAS_RANK_UPDATE(hipify_blas_csyrk_ex, hipblasCsyrk, hipComplex)
#undef HIPIFY_BLAS_RANK_UPDATE

/* A triangle is packed or unpacked with one copy for each column. */
#define HIPIFY_BLAS_PACKING(unpack, pack, copy, Number)                                                                  \
  static __inline__ hipblasStatus_t pack##_or_back(hipblasHandle_t handle, hipblasFillMode_t triangle, int n,            \
                                                   const Number* from, Number* to, int lda, int packs) {                 \
    const int is_upper = triangle == HIPBLAS_FILL_MODE_UPPER;                                                            \
    hipblasStatus_t status = HIPBLAS_STATUS_SUCCESS;                                                                     \
    size_t packed = 0;                                                                                                   \
    int column;                                                                                                          \
    if (n < 0 || lda < n || (!is_upper && triangle != HIPBLAS_FILL_MODE_LOWER)) return HIPBLAS_STATUS_INVALID_VALUE;     \
    for (column = 0; column < n && status == HIPBLAS_STATUS_SUCCESS; ++column) {                                         \
      const int length = is_upper ? column + 1 : n - column;                                                             \
      const size_t full = (size_t)column * lda + (is_upper ? 0 : column);                                                \
      status = copy(handle, length, from + (packs ? full : packed), 1, to + (packs ? packed : full), 1);                 \
      packed += length;                                                                                                  \
    }                                                                                                                    \
    return status;                                                                                                       \
  }                                                                                                                      \
  static __inline__ hipblasStatus_t unpack(hipblasHandle_t handle, hipblasFillMode_t triangle, int n,                    \
                                           const Number* packed, Number* full, int lda) {                                \
    return pack##_or_back(handle, triangle, n, packed, full, lda, 0);                                                    \
  }                                                                                                                      \
  static __inline__ hipblasStatus_t pack(hipblasHandle_t handle, hipblasFillMode_t triangle, int n, const Number* full,  \
                                         int lda, Number* packed) {                                                      \
    return pack##_or_back(handle, triangle, n, full, packed, lda, 1);                                                    \
  }
HIPIFY_BLAS_PACKING(hipify_blas_stpttr, hipify_blas_strttp, hipblasScopy, float)
HIPIFY_BLAS_PACKING(hipify_blas_dtpttr, hipify_blas_dtrttp, hipblasDcopy, double)
HIPIFY_BLAS_PACKING(hipify_blas_ctpttr, hipify_blas_ctrttp, hipblasCcopy, hipComplex)
HIPIFY_BLAS_PACKING(hipify_blas_ztpttr, hipify_blas_ztrttp, hipblasZcopy, hipDoubleComplex)
#undef HIPIFY_BLAS_PACKING

/* Each group is one batch. The scalars have the compute type, and are complex if C is. */
static __inline__ hipblasStatus_t hipify_blas_gemm_grouped_ex(
    hipblasHandle_t handle, const hipblasOperation_t* a_form, const hipblasOperation_t* b_form, const int* m, const int* n,
    const int* k, const void* alpha, const void* const* a, hipDataType a_type, const int* lda, const void* const* b,
    hipDataType b_type, const int* ldb, const void* beta, void* const* c, hipDataType c_type, const int* ldc,
    int group_count, const int* group_size, hipblasComputeType_t compute) {
  const int is_half = compute == HIPBLAS_COMPUTE_16F || compute == HIPBLAS_COMPUTE_16F_PEDANTIC;
  const int is_double = compute == HIPBLAS_COMPUTE_64F || compute == HIPBLAS_COMPUTE_64F_PEDANTIC;
  const size_t scalar_bytes = (is_half ? 2 : is_double ? 8 : 4) * (c_type == HIP_C_32F || c_type == HIP_C_64F ? 2 : 1);
  hipblasStatus_t status = group_count < 0 ? HIPBLAS_STATUS_INVALID_VALUE : HIPBLAS_STATUS_SUCCESS;
  size_t first = 0;
  int g;
  for (g = 0; g < group_count && status == HIPBLAS_STATUS_SUCCESS; first += group_size[g++])
    status = hipblasGemmBatchedEx(handle, a_form[g], b_form[g], m[g], n[g], k[g], (const char*)alpha + g * scalar_bytes,
                                  (const void**)a + first, a_type, lda[g], (const void**)b + first, b_type, ldb[g],
                                  (const char*)beta + g * scalar_bytes, (void**)c + first, c_type, ldc[g], group_size[g],
                                  compute, HIPBLAS_GEMM_DEFAULT);
  return status;
}

#define HIPIFY_BLAS_GROUPED(name, Number, type, compute)                                                                 \
  static __inline__ hipblasStatus_t name(                                                                                \
      hipblasHandle_t handle, const hipblasOperation_t* a_form, const hipblasOperation_t* b_form, const int* m,          \
      const int* n, const int* k, const Number* alpha, const Number* const* a, const int* lda, const Number* const* b,   \
      const int* ldb, const Number* beta, Number* const* c, const int* ldc, int group_count, const int* group_size) {    \
    return hipify_blas_gemm_grouped_ex(handle, a_form, b_form, m, n, k, alpha, (const void* const*)a, type, lda,         \
                                       (const void* const*)b, type, ldb, beta, (void* const*)c, type, ldc, group_count,  \
                                       group_size, compute);                                                             \
  }
HIPIFY_BLAS_GROUPED(hipify_blas_sgemm_grouped, float, HIP_R_32F, HIPBLAS_COMPUTE_32F)
HIPIFY_BLAS_GROUPED(hipify_blas_dgemm_grouped, double, HIP_R_64F, HIPBLAS_COMPUTE_64F)
#undef HIPIFY_BLAS_GROUPED

#endif
