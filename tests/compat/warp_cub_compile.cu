// Uses CUB's warp primitives as CUDA programs do. nvcc compiles this against CUB's own.
#include "cub_warp.h"
#ifndef WITHOUT_LIBRARIES
#include "cub_items.h"
#endif

#if HIPIFY_PTX_WARP_THREADS != 1 << HIPIFY_LOG_WARP_THREADS(0) || \
    HIPIFY_WARP_THREADS(0) != 1 << HIPIFY_PTX_LOG_WARP_THREADS
#error "the macros disagree"
#endif

#ifdef HIPIFY_GPU
namespace cub_compile {

struct larger {
  template <class Value>
  __device__ Value operator()(const Value& a, const Value& b) const { return a < b ? b : a; }
};

template <class Value, int Lanes>
__device__ void reduce_and_scan(Value* data) {
  using Reduce = hipify::WarpReduce<Value, Lanes>;
  using Scan = hipify::WarpScan<Value, Lanes>;
  __shared__ union {
    typename Reduce::TempStorage reduce[4];
    typename Scan::TempStorage scan;
  } storage;
  Value own = data[threadIdx.x], other, total;
  Reduce reduce(storage.reduce[hipify::WarpId()]);
  own = reduce.Sum(own) + reduce.Sum(own, 3) + reduce.Reduce(own, larger()) + reduce.Reduce(own, larger(), 2);
  own = reduce.HeadSegmentedSum(own, own > 1) + reduce.TailSegmentedSum(own, 1);
  own = reduce.HeadSegmentedReduce(own, 0, larger()) + reduce.TailSegmentedReduce(own, own > 2, larger());
  Scan scan(storage.scan);
  scan.InclusiveSum(own, own);
  scan.InclusiveSum(own, own, total);
  scan.ExclusiveSum(own, own);
  scan.ExclusiveSum(own, own, total);
  scan.InclusiveScan(own, own, larger());
  scan.InclusiveScan(own, own, larger(), total);
  scan.InclusiveScan(own, own, total, larger());
  scan.InclusiveScan(own, own, 1, larger(), total);
  scan.ExclusiveScan(own, own, larger());
  scan.ExclusiveScan(own, own, larger(), total);
  scan.ExclusiveScan(own, own, total, larger());
  scan.ExclusiveScan(own, own, 1, larger(), total);
  scan.Scan(own, own, other, larger());
  scan.Scan(own, own, other, 1, larger());
  data[threadIdx.x] = scan.Broadcast(own + other + total, 1);
}

__global__ void lanes(float* floats, int* ints, unsigned mask) {
  reduce_and_scan<float, HIPIFY_PTX_WARP_THREADS>(floats);
  reduce_and_scan<int, 7>(ints);
  *floats = hipify::ShuffleUp<32>(*floats, 1, 0, mask) + hipify::ShuffleDown<8>(*floats, 1, 7, mask) +
            hipify::ShuffleIndex<16>(double(*floats), 3, hipify::WarpMask<16>(1));
  *ints = hipify::cub_any(*ints, mask) + hipify::cub_all(*ints, mask) + hipify::cub_ballot(*ints, mask) +
          hipify::cub_shfl_up(*ints, 1, 0, mask) + hipify::cub_shfl_down(*ints, 1, 31, mask) +
          hipify::cub_shfl_idx(*ints, 1, 31, mask) + hipify::cub_shfl_idx(*ints, 1, mask) +
          hipify::MatchAny<4>(*ints);
}

#ifndef WITHOUT_LIBRARIES
#ifdef HIPIFY_AMD
namespace library = hipcub;
#else
namespace library = cub;
#endif

template <class Left, class Right>
constexpr bool same = std::is_same<Left, Right>::value;
static_assert(same<hipify::WarpLoad<int, 4>, library::WarpLoad<int, 4, library::WARP_LOAD_DIRECT, 32>>, "");
static_assert(same<hipify::WarpStore<int, 4>, library::WarpStore<int, 4, library::WARP_STORE_DIRECT, 32>>, "");
static_assert(same<hipify::WarpExchange<int, 4>, library::WarpExchange<int, 4, 32>>, "");
static_assert(same<hipify::WarpMergeSort<int, 4>, library::WarpMergeSort<int, 4, 32>>, "");

__global__ void items(int* data) {
  using Load = hipify::WarpLoad<int, 4, library::WARP_LOAD_TRANSPOSE>;
  using Sort = hipify::WarpMergeSort<int, 4>;
  using Exchange = hipify::WarpExchange<int, 4>;
  using Store = hipify::WarpStore<int, 4, library::WARP_STORE_STRIPED, 16>;
  __shared__ Load::TempStorage load;
  __shared__ Sort::TempStorage sort;
  __shared__ Exchange::TempStorage exchange;
  __shared__ Store::TempStorage store;
  int own[4];
  Load(load).Load(data, own);
  Sort(sort).Sort(own, [](int a, int b) { return a < b; });
  Exchange(exchange).BlockedToStriped(own, own);
  Store(store).Store(data, own);
}
#endif

}  // namespace cub_compile
#endif
