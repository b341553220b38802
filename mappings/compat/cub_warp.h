// CUB's warp reductions, scans and lane utilities, with CUDA's 32-lane warp on every GPU. Values
// are combined in CUB's order, so floating-point sums round alike.
#ifndef HIPIFY_COMPAT_CUB_WARP_H
#define HIPIFY_COMPAT_CUB_WARP_H

#include "warp.h"

#define HIPIFY_WARP_THREADS(unused) 32
#define HIPIFY_LOG_WARP_THREADS(unused) 5
#define HIPIFY_PTX_WARP_THREADS 32
#define HIPIFY_PTX_LOG_WARP_THREADS 5

#if defined(HIPIFY_AMD)
namespace hipify {

namespace detail {

// A warp is cut into logical warps of `LaneCount` lanes.
template <int LaneCount>
struct logical_warp {
  static_assert(LaneCount >= 1 && LaneCount <= 32, "a logical warp has 1 to 32 lanes");
  static HIPIFY_DEVICE int own_lane() { return lane_id() % LaneCount; }
  static HIPIFY_DEVICE unsigned first_lane() { return wave::self() - own_lane(); }
};

struct add_values {
  template <class Value>
  HIPIFY_DEVICE Value operator()(Value lhs, Value rhs) const { return lhs + rhs; }
};

}  // namespace detail

// A result is valid in the first lane of the logical warp, or of its segment.
template <class Value, int LaneCount = 32, int = 0>
class WarpReduce {
  using lanes = detail::logical_warp<LaneCount>;

 public:
  struct TempStorage {};
  HIPIFY_DEVICE WarpReduce(TempStorage&) {}

  template <class Combine>
  static HIPIFY_DEVICE Value Reduce(Value own, Combine combine) {
    if (LaneCount & (LaneCount - 1)) return Reduce(own, combine, LaneCount);
    // Each lane that the first one depends on finds its partner above itself.
    const auto take = [&](Value theirs) { own = combine(own, theirs); };
    if (LaneCount > 1) take(wave::from_partner(own, 1));
    if (LaneCount > 2) take(wave::from_partner(own, 2));
    if (LaneCount > 4) take(LaneCount > 8 ? wave::from_row<wave::rotate_down_by_four>(own) : wave::from_partner(own, 4));
    if (LaneCount > 8) take(wave::from_partner(own, 8));
    if (LaneCount > 16) take(wave::from_partner(own, 16));
    return own;
  }
  template <class Combine>
  static HIPIFY_DEVICE Value Reduce(HIPIFY_MAYBE_UNSET Value own, Combine combine, int valid_lanes) {
    const int end_lane = valid_lanes < LaneCount ? valid_lanes : LaneCount;
    for (int reach = 1; reach < LaneCount; reach *= 2) {
      Value theirs = wave::from_lane(own, wave::self() + reach);
      if (lanes::own_lane() + reach < end_lane) own = combine(own, theirs);
    }
    return own;
  }
  template <class Combine, class Flag>
  HIPIFY_DEVICE Value HeadSegmentedReduce(Value own, Flag is_head, Combine combine) {
    return Reduce(own, combine, segment_end(wave::voters(bool(is_head)) >> 1));
  }
  template <class Combine, class Flag>
  HIPIFY_DEVICE Value TailSegmentedReduce(Value own, Flag is_tail, Combine combine) {
    return Reduce(own, combine, segment_end(wave::voters(bool(is_tail))));
  }

  static HIPIFY_DEVICE Value Sum(Value own) { return Reduce(own, detail::add_values()); }
  static HIPIFY_DEVICE Value Sum(HIPIFY_MAYBE_UNSET Value own, int valid_lanes) {
    return Reduce(own, detail::add_values(), valid_lanes);
  }
  template <class Flag>
  HIPIFY_DEVICE Value HeadSegmentedSum(Value own, Flag is_head) {
    return HeadSegmentedReduce(own, is_head, detail::add_values());
  }
  template <class Flag>
  HIPIFY_DEVICE Value TailSegmentedSum(Value own, Flag is_tail) {
    return TailSegmentedReduce(own, is_tail, detail::add_values());
  }

