// nvcc builds these calls with its own built-ins, and hipcc with the helper, whose values `main` checks.
#include <hip/hip_runtime.h>

#include "atomic_ordered.h"
#include "check.h"

#ifdef HIPIFY_NVIDIA
#define SIDE __device__
#else
#define SIDE __host__ __device__
#endif
#define HOW __NV_ATOMIC_ACQ_REL, __NV_THREAD_SCOPE_DEVICE

struct alignas(8) Span { int from, to; };

SIDE bool updates(int* cell, float* real) {
  __nv_atomic_store_n(cell, 12, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_add(cell, 3, HOW);
  __nv_atomic_sub(cell, 1, HOW);
  *real = 1.5f;
  return __nv_atomic_fetch_and(cell, 7, HOW) == 14 && __nv_atomic_fetch_or(cell, 3, HOW) == 6 &&
         __nv_atomic_fetch_xor(cell, 2, HOW) == 7 && __nv_atomic_fetch_min(cell, -4, HOW) == 5 &&
         __nv_atomic_fetch_max(cell, 2, HOW) == -4 && __nv_atomic_exchange_n(cell, 9, HOW) == 2 &&
         __nv_atomic_load_n(cell, __NV_ATOMIC_ACQUIRE) == 9 &&
         __nv_atomic_fetch_add(real, 2.f, HOW) == 1.5f && *real == 3.5f;
}

SIDE bool exchanges(Span* cell) {
  Span first{1, 2}, second{3, 4}, seen{0, 0};
  __nv_atomic_store(cell, &first, __NV_ATOMIC_SEQ_CST);
  const bool wrongly = __nv_atomic_compare_exchange(cell, &seen, &second, false, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_ACQUIRE);
  const bool rightly = __nv_atomic_compare_exchange(cell, &seen, &second, false, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_ACQUIRE);
  __nv_atomic_exchange(cell, &first, &seen, HOW);
  __nv_atomic_load(cell, &second, __NV_ATOMIC_RELAXED);
  return !wrongly && rightly && seen.to == 4 && second.to == 2;
}

__global__ void on_device(int* cell, float* real, Span* span) {
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  cell[1] = updates(cell, real) && exchanges(span);
}

int main() {
#ifdef HIPIFY_AMD
  int cell;
  float real;
  Span span;
  CHECK(updates(&cell, &real));
  CHECK(exchanges(&span));
#endif
  struct Cells { Span span; int whole[2]; float real; }* cells;
  if (hipMallocManaged(&cells, sizeof *cells)) return 1;
  on_device<<<1, 1>>>(cells->whole, &cells->real, &cells->span);
  CHECK(hipDeviceSynchronize() == hipSuccess && cells->whole[1] == 1);
  return failures != 0;
}
