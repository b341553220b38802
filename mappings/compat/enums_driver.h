/* Enums that ROCm lacks, with NVIDIA's numbers. Derived by tools/table. */
#ifndef HIPIFY_COMPAT_ENUMS_DRIVER_H
#define HIPIFY_COMPAT_ENUMS_DRIVER_H

typedef enum hipify_CUshared_carveout_enum {
  HIPIFY_CU_SHAREDMEM_CARVEOUT_DEFAULT = -1, HIPIFY_CU_SHAREDMEM_CARVEOUT_MAX_SHARED = 100,
  HIPIFY_CU_SHAREDMEM_CARVEOUT_MAX_L1 = 0
} hipify_CUshared_carveout_enum;

#endif
