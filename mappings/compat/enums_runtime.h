/* Enums that ROCm lacks, with NVIDIA's numbers. Derived by tools/table. */
#ifndef HIPIFY_COMPAT_ENUMS_RUNTIME_H
#define HIPIFY_COMPAT_ENUMS_RUNTIME_H

typedef enum hipify_cudaEmulationMantissaControl_t {
  HIPIFY_CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC = 0, HIPIFY_CUDA_EMULATION_MANTISSA_CONTROL_FIXED = 1
} hipify_cudaEmulationMantissaControl_t;

typedef enum hipify_cudaEmulationSpecialValuesSupport_t {
  HIPIFY_CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT = 65535, HIPIFY_CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NONE = 0,
  HIPIFY_CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_INFINITY = 1, HIPIFY_CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NAN = 2
} hipify_cudaEmulationSpecialValuesSupport_t;

typedef enum hipify_cudaEmulationStrategy_t {
  HIPIFY_CUDA_EMULATION_STRATEGY_DEFAULT = 0, HIPIFY_CUDA_EMULATION_STRATEGY_PERFORMANT = 1,
  HIPIFY_CUDA_EMULATION_STRATEGY_EAGER = 2
} hipify_cudaEmulationStrategy_t;

typedef enum hipify_cudaRoundMode {
  hipify_cudaRoundNearest = 0, hipify_cudaRoundZero = 1, hipify_cudaRoundPosInf = 2, hipify_cudaRoundMinInf = 3
} hipify_cudaRoundMode;

typedef enum hipify_cudaSharedCarveout {
  hipify_cudaSharedmemCarveoutDefault = -1, hipify_cudaSharedmemCarveoutMaxShared = 100,
  hipify_cudaSharedmemCarveoutMaxL1 = 0
} hipify_cudaSharedCarveout;

#endif
