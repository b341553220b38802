#pragma once

constexpr int lanes = 32;

// The first lane of each warp gets the sum of the warp's values.
__device__ inline float warp_sum(float value) {
    for (int offset = lanes / 2; offset > 0; offset /= 2) {
        value += __shfl_down_sync(0xffffffff, value, offset);
    }
    return value;
}
