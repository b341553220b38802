// The cooperative groups that a launch gives: the block and the grid. Include groups.h, not this.
#ifndef HIPIFY_COMPAT_GROUPS_BLOCK_H
#define HIPIFY_COMPAT_GROUPS_BLOCK_H

#include "wave.h"

#ifdef HIPIFY_AMD
#include <hip/hip_cooperative_groups.h>

namespace hipify {
namespace groups {

namespace details {
enum class group_kind { lanes, block, grid };
}

// Any group, told apart at run time.
class thread_group {
 public:
  HIPIFY_DEVICE explicit thread_group(details::group_kind given_kind, wave::lane_set members = 0)
      : kind_(given_kind), members_(members) {}

  HIPIFY_DEVICE void sync() const;
  HIPIFY_DEVICE unsigned long long thread_rank() const;
  HIPIFY_DEVICE unsigned long long num_threads() const;
  HIPIFY_DEVICE unsigned long long size() const { return num_threads(); }

  // Not in CUDA: the group's lanes if it lies within a wave, and none otherwise.
  HIPIFY_DEVICE wave::lane_set member_lanes() const { return members_; }

 private:
  details::group_kind kind_;
  wave::lane_set members_;
};

class thread_block : public thread_group {
 public:
  HIPIFY_DEVICE thread_block() : thread_group(details::group_kind::block) {}

  static HIPIFY_DEVICE void sync() { __syncthreads(); }
  struct arrival_token {};
  HIPIFY_DEVICE arrival_token barrier_arrive() const { return {}; }
  HIPIFY_DEVICE void barrier_wait(arrival_token&&) const { sync(); }

  static HIPIFY_DEVICE dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPIFY_DEVICE dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static HIPIFY_DEVICE dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static HIPIFY_DEVICE dim3 group_dim() { return dim_threads(); }
  static HIPIFY_DEVICE unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  static HIPIFY_DEVICE unsigned size() { return num_threads(); }
  static HIPIFY_DEVICE unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
};

// HIP's own counts threads in 32 bits, and its `group_dim` gives the block's shape.
class grid_group : public thread_group {
 public:
  HIPIFY_DEVICE grid_group() : thread_group(details::group_kind::grid) {}

  HIPIFY_DEVICE bool is_valid() const { return ::cooperative_groups::this_grid().is_valid(); }
  HIPIFY_DEVICE void sync() const { ::cooperative_groups::this_grid().sync(); }
  using arrival_token = unsigned;
  HIPIFY_DEVICE arrival_token barrier_arrive() const { return 0; }
  HIPIFY_DEVICE void barrier_wait(arrival_token&&) const { sync(); }

  static HIPIFY_DEVICE dim3 block_index() { return thread_block::group_index(); }
  static HIPIFY_DEVICE dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static HIPIFY_DEVICE dim3 group_dim() { return dim_blocks(); }
  static HIPIFY_DEVICE dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static HIPIFY_DEVICE dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
  static HIPIFY_DEVICE unsigned long long num_blocks() {
    return 1ull * gridDim.x * gridDim.y * gridDim.z;
  }
  static HIPIFY_DEVICE unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static HIPIFY_DEVICE unsigned long long num_threads() {
    return num_blocks() * thread_block::num_threads();
  }
  static HIPIFY_DEVICE unsigned long long size() { return num_threads(); }
  static HIPIFY_DEVICE unsigned long long thread_rank() {
    return block_rank() * thread_block::num_threads() + thread_block::thread_rank();
  }
};

class multi_grid_group {
  static HIPIFY_DEVICE auto hip_group() { return ::cooperative_groups::this_multi_grid(); }

 public:
  HIPIFY_DEVICE bool is_valid() const { return hip_group().is_valid(); }
  HIPIFY_DEVICE void sync() const { hip_group().sync(); }
  HIPIFY_DEVICE unsigned grid_rank() const { return hip_group().grid_rank(); }
  HIPIFY_DEVICE unsigned num_grids() const { return hip_group().num_grids(); }
  // The grids of one launch all have the same shape.
  HIPIFY_DEVICE unsigned long long num_threads() const { return num_grids() * grid_group::size(); }
  HIPIFY_DEVICE unsigned long long size() const { return num_threads(); }
  HIPIFY_DEVICE unsigned long long thread_rank() const {
    return grid_rank() * grid_group::size() + grid_group::thread_rank();
  }
};

HIPIFY_DEVICE thread_block this_thread_block() { return {}; }
HIPIFY_DEVICE grid_group this_grid() { return {}; }
HIPIFY_DEVICE multi_grid_group this_multi_grid() { return {}; }

HIPIFY_DEVICE void thread_group::sync() const {
  if (kind_ == details::group_kind::lanes) wave::order_memory();
  if (kind_ == details::group_kind::block) thread_block::sync();
  if (kind_ == details::group_kind::grid) this_grid().sync();
}
HIPIFY_DEVICE unsigned long long thread_group::thread_rank() const {
  return kind_ == details::group_kind::lanes   ? wave::count_of(members_ & wave::below_self())
         : kind_ == details::group_kind::block ? thread_block::thread_rank()
                                               : grid_group::thread_rank();
}
HIPIFY_DEVICE unsigned long long thread_group::num_threads() const {
  return kind_ == details::group_kind::lanes   ? wave::count_of(members_)
         : kind_ == details::group_kind::block ? thread_block::num_threads()
                                               : grid_group::num_threads();
}

}  // namespace groups
}  // namespace hipify
#endif

#endif