 private:
  static HIPIFY_DEVICE int segment_end(wave::lane_set tails) {
    return lanes::own_lane() + wave::lowest(tails >> wave::self() | 1ull << LaneCount) + 1;
  }
};

// An aggregate never includes the initial value.
template <class Value, int LaneCount = 32, int = 0>
class WarpScan {
  using lanes = detail::logical_warp<LaneCount>;

 public:
  struct TempStorage {};
  HIPIFY_DEVICE WarpScan(TempStorage&) {}

  static HIPIFY_DEVICE Value Broadcast(HIPIFY_MAYBE_UNSET Value own, unsigned source_lane) {
    return wave::from_lane(own, lanes::first_lane() + source_lane % LaneCount);
  }

  template <class Combine>
  HIPIFY_DEVICE void InclusiveScan(Value own, Value& inclusive, Combine combine) {
    for (int reach = 1; reach < LaneCount; reach *= 2) {
      Value theirs = wave::from_lane(own, wave::self() - reach);
      if (reach <= lanes::own_lane()) own = combine(theirs, own);
    }
    inclusive = own;
  }
  template <class Combine>
  HIPIFY_DEVICE void InclusiveScan(Value own, Value& inclusive, Combine combine, Value& aggregate) {
    InclusiveScan(own, inclusive, combine);
    aggregate = Broadcast(inclusive, LaneCount - 1);
  }
  template <class Combine>
  HIPIFY_DEVICE void InclusiveScan(Value own, Value& inclusive, Value initial, Combine combine) {
    InclusiveScan(own, inclusive, combine);
    inclusive = combine(initial, inclusive);
  }
  template <class Combine>
  HIPIFY_DEVICE void InclusiveScan(Value own, Value& inclusive, Value initial, Combine combine,
                                   Value& aggregate) {
    InclusiveScan(own, inclusive, combine, aggregate);
    inclusive = combine(initial, inclusive);
  }

  template <class Combine>
  HIPIFY_DEVICE void Scan(Value own, Value& inclusive, Value& exclusive, Combine combine) {
    InclusiveScan(own, inclusive, combine);
    exclusive = shifted(inclusive, own);
  }
  template <class Combine>
  HIPIFY_DEVICE void Scan(Value own, Value& inclusive, Value& exclusive, Value initial,
                          Combine combine) {
    InclusiveScan(own, inclusive, initial, combine);
    exclusive = shifted(inclusive, initial);
  }

  template <class Combine>
  HIPIFY_DEVICE void ExclusiveScan(Value own, Value& exclusive, Combine combine) {
    Scan(own, own, exclusive, combine);
  }
  template <class Combine>
  HIPIFY_DEVICE void ExclusiveScan(Value own, Value& exclusive, Value initial, Combine combine) {
    Scan(own, own, exclusive, initial, combine);
  }
  template <class Combine>
  HIPIFY_DEVICE void ExclusiveScan(Value own, Value& exclusive, Combine combine, Value& aggregate) {
    InclusiveScan(own, own, combine, aggregate);
    exclusive = shifted(own, own);
  }
  template <class Combine>
  HIPIFY_DEVICE void ExclusiveScan(Value own, Value& exclusive, Value initial, Combine combine,
                                   Value& aggregate) {
    InclusiveScan(own, own, initial, combine, aggregate);
    exclusive = shifted(own, initial);
  }

  HIPIFY_DEVICE void InclusiveSum(Value own, Value& inclusive) {
    InclusiveScan(own, inclusive, detail::add_values());
  }
  HIPIFY_DEVICE void InclusiveSum(Value own, Value& inclusive, Value& aggregate) {
    InclusiveScan(own, inclusive, detail::add_values(), aggregate);
  }
  HIPIFY_DEVICE void ExclusiveSum(Value own, Value& exclusive) {
    ExclusiveScan(own, exclusive, Value{}, detail::add_values());
  }
  HIPIFY_DEVICE void ExclusiveSum(Value own, Value& exclusive, Value& aggregate) {
    ExclusiveScan(own, exclusive, Value{}, detail::add_values(), aggregate);
  }

