// The helpers of `--warp native`, with the names that a port could write.
// Each helper comes before those that include it, so that it must declare its names itself.

#include <hip/hip_runtime.h>
#include "hipify_compat/base.h"

#include "hipify_compat/wave.h"

#include "hipify_compat/warp.h"

#include "hipify_compat/warp_native.h"
namespace from_warp_native { using hipify::native::activemask, hipify::native::all_sync,
    hipify::native::any_sync, hipify::native::ballot_sync, hipify::native::match_all_sync,
    hipify::native::match_any_sync, hipify::native::reduce_add_sync,
    hipify::native::reduce_and_sync, hipify::native::reduce_max_sync,
    hipify::native::reduce_min_sync, hipify::native::reduce_or_sync,
    hipify::native::reduce_xor_sync, hipify::native::shfl_down_sync, hipify::native::shfl_sync,
    hipify::native::shfl_up_sync, hipify::native::shfl_xor_sync, hipify::native::syncwarp,
    hipify::native::uni_sync; }
