// PTX that works on memory and across lanes, and the ways in which operands are bound.
// The port runs on the CPU model; on a GPU it is only compiled.
#include <hip/hip_runtime.h>
#include "hipify_compat/control.h"
#include "hipify_compat/ptx.h"
#include "hipify_compat/ptx_bits.h"
#include "hipify_compat/ptx_float.h"
#include "hipify_compat/ptx_integer.h"
#include "hipify_compat/ptx_memory.h"
#include "hipify_compat/ptx_warp.h"
#include "hipify_compat/warp.h"

#ifndef CHECK
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : (void)(*(volatile int*)scratch = __LINE__))
#endif

typedef unsigned long long u64;

#define STORE_PAIR(out, reg, store)                 \
  hipify::ptx::run([](hipify::ptx::r##eg* operand) { namespace ptx = hipify::ptx; ptx::r##eg ptx_reg;                   \
               ptx_reg = ptx::add<unsigned>(operand[1], operand[2]);             \
               ptx::store_v2<unsigned>(operand[0], ptx_reg, operand[2]); }, hipify::ptx::outputs(),     \
               out, reg, store)

__global__ void operands(unsigned* scratch) {
  unsigned a = 1, b = 2, calls = 0, pair[2] = {5, 6};
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::reg ptx_t; ptx_t = ptx::reg(operand[0]); operand[0] = ptx::reg(operand[1]); operand[1] = ptx::reg(ptx_t); }, hipify::ptx::outputs(a, b));
  CHECK(a == 2 && b == 1);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; operand[0] = ptx::reg(7); operand[1] = ptx::add<unsigned>(operand[2], operand[2]); }, hipify::ptx::outputs(a, b), a);
  CHECK(a == 7 && b == 4);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; operand[0] = ptx::add<unsigned>(ptx::mul_lo<unsigned>(operand[0], operand[1]), operand[1]); }, hipify::ptx::outputs(pair[calls++]), b++);
  CHECK(pair[0] == 24 && calls == 1 && b == 5);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; operand[0] = ptx::sub<unsigned>(operand[2], operand[1]); }, hipify::ptx::outputs(a), 1, (++calls, 10), b++);
  CHECK(a == 9 && calls == 2 && b == 6);
  a = hipify::ptx::add<unsigned>(b, 3);
  CHECK(a == 9);
  *(calls ? &a : &b) = hipify::ptx::bit_not(0);
  CHECK(a == ~0u && b == 6);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::reg ptx_p; ptx_p = ptx::compare<unsigned>(ptx::is_eq, operand[1], 0); if (ptx_p) operand[0] = ptx::reg(1); }, hipify::ptx::outputs(b), a);
  CHECK(b == 6);
  (hipify::ptx::pin_output(b), hipify::ptx::pin_input(a));
  CHECK(b == 6);

  unsigned* moved;
  moved = hipify::ptx::add<long long>(pair + 1, -4);
  CHECK(moved == pair);
  STORE_PAIR(scratch, 3, 4);
  CHECK(scratch[0] == 7 && scratch[1] == 4);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; operand[0] = ptx::reg(0); operand[1] = ptx::load<unsigned>(operand[2]); }, hipify::ptx::outputs(scratch[0], a), scratch);
  CHECK(scratch[0] == 0 && a == 7);
}