 private:
  static HIPIFY_DEVICE Value shifted(Value own, Value for_first_lane) {
    const Value earlier = wave::from_lane(own, wave::self() - 1);
    return lanes::own_lane() == 0 ? for_first_lane : earlier;
  }
};

// hipCUB's shuffles ignore `first_lane` and `last_lane`. A count of 64 serves `--warp native`.
template <int LaneCount, class Value>
HIPIFY_DEVICE Value ShuffleUp(HIPIFY_MAYBE_UNSET Value own, int distance, int first_lane,
                              wave::lane_set) {
  const bool in_range = int(wave::self() % LaneCount) - distance >= first_lane % LaneCount;
  return wave::from_lane(own, wave::self() - (in_range ? distance : 0));
}
template <int LaneCount, class Value>
HIPIFY_DEVICE Value ShuffleDown(HIPIFY_MAYBE_UNSET Value own, int distance, int last_lane,
                                wave::lane_set) {
  const bool in_range = int(wave::self() % LaneCount) + distance <= last_lane % LaneCount;
  return wave::from_lane(own, wave::self() + (in_range ? distance : 0));
}
template <int LaneCount, class Value>
HIPIFY_DEVICE Value ShuffleIndex(HIPIFY_MAYBE_UNSET Value own, int source_lane, wave::lane_set) {
  return wave::from_lane(own, (wave::self() & -LaneCount) | (source_lane & (LaneCount - 1)));
}

template <int LaneCount, int = 0>
HIPIFY_HOST_DEVICE unsigned WarpMask(unsigned logical_warp) {
  constexpr bool several = LaneCount < 32 && (LaneCount & (LaneCount - 1)) == 0;
  return ~0u >> (32 - LaneCount) << (several ? logical_warp * LaneCount : 0);
}

template <int LabelBits, int ActiveLanes = 32>
HIPIFY_DEVICE unsigned MatchAny(unsigned own_label) {
  return hipify::match_any_sync(~0u, own_label & ~0u >> (32 - LabelBits)) & ~0u >> (32 - ActiveLanes);
}

// The warp's index in its block.
HIPIFY_DEVICE unsigned WarpId() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}

}  // namespace hipify
#elif defined(HIPIFY_NVIDIA)
#include <cub/util_ptx.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

namespace hipify {

using ::cub::MatchAny;
using ::cub::ShuffleDown;
using ::cub::ShuffleIndex;
using ::cub::ShuffleUp;
using ::cub::WarpMask;
using ::cub::WarpReduce;
using ::cub::WarpScan;

// CUB 3 has dropped its own.
HIPIFY_DEVICE unsigned WarpId() {
  unsigned own_warp;
  asm("mov.u32 %0, %%warpid;" : "=r"(own_warp));
  return own_warp;
}

}  // namespace hipify
#endif

#ifdef HIPIFY_GPU
namespace hipify {

// CUB's wrappers take the mask last.
HIPIFY_DEVICE int cub_any(int vote, unsigned member_mask) { return any_sync(member_mask, vote); }
HIPIFY_DEVICE int cub_all(int vote, unsigned member_mask) { return all_sync(member_mask, vote); }
HIPIFY_DEVICE int cub_ballot(int vote, unsigned member_mask) { return ballot_sync(member_mask, vote); }

#define HIPIFY_DEFINE_SHUFFLE(name, direction)                                                  \
  HIPIFY_DEVICE unsigned name(unsigned own, int other, int operand_c, unsigned member_mask) {   \
    return shfl_ptx(shfl_mode::direction, own, other, operand_c, member_mask);                  \
  }
HIPIFY_DEFINE_SHUFFLE(cub_shfl_up, up)
HIPIFY_DEFINE_SHUFFLE(cub_shfl_down, down)
HIPIFY_DEFINE_SHUFFLE(cub_shfl_idx, idx)
#undef HIPIFY_DEFINE_SHUFFLE
HIPIFY_DEVICE unsigned cub_shfl_idx(unsigned own, int source_lane, unsigned member_mask) {
  return shfl_sync(member_mask, own, source_lane);
}

}  // namespace hipify
#endif

#endif
