// Runs the operation that its argument names, once, in one wave.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>

#include <cub/warp/warp_reduce.cuh>

#include "launch.h"

namespace cg = cooperative_groups;

template <class Value>
__device__ Value by_shuffles(Value own) {
  for (int reach = 16; reach > 0; reach /= 2) own += __shfl_xor_sync(0xffffffff, own, reach);
  return own;
}

template <class Value>
__device__ Value by_group(Value own) {
  return cg::reduce(cg::tiled_partition<32>(cg::this_thread_block()), own, cg::plus<Value>());
}

template <class Value>
__device__ Value by_cub(Value own) {
  __shared__ typename cub::WarpReduce<Value>::TempStorage storage[2];
  return cub::WarpReduce<Value>(storage[threadIdx.x / 32]).Sum(own);
}

template <unsigned Selector>
__device__ unsigned permuted(unsigned low, unsigned high) {
  asm("prmt.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "n"(Selector));
  return low;
}

__device__ unsigned permuted(unsigned low, unsigned high, unsigned selector) {
  asm("prmt.b32 %0, %0, %1, %2;" : "+r"(low) : "r"(high), "r"(selector));
  return low;
}

#define PTX(name, text)                                          \
  __device__ unsigned name(unsigned a, unsigned b, unsigned c) { \
    asm(text : "+r"(a) : "r"(b), "r"(c));                        \
    return a;                                                    \
  }
PTX(field, "bfe.u32 %0, %0, 5, 9;")
PTX(inserted, "bfi.b32 %0, %1, %0, 5, 9;")
PTX(chosen, "lop3.b32 %0, %0, %1, %2, 0xca;")
PTX(funnelled, "shf.r.wrap.b32 %0, %0, %1, %2;")
PTX(multiplied, "dp4a.s32.s32 %0, %0, %1, %2;")
PTX(compared, "vabsdiff4.u32.u32.u32.add %0, %0, %1, %2;")

int main(int, char** arguments) {
  OPERATION(nothing, unsigned, a);
  OPERATION(float_shuffles, float, by_shuffles(a));
  OPERATION(float_group, float, by_group(a));
  OPERATION(float_cub, float, by_cub(a));
  OPERATION(int_shuffles, int, by_shuffles(a));
  OPERATION(int_group, int, by_group(a));
  OPERATION(int_cub, int, by_cub(a));
  OPERATION(int_reduce_add, int, __reduce_add_sync(0xffffffff, a));
  OPERATION(prmt_constant, unsigned, permuted<0x5140>(a, b));
  OPERATION(prmt_variable, unsigned, permuted(a, b, c));
  OPERATION(byte_perm_constant, unsigned, __byte_perm(a, b, 0x5140));
  OPERATION(byte_perm_variable, unsigned, __byte_perm(a, b, c));
  OPERATION(bfe, unsigned, field(a, b, c));
  OPERATION(bfi, unsigned, inserted(a, b, c));
  OPERATION(lop3, unsigned, chosen(a, b, c));
  OPERATION(shf, unsigned, funnelled(a, b, c));
  OPERATION(ptx_dp4a, unsigned, multiplied(a, b, c));
  OPERATION(ptx_vabsdiff4, unsigned, compared(a, b, c));
  OPERATION(dp4a, int, __dp4a(a, b, c));
  OPERATION(vadd2, unsigned, __vadd2(a, b));
  OPERATION(vaddss2, unsigned, __vaddss2(a, b));
  OPERATION(vmaxs2, unsigned, __vmaxs2(a, b));
  OPERATION(vabsdiffu2, unsigned, __vabsdiffu2(a, b));
  OPERATION(vadd4, unsigned, __vadd4(a, b));
  OPERATION(vsub4, unsigned, __vsub4(a, b));
  OPERATION(vsubss4, unsigned, __vsubss4(a, b));
  OPERATION(vmaxu4, unsigned, __vmaxu4(a, b));
  OPERATION(vavgu4, unsigned, __vavgu4(a, b));
  OPERATION(vcmpeq4, unsigned, __vcmpeq4(a, b));
  OPERATION(vsadu4, unsigned, __vsadu4(a, b));
  return 1;
}
