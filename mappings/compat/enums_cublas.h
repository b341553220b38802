/* Enums that ROCm lacks, with NVIDIA's numbers. Derived by tools/table. */
#ifndef HIPIFY_COMPAT_ENUMS_CUBLAS_H
#define HIPIFY_COMPAT_ENUMS_CUBLAS_H

typedef enum hipify_cublasEmulationStrategy_t {
  HIPIFY_CUBLAS_EMULATION_STRATEGY_DEFAULT = 0, HIPIFY_CUBLAS_EMULATION_STRATEGY_PERFORMANT = 1,
  HIPIFY_CUBLAS_EMULATION_STRATEGY_EAGER = 2
} hipify_cublasEmulationStrategy_t;

#endif
