// Cooperative groups of any lanes of a warp, chosen at run time. Include groups.h, not this.
#ifndef HIPIFY_COMPAT_GROUPS_COALESCED_H
#define HIPIFY_COMPAT_GROUPS_COALESCED_H

#include <type_traits>

#include "groups_block.h"
#include "warp.h"

#ifdef HIPIFY_AMD
namespace hipify {
namespace groups {

class coalesced_group : public thread_group {
 public:
  HIPIFY_DEVICE explicit coalesced_group(wave::lane_set members, unsigned rank_in_parent = 0,
                                         unsigned siblings = 1)
      : thread_group(details::group_kind::lanes, members),
        rank_in_parent_(rank_in_parent),
        siblings_(siblings) {}

  HIPIFY_DEVICE void sync() const { wave::order_memory(); }
  HIPIFY_DEVICE unsigned num_threads() const { return wave::count_of(member_lanes()); }
  HIPIFY_DEVICE unsigned size() const { return num_threads(); }
  HIPIFY_DEVICE unsigned thread_rank() const {
    return wave::count_of(member_lanes() & wave::below_self());
  }
  HIPIFY_DEVICE unsigned meta_group_rank() const { return rank_in_parent_; }
  HIPIFY_DEVICE unsigned meta_group_size() const { return siblings_; }

  // By reference, since a thread that only receives may pass an uninitialised value.
  template <class Value>
  HIPIFY_DEVICE std::decay_t<Value> shfl(Value&& own, unsigned source_rank) const {
    return wave::from_lane(own, wave::nth_lowest(member_lanes(), source_rank % size()));
  }
  template <class Value>
  HIPIFY_DEVICE std::decay_t<Value> shfl_up(Value&& own, unsigned distance) const {
    return shfl(own, thread_rank() - (distance <= thread_rank() ? distance : 0));
  }
  template <class Value>
  HIPIFY_DEVICE std::decay_t<Value> shfl_down(Value&& own, unsigned distance) const {
    return shfl(own, thread_rank() + (distance < size() - thread_rank() ? distance : 0));
  }

  HIPIFY_DEVICE int any(int vote) const { return (wave::voters(vote != 0) & member_lanes()) != 0; }
  HIPIFY_DEVICE int all(int vote) const { return !any(!vote); }
  HIPIFY_DEVICE unsigned ballot(int vote) const { return by_rank(wave::voters(vote != 0)); }

  template <class Value>
  HIPIFY_DEVICE unsigned match_any(Value own) const {
    return by_rank(wave::match_any<wave::operand<Value>>(member_lanes(), own));
  }
  template <class Value>
  HIPIFY_DEVICE unsigned match_all(Value own, int& matched) const {
    matched = wave::all_equal<wave::operand<Value>>(member_lanes(), own);
    return matched ? ~0u >> (32 - size()) : 0;
  }

 private:
  // A bit for each member, in the order of their ranks.
  HIPIFY_DEVICE unsigned by_rank(wave::lane_set lanes) const {
    if (size() == 32) return unsigned(lanes >> wave::lowest(member_lanes()));
    unsigned packed = 0;
    for (wave::lane_set chosen = lanes & member_lanes(); chosen != 0; chosen &= chosen - 1)
      packed |= 1u << wave::count_of(member_lanes() & ((1ull << wave::lowest(chosen)) - 1));
    return packed;
  }

  unsigned rank_in_parent_, siblings_;
};

HIPIFY_DEVICE coalesced_group coalesced_threads() { return coalesced_group(members_of(~0u)); }

namespace details {

// Traps as CUDA does, but allows a whole wave, which `warpSize` is under `--warp native`.
HIPIFY_DEVICE void check_tile_size(unsigned tile_size) {
  if (wave::count_of(tile_size) != 1 || tile_size > wave::width()) __builtin_trap();
}

}  // namespace details

HIPIFY_DEVICE coalesced_group tiled_partition(const coalesced_group& parent, unsigned tile_size) {
  details::check_tile_size(tile_size);
  if (parent.size() <= tile_size) return parent;
  const unsigned first_rank = parent.thread_rank() & -tile_size;
  const unsigned end_rank = first_rank + tile_size;
  const wave::lane_set members = parent.member_lanes();
  const wave::lane_set from_first = ~0ull << wave::nth_lowest(members, first_rank);
  const wave::lane_set from_end =
      end_rank < parent.size() ? ~0ull << wave::nth_lowest(members, end_rank) : 0;
  return coalesced_group(members & from_first & ~from_end, first_rank / tile_size,
                         (parent.size() + tile_size - 1) / tile_size);
}

HIPIFY_DEVICE thread_group tiled_partition(const thread_group& parent, unsigned tile_size) {
  if (parent.member_lanes() != 0)
    return groups::tiled_partition(coalesced_group(parent.member_lanes()), tile_size);
  details::check_tile_size(tile_size);
  const unsigned to_block_end = thread_block::size() - (thread_block::thread_rank() & -tile_size);
  const unsigned filled = to_block_end < tile_size ? to_block_end : tile_size;
  return coalesced_group(wave::run_of(wave::self() & -tile_size, filled));
}

}  // namespace groups
}  // namespace hipify
#endif

#endif
