// PyTorch's warp size, shuffles and reductions, on CUDA's 32 lanes. Those of PyTorch for ROCm span the
// hardware's wave, which the ported code around them does not.
#ifndef HIPIFY_COMPAT_TORCH_WARP_H
#define HIPIFY_COMPAT_TORCH_WARP_H

#include "warp.h"

#define HIPIFY_TORCH_WARP_SIZE 32

namespace hipify {
namespace aten {

inline int warp_size() { return HIPIFY_TORCH_WARP_SIZE; }

#ifdef HIPIFY_GPU
HIPIFY_DEVICE unsigned ballot(int vote, unsigned members = ~0u) { return hipify::ballot_sync(members, vote); }

// A value moves as words, since PyTorch's own types of number have no shuffles of their own.
#define HIPIFY_TORCH_SHUFFLE(name, Lane)                                                          \
  template <class Value>                                                                          \
  HIPIFY_DEVICE Value name(Value own, Lane other, int width = 32, unsigned members = ~0u) {       \
    unsigned words[(sizeof own + 3) / 4] = {};                                                    \
    memcpy(words, static_cast<void*>(&own), sizeof own);                                          \
    for (unsigned& word : words) word = hipify::name##_sync(members, word, other, width);         \
    memcpy(static_cast<void*>(&own), words, sizeof own);                                          \
    return own;                                                                                   \
  }
HIPIFY_TORCH_SHUFFLE(shfl, int)
HIPIFY_TORCH_SHUFFLE(shfl_up, unsigned)
HIPIFY_TORCH_SHUFFLE(shfl_down, unsigned)
HIPIFY_TORCH_SHUFFLE(shfl_xor, int)
#undef HIPIFY_TORCH_SHUFFLE

struct adding {
  template <class Value> HIPIFY_DEVICE Value combine(Value a, Value b) const { return a + b; }
  template <class Value> HIPIFY_DEVICE Value warp_shfl_down(Value own, int reach) const { return aten::shfl_down(own, reach); }
};
// A NaN wins, as in PyTorch.
struct maximising : adding {
  template <class Value> HIPIFY_DEVICE Value combine(Value a, Value b) const { return a != a || a > b ? a : b; }
};

// The first lane of a warp, or the first thread of a block, gets the result.
template <class Value, class Operation>
HIPIFY_DEVICE Value warp_reduce(Value own, const Operation& operation) {
  for (int reach = 16; reach > 0; reach /= 2) own = operation.combine(own, operation.warp_shfl_down(own, reach));
  return own;
}
template <class Value> HIPIFY_DEVICE Value warp_sum(Value own) { return aten::warp_reduce(own, adding()); }
template <class Value> HIPIFY_DEVICE Value warp_max(Value own) { return aten::warp_reduce(own, maximising()); }

struct row_block {
  static HIPIFY_DEVICE int rank() { return threadIdx.x; }
  static HIPIFY_DEVICE int size() { return blockDim.x; }
};
struct plane_block {
  static HIPIFY_DEVICE int rank() { return threadIdx.y * blockDim.x + threadIdx.x; }
  static HIPIFY_DEVICE int size() { return blockDim.y * blockDim.x; }
};

template <class Value, class Operation, class Block = row_block>
HIPIFY_DEVICE Value block_reduce(Value own, const Operation& operation, const Value& neutral, Value* per_warp) {
  const int rank = Block::rank();
  own = aten::warp_reduce(own, operation);
  // The reduction before this one may still be reading.
  __syncthreads();
  if (rank % 32 == 0) per_warp[rank / 32] = own;
  __syncthreads();
  own = rank < Block::size() / 32 ? per_warp[rank] : neutral;
  return rank < 32 ? aten::warp_reduce(own, operation) : own;
}
template <class Value, class Block = row_block>
HIPIFY_DEVICE Value block_sum(Value own, Value* per_warp) {
  return aten::block_reduce<Value, adding, Block>(own, adding(), Value(0), per_warp);
}
// A value that takes part anyway leaves a maximum as it is.
template <class Value, class Block = row_block>
HIPIFY_DEVICE Value block_max(Value own, Value* per_warp) {
  return aten::block_reduce<Value, maximising, Block>(own, maximising(), Value(own), per_warp);
}
#endif

}  // namespace aten
}  // namespace hipify

#endif
