// A thread that only receives may pass an uninitialised value to a shuffle. An optimiser that takes
// this for undefined behaviour has every thread run the assignment, and drops the call of `receives`.
#include "cub_warp.h"
#include "groups.h"
#include "ptx_memory.h"
#include "ptx_warp.h"
#include "warp_native.h"

namespace cg = hipify::groups;
namespace ptx = hipify::ptx;
using Reduce = hipify::WarpReduce<int>;
using Scan = hipify::WarpScan<int>;

extern "C" __device__ void receives() noexcept;

#define BROADCAST(name, ...)                                                                \
  __global__ void name(int* out, Reduce::TempStorage for_sum, Scan::TempStorage for_scan) { \
    const auto block = cg::this_thread_block();                                             \
    const auto running = cg::coalesced_threads();                                           \
    const auto narrow = cg::tiled_partition<32>(block);                                     \
    const auto wide = cg::tiled_partition<128>(block);                                      \
    Reduce sum(for_sum);                                                                    \
    Scan scan(for_scan);                                                                    \
    int value;                                                                              \
    if (threadIdx.x == 0) value = atomicAdd(out, 1);                                        \
    __VA_ARGS__;                                                                            \
    out[threadIdx.x] = value;                                                               \
    if (threadIdx.x != 0) receives();                                                       \
  }
BROADCAST(warp, value = hipify::shfl_sync(~0u, value, 0))
BROADCAST(maskless, value = hipify::shfl_active(value, 0))
BROADCAST(native, value = hipify::native::shfl_sync(~0u, value, 0))
BROADCAST(coalesced, value = running.shfl(value, 0))
BROADCAST(coalesced_up, value = running.shfl_up(value, 1))
BROADCAST(narrow_tile, value = narrow.shfl(value, 0))
BROADCAST(wide_tile, value = wide.shfl(value, 0))
BROADCAST(cub_sum, value = sum.Sum(value, 1))
BROADCAST(cub_scan, value = scan.Broadcast(value, 0))
BROADCAST(cub_index, value = hipify::ShuffleIndex<32>(value, 0, ~0u))
BROADCAST(stored, ptx::store<int>(out + 1, value); value = 0)
BROADCAST(instruction, value = ptx::shfl(hipify::shfl_mode::idx, value, 0, 31, ~0u))
BROADCAST(statement, ptx::run([](ptx::reg* at) { at[0] = ptx::shfl(hipify::shfl_mode::idx, at[1], 0, 31, ~0u); },
                              ptx::outputs(value), value))