__global__ void memory(unsigned* scratch) {
  unsigned a, b, c, d;
  int extended;
  float real;
  u64 low, high;
  hipify::ptx::store_v4<unsigned>(scratch, 1.0f, 0x80, 3, 4);
  hipify::ptx::load_v4<unsigned>(real, b, c, d, scratch, hipify::ptx::relaxed, hipify::ptx::scope_sys);
  CHECK(real == 1.0f && b == 0x80 && c == 3 && d == 4);
  extended = hipify::ptx::load<signed char>(hipify::ptx::displaced(scratch, 4));
  a = hipify::ptx::load<unsigned char>(hipify::ptx::displaced(scratch, 4), hipify::ptx::acquire, hipify::ptx::scope_sys);
  CHECK(extended == -128 && a == 128);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::store<unsigned char>(operand[1], operand[0], ptx::release, ptx::scope_gpu); }, hipify::ptx::outputs(), 0x1234, scratch + 2);
  hipify::ptx::load_v2<unsigned long long>(low, high, scratch, hipify::ptx::relaxed, hipify::ptx::scope_gpu);
  CHECK(low == 0x803f800000 && high == 0x400000034);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::store_v4<unsigned short>(operand[0], operand[1], operand[2], operand[1], operand[1], ptx::relaxed, ptx::scope_sys); }, hipify::ptx::outputs(), scratch, short(-1), short(2));
  hipify::ptx::store_v2<unsigned>(hipify::ptx::displaced(scratch, 8), 8, 9, hipify::ptx::relaxed, hipify::ptx::scope_sys);
  hipify::ptx::load_v4<unsigned>(a, b, c, d, scratch);
  CHECK(a == 0x2ffff && b == ~0u && c == 8 && d == 9);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; operand[0] = ptx::reg(operand[1]); ptx::prefetch(operand[0]); ptx::store<unsigned>(operand[0], 5); }, hipify::ptx::outputs(low), scratch);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::load_v2<unsigned>(operand[0], ptx::reg(), operand[2]); operand[1] = ptx::load<unsigned>(ptx::displaced(operand[2], 12)); }, hipify::ptx::outputs(a, b), scratch);
  CHECK(a == 5 && b == 9);

  a = hipify::ptx::atom_add<unsigned>(hipify::ptx::release, hipify::ptx::scope_gpu, scratch, 2);
  b = hipify::ptx::atom_min<int>(hipify::ptx::relaxed, hipify::ptx::scope_sys, scratch, -3);
  c = hipify::ptx::atom_cas<unsigned>(hipify::ptx::acq_rel, hipify::ptx::scope_cta, scratch, -3, 12);
  d = hipify::ptx::atom_exch<unsigned>(hipify::ptx::relaxed, hipify::ptx::scope_gpu, scratch, 6);
  CHECK(a == 5 && b == 7 && c == -3u && d == 12);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::atom_xor<unsigned>(ptx::relaxed, ptx::scope_gpu, operand[1], 3); ptx::atom_max<unsigned>(ptx::relaxed, ptx::scope_gpu, operand[1], 4); ptx::atom_dec<unsigned>(ptx::relaxed, ptx::scope_gpu, operand[1], 9); operand[0] = ptx::atom_inc<unsigned>(ptx::relaxed, ptx::scope_gpu, operand[1], 4); }, hipify::ptx::outputs(a), scratch);
  hipify::ptx::atom_add<float>(hipify::ptx::relaxed, hipify::ptx::scope_gpu, scratch, 2.0f);
  CHECK(a == 4 && scratch[0] == 0x40000000);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::store<unsigned long long>(operand[1], 1); ptx::atom_min<long long>(ptx::relaxed, ptx::scope_sys, operand[1], -1); ptx::atom_and<unsigned long long>(ptx::relaxed, ptx::scope_gpu, operand[1], 6); ptx::atom_or<unsigned long long>(ptx::relaxed, ptx::scope_gpu, operand[1], 8); operand[0] = ptx::atom_max<long long>(ptx::relaxed, ptx::scope_gpu, operand[1], -1); }, hipify::ptx::outputs(low), scratch);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::store<double>(operand[0], 1.5); ptx::atom_add<double>(ptx::relaxed, ptx::scope_sys, operand[0], 0.5); }, hipify::ptx::outputs(), scratch);
  CHECK(low == 14 && scratch[1] == 0x40000000);
}

