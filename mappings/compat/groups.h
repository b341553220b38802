// CUDA's <cooperative_groups.h>, with its 32-lane warp on every GPU. `hipify::groups` stands for
// the namespace `cooperative_groups`, since HIP's own lacks members and differs in others.
#ifndef HIPIFY_COMPAT_GROUPS_H
#define HIPIFY_COMPAT_GROUPS_H

#include "groups_coalesced.h"
#include "groups_tile.h"

#ifdef HIPIFY_NVIDIA
#include <cooperative_groups.h>
#endif

namespace hipify {
namespace groups {

#if defined(HIPIFY_AMD)

template <class AnyGroup>
HIPIFY_DEVICE void sync(const AnyGroup& threads) { threads.sync(); }
template <class AnyGroup>
HIPIFY_DEVICE auto thread_rank(const AnyGroup& threads) -> decltype(threads.thread_rank()) {
  return threads.thread_rank();
}
template <class AnyGroup>
HIPIFY_DEVICE auto group_size(const AnyGroup& threads) -> decltype(threads.num_threads()) {
  return threads.num_threads();
}

template <class ParentGroup>
HIPIFY_DEVICE coalesced_group binary_partition(const ParentGroup& parent, bool chosen) {
  const wave::lane_set members = wave::voters(true) & parent.member_lanes();
  const wave::lane_set in_favour = wave::voters(chosen) & members;
  if (in_favour == 0 || in_favour == members) return coalesced_group(members);
  return coalesced_group(chosen ? in_favour : members & ~in_favour, chosen, 2);
}

// The new groups are ranked by their first lanes.
template <class Label, class ParentGroup>
HIPIFY_DEVICE coalesced_group labeled_partition(const ParentGroup& parent, Label own_label) {
  if (std::is_same<Label, bool>::value) return groups::binary_partition(parent, bool(own_label));
  const wave::lane_set members = wave::voters(true) & parent.member_lanes();
  const wave::lane_set peers = wave::match_any(members, own_label);
  const wave::lane_set leaders = wave::voters(wave::lowest(peers) == wave::self()) & members;
  return coalesced_group(peers, wave::count_of(leaders & ((1ull << wave::lowest(peers)) - 1)),
                         wave::count_of(leaders));
}

template <class AnyGroup, class Callable, class... Operands>
HIPIFY_DEVICE void invoke_one(const AnyGroup& threads, Callable&& callable, Operands&&... operands) {
  if (threads.thread_rank() == 0)
    static_cast<Callable&&>(callable)(static_cast<Operands&&>(operands)...);
}

template <class AnyGroup, class Callable, class... Operands>
HIPIFY_DEVICE auto invoke_one_broadcast(const AnyGroup& threads, Callable&& callable,
                                        Operands&&... operands) {
  typename std::decay<decltype(static_cast<Callable&&>(callable)(
      static_cast<Operands&&>(operands)...))>::type returned{};
  if (threads.thread_rank() == 0)
    returned = static_cast<Callable&&>(callable)(static_cast<Operands&&>(operands)...);
  return threads.shfl(returned, 0);
}

#elif defined(HIPIFY_NVIDIA)

using namespace ::cooperative_groups;

#endif

}  // namespace groups
}  // namespace hipify

#endif
