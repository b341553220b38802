#pragma once
#include <cuda_runtime.h>

#ifdef __cplusplus
extern "C" {
#endif
cudaError_t warp_sums(int* values, int count);
int warp_size_in_c(void);
#ifdef __cplusplus
}
#endif
