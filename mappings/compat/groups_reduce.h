// CUDA's <cooperative_groups/reduce.h> and <cooperative_groups/scan.h>. Values are combined in
// CUDA's order, so floating-point sums round alike.
#ifndef HIPIFY_COMPAT_GROUPS_REDUCE_H
#define HIPIFY_COMPAT_GROUPS_REDUCE_H

#include "groups.h"

#if defined(HIPIFY_AMD)
namespace hipify {
namespace groups {

#define HIPIFY_DEFINE_OPERATOR(name, combined)                                           \
  template <class Value>                                                                 \
  struct name {                                                                          \
    HIPIFY_DEVICE Value operator()(Value lhs, Value rhs) const { return combined; }      \
  };
HIPIFY_DEFINE_OPERATOR(plus, lhs + rhs)
HIPIFY_DEFINE_OPERATOR(less, rhs < lhs ? rhs : lhs)
HIPIFY_DEFINE_OPERATOR(greater, lhs < rhs ? rhs : lhs)
HIPIFY_DEFINE_OPERATOR(bit_and, lhs & rhs)
HIPIFY_DEFINE_OPERATOR(bit_or, lhs | rhs)
HIPIFY_DEFINE_OPERATOR(bit_xor, lhs ^ rhs)
#undef HIPIFY_DEFINE_OPERATOR

template <class Value, class Combine>
HIPIFY_DEVICE Value reduce(const coalesced_group& threads, Value own, Combine&& combine) {
  return wave::reduce_members(threads.member_lanes(), own, combine);
}
template <unsigned TileSize, class Value, class Combine>
HIPIFY_DEVICE Value reduce(const details::narrow_tile<TileSize>&, Value own, Combine&& combine) {
  return wave::reduce_run(TileSize, own, combine);
}
template <unsigned TileSize, class Value, class Combine>
HIPIFY_DEVICE Value reduce(const details::wide_tile<TileSize>& threads, Value own,
                           Combine&& combine) {
  const Value of_warp = threads.from_each_warp(wave::reduce_run(32, own, combine), 0);
  return wave::from_lane(wave::reduce_run(TileSize / 32, of_warp, combine),
                         threads.thread_rank() / 32);
}

template <class Value, class Combine = plus<Value>>
HIPIFY_DEVICE Value inclusive_scan(const coalesced_group& threads, Value own,
                                   Combine&& combine = {}) {
  return wave::scan_members(threads.member_lanes(), own, combine);
}
template <unsigned TileSize, class Value, class Combine = plus<Value>>
HIPIFY_DEVICE Value inclusive_scan(const details::narrow_tile<TileSize>& threads, Value own,
                                   Combine&& combine = {}) {
  for (unsigned reach = 1; reach < TileSize; reach *= 2) {
    const Value theirs = threads.shfl_up(own, reach);
    if (reach <= threads.thread_rank()) own = combine(own, theirs);
  }
  return own;
}

// The first thread gets a value-initialised result, whatever the operation.
template <class AnyGroup, class Value, class Combine = plus<Value>>
HIPIFY_DEVICE auto exclusive_scan(const AnyGroup& threads, Value own, Combine&& combine = {})
    -> decltype(threads.shfl_up(own, 1)) {
  const Value earlier = threads.shfl_up(groups::inclusive_scan(threads, own, combine), 1);
  return threads.thread_rank() == 0 ? Value{} : earlier;
}

namespace details {

// Given each warp's inclusive scan, combines the tile's warps before the caller's.
template <unsigned TileSize, class Value, class Combine>
HIPIFY_DEVICE Value earlier_warps(const wide_tile<TileSize>& threads, Value in_warp,
                                  Combine& combine) {
  const Value of_warp = threads.from_each_warp(in_warp, 31);
  return wave::from_lane(groups::exclusive_scan(narrow_tile<TileSize / 32>(), of_warp, combine),
                         threads.thread_rank() / 32);
}

}  // namespace details

template <unsigned TileSize, class Value, class Combine = plus<Value>>
HIPIFY_DEVICE Value inclusive_scan(const details::wide_tile<TileSize>& threads, Value own,
                                   Combine&& combine = {}) {
  Value in_warp = groups::inclusive_scan(details::narrow_tile<32>(), own, combine);
  Value earlier = details::earlier_warps(threads, in_warp, combine);
  return threads.thread_rank() < 32 ? in_warp : Value(combine(in_warp, earlier));
}
template <unsigned TileSize, class Value, class Combine = plus<Value>>
HIPIFY_DEVICE Value exclusive_scan(const details::wide_tile<TileSize>& threads, Value own,
                                   Combine&& combine = {}) {
  const details::narrow_tile<32> own_warp;
  const Value up_to_own = groups::inclusive_scan(own_warp, own, combine);
  Value in_warp = own_warp.shfl_up(up_to_own, 1);
  Value earlier = details::earlier_warps(threads, up_to_own, combine);
  if (own_warp.thread_rank() == 0) return earlier;
  return threads.thread_rank() < 32 ? in_warp : Value(combine(in_warp, earlier));
}

// In what follows, an `Atomic` is anything with the members of `cuda::atomic`.

namespace details {

template <class Atomic, class Value, class Combine>
HIPIFY_DEVICE Value fetch_combine(Atomic& destination, Value operand, Combine& combine) {
  Value before = destination.load();
  while (!destination.compare_exchange_weak(before, combine(before, operand))) {}
  return before;
}

// Adds the last thread's inclusive scan to `destination`, and gives all what it held before.
template <class AnyGroup, class Atomic, class Value, class Combine>
HIPIFY_DEVICE Value claim_total(const AnyGroup& threads, Atomic& destination, Value scanned,
                                Combine& combine) {
  const unsigned last_rank = threads.size() - 1;
  if (threads.thread_rank() == last_rank)
    scanned = details::fetch_combine(destination, scanned, combine);
  return threads.shfl(scanned, last_rank);
}

}  // namespace details

template <class AnyGroup, class Atomic, class Value, class Combine>
HIPIFY_DEVICE void reduce_update_async(const AnyGroup& threads, Atomic&& destination, Value own,
                                       Combine&& combine) {
  own = groups::reduce(threads, own, combine);
  if (threads.thread_rank() == 0) details::fetch_combine(destination, own, combine);
}
template <class AnyGroup, class Atomic, class Value, class Combine>
HIPIFY_DEVICE auto reduce_store_async(const AnyGroup& threads, Atomic&& destination, Value own,
                                      Combine&& combine) -> decltype(destination.store(own)) {
  own = groups::reduce(threads, own, combine);
  if (threads.thread_rank() == 0) destination.store(own);
}
template <class AnyGroup, class Value, class Combine>
HIPIFY_DEVICE void reduce_store_async(const AnyGroup& threads, Value* destination, Value own,
                                      Combine&& combine) {
  own = groups::reduce(threads, own, combine);
  if (threads.thread_rank() == 0) *destination = own;
}

template <class AnyGroup, class Atomic, class Value, class Combine = plus<Value>>
HIPIFY_DEVICE Value inclusive_scan_update(const AnyGroup& threads, Atomic&& destination, Value own,
                                          Combine&& combine = {}) {
  Value scanned = groups::inclusive_scan(threads, own, combine);
  Value before = details::claim_total(threads, destination, scanned, combine);
  return combine(before, scanned);
}
template <class AnyGroup, class Atomic, class Value, class Combine = plus<Value>>
HIPIFY_DEVICE Value exclusive_scan_update(const AnyGroup& threads, Atomic&& destination, Value own,
                                          Combine&& combine = {}) {
  Value scanned = groups::exclusive_scan(threads, own, combine);
  Value before = details::claim_total(threads, destination,
                                      groups::inclusive_scan(threads, own, combine), combine);
  // As in CUDA, only a wide tile leaves out its first thread's empty scan.
  if (threads.size() > 32 && threads.thread_rank() == 0) return before;
  return combine(before, scanned);
}

}  // namespace groups
}  // namespace hipify
#elif defined(HIPIFY_NVIDIA)
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#endif

#endif
