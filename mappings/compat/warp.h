// CUDA's 32-lane warp on every GPU. Each half of a 64-lane wave is a warp of its own.
#ifndef HIPIFY_COMPAT_WARP_H
#define HIPIFY_COMPAT_WARP_H

#include "wave.h"

namespace hipify {

constexpr int warp_size = 32;

#ifdef HIPIFY_GPU
enum class shfl_mode { up, down, bfly, idx };
#endif

#if defined(HIPIFY_AMD)

HIPIFY_DEVICE unsigned lane_id() { return wave::self() & 31; }

namespace detail {
HIPIFY_DEVICE unsigned warp_start() { return wave::self() & 32; }
HIPIFY_DEVICE unsigned own_warp(wave::lane_set lanes) { return unsigned(lanes >> warp_start()); }
}  // namespace detail

// The lanes of the wave that a mask names. As in CUDA, threads that have exited do not count.
HIPIFY_DEVICE wave::lane_set members_of(unsigned member_mask) {
  return wave::voters(true) & wave::lane_set(member_mask) << detail::warp_start();
}

// Whether the whole wave runs, and the mask names 32 lanes. With a constant mask this is one test.
HIPIFY_DEVICE bool are_whole_warps(unsigned member_mask) {
  return member_mask == ~0u && wave::voters(true) == wave::run_of(0, wave::width());
}

HIPIFY_DEVICE void syncwarp(unsigned = ~0u) { wave::order_memory(); }
HIPIFY_DEVICE unsigned activemask() { return detail::own_warp(wave::voters(true)); }

HIPIFY_DEVICE unsigned ballot_sync(unsigned member_mask, int vote) {
  return detail::own_warp(wave::voters(vote != 0)) & member_mask;
}
HIPIFY_DEVICE int any_sync(unsigned member_mask, int vote) {
  return ballot_sync(member_mask, vote) != 0;
}
HIPIFY_DEVICE int all_sync(unsigned member_mask, int vote) { return !any_sync(member_mask, !vote); }
HIPIFY_DEVICE int uni_sync(unsigned member_mask, int vote) {
  const unsigned in_favour = ballot_sync(member_mask, vote), present = ballot_sync(member_mask, 1);
  return in_favour == 0 || in_favour == present;
}

// PTX's `shfl.sync.MODE.b32 d|p, a, b, c, membermask`: returns d, and stores p in `in_range`.
template <class Value>
HIPIFY_DEVICE Value shfl_ptx(shfl_mode direction, HIPIFY_MAYBE_UNSET Value own, unsigned operand_b,
                             unsigned operand_c, unsigned = ~0u, bool* in_range = nullptr) {
  const int own_lane = lane_id(), distance = operand_b & 31, segment_bits = operand_c >> 8 & 31;
  const int segment_start = own_lane & segment_bits;
  const int limit_lane = segment_start | (operand_c & 31 & ~segment_bits);
  const int source_lane = direction == shfl_mode::up     ? own_lane - distance
                          : direction == shfl_mode::down ? own_lane + distance
                          : direction == shfl_mode::bfly ? own_lane ^ distance
                                                         : segment_start | (distance & ~segment_bits);
  const bool valid =
      direction == shfl_mode::up ? source_lane >= limit_lane : source_lane <= limit_lane;
  if (in_range) *in_range = valid;
  const bool stays_in_segment = (operand_c & 31) == 31 && (distance & segment_bits) == 0;
  if (direction == shfl_mode::bfly && __builtin_constant_p(stays_in_segment) && stays_in_segment)
    return wave::from_partner(own, distance);
  return wave::from_lane(own, detail::warp_start() | (valid ? source_lane : own_lane));
}

#define HIPIFY_DEFINE_SHUFFLE(name, direction, Lane, limit_bits)                              \
  template <class Value>                                                                      \
  HIPIFY_DEVICE wave::operand<Value> name(unsigned, HIPIFY_MAYBE_UNSET Value own, Lane other, \
                                          int segment_width = 32) {                           \
    return hipify::shfl_ptx<wave::operand<Value>>(shfl_mode::direction, own, other,           \
                                                  (32u - segment_width) << 8 | limit_bits);   \
  }
HIPIFY_DEFINE_SHUFFLE(shfl_sync, idx, int, 31)
HIPIFY_DEFINE_SHUFFLE(shfl_up_sync, up, unsigned, 0)
HIPIFY_DEFINE_SHUFFLE(shfl_down_sync, down, unsigned, 31)
HIPIFY_DEFINE_SHUFFLE(shfl_xor_sync, bfly, int, 31)
#undef HIPIFY_DEFINE_SHUFFLE

template <class Value>
HIPIFY_DEVICE unsigned match_any_sync(unsigned member_mask, Value own) {
  return detail::own_warp(wave::match_any<wave::operand<Value>>(members_of(member_mask), own));
}
template <class Value>
HIPIFY_DEVICE unsigned match_all_sync(unsigned member_mask, Value own, int* matched) {
  const wave::lane_set members = members_of(member_mask);
  *matched = wave::all_equal<wave::operand<Value>>(members, own);
  return *matched ? detail::own_warp(members) : 0;
}

HIPIFY_DEFINE_REDUCTIONS(unsigned)

#elif defined(HIPIFY_NVIDIA)

#define HIPIFY_MAYBE_UNSET

HIPIFY_DEVICE unsigned lane_id() {
  unsigned own_lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(own_lane));
  return own_lane;
}

