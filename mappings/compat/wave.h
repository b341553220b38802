// Exchanges between the lanes of an AMD wave, which has 32 or 64 of them. The warp helpers are
// built on these. A set of lanes is a 64-bit mask here.
#ifndef HIPIFY_COMPAT_WAVE_H
#define HIPIFY_COMPAT_WAVE_H

#include "base.h"

#ifdef HIPIFY_AMD
// A lane that only receives may pass an uninitialised value. Without this, the optimiser takes
// that for undefined behaviour and removes the path. Only for free and static functions: in other
// members clang applies it to `this`, which then lives in memory.
#if __has_attribute(maybe_undef)
#define HIPIFY_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPIFY_MAYBE_UNSET
#endif

struct __half;
struct __half2;
struct __hip_bfloat16;
struct __hip_bfloat162;

namespace hipify {
namespace wave {

using lane_set = unsigned long long;

// CUDA's overloads, which decide what an argument is converted to.
int overload(int);
unsigned overload(unsigned);
long overload(long);
unsigned long overload(unsigned long);
long long overload(long long);
unsigned long long overload(unsigned long long);
float overload(float);
double overload(double);

template <class Value, class = void>
struct operand_of { using type = Value; };
template <class Value>
struct operand_of<Value, decltype(void(wave::overload(*static_cast<Value*>(nullptr))))> {
  using type = decltype(wave::overload(*static_cast<Value*>(nullptr)));
};
template <> struct operand_of<__half> { using type = __half; };
template <> struct operand_of<__half2> { using type = __half2; };
template <> struct operand_of<__hip_bfloat16> { using type = __hip_bfloat16; };
template <> struct operand_of<__hip_bfloat162> { using type = __hip_bfloat162; };

template <class Value>
using operand = typename operand_of<Value>::type;

HIPIFY_DEVICE unsigned width() { return __builtin_amdgcn_wavefrontsize(); }
HIPIFY_DEVICE unsigned self() { return __lane_id(); }
HIPIFY_DEVICE lane_set below_self() { return (1ull << self()) - 1; }
HIPIFY_DEVICE unsigned lowest(lane_set lanes) { return __builtin_ctzll(lanes); }
HIPIFY_DEVICE unsigned highest(lane_set lanes) { return 63 - __builtin_clzll(lanes); }
HIPIFY_DEVICE unsigned count_of(lane_set lanes) { return __builtin_popcountll(lanes); }

// Between 1 and 64 neighbouring lanes.
HIPIFY_DEVICE lane_set run_of(unsigned first_lane, unsigned run_length) {
  return ~0ull >> (64 - run_length) << first_lane;
}

// The lane of the set that has `lanes_below` of the others below it.
HIPIFY_DEVICE unsigned nth_lowest(lane_set lanes, unsigned lanes_below) {
  if (lanes_below == 0) return lowest(lanes);
  unsigned found_lane = 0;
  for (unsigned reach = 32; reach != 0; reach /= 2)
    if (count_of(lanes & run_of(0, found_lane + reach)) <= lanes_below) found_lane += reach;
  return found_lane;
}

// The running lanes that pass true.
HIPIFY_DEVICE lane_set voters(bool vote) { return __builtin_amdgcn_ballot_w64(vote); }

// The lanes run in step already; this keeps their memory accesses on their side of the call.
HIPIFY_DEVICE void order_memory() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// Sends each 32 bits of a value through `exchange`.
template <class Value, class Exchange>
HIPIFY_DEVICE Value by_words(HIPIFY_MAYBE_UNSET Value own, Exchange exchange) {
  int words[(sizeof(Value) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(&own), sizeof(Value));
  for (int& word : words) word = exchange(word);
  __builtin_memcpy(static_cast<void*>(&own), words, sizeof(Value));
  return own;
}

// The value that a running lane passes, bit for bit.
template <class Value>
HIPIFY_DEVICE Value from_lane(HIPIFY_MAYBE_UNSET Value own, unsigned source_lane) {
  return wave::by_words(own, [=](int word) { return __builtin_amdgcn_ds_bpermute(source_lane * 4, word); });
}

// Within a row of 16 lanes an instruction can read another lane's operand by itself (DPP), which
// spares the trip through the LDS unit. These are its codes for which lane that is.
enum row_source {
  swap_neighbours = 0xb1,
  swap_pairs = 0x4e,
  four_above = 0x104,
  four_below = 0x114,
  rotate_by_eight = 0x128,
  rotate_down_by_four = 0x12c
};

template <row_source Source, class Value>
HIPIFY_DEVICE Value from_row(HIPIFY_MAYBE_UNSET Value own) {
  return wave::by_words(own, [](int word) { return __builtin_amdgcn_update_dpp(0, word, Source, 15, 15, true); });
}

// The value of the lane whose number differs from the caller's in the bits of `flipped`.
template <class Value>
HIPIFY_DEVICE Value from_partner(HIPIFY_MAYBE_UNSET Value own, unsigned flipped) {
  switch (__builtin_constant_p(flipped) ? flipped : 0) {
    case 1: return wave::from_row<swap_neighbours>(own);
    case 2: return wave::from_row<swap_pairs>(own);
    case 4:
      // No code swaps quads, so the odd quads are filled in by a second move.
      return wave::by_words(own, [](int word) {
        return __builtin_amdgcn_update_dpp(wave::from_row<four_above>(word), word, four_below, 15, 0xa, true);
      });
    case 8: return wave::from_row<rotate_by_eight>(own);
    case 16: return wave::by_words(own, [](int word) { return __builtin_amdgcn_ds_swizzle(word, 16 << 10 | 31); });
    default: return wave::from_lane(own, self() ^ flipped);
  }
}

// In what follows, `members` are running lanes, among them the caller, that all pass the same
// set. Other sets may be at work in the same wave.

// The members whose value has the same bits as that of `source_lane`.
// hipRTC compiles this file too, and cannot read <type_traits>.
template <bool IsNarrow> struct bits_of { using type = lane_set; };
template <> struct bits_of<true> { using type = unsigned; };

template <class Value>
HIPIFY_DEVICE lane_set equal_to_lane(lane_set members, Value own, unsigned source_lane) {
  static_assert(sizeof(Value) <= 8, "a matched value has at most 64 bits");
  typename bits_of<sizeof(Value) <= 4>::type own_bits = 0;
  __builtin_memcpy(&own_bits, static_cast<const void*>(&own), sizeof(Value));
  return voters(wave::from_lane(own_bits, source_lane) == own_bits) & members;
}

template <class Value>
HIPIFY_DEVICE lane_set match_any(lane_set members, Value own) {
  lane_set peers = 0;
  for (lane_set unmatched = members; unmatched != 0;) {
    const lane_set alike = wave::equal_to_lane(members, own, lowest(unmatched));
    if (alike >> self() & 1) peers = alike;
    unmatched &= (unmatched - 1) & ~alike;
  }
  return peers;
}

template <class Value>
HIPIFY_DEVICE bool all_equal(lane_set members, Value own) {
  return wave::equal_to_lane(members, own, lowest(members)) == members;
}

// Combines the values of the members up to the caller. Each round doubles the reach of a link
// to an earlier member.
template <class Value, class Combine>
HIPIFY_DEVICE Value scan_members(lane_set members, Value own, Combine&& combine) {
  const lane_set earlier = members & below_self();
  unsigned linked = earlier != 0 ? highest(earlier) : self();
  for (unsigned reach = 1; reach < count_of(members); reach *= 2) {
    const Value theirs = wave::from_lane(own, linked);
    linked = wave::from_lane(linked, linked);
    if (reach <= count_of(earlier)) own = combine(own, theirs);
  }
  return own;
}

// Combines the values of an aligned run of lanes, all running, whose length is a power of two up to 32.
// The steps are written out, since a distance is cheap only as a constant.
template <class Value, class Combine>
HIPIFY_DEVICE Value reduce_run(unsigned run_length, Value own, Combine&& combine) {
  if (run_length > 16) own = combine(own, wave::from_partner(own, 16));
  if (run_length > 8) own = combine(own, wave::from_partner(own, 8));
  if (run_length > 4) own = combine(own, wave::from_partner(own, 4));
  if (run_length > 2) own = combine(own, wave::from_partner(own, 2));
  if (run_length > 1) own = combine(own, wave::from_partner(own, 1));
  return own;
}

template <class Value, class Combine>
HIPIFY_DEVICE Value reduce_members(lane_set members, Value own, Combine&& combine) {
  if (members == 0xffffffffull << (self() & 32)) return wave::reduce_run(32, own, combine);
  return wave::from_lane(wave::scan_members(members, own, combine), highest(members));
}

// The same for two whole warps, where neither the order of the operands nor their grouping matters.
// After the step over 8 lanes, the lane 4 above holds the same as the lane 4 below.
template <class Value, class Combine>
HIPIFY_DEVICE Value reduce_in_any_order(Value own, Combine combine) {
  own = combine(own, wave::from_partner(own, 1));
  own = combine(own, wave::from_partner(own, 2));
  own = combine(own, wave::from_partner(own, 8));
  own = combine(own, wave::from_row<rotate_down_by_four>(own));
  return combine(own, wave::from_partner(own, 16));
}

}  // namespace wave
}  // namespace hipify

// Defines __reduce_add_sync and its siblings, given a type for masks, `members_of(mask)` and
// `are_whole_warps(mask)`.
#define HIPIFY_DEFINE_REDUCTIONS(Mask)                                                 \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_add_sync, int, 0u + lhs + rhs)                  \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_add_sync, unsigned, lhs + rhs)                  \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_min_sync, int, lhs < rhs ? lhs : rhs)           \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_min_sync, unsigned, lhs < rhs ? lhs : rhs)      \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_max_sync, int, lhs < rhs ? rhs : lhs)           \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_max_sync, unsigned, lhs < rhs ? rhs : lhs)      \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_and_sync, unsigned, lhs & rhs)                  \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_or_sync, unsigned, lhs | rhs)                   \
  HIPIFY_DEFINE_REDUCTION(Mask, reduce_xor_sync, unsigned, lhs ^ rhs)
#define HIPIFY_DEFINE_REDUCTION(Mask, name, Value, combined)                           \
  HIPIFY_DEVICE Value name(Mask member_mask, Value own) {                              \
    const auto combine = [](Value lhs, Value rhs) { return Value(combined); };         \
    if (are_whole_warps(member_mask)) return wave::reduce_in_any_order(own, combine);  \
    return wave::reduce_members(members_of(member_mask), own, combine);                \
  }

#endif
#endif
