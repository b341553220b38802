// Stands in for HIP's header, so that the AMD branch of the helpers runs on the CPU model.
#pragma once

#include <cstddef>
#include <cstdlib>

#include "../model.h"

#define __device__
#define __host__
#define __forceinline__ inline
#define __shared__ static

using dim3 = test::shape;
#define threadIdx (test::thread_index())
#define blockIdx (test::current().block_index)
#define blockDim (test::current().block)
#define gridDim (test::current().grid)

inline unsigned __lane_id() { return test::thread() % test::wave_width; }
inline void __syncthreads() { test::block_barrier(); }
inline unsigned __builtin_amdgcn_wavefrontsize() { return test::wave_width; }
inline unsigned long long __builtin_amdgcn_ballot_w64(bool vote) { return test::ballot(vote); }
inline int __builtin_amdgcn_ds_bpermute(int address, int word) { return test::permute(address, word); }
inline void __builtin_amdgcn_wave_barrier() { test::ballot(true); }
inline void __builtin_amdgcn_s_sleep(int) { test::ballot(true); }
inline void __builtin_amdgcn_fence(int, const char*) {}
inline int __builtin_amdgcn_ds_swizzle(int word, int pattern) {
  return test::permute(4 * (((__lane_id() & pattern) | pattern >> 5) ^ pattern >> 10), word);
}
inline int __builtin_amdgcn_update_dpp(int old, int word, int code, int, int banks, bool) {
  const int lane = __lane_id(), column = lane % 16, amount = code % 16;
  const int source = code < 0x100   ? column / 4 * 4 + (code >> column % 4 * 2 & 3)
                     : code < 0x110 ? column + amount
                     : code < 0x120 ? column - amount
                                    : (column - amount) & 15;
  const int theirs = test::permute(4 * (lane - column + (source & 15)), word);
  return !(banks >> column / 4 & 1) ? old : source == (source & 15) ? theirs : 0;
}