HIPIFY_DEVICE void syncwarp(unsigned member_mask = ~0u) { __syncwarp(member_mask); }
HIPIFY_DEVICE unsigned activemask() { return __activemask(); }

template <class Value>
HIPIFY_DEVICE Value shfl_ptx(shfl_mode direction, Value own, unsigned operand_b, unsigned operand_c,
                             unsigned member_mask = ~0u, bool* in_range = nullptr) {
  static_assert(sizeof(Value) == 4, "shfl.sync moves 32 bits");
  unsigned own_bits, valid = 0;
  memcpy(&own_bits, &own, 4);
#define HIPIFY_SHUFFLE_IF(way)                                                                  \
  if (direction == shfl_mode::way)                                                              \
  asm volatile("{.reg .pred p; shfl.sync." #way ".b32 %0|p, %0, %2, %3, %4; selp.u32 %1, 1, 0, p;}" \
               : "+r"(own_bits), "=r"(valid)                                                    \
               : "r"(operand_b), "r"(operand_c), "r"(member_mask))
  HIPIFY_SHUFFLE_IF(up);
  HIPIFY_SHUFFLE_IF(down);
  HIPIFY_SHUFFLE_IF(bfly);
  HIPIFY_SHUFFLE_IF(idx);
#undef HIPIFY_SHUFFLE_IF
  if (in_range) *in_range = valid != 0;
  memcpy(static_cast<void*>(&own), &own_bits, 4);
  return own;
}

// Templates, because older GPUs lack some of these and the half overloads may come later.
#define HIPIFY_FORWARD_MASKED(name)                                           \
  template <class... Operands>                                                \
  HIPIFY_DEVICE auto name(unsigned member_mask, Operands... operands)         \
      -> decltype(__##name(member_mask, operands...)) {                       \
    return __##name(member_mask, operands...);                                \
  }
HIPIFY_FORWARD_MASKED(ballot_sync)
HIPIFY_FORWARD_MASKED(any_sync)
HIPIFY_FORWARD_MASKED(all_sync)
HIPIFY_FORWARD_MASKED(uni_sync)
HIPIFY_FORWARD_MASKED(shfl_sync)
HIPIFY_FORWARD_MASKED(shfl_up_sync)
HIPIFY_FORWARD_MASKED(shfl_down_sync)
HIPIFY_FORWARD_MASKED(shfl_xor_sync)
HIPIFY_FORWARD_MASKED(match_any_sync)
HIPIFY_FORWARD_MASKED(match_all_sync)
HIPIFY_FORWARD_MASKED(reduce_add_sync)
HIPIFY_FORWARD_MASKED(reduce_min_sync)
HIPIFY_FORWARD_MASKED(reduce_max_sync)
HIPIFY_FORWARD_MASKED(reduce_and_sync)
HIPIFY_FORWARD_MASKED(reduce_or_sync)
HIPIFY_FORWARD_MASKED(reduce_xor_sync)
#undef HIPIFY_FORWARD_MASKED

#endif

#ifdef HIPIFY_GPU

HIPIFY_DEVICE unsigned lanemask_eq() { return 1u << lane_id(); }
HIPIFY_DEVICE unsigned lanemask_lt() { return lanemask_eq() - 1; }
HIPIFY_DEVICE unsigned lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPIFY_DEVICE unsigned lanemask_gt() { return ~lanemask_le(); }
HIPIFY_DEVICE unsigned lanemask_ge() { return ~lanemask_lt(); }

// The forms from before CUDA 9 take no mask: whichever lanes are running take part.
HIPIFY_DEVICE unsigned ballot_active(int vote) { return ballot_sync(activemask(), vote); }
HIPIFY_DEVICE int any_active(int vote) { return any_sync(activemask(), vote); }
HIPIFY_DEVICE int all_active(int vote) { return all_sync(activemask(), vote); }

#define HIPIFY_DEFINE_MASKLESS(name, masked, Lane)                                          \
  template <class Value>                                                                    \
  HIPIFY_DEVICE auto name(HIPIFY_MAYBE_UNSET Value own, Lane other, int segment_width = 32) \
      -> decltype(hipify::masked(0u, own, other, segment_width)) {                          \
    return hipify::masked(activemask(), own, other, segment_width);                         \
  }
HIPIFY_DEFINE_MASKLESS(shfl_active, shfl_sync, int)
HIPIFY_DEFINE_MASKLESS(shfl_up_active, shfl_up_sync, unsigned)
HIPIFY_DEFINE_MASKLESS(shfl_down_active, shfl_down_sync, unsigned)
HIPIFY_DEFINE_MASKLESS(shfl_xor_active, shfl_xor_sync, int)
#undef HIPIFY_DEFINE_MASKLESS

#endif

}  // namespace hipify

#endif
