// The driver's old way to launch: the shape and the arguments are set first, and kept with the kernel.
#ifndef HIPIFY_COMPAT_DRIVER_LAUNCH_H
#define HIPIFY_COMPAT_DRIVER_LAUNCH_H

#include <hip/hip_runtime.h>
#include <string.h>

#include <map>
#include <mutex>

namespace hipify {
namespace staged {

struct launch {
  unsigned block[3];
  unsigned shared_bytes;
  size_t size;
  // CUDA's limit for a kernel's arguments.
  alignas(16) unsigned char arguments[4096];
};

// One for the whole program, since one file may set up what another launches.
inline launch& launch_of(hipFunction_t kernel) {
  static std::mutex mutex;
  static std::map<hipFunction_t, launch> launches;
  const std::lock_guard<std::mutex> lock(mutex);
  return launches[kernel];
}

}  // namespace staged

inline hipError_t func_set_block_shape(hipFunction_t kernel, int x, int y, int z) {
  if (x <= 0 || y <= 0 || z <= 0) return hipErrorInvalidValue;
  unsigned* block = staged::launch_of(kernel).block;
  block[0] = x, block[1] = y, block[2] = z;
  return hipSuccess;
}

inline hipError_t func_set_shared_size(hipFunction_t kernel, unsigned bytes) {
  staged::launch_of(kernel).shared_bytes = bytes;
  return hipSuccess;
}

inline hipError_t param_set_size(hipFunction_t kernel, unsigned bytes) {
  if (bytes > sizeof(staged::launch::arguments)) return hipErrorInvalidValue;
  staged::launch_of(kernel).size = bytes;
  return hipSuccess;
}

inline hipError_t param_setv(hipFunction_t kernel, int offset, const void* value, unsigned bytes) {
  if (offset < 0 || size_t(offset) + bytes > sizeof(staged::launch::arguments)) {
    return hipErrorInvalidValue;
  }
  memcpy(staged::launch_of(kernel).arguments + offset, value, bytes);
  return hipSuccess;
}

inline hipError_t param_seti(hipFunction_t kernel, int offset, unsigned value) {
  return param_setv(kernel, offset, &value, sizeof value);
}

inline hipError_t param_setf(hipFunction_t kernel, int offset, float value) {
  return param_setv(kernel, offset, &value, sizeof value);
}

inline hipError_t launch_grid(hipFunction_t kernel, int width = 1, int height = 1,
                              hipStream_t stream = nullptr) {
  staged::launch& launch = staged::launch_of(kernel);
  void* extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, launch.arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                   &launch.size, HIP_LAUNCH_PARAM_END};
  return hipModuleLaunchKernel(kernel, width, height, 1, launch.block[0], launch.block[1],
                               launch.block[2], launch.shared_bytes, stream, nullptr, extra);
}

}  // namespace hipify

#endif
