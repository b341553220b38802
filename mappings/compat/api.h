// Forms of CUDA's runtime calls that HIP lacks. Each forwards to HIP's own call, on both platforms.
#ifndef HIPIFY_COMPAT_API_H
#define HIPIFY_COMPAT_API_H

#include <hip/hip_runtime.h>

namespace hipify {

template <class Symbol>
hipError_t memcpy_to_symbol_async(const Symbol& symbol, const void* source, size_t bytes,
                                  size_t offset = 0) {
  return hipMemcpyToSymbolAsync(symbol, source, bytes, offset, hipMemcpyHostToDevice);
}

template <class Symbol>
hipError_t memcpy_from_symbol_async(void* target, const Symbol& symbol, size_t bytes,
                                    size_t offset = 0) {
  return hipMemcpyFromSymbolAsync(target, symbol, bytes, offset, hipMemcpyDeviceToHost);
}

template <class Kernel>
hipError_t launch_cooperative_kernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                     unsigned shared_bytes = 0) {
  return hipLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared_bytes,
                                    nullptr);
}

inline hipError_t malloc_3d_array(hipArray_t* array, const hipChannelFormatDesc* format,
                                  hipExtent extent) {
  return hipMalloc3DArray(array, format, extent, 0);
}

inline hipError_t memcpy_2d_array_to_array(hipArray_t target, size_t target_x, size_t target_y,
                                           hipArray_const_t source, size_t source_x,
                                           size_t source_y, size_t width, size_t height) {
  return hipMemcpy2DArrayToArray(target, target_x, target_y, source, source_x, source_y, width,
                                 height, hipMemcpyDeviceToDevice);
}

inline hipError_t signal_external_semaphores_async(const hipExternalSemaphore_t* semaphores,
                                                   const hipExternalSemaphoreSignalParams* params,
                                                   unsigned count) {
  return hipSignalExternalSemaphoresAsync(semaphores, params, count, nullptr);
}

inline hipError_t wait_external_semaphores_async(const hipExternalSemaphore_t* semaphores,
                                                 const hipExternalSemaphoreWaitParams* params,
                                                 unsigned count) {
  return hipWaitExternalSemaphoresAsync(semaphores, params, count, nullptr);
}

}  // namespace hipify

#endif
