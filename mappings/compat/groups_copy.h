// CUDA's <cooperative_groups/memcpy_async.h>. Each thread copies its share at once, as it does on
// NVIDIA GPUs before Ampere, so a wait has only to synchronise the group.
#ifndef HIPIFY_COMPAT_GROUPS_COPY_H
#define HIPIFY_COMPAT_GROUPS_COPY_H

#include "groups.h"

#if defined(HIPIFY_AMD)
namespace hipify {
namespace groups {

namespace details {

template <size_t PieceBytes, class AnyGroup>
HIPIFY_DEVICE void copy_pieces(const AnyGroup& threads, char* destination, const char* origin,
                               size_t byte_count) {
  for (size_t copied = threads.thread_rank() * PieceBytes; copied < byte_count;
       copied += threads.size() * PieceBytes)
    __builtin_memcpy(__builtin_assume_aligned(destination + copied, PieceBytes),
                     __builtin_assume_aligned(origin + copied, PieceBytes), PieceBytes);
}

}  // namespace details

template <class AnyGroup, class Element, class ByteCount>
HIPIFY_DEVICE void memcpy_async(const AnyGroup& threads, Element* destination,
                                const Element* origin, const ByteCount& given_count) {
  char* const to_bytes = static_cast<char*>(static_cast<void*>(destination));
  const char* const from_bytes = static_cast<const char*>(static_cast<const void*>(origin));
  const size_t byte_count = given_count;
  const size_t low_bits = size_t(to_bytes) | size_t(from_bytes) | byte_count;
  if (low_bits % 16 == 0) details::copy_pieces<16>(threads, to_bytes, from_bytes, byte_count);
  else if (low_bits % 4 == 0) details::copy_pieces<4>(threads, to_bytes, from_bytes, byte_count);
  else details::copy_pieces<1>(threads, to_bytes, from_bytes, byte_count);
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
