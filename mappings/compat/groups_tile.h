// Cooperative groups whose size is known at compile time. Include groups.h, not this.
#ifndef HIPIFY_COMPAT_GROUPS_TILE_H
#define HIPIFY_COMPAT_GROUPS_TILE_H

#include <type_traits>

#include "groups_block.h"
#include "warp.h"

#ifdef HIPIFY_AMD
namespace hipify {
namespace groups {

namespace details {

// A warp, or a part of one.
template <unsigned TileSize>
class narrow_tile : public thread_group {
 public:
  HIPIFY_DEVICE narrow_tile() : thread_group(group_kind::lanes, tile_lanes()) {}

  static HIPIFY_DEVICE void sync() { wave::order_memory(); }
  static HIPIFY_DEVICE unsigned thread_rank() { return wave::self() % TileSize; }
  static constexpr HIPIFY_HOST_DEVICE unsigned num_threads() { return TileSize; }
  static constexpr HIPIFY_HOST_DEVICE unsigned size() { return TileSize; }

#define HIPIFY_DEFINE_SHUFFLE(name, direction, limit_bits)                                    \
  template <class Value>                                                                      \
  static HIPIFY_DEVICE Value name(HIPIFY_MAYBE_UNSET Value own, unsigned other) {             \
    return hipify::shfl_ptx(shfl_mode::direction, own, other, (32 - TileSize) << 8 | limit_bits); \
  }
  HIPIFY_DEFINE_SHUFFLE(shfl, idx, 31)
  HIPIFY_DEFINE_SHUFFLE(shfl_up, up, 0)
  HIPIFY_DEFINE_SHUFFLE(shfl_down, down, 31)
  HIPIFY_DEFINE_SHUFFLE(shfl_xor, bfly, 31)
#undef HIPIFY_DEFINE_SHUFFLE

  HIPIFY_DEVICE unsigned ballot(int vote) const { return by_rank(wave::voters(vote != 0)); }
  HIPIFY_DEVICE int any(int vote) const { return ballot(vote) != 0; }
  HIPIFY_DEVICE int all(int vote) const { return ballot(vote) == ~0u >> (32 - TileSize); }

  template <class Value>
  HIPIFY_DEVICE unsigned match_any(Value own) const {
    return by_rank(wave::match_any<wave::operand<Value>>(running_lanes(), own));
  }
  template <class Value>
  HIPIFY_DEVICE unsigned match_all(Value own, int& matched) const {
    const wave::lane_set members = running_lanes();
    matched = wave::all_equal<wave::operand<Value>>(members, own);
    return matched ? by_rank(members) : 0;
  }

 protected:
  template <class ParentGroup>
  static HIPIFY_DEVICE void prepare(const ParentGroup&) {}

 private:
  static HIPIFY_DEVICE unsigned first_lane() { return wave::self() & -TileSize; }
  static HIPIFY_DEVICE wave::lane_set tile_lanes() { return wave::run_of(first_lane(), TileSize); }
  static HIPIFY_DEVICE wave::lane_set running_lanes() { return wave::voters(true) & tile_lanes(); }
  static HIPIFY_DEVICE unsigned by_rank(wave::lane_set lanes) {
    return unsigned((lanes & tile_lanes()) >> first_lane());
  }
};

// A place in shared memory for each warp of the largest block.
template <size_t SlotBytes>
HIPIFY_DEVICE void* warp_slot(unsigned warp_in_block) {
  __shared__ unsigned slots[32][(SlotBytes + 3) / 4];
  return slots[warp_in_block];
}

// Several warps, and so a whole number of waves. They meet in shared memory, as in CUDA.
template <unsigned TileSize>
class wide_tile {
  static constexpr unsigned warp_count = TileSize / 32;

 public:
  static HIPIFY_DEVICE unsigned thread_rank() { return thread_block::thread_rank() % TileSize; }
  static constexpr HIPIFY_HOST_DEVICE unsigned num_threads() { return TileSize; }
  static constexpr HIPIFY_HOST_DEVICE unsigned size() { return TileSize; }

  // The count of arrivals only grows, so a wave that runs ahead cannot strand a slow one.
  static HIPIFY_DEVICE void sync() {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    const wave::lane_set running = wave::voters(true);
    const unsigned arriving = (unsigned(running) != 0) + (running >> 32 != 0);
    unsigned ticket = 0;
    if (wave::self() == wave::lowest(running))
      ticket = __atomic_fetch_add(arrivals(), arriving, __ATOMIC_RELAXED);
    const unsigned all_here = (wave::from_lane(ticket, wave::lowest(running)) | (warp_count - 1)) + 1;
    while (int(__atomic_load_n(arrivals(), __ATOMIC_RELAXED) - all_here) < 0)
      __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }

