// CUB's block-wide loads, stores and exchanges that count on warps of 32 lanes. hipCUB's count on waves.
#ifndef HIPIFY_COMPAT_CUB_BLOCKS_H
#define HIPIFY_COMPAT_CUB_BLOCKS_H

#include "base.h"

#if defined(HIPIFY_AMD)
#include <hipcub/hipcub.hpp>

namespace hipify {
namespace detail {

// Where a thread's nth item lies when each warp stripes its own part of a tile.
template <int Items>
HIPIFY_DEVICE int warp_striped(int thread, int nth, int lanes = 32) {
  return thread / 32 * 32 * Items + thread % 32 + nth * lanes;
}

}  // namespace detail

template <class Item, int Items, class Source>
HIPIFY_DEVICE void LoadDirectWarpStriped(int thread, Source source, Item (&items)[Items], int valid = INT_MAX) {
  for (int nth = 0; nth < Items; ++nth)
    if (detail::warp_striped<Items>(thread, nth) < valid) items[nth] = source[detail::warp_striped<Items>(thread, nth)];
}
template <class Item, class Filler, int Items, class Source>
HIPIFY_DEVICE void LoadDirectWarpStriped(int thread, Source source, Item (&items)[Items], int valid, Filler filler) {
  for (Item& item : items) item = filler;
  hipify::LoadDirectWarpStriped(thread, source, items, valid);
}
template <class Item, int Items, class Target>
HIPIFY_DEVICE void StoreDirectWarpStriped(int thread, Target target, Item (&items)[Items], int valid = INT_MAX) {
  for (int nth = 0; nth < Items; ++nth)
    if (detail::warp_striped<Items>(thread, nth) < valid) target[detail::warp_striped<Items>(thread, nth)] = items[nth];
}

// A transpose by waves needs whole waves. One by the block gives each thread the same items.
template <class Item, int X, int Items, hipcub::BlockLoadAlgorithm Method = hipcub::BLOCK_LOAD_DIRECT, int Y = 1, int Z = 1, int = 0>
using BlockLoad = hipcub::BlockLoad<
    Item, X, Items,
    X * Y * Z % 64 && (Method == hipcub::BLOCK_LOAD_WARP_TRANSPOSE || Method == hipcub::BLOCK_LOAD_WARP_TRANSPOSE_TIMESLICED)
        ? hipcub::BLOCK_LOAD_TRANSPOSE : Method,
    Y, Z>;
template <class Item, int X, int Items, hipcub::BlockStoreAlgorithm Method = hipcub::BLOCK_STORE_DIRECT, int Y = 1, int Z = 1, int = 0>
using BlockStore = hipcub::BlockStore<
    Item, X, Items,
    X * Y * Z % 64 && (Method == hipcub::BLOCK_STORE_WARP_TRANSPOSE || Method == hipcub::BLOCK_STORE_WARP_TRANSPOSE_TIMESLICED)
        ? hipcub::BLOCK_STORE_TRANSPOSE : Method,
    Y, Z>;

template <class Item, int X, int Items, bool Sliced = false, int Y = 1, int Z = 1, int = 0>
class BlockExchange : public hipcub::BlockExchange<Item, X, Items, Sliced, Y, Z> {
  using base = hipcub::BlockExchange<Item, X, Items, Sliced, Y, Z>;
  static HIPIFY_DEVICE int thread() { return (threadIdx.z * Y + threadIdx.y) * X + threadIdx.x; }
  // The last warp may have fewer lanes.
  static HIPIFY_DEVICE int lanes() { return X * Y * Z - thread() / 32 * 32 < 32 ? X * Y * Z % 32 : 32; }

  // CUB asks only for a warp's barrier before its storage is used again.
  template <class Output>
  HIPIFY_DEVICE void scatter(Item (&from)[Items], Output (&to)[Items], int (&places)[Items]) {
    __syncthreads();
    base::ScatterToBlocked(from, to, places);
    __syncthreads();
  }

 public:
  using base::base;

  template <class Output>
  HIPIFY_DEVICE void WarpStripedToBlocked(Item (&from)[Items], Output (&to)[Items]) {
    int places[Items];
    for (int nth = 0; nth < Items; ++nth) places[nth] = detail::warp_striped<Items>(thread(), nth, lanes());
    scatter(from, to, places);
  }
  template <class Output>
  HIPIFY_DEVICE void BlockedToWarpStriped(Item (&from)[Items], Output (&to)[Items]) {
    int places[Items];
    for (int nth = 0; nth < Items; ++nth) {
      const int in_warp = thread() % 32 * Items + nth;
      places[nth] = (thread() / 32 * 32 + in_warp % lanes()) * Items + in_warp / lanes();
    }
    scatter(from, to, places);
  }
  HIPIFY_DEVICE void WarpStripedToBlocked(Item (&items)[Items]) { WarpStripedToBlocked(items, items); }
  HIPIFY_DEVICE void BlockedToWarpStriped(Item (&items)[Items]) { BlockedToWarpStriped(items, items); }
};

}  // namespace hipify
#elif defined(HIPIFY_NVIDIA)
#include <cub/block/block_load.cuh>
#include <cub/block/block_store.cuh>

namespace hipify {
using ::cub::BlockExchange;
using ::cub::BlockLoad;
using ::cub::BlockStore;
using ::cub::LoadDirectWarpStriped;
using ::cub::StoreDirectWarpStriped;
}  // namespace hipify
#endif

#endif
