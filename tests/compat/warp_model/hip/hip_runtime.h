// Stands in for HIP's header, so that the AMD branch of the helpers runs on the CPU model.
#pragma once

#include <cstddef>
#include <cstdlib>

#include "../model.h"

#define __device__
#define __host__
#define __forceinline__ inline
#define __shared__ static

using dim3 = model::shape;
#define threadIdx (model::thread_index())
#define blockIdx (model::current().block_index)
#define blockDim (model::current().block)
#define gridDim (model::current().grid)

inline unsigned __lane_id() { return model::thread() % model::current().wave_width; }
inline void __syncthreads() { model::block_barrier(); }
inline unsigned __builtin_amdgcn_wavefrontsize() { return model::current().wave_width; }
inline unsigned long long __builtin_amdgcn_ballot_w64(bool vote) { return model::ballot(vote); }
inline int __builtin_amdgcn_ds_bpermute(int address, int word) { return model::permute(address, word); }
inline void __builtin_amdgcn_wave_barrier() { model::ballot(true); }
inline void __builtin_amdgcn_s_sleep(int) { model::ballot(true); }
inline void __builtin_amdgcn_fence(int, const char*) {}
