// PTX that works on memory and across lanes, and the ways in which operands are bound.
#include <cuda_runtime.h>

#ifndef CHECK
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (void)(*(volatile int*)scratch = __LINE__))
#endif

typedef unsigned long long u64;

#define STORE_PAIR(out, reg, store)                 \
  asm volatile("{ .reg .b32 reg;"                   \
               "  add.u32 reg, %1, %2;"             \
               "  st.v2.u32 [%0], {reg, %2}; }"     \
               : : "l"(out), "r"(reg), "r"(store) : "memory")

__global__ void operands(unsigned* scratch) {
  unsigned a = 1, b = 2, calls = 0, pair[2] = {5, 6};
  asm("{ .reg .b32 t; mov.b32 t, %0; mov.b32 %0, %1; mov.b32 %1, t; }" : "+r"(a), "+r"(b));
  CHECK(a == 2 && b == 1);
  asm("mov.b32 %0, 7; add.u32 %1, %2, %2;" : "=r"(a), "=r"(b) : "r"(a));
  CHECK(a == 7 && b == 4);
  asm("mad.lo.u32 %0, %0, %1, %1;" : "+r"(pair[calls++]) : "r"(b++));
  CHECK(pair[0] == 24 && calls == 1 && b == 5);
  asm("sub.u32 %0, %2, %1;" : "=r"(a) : "r"(1), "r"((++calls, 10)), "r"(b++));
  CHECK(a == 9 && calls == 2 && b == 6);
  asm("add.u32 %0, %1, %2;" : "=r"(a) : "r"(b), "n"(3));
  CHECK(a == 9);
  asm("not.b32 %0, %1;" : "=r"(*(calls ? &a : &b)) : "r"(0));
  CHECK(a == ~0u && b == 6);
  asm("{ .reg .pred p; setp.eq.u32 p, %1, 0; @p mov.u32 %0, 1; }" : "=r"(b) : "r"(a));
  CHECK(b == 6);
  asm volatile("" : "+r"(b) : "r"(a));
  CHECK(b == 6);

  unsigned* moved;
  asm("add.s64 %0, %1, -4;" : "=l"(moved) : "l"(pair + 1));
  CHECK(moved == pair);
  STORE_PAIR(scratch, 3, 4);
  CHECK(scratch[0] == 7 && scratch[1] == 4);
  asm volatile("mov.u32 %0, 0; ld.u32 %1, [%2];" : "=r"(scratch[0]), "=r"(a) : "l"(scratch) : "memory");
  CHECK(scratch[0] == 0 && a == 7);
}

