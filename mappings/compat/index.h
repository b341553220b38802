// In CUDA `threadIdx` and `blockIdx` are `uint3` values, which convert to `dim3`.
#ifndef HIPIFY_COMPAT_INDEX_H
#define HIPIFY_COMPAT_INDEX_H

#include "base.h"

#ifdef HIPIFY_GPU
namespace hipify {

#ifdef HIPIFY_NVIDIA
template <class Index>
HIPIFY_DEVICE Index index(const Index& builtin) {
  return builtin;
}
#else
struct index_value : uint3 {
  HIPIFY_DEVICE index_value(unsigned x, unsigned y, unsigned z) : uint3(x, y, z) {}
  HIPIFY_DEVICE operator dim3() const { return dim3(x, y, z); }
};

template <class Index>
HIPIFY_DEVICE index_value index(const Index& builtin) {
  return {builtin.x, builtin.y, builtin.z};
}
#endif

}  // namespace hipify
#endif

#endif
