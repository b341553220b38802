// HIP's headers as they are on its NVIDIA platform, as far as these tests need them.
#include <cuda_runtime.h>

#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipError_t cudaError_t
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipMallocManaged cudaMallocManaged
#define hipMemcpyFromSymbol cudaMemcpyFromSymbol
#define hipSuccess cudaSuccess
