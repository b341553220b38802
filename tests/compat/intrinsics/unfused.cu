// The instructions for this kernel must hold no multiply-add; with -DPLAIN they must.
#include "half_math.h"

__global__ void multiply_then_add(float* f, double* d, __half* h) {
#ifdef PLAIN
  f[0] = __fadd_rn(__fmul_rn(f[0], f[1]), f[2]);
  d[0] = __dadd_rn(__dmul_rn(d[0], d[1]), d[2]);
  h[0] = __hadd(__hmul(h[0], h[1]), h[2]);
#else
  f[0] = hipify::fadd_rn(hipify::fmul_rn(f[0], f[1]), f[2]);
  f[3] = hipify::fmul_rn(f[3], f[4]) + f[5];
  f[6] = hipify::fsub_rn(f[6] * f[7], f[8]);
  d[0] = hipify::dadd_rn(hipify::dmul_rn(d[0], d[1]), d[2]);
  h[0] = hipify::hadd_rn(hipify::hmul_rn(h[0], h[1]), h[2]);
#endif
}
