// Instantiates every warp helper, and checks the types that CUDA's overloads give.
#include "warp.h"
#include "warp_native.h"

static_assert(hipify::warp_size == 32, "also on the host");

#ifdef HIPIFY_GPU
#include <type_traits>

#if defined(HIPIFY_NVIDIA)
#include <cuda_bf16.h>
#include <cuda_fp16.h>
using bf16 = __nv_bfloat16;
using bf162 = __nv_bfloat162;
#elif !defined(WITHOUT_HALF)
#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
using bf16 = __hip_bfloat16;
using bf162 = __hip_bfloat162;
#endif

enum colour { red };
struct proxy {
  __device__ operator float() const { return *target; }
  float* target;
};

template <class Expected, class Actual>
__device__ void keep(Actual value, void* out) {
  static_assert(std::is_same<Expected, Actual>::value, "CUDA gives another type");
  *static_cast<Actual*>(out) = value;
}

template <class Given, class Moved = Given>
__device__ void shuffles(void** out) {
  const Given value = *static_cast<Given*>(out[0]);
  keep<Moved>(hipify::shfl_sync(0xffffffff, value, 1), out[1]);
  keep<Moved>(hipify::shfl_up_sync(~0u, value, 1, 16), out[2]);
  keep<Moved>(hipify::shfl_down_sync(0xffffu, value, 1), out[3]);
  keep<Moved>(hipify::shfl_xor_sync(~0u, value, 1, hipify::warp_size), out[4]);
  keep<Moved>(hipify::shfl_active(value, 1), out[5]);
  keep<Moved>(hipify::shfl_up_active(value, 1), out[6]);
  keep<Moved>(hipify::shfl_down_active(value, 1, 8), out[7]);
  keep<Moved>(hipify::shfl_xor_active(value, 1), out[8]);
  keep<Moved>(hipify::native::shfl_sync(0xffffffff, value, 1), out[9]);
  keep<Moved>(hipify::native::shfl_up_sync(~0u, value, 1, 16), out[10]);
  keep<Moved>(hipify::native::shfl_down_sync(hipify::native::activemask(), value, 1), out[11]);
  keep<Moved>(hipify::native::shfl_xor_sync(~0u, value, 1), out[12]);
}

template <class Given, class Moved = Given>
__device__ void shuffles_and_matches(void** out) {
  shuffles<Given, Moved>(out);
  const Given value = *static_cast<Given*>(out[0]);
  int* matched = static_cast<int*>(out[13]);
  keep<unsigned>(hipify::match_any_sync(~0u, value), out[14]);
  keep<unsigned>(hipify::match_all_sync(~0u, value, matched), out[15]);
  matched[1] = hipify::native::match_any_sync(~0u, value) != 0;
  matched[2] = hipify::native::match_all_sync(~0u, value, matched) != 0;
}

__global__ void every_type(void** out) {
  shuffles_and_matches<int>(out);
  shuffles_and_matches<unsigned>(out);
  shuffles_and_matches<long>(out);
  shuffles_and_matches<unsigned long>(out);
  shuffles_and_matches<long long>(out);
  shuffles_and_matches<unsigned long long>(out);
  shuffles_and_matches<float>(out);
  shuffles_and_matches<double>(out);
  shuffles_and_matches<bool, int>(out);
  shuffles_and_matches<unsigned char, int>(out);
  shuffles_and_matches<short, int>(out);
  shuffles<colour, int>(out);
  shuffles<proxy, float>(out);
#ifndef WITHOUT_HALF
  shuffles<__half>(out);
  shuffles<__half2>(out);
  shuffles<bf16>(out);
  shuffles<bf162>(out);
#endif
}

#define USE_VOTES_AND_REDUCTIONS(space)                                               \
  space::syncwarp();                                                                  \
  space::syncwarp(mask);                                                              \
  *sum += space::ballot_sync(mask, *sum) + space::activemask() + space::lane_id();    \
  *sum += space::any_sync(mask, *sum) + space::all_sync(mask, *sum);                  \
  *sum += space::uni_sync(mask, *sum) + space::shfl_sync(mask, *sum, 0);              \
  keep<int>(space::reduce_add_sync(mask, short(1)), out);                             \
  keep<int>(space::reduce_min_sync(mask, 1), out + 1);                                \
  keep<int>(space::reduce_max_sync(mask, 1), out + 2);                                \
  keep<unsigned>(space::reduce_add_sync(mask, 1u), out + 3);                          \
  keep<unsigned>(space::reduce_min_sync(mask, 1u), out + 4);                          \
  keep<unsigned>(space::reduce_max_sync(mask, 1u), out + 5);                          \
  keep<unsigned>(space::reduce_and_sync(mask, 1), out + 6);                           \
  keep<unsigned>(space::reduce_or_sync(mask, 1u), out + 7);                           \
  keep<unsigned>(space::reduce_xor_sync(mask, 1u), out + 8);

__global__ void the_rest(unsigned mask, volatile unsigned* sum, int* out, bool* in_range) {
  USE_VOTES_AND_REDUCTIONS(hipify)
  USE_VOTES_AND_REDUCTIONS(hipify::native)
  *sum += hipify::ballot_active(*sum) + hipify::any_active(*sum) + hipify::all_active(*sum);
  *sum += hipify::lanemask_eq() + hipify::lanemask_lt() + hipify::lanemask_le();
  *sum += hipify::lanemask_gt() + hipify::lanemask_ge();
  *sum += hipify::shfl_ptx(hipify::shfl_mode::up, 1.f, 1, 0, mask, in_range);
  *sum += hipify::shfl_ptx(hipify::shfl_mode(*out), *out, 1, 31);
}
#endif
