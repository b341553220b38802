// In CUDA `threadIdx` and `blockIdx` are `uint3` values, and `uint3` and `dim3` convert to each other.
#ifndef HIPIFY_COMPAT_INDEX_H
#define HIPIFY_COMPAT_INDEX_H

#include "base.h"

#ifndef HIPIFY_GPU
#include <hip/hip_runtime.h>
#endif

namespace hipify {

#ifdef HIPIFY_NVIDIA
template <class Index>
HIPIFY_HOST_DEVICE Index index(const Index& value) {
  return value;
}
#else
struct index_value : uint3 {
  HIPIFY_HOST_DEVICE index_value(unsigned x, unsigned y, unsigned z) : uint3{x, y, z} {}
  HIPIFY_HOST_DEVICE operator dim3() const { return dim3(x, y, z); }
};

template <class Index>
HIPIFY_HOST_DEVICE index_value index(const Index& value) {
  return {value.x, value.y, value.z};
}
#endif

}  // namespace hipify

#endif
