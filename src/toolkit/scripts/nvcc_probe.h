/* What a build tool's own test programs get for cuda_runtime.h. They ask which GPU to build for when
   the project says `native`, and are told of the architecture that ported kernels see. */
enum cudaError_t { cudaSuccess };

struct cudaDeviceProp {
  int major, minor;
};

inline cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int) {
  *properties = {@ARCH@ / 100, @ARCH@ % 100 / 10};
  return cudaSuccess;
}
