// CUDA's warp functions at the hardware's width, which is 64 lanes on some AMD GPUs.
#ifndef HIPIFY_COMPAT_WARP_NATIVE_H
#define HIPIFY_COMPAT_WARP_NATIVE_H

#include "warp.h"

#if defined(HIPIFY_AMD)
namespace hipify {
namespace native {

// A mask of either width. All ones in 32 bits stands for the whole wave.
struct lane_mask {
  template <class Bits>
  HIPIFY_DEVICE lane_mask(Bits given)
      : lanes(sizeof(Bits) > 4         ? wave::lane_set(given)
              : unsigned(given) == ~0u ? ~0ull
                                       : unsigned(given)) {}
  wave::lane_set lanes;
};

HIPIFY_DEVICE unsigned lane_id() { return wave::self(); }
HIPIFY_DEVICE wave::lane_set activemask() { return wave::voters(true); }
HIPIFY_DEVICE wave::lane_set members_of(lane_mask member_mask) {
  return activemask() & member_mask.lanes;
}

HIPIFY_DEVICE bool are_whole_warps(lane_mask member_mask) {
  return wave::width() == 32 && hipify::are_whole_warps(unsigned(member_mask.lanes));
}

HIPIFY_DEVICE void syncwarp(lane_mask = ~0u) { wave::order_memory(); }

HIPIFY_DEVICE wave::lane_set ballot_sync(lane_mask member_mask, int vote) {
  return wave::voters(vote != 0) & member_mask.lanes;
}
HIPIFY_DEVICE int any_sync(lane_mask member_mask, int vote) {
  return ballot_sync(member_mask, vote) != 0;
}
HIPIFY_DEVICE int all_sync(lane_mask member_mask, int vote) { return !any_sync(member_mask, !vote); }
HIPIFY_DEVICE int uni_sync(lane_mask member_mask, int vote) {
  const wave::lane_set in_favour = ballot_sync(member_mask, vote), present = members_of(member_mask);
  return in_favour == 0 || in_favour == present;
}

// A lane whose source is out of range keeps its own value.
#define HIPIFY_DEFINE_SHUFFLE(name, Lane, source_lane, in_range)                               \
  template <class Value>                                                                       \
  HIPIFY_DEVICE wave::operand<Value> name(lane_mask, HIPIFY_MAYBE_UNSET Value own, Lane other, \
                                          int segment_width = wave::width()) {                 \
    const int own_lane = lane_id(), distance = other & (wave::width() - 1);                    \
    const int segment_start = own_lane & -segment_width, from = source_lane;                   \
    return wave::from_lane<wave::operand<Value>>(own, in_range ? from : own_lane);             \
  }
HIPIFY_DEFINE_SHUFFLE(shfl_sync, int, segment_start + (distance & (segment_width - 1)), true)
HIPIFY_DEFINE_SHUFFLE(shfl_up_sync, unsigned, own_lane - distance, from >= segment_start)
HIPIFY_DEFINE_SHUFFLE(shfl_down_sync, unsigned, own_lane + distance, from < segment_start + segment_width)
HIPIFY_DEFINE_SHUFFLE(shfl_xor_sync, int, own_lane ^ distance, from < segment_start + segment_width)
#undef HIPIFY_DEFINE_SHUFFLE

template <class Value>
HIPIFY_DEVICE wave::lane_set match_any_sync(lane_mask member_mask, Value own) {
  return wave::match_any<wave::operand<Value>>(members_of(member_mask), own);
}
template <class Value>
HIPIFY_DEVICE wave::lane_set match_all_sync(lane_mask member_mask, Value own, int* matched) {
  const wave::lane_set members = members_of(member_mask);
  *matched = wave::all_equal<wave::operand<Value>>(members, own);
  return *matched ? members : 0;
}

HIPIFY_DEFINE_REDUCTIONS(lane_mask)

}  // namespace native
}  // namespace hipify
#elif defined(HIPIFY_NVIDIA)
namespace hipify {
namespace native = ::hipify;
}
#endif

#endif
