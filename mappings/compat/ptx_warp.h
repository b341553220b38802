// PTX's shuffles, with CUDA's 32-lane warp on every GPU. Its votes need only warp.h.
#ifndef HIPIFY_COMPAT_PTX_WARP_H
#define HIPIFY_COMPAT_PTX_WARP_H

#include "ptx.h"
#include "warp.h"

#ifdef HIPIFY_GPU
namespace hipify {
namespace ptx {

HIPIFY_DEVICE reg shfl(shfl_mode direction, reg own, reg other, reg bounds, reg member_mask) {
  return shfl_ptx<unsigned>(direction, own, other, bounds, member_mask);
}

template <class Received, class Predicate>
HIPIFY_DEVICE void shfl(shfl_mode direction, Received&& received, Predicate&& in_range, reg own, reg other,
                        reg bounds, reg member_mask) {
  bool valid;
  received = reg(shfl_ptx<unsigned>(direction, own, other, bounds, member_mask, &valid));
  in_range = valid;
}

}  // namespace ptx
}  // namespace hipify
#endif

#endif
