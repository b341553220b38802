// CUB's warp-wide load, store, exchange and sort. hipCUB's take the hardware's width unless they
// are given one; these take CUDA's 32 lanes.
#ifndef HIPIFY_COMPAT_CUB_ITEMS_H
#define HIPIFY_COMPAT_CUB_ITEMS_H

#include "base.h"

#if defined(HIPIFY_AMD)
#include <hipcub/hipcub.hpp>

namespace hipify {

template <class Item, int ItemsPerLane, hipcub::WarpLoadAlgorithm Method = hipcub::WARP_LOAD_DIRECT,
          int LaneCount = 32, int = 0>
using WarpLoad = hipcub::WarpLoad<Item, ItemsPerLane, Method, LaneCount>;

template <class Item, int ItemsPerLane,
          hipcub::WarpStoreAlgorithm Method = hipcub::WARP_STORE_DIRECT, int LaneCount = 32, int = 0>
using WarpStore = hipcub::WarpStore<Item, ItemsPerLane, Method, LaneCount>;

template <class Item, int ItemsPerLane, int LaneCount = 32, int LegacyArch = 1,
          hipcub::WarpExchangeAlgorithm Method = hipcub::WARP_EXCHANGE_SMEM>
using WarpExchange = hipcub::WarpExchange<Item, ItemsPerLane, LaneCount, LegacyArch, Method>;

template <class SortKey, int ItemsPerLane, int LaneCount = 32, class Payload = hipcub::NullType,
          int = 0>
using WarpMergeSort = hipcub::WarpMergeSort<SortKey, ItemsPerLane, LaneCount, Payload>;

}  // namespace hipify
#elif defined(HIPIFY_NVIDIA)
#include <cub/warp/warp_exchange.cuh>
#include <cub/warp/warp_load.cuh>
#include <cub/warp/warp_merge_sort.cuh>
#include <cub/warp/warp_store.cuh>

namespace hipify {
using ::cub::WarpExchange;
using ::cub::WarpLoad;
using ::cub::WarpMergeSort;
using ::cub::WarpStore;
}  // namespace hipify
#endif

#endif