__global__ void memory(unsigned* scratch) {
  unsigned a, b, c, d;
  int extended;
  float real;
  u64 low, high;
  asm volatile("st.global.v4.b32 [%0], {%1, %2, %3, %4};" : : "l"(scratch), "f"(1.0f), "r"(0x80), "r"(3), "r"(4) : "memory");
  asm volatile("ld.volatile.global.v4.b32 {%0, %1, %2, %3}, [%4];" : "=f"(real), "=r"(b), "=r"(c), "=r"(d) : "l"(scratch) : "memory");
  CHECK(real == 1.0f && b == 0x80 && c == 3 && d == 4);
  asm volatile("ld.global.nc.L2::128B.s8 %0, [%1+4];" : "=r"(extended) : "l"(scratch) : "memory");
  asm volatile("ld.acquire.sys.global.u8 %0, [%1+%2];" : "=r"(a) : "l"(scratch), "n"(4) : "memory");
  CHECK(extended == -128 && a == 128);
  asm volatile("st.release.gpu.u8 [%1], %0;" : : "r"(0x1234) "l"(scratch + 2) : "memory");
  asm volatile("ld.relaxed.gpu.v2.u64 {%0, %1}, [%2];" : "=l"(low), "=l"(high) : "l"(scratch) : "memory");
  CHECK(low == 0x803f800000 && high == 0x400000034);
  asm volatile("st.cg.v4.u16 [%0], {%1, %2, %1, %1};" : : "l"(scratch), "h"(short(-1)), "h"(short(2)) : "memory");
  asm volatile("st.volatile.v2.u32 [%0+8], {8, 9};" : : "l"(scratch) : "memory");
  asm volatile("ld.v4.u32 {%0, %1, %2, %3}, [%4];" : "=r"(a), "=r"(b), "=r"(c), "=r"(d) : "l"(scratch) : "memory");
  CHECK(a == 0x2ffff && b == ~0u && c == 8 && d == 9);
  asm volatile("cvta.to.global.u64 %0, %1; prefetch.global.L2 [%0]; st.global.u32 [%0], 5;" : "=l"(low) : "l"(scratch) : "memory");
  asm volatile("ld.v2.u32 {%0, _}, [%2]; ldu.u32 %1, [%2+12];" : "=r"(a), "=r"(b) : "l"(scratch) : "memory");
  CHECK(a == 5 && b == 9);

  asm volatile("atom.add.release.gpu.u32 %0, [%1], 2;" : "=r"(a) : "l"(scratch) : "memory");
  asm volatile("atom.global.sys.min.s32 %0, [%1], -3;" : "=r"(b) : "l"(scratch) : "memory");
  asm volatile("atom.acq_rel.cta.cas.b32 %0, [%1], -3, 12;" : "=r"(c) : "l"(scratch) : "memory");
  asm volatile("atom.exch.b32 %0, [%1], 6;" : "=r"(d) : "l"(scratch) : "memory");
  CHECK(a == 5 && b == 7 && c == -3u && d == 12);
  asm volatile("red.xor.b32 [%1], 3; red.max.u32 [%1], 4; red.dec.u32 [%1], 9; atom.inc.u32 %0, [%1], 4;" : "=r"(a) : "l"(scratch) : "memory");
  asm volatile("red.global.add.f32 [%0], %1;" : : "l"(scratch), "f"(2.0f) : "memory");
  CHECK(a == 4 && scratch[0] == 0x40000000);
  asm volatile("st.u64 [%1], 1; red.sys.min.s64 [%1], -1; red.and.b64 [%1], 6; red.or.b64 [%1], 8; atom.max.s64 %0, [%1], -1;" : "=l"(low) : "l"(scratch) : "memory");
  asm volatile("st.f64 [%0], 1.5; red.sys.add.f64 [%0], 0.5;" : : "l"(scratch) : "memory");
  CHECK(low == 14 && scratch[1] == 0x40000000);

  // The low half is a NaN whose bits must outlast an addition to its neighbour.
  unsigned short half;
  asm volatile("st.u32 [%1], 0x3c00fd01; prefetch.global.L2::evict_last [%1]; atom.add.noftz.f16 %0, [%1+2], %2;"
               : "=h"(half) : "l"(scratch), "h"(short(0x4000)) : "memory");
  CHECK(half == 0x3c00 && scratch[0] == 0x4200fd01);
  asm volatile("st.u32 [%1], 0x3f800001; red.global.add.noftz.bf16 [%1], %2; atom.sys.add.noftz.bf16x2 %0, [%1], %3;"
               : "=r"(a) : "l"(scratch), "h"(short(1)), "r"(0x40000001) : "memory");
  CHECK(a == 0x3f800002 && scratch[0] == 0x40400003);
}