// For a block whose warps are full.
__global__ void lanes(unsigned* scratch) {
  const unsigned lane = threadIdx.x % 32, first = threadIdx.x - lane;
  unsigned a, b, c;
  hipify::ptx::run([](hipify::ptx::reg* operand) { operand[0] = hipify::lane_id(); operand[1] = hipify::lanemask_lt(); operand[2] = threadIdx.x; }, hipify::ptx::outputs(a, b, c));
  CHECK(a == lane && b == (1u << lane) - 1 && c == threadIdx.x);
  hipify::ptx::run([](hipify::ptx::reg* operand) { operand[0] = hipify::lanemask_ge(); operand[1] = hipify::warp_size; operand[2] = hipify::activemask(); }, hipify::ptx::outputs(a, b, c));
  CHECK(a == ~0u << lane && b == 32 && c == ~0u);

  float sum = threadIdx.x;
  for (int reach = 1; reach < 32; reach *= 2)
    hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx;
                 ptx::reg ptx_theirs;
                 ptx::reg ptx_p;
                 ptx::shfl(hipify::shfl_mode::up, ptx_theirs, ptx_p, operand[0], operand[1], 0, 0xffffffff);  // p is false below `reach`
                 if (ptx_p) operand[0] = ptx::add_rn<float>(ptx_theirs, operand[0]);
                 },
                 hipify::ptx::outputs(sum),
                 reach);
  CHECK(sum == (first + threadIdx.x) * (lane + 1) / 2);
  a = hipify::ptx::shfl(hipify::shfl_mode::idx, threadIdx.x, 3, 0x181f, -1);
  CHECK(a == threadIdx.x / 8 * 8 + 3);

  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::reg ptx_p, ptx_q; ptx_p = ptx::compare<unsigned>(ptx::is_lt, operand[3], 40); operand[0] = hipify::ballot_sync(ptx::as<unsigned>(-1), ptx::as<int>(!ptx_p));
               ptx_q = hipify::all_sync(ptx::as<unsigned>(-1), ptx::as<int>(ptx_p)) != 0; operand[1] = ptx::selp(1, 0, ptx_q);
               ptx_q = hipify::uni_sync(ptx::as<unsigned>(-1), ptx::as<int>(ptx_p)) != 0; operand[2] = ptx::selp(1, 0, ptx_q); },
               hipify::ptx::outputs(a, b, c), threadIdx.x);
  CHECK(a == (first == 0 ? 0 : first == 32 ? ~0u << 8 : ~0u) && b == (first == 0) && c == (first != 32));
  a = hipify::match_any_sync(hipify::ptx::as<unsigned>(-1), hipify::ptx::as<unsigned>(lane / 4));
  b = hipify::reduce_min_sync(hipify::ptx::as<unsigned>(-1), hipify::ptx::as<int>(3 - threadIdx.x));
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; hipify::syncwarp(ptx::as<unsigned>(-1)); operand[0] = hipify::reduce_or_sync(ptx::as<unsigned>(-1), ptx::as<unsigned>(operand[1])); }, hipify::ptx::outputs(c), threadIdx.x);
  CHECK(a == 15u << lane / 4 * 4 && b == 3 - (first + 31) && c == first + 31);
  (void)scratch;
}

#ifndef ON_CPU
__global__ void block(unsigned* scratch) {
  __shared__ unsigned staged[64];
  unsigned offset, count;
  u64 generic;
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::reg ptx_t; ptx_t = ptx::to_shared(operand[1]); operand[0] = ptx::reg(ptx::as<unsigned>(ptx::as<unsigned long long>(ptx_t))); }, hipify::ptx::outputs(offset), staged + threadIdx.x);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::store<unsigned>(ptx::from_shared(operand[0]), operand[1]); __threadfence_block(); __syncthreads(); }, hipify::ptx::outputs(), offset, *scratch);
  hipify::ptx::run([](hipify::ptx::reg* operand) { namespace ptx = hipify::ptx; ptx::reg ptx_p; operand[0] = ptx::load<unsigned>(ptx::displaced(ptx::from_shared(operand[1]), 4)); ptx_p = ptx::compare<unsigned>(ptx::is_ne, operand[0], 0); operand[0] = __syncthreads_count(bool(ptx_p));
               ptx_p = __syncthreads_and(bool(ptx_p)) != 0; ptx_p = __syncthreads_or(bool(ptx_p)) != 0; if (ptx_p) hipify::trap(); },
               hipify::ptx::outputs(count), offset);
  generic = hipify::ptx::from_shared(u64(offset));
  hipify::ptx::run([](hipify::ptx::reg*) { __threadfence(); hipify::nanosleep(unsigned(100)); __threadfence_system(); }, hipify::ptx::outputs());
  *scratch = count + *(unsigned*)generic;
}
#endif
