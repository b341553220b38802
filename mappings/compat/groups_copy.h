// CUDA's <cooperative_groups/memcpy_async.h>. Each thread copies its share at once, as it does on
// NVIDIA GPUs before Ampere, so a wait has only to synchronise the group.
#ifndef HIPIFY_COMPAT_GROUPS_COPY_H
#define HIPIFY_COMPAT_GROUPS_COPY_H

#include "async_copy.h"
#include "groups.h"

#if defined(HIPIFY_AMD)
namespace hipify {
namespace groups {

template <class AnyGroup, class Element, class ByteCount>
HIPIFY_DEVICE void memcpy_async(const AnyGroup& threads, Element* destination,
                                const Element* origin, const ByteCount& given_count) {
  async::copy_share(destination, origin, given_count, threads.thread_rank(), threads.size());
}

// This form counts elements, and copies the smaller number.
template <class AnyGroup, class Element, class RoomCount, class OriginCount>
HIPIFY_DEVICE void memcpy_async(const AnyGroup& threads, Element* destination,
                                const RoomCount& room_count, const Element* origin,
                                const OriginCount& origin_count) {
  const size_t room_for = room_count, on_offer = origin_count;
  groups::memcpy_async(threads, destination, origin,
                       (room_for < on_offer ? room_for : on_offer) * sizeof(Element));
}

template <class AnyGroup>
HIPIFY_DEVICE void wait(const AnyGroup& threads) { threads.sync(); }
template <unsigned PendingStages, class AnyGroup>
HIPIFY_DEVICE void wait_prior(const AnyGroup& threads) { threads.sync(); }

}  // namespace groups
}  // namespace hipify
#elif defined(HIPIFY_NVIDIA)
#include <cooperative_groups/memcpy_async.h>
#endif

#endif
