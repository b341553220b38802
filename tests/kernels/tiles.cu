// ldmatrix, stmatrix and movmatrix; cp.async with zero fill; mbarrier; and what else PTX keeps between lines.
#include <cuda_pipeline.h>
#include "check.h"

struct Seen { unsigned plain[4], turned[4], moved, stored[2], copied[5][4], low, high, steps; };

__device__ unsigned shared(const void* place) { return __cvta_generic_to_shared(place); }
// The rows of a tile lie anywhere.
__host__ __device__ int place_of(int row) { return row * 7 % 32; }

__global__ void tiles(Seen* all) {
  __shared__ __align__(16) unsigned short rows[WARPS][32][8], out[WARPS][32][8];
  const int warp = threadIdx.x / 32, lane = threadIdx.x % 32;
  Seen& seen = all[threadIdx.x];
  for (int item = 0; item < 8; ++item) rows[warp][place_of(lane)][item] = 256 * warp + 8 * lane + item;
  __syncwarp();
  unsigned *p = seen.plain, *t = seen.turned;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(p[0]), "=r"(p[1]), "=r"(p[2]), "=r"(p[3]) : "l"(rows[warp][place_of(lane)]));
  asm volatile("ldmatrix.sync.aligned.x4.trans.m8n8.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(t[0]), "=r"(t[1]), "=r"(t[2]), "=r"(t[3]) : "r"(shared(rows[warp][place_of(lane)])));
  asm("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(seen.moved) : "r"(p[2]));
  asm volatile("stmatrix.sync.aligned.x1.m8n8.shared.b16 [%0], {%1};" : : "r"(shared(out[warp][lane])), "r"(p[1]) : "memory");
  asm volatile("stmatrix.sync.aligned.x2.trans.m8n8.shared.b16 [%0], {%1, %2};"
               : : "r"(shared(out[warp][8 + lane % 16])), "r"(t[0]), "r"(t[3]) : "memory");
  __syncwarp();
  memcpy(&seen.stored[0], &out[warp][lane / 4][lane % 4 * 2], 4), memcpy(&seen.stored[1], &out[warp][16 + lane / 4][lane % 4 * 2], 4);
}

__global__ void copies(Seen* all, const uint4* source) {
  __shared__ uint4 to[5][32 * WARPS];
  __shared__ unsigned long long barrier;
  const int id = threadIdx.x;
  for (auto& row : to) row[id] = make_uint4(9, 9, 9, 9);
  if (id == 0) asm volatile("mbarrier.init.shared.b64 [%0], %1;" : : "r"(shared(&barrier)), "r"(2 * blockDim.x) : "memory");
  __syncthreads();
  unsigned long long policy;
  asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
  asm volatile("cp.async.ca.shared.global.L2::cache_hint [%0], [%1+8], 8, %2;" : : "r"(shared(&to[0][id])), "l"(source), "l"(policy) : "memory");
  asm volatile("cp.async.cg.shared.global [%0], [%1], %2, %3;" : : "r"(shared(&to[1][id])), "l"(source), "n"(16), "r"(id % 17) : "memory");
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; cp.async.cg.shared.global [%0], [%1], 16, p; }"
               : : "r"(shared(&to[2][id])), "l"(source), "r"(id % 2) : "memory");
  asm volatile("{ .reg .pred p; setp.ne.b32 p, %2, 0; @p cp.async.ca.shared.global [%0], [%1], 4; }"
               : : "r"(shared(&to[3][id])), "l"(source), "r"(id % 2) : "memory");
  __pipeline_memcpy_async(&to[4][id], source, 16, 12);
  asm volatile("cp.async.mbarrier.arrive.noinc.shared.b64 [%0];" : : "r"(shared(&barrier)) : "memory");
  // hipify: allow barrier-wait (all threads arrive before any waits)
  asm volatile("{ .reg .pred done; .reg .b64 token; mbarrier.arrive.shared.b64 token, [%0]; AGAIN: mbarrier.test_wait.shared.b64 done, [%0], token; @!done bra AGAIN; }"
               : : "r"(shared(&barrier)) : "memory");
  const int other = blockDim.x - 1 - id;
  for (int nth = 0; nth < 5; ++nth) memcpy(all[other].copied[nth], &to[nth][other], 16);
}

#define SUB_CC(d, a, b) asm volatile("sub.cc.u32 %0, %1, %2;" : "=r"(d) : "r"(a), "r"(b))
__device__ __forceinline__ unsigned subc(unsigned a, unsigned b) {
  asm volatile("subc.u32 %0, %0, %1;" : "+r"(a) : "r"(b));
  return a;
}

__global__ void chains(Seen* all) {
  Seen& seen = all[threadIdx.x];
  unsigned low, high, steps;
  SUB_CC(low, threadIdx.x, 40);
  high = subc(7, 2);
  asm volatile("add.cc.u32 %0, %0, 20;" : "+r"(low));
  asm volatile("addc.u32 %0, %0, 0;" : "+r"(high));
  asm("{ .reg .pred p; .reg .b32 n; mov.b32 n, %1; mov.b32 %0, 0;\n"
      "TOP: setp.eq.b32 p, n, 0; @p bra END; shr.b32 n, n, 1; add.u32 %0, %0, 1; bra TOP;\nEND: }" : "=r"(steps) : "r"(threadIdx.x));
  seen.low = low, seen.high = high, seen.steps = steps;
}

int main() {
  Seen* all = shared_zeros<Seen>(32 * WARPS);
  uint4* source = shared_zeros<uint4>();
  *source = make_uint4(0x11111111, 0x22222222, 0x33333333, 0x44444444);
  tiles<<<1, 32 * WARPS>>>(all);
  copies<<<1, 32 * WARPS>>>(all, source);
  chains<<<1, 32 * WARPS>>>(all);
  cudaDeviceSynchronize();
  for (unsigned id = 0; id < 32 * WARPS; ++id) {
    const Seen& seen = all[id];
    for (unsigned tile = 0; tile < 4; ++tile) {
      const unsigned start = id / 32 * 256 + 64 * tile, along = start + id % 32 * 2, across = start + id % 4 * 16 + id % 32 / 4;
      expect(seen.plain[tile] == (along | (along + 1) << 16), "ldmatrix", id);
      expect(seen.turned[tile] == (across | (across + 8) << 16), "ldmatrix.trans", id);
    }
    expect(seen.moved == seen.turned[2], "movmatrix", id);
    expect(seen.stored[0] == seen.plain[1] && seen.stored[1] == seen.plain[3], "stmatrix", id);

    unsigned want[5][4] = {{source->z, source->w, 9, 9}, {}, {}, {id % 2 ? source->x : 9, 9, 9, 9}, {source->x}};
    memcpy(want[1], source, id % 17), memcpy(want[2], source, id % 2 ? 0 : 16);
    for (int nth = 0; nth < 5; ++nth) expect(!memcmp(seen.copied[nth], want[nth], 16), "cp.async", nth);

    expect(((unsigned long long)seen.high << 32 | seen.low) == (5ull << 32) + id - 20, "a carry between statements", id);
    expect(seen.steps == (id ? 32u - __builtin_clz(id) : 0), "a loop in PTX", id);
  }
  return verdict();
}
