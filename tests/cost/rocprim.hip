// AMD's own sum over 32 lanes, with the result in every lane.
#include <rocprim/warp/warp_reduce.hpp>

#include "launch.h"

template <class Value>
__device__ Value by_rocprim(Value own) {
  using Reduce = rocprim::warp_reduce<Value, 32, true>;
  __shared__ typename Reduce::storage_type storage[2];
  Reduce().reduce(own, own, storage[threadIdx.x / 32]);
  return own;
}

int main(int, char** arguments) {
  OPERATION(float_rocprim, float, by_rocprim(a));
  OPERATION(int_rocprim, int, by_rocprim(a));
  return 1;
}