// For a block whose warps are full.
__global__ void lanes(unsigned* scratch) {
  const unsigned lane = threadIdx.x % 32, first = threadIdx.x - lane;
  unsigned a, b, c;
  asm("mov.u32 %0, %%laneid; mov.u32 %1, %lanemask_lt; mov.u32 %2, %%tid.x;" : "=r"(a), "=r"(b), "=r"(c));
  CHECK(a == lane && b == (1u << lane) - 1 && c == threadIdx.x);
  asm("mov.u32 %0, %%lanemask_ge; mov.u32 %1, WARP_SZ; activemask.b32 %2;" : "=r"(a), "=r"(b), "=r"(c));
  CHECK(a == ~0u << lane && b == 32 && c == ~0u);

  float sum = threadIdx.x;
  for (int reach = 1; reach < 32; reach *= 2)
    asm volatile("{"
                 "  .reg .f32 theirs;"
                 "  .reg .pred p;"
                 "  shfl.sync.up.b32 theirs|p, %0, %1, 0, 0xffffffff;"  // p is false below `reach`
                 "  @p add.f32 %0, theirs, %0;"
                 "}"
                 : "+f"(sum)
                 : "r"(reach));
  CHECK(sum == (first + threadIdx.x) * (lane + 1) / 2);
  asm volatile("shfl.sync.idx.b32 %0, %1, 3, 0x181f, -1;" : "=r"(a) : "r"(threadIdx.x));
  CHECK(a == threadIdx.x / 8 * 8 + 3);

  asm volatile("{ .reg .pred p, q; setp.lt.u32 p, %3, 40; vote.sync.ballot.b32 %0, !p, -1;"
               "  vote.sync.all.pred q, p, -1; selp.u32 %1, 1, 0, q;"
               "  vote.sync.uni.pred q, p, -1; selp.u32 %2, 1, 0, q; }"
               : "=r"(a), "=r"(b), "=r"(c) : "r"(threadIdx.x));
  CHECK(a == (first == 0 ? 0 : first == 32 ? ~0u << 8 : ~0u) && b == (first == 0) && c == (first != 32));
  asm volatile("match.any.sync.b32 %0, %1, -1;" : "=r"(a) : "r"(lane / 4));
  asm volatile("redux.sync.min.s32 %0, %1, -1;" : "=r"(b) : "r"(3 - threadIdx.x));
  asm volatile("bar.warp.sync -1; redux.sync.or.b32 %0, %1, -1;" : "=r"(c) : "r"(threadIdx.x));
  CHECK(a == 15u << lane / 4 * 4 && b == 3 - (first + 31) && c == first + 31);
  (void)scratch;
}

__global__ void block(unsigned* scratch) {
  __shared__ unsigned staged[65];
  staged[64] = 0;
  unsigned offset, count;
  u64 generic;
  asm("{ .reg .u64 t; cvta.to.shared.u64 t, %1; cvt.u32.u64 %0, t; }" : "=r"(offset) : "l"(staged + threadIdx.x));
  asm volatile("st.shared.u32 [%0], %1; membar.cta; bar.sync 0;" : : "r"(offset), "r"(threadIdx.x) : "memory");
  asm volatile("{ .reg .pred p; ld.shared.u32 %0, [%1+4]; setp.ne.u32 p, %0, 0; bar.red.popc.u32 %0, 0, p;"
               "  bar.red.and.pred p, 0, p; barrier.red.or.pred p, 0, p; @p trap; }"
               : "=r"(count) : "r"(offset) : "memory");
  asm("cvta.shared.u64 %0, %1;" : "=l"(generic) : "l"(u64(offset)));
  asm volatile("fence.acq_rel.gpu; nanosleep.u32 100; membar.sys;" ::: "memory");
  CHECK(count == 63 && *(unsigned*)generic == threadIdx.x);

  // The register holds an address below zero, which the displacement brings back.
  asm volatile("ld.shared.u32 %0, [%1+4096];" : "=r"(count) : "r"(offset - 4096) : "memory");
  CHECK(count == threadIdx.x);
  asm volatile("red.shared.add.noftz.f16x2 [%0+256], %1; bar.sync 0;" : : "r"(offset - 4 * threadIdx.x), "r"(0x3c000001) : "memory");
  CHECK(staged[64] == 0x54000040);
  (void)scratch;
}

// For one warp.
__global__ void sinks(unsigned* scratch) {
  __shared__ __align__(16) unsigned tiles[128];
  for (unsigned nth = threadIdx.x; nth < 128; nth += 32) tiles[nth] = nth;
  __syncthreads();
  unsigned first, third;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, _, %1, _}, [%2];"
               : "=r"(first), "=r"(third) : "r"(unsigned(__cvta_generic_to_shared(tiles + 4 * threadIdx.x))) : "memory");
  CHECK(first == threadIdx.x && third == threadIdx.x + 64);
  float upper = 1, lower = 2;
  asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, _, %1, _}, {%2, %2}, {%2}, {%0, 0., %1, 0.};"
      : "+f"(upper), "+f"(lower) : "r"(0x3c003c00));
  CHECK(upper == 9 && lower == 10);
  (void)scratch;
}
