// NVIDIA's asynchronous copies. Each is done at once, so a wait for one has nothing to do.
#ifndef HIPIFY_COMPAT_ASYNC_COPY_H
#define HIPIFY_COMPAT_ASYNC_COPY_H

#include "base.h"

#include <stddef.h>

namespace hipify {
namespace async {

template <size_t Bytes>
HIPIFY_HOST_DEVICE void copy_piece(void* to, const void* from) {
  __builtin_memcpy(__builtin_assume_aligned(to, Bytes), __builtin_assume_aligned(from, Bytes), Bytes);
}

template <size_t Bytes>
HIPIFY_HOST_DEVICE void copy_padded(void* to, const void* from, size_t present) {
  if (present >= Bytes) return copy_piece<Bytes>(to, from);
  __builtin_memset(__builtin_assume_aligned(to, Bytes), 0, Bytes);
  for (size_t nth = 0; nth < present; ++nth) static_cast<char*>(to)[nth] = static_cast<const char*>(from)[nth];
}

// Fills 4, 8 or 16 aligned bytes. Only the first `present` are read, and the rest are zero.
HIPIFY_HOST_DEVICE void copy_padded(void* to, const void* from, size_t bytes, size_t present) {
  if (bytes == 16) copy_padded<16>(to, from, present);
  else if (bytes == 8) copy_padded<8>(to, from, present);
  else copy_padded<4>(to, from, present);
}

template <size_t Bytes>
HIPIFY_HOST_DEVICE void copy_pieces(char* to, const char* from, size_t bytes, size_t rank, size_t threads) {
  for (size_t done = rank * Bytes; done < bytes; done += threads * Bytes) copy_piece<Bytes>(to + done, from + done);
}

// One thread's share of a copy that several threads make together.
HIPIFY_HOST_DEVICE void copy_share(void* to, const void* from, size_t bytes, size_t rank, size_t threads) {
  char* const to_bytes = static_cast<char*>(to);
  const char* const from_bytes = static_cast<const char*>(from);
  const size_t low_bits = size_t(to) | size_t(from) | bytes;
  if (low_bits % 16 == 0) copy_pieces<16>(to_bytes, from_bytes, bytes, rank, threads);
  else if (low_bits % 4 == 0) copy_pieces<4>(to_bytes, from_bytes, bytes, rank, threads);
  else copy_pieces<1>(to_bytes, from_bytes, bytes, rank, threads);
}

}  // namespace async
}  // namespace hipify

#endif