  template <class Value>
  static HIPIFY_DEVICE Value shfl(HIPIFY_MAYBE_UNSET Value own, unsigned source_rank) {
    return wave::from_lane(from_each_warp(own, source_rank % 32), source_rank / 32 % warp_count);
  }
  HIPIFY_DEVICE int any(int vote) const {
    return any_sync(~0u, from_each_warp(any_sync(~0u, vote), 0));
  }
  HIPIFY_DEVICE int all(int vote) const { return !any(!vote); }

  // Not in CUDA: lane N gets what `speaking_lane` of the tile's warp N passes, N wrapping round.
  template <class Value>
  static HIPIFY_DEVICE Value from_each_warp(HIPIFY_MAYBE_UNSET Value own, unsigned speaking_lane) {
    const unsigned own_warp = thread_block::thread_rank() / 32;
    const unsigned heard_warp = (own_warp & -warp_count) + lane_id() % warp_count;
    if (lane_id() == speaking_lane)
      __builtin_memcpy(warp_slot<sizeof(Value)>(own_warp), static_cast<void*>(&own), sizeof(Value));
    sync();
    __builtin_memcpy(static_cast<void*>(&own), warp_slot<sizeof(Value)>(heard_warp), sizeof(Value));
    sync();
    return own;
  }

 protected:
  // The first wait lets an earlier partition of the same size finish with the count.
  template <class ParentGroup>
  static HIPIFY_DEVICE void prepare(const ParentGroup& parent) {
    parent.sync();
    if (thread_rank() == 0) *arrivals() = 0;
    parent.sync();
  }

 private:
  static HIPIFY_DEVICE unsigned* arrivals() {
    __shared__ unsigned of_tile[1024 / TileSize];
    return &of_tile[thread_block::thread_rank() / TileSize];
  }
};

template <unsigned TileSize>
using tile_base =
    typename std::conditional<(TileSize <= 32), narrow_tile<TileSize>, wide_tile<TileSize>>::type;

}  // namespace details

template <unsigned TileSize, class ParentGroup = void>
class thread_block_tile;

template <unsigned TileSize>
class thread_block_tile<TileSize, void> : public details::tile_base<TileSize> {
  static_assert(TileSize != 0 && TileSize <= 1024 && (TileSize & (TileSize - 1)) == 0,
                "a tile's size is a power of two, up to 1024");

 public:
  HIPIFY_DEVICE thread_block_tile(unsigned rank_in_parent, unsigned siblings)
      : rank_in_parent_(rank_in_parent), siblings_(siblings) {}
  HIPIFY_DEVICE unsigned meta_group_rank() const { return rank_in_parent_; }
  HIPIFY_DEVICE unsigned meta_group_size() const { return siblings_; }

 private:
  unsigned rank_in_parent_, siblings_;
};

template <unsigned TileSize, class ParentGroup>
class thread_block_tile : public thread_block_tile<TileSize, void> {
 public:
  HIPIFY_DEVICE explicit thread_block_tile(const ParentGroup& parent)
      : thread_block_tile<TileSize, void>(meta_group_rank(), meta_group_size()) {
    this->prepare(parent);
  }
  static HIPIFY_DEVICE unsigned meta_group_rank() { return ParentGroup::thread_rank() / TileSize; }
  static HIPIFY_DEVICE unsigned meta_group_size() {
    return (ParentGroup::size() + TileSize - 1) / TileSize;
  }
};

template <unsigned TileSize, class ParentGroup>
HIPIFY_DEVICE thread_block_tile<TileSize, ParentGroup> tiled_partition(const ParentGroup& parent) {
  return thread_block_tile<TileSize, ParentGroup>(parent);
}

HIPIFY_DEVICE thread_block_tile<1> this_thread() { return {0, 1}; }

// Wide tiles bring their own shared memory.
template <unsigned MaxBlockSize = 1024>
struct block_tile_memory {};
template <unsigned MaxBlockSize>
HIPIFY_DEVICE thread_block this_thread_block(block_tile_memory<MaxBlockSize>&) { return {}; }

// CUDA 11's spellings.
namespace experimental {
template <unsigned SlotBytes = 8, unsigned MaxBlockSize = 1024>
using block_tile_memory = groups::block_tile_memory<MaxBlockSize>;
using groups::this_thread_block;
using groups::tiled_partition;
}  // namespace experimental

}  // namespace groups
}  // namespace hipify
#endif

#endif
