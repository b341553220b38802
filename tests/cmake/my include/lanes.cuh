#pragma once

__device__ inline int from_first_lane(int value) { return __shfl_sync(0xffffffff, value, 0); }
