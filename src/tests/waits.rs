//! Locks, polling loops and barriers in branches.

use super::harness::{check, with_header};

const SHARED: &str = "__device__ int held, total, last;
    typedef volatile int vint;
    #define VOL(x) (*(volatile int*)&(x))
    __device__ int cas(int* p, int a, int b) { return atomicCAS(p, a, b); }
    __device__ void meet() { __syncthreads(); }\n";

/// Checks the body of a kernel, in which `⟦` and `⟧` mark what the lanes run in turns.
#[track_caller]
fn kernel(body: &str) {
    let body = body.replace('⟦', "«|HIPIFY_ONE_LANE_AT_A_TIME { »").replace('⟧', "«| }»");
    with_header(SHARED)
        .check(&format!("__global__ void k(int* m, volatile int* flag, int n) {{ {body} }}"));
}

#[test]
fn a_lock_is_wrapped_whatever_the_shape_of_its_loop() {
    for body in [
        "⟦while (true) { if (atomicCAS(m, 0, 1)) continue; total += 1; atomicExch(m, 0); break; }⟧",
        "bool d = false; ⟦while (!d) { int o = atomicExch(m, 1); if (!o) { total += 1; atomicExch(m, 0); d = true; } }⟧",
        "bool d; ⟦do { if ((d = !atomicCAS(&held, 0, 1))) total++; if (d) held = 0; } while (!d);⟧",
        "⟦while (atomicOr(m, 1) & 1); ++total; atomicAnd(m, ~1);⟧",
        "⟦for (int i = 0; atomicCAS(m, 0, 1); i++); ++total; *m = 0;⟧",
        "⟦while (true) { int* p = &held; if (!atomicCAS(p, 0, 1)) break; } ++total; atomicExch(&held, 0);⟧",
        "⟦while (n < 9) { if (!atomicCAS(&m[n], 0, 1)) { ++total; atomicExch(&m[n], 0); n++; } }⟧",
        "⟦while (true) { int s = m[0]; if (!atomicCAS(m + s, 0, 1)) { ++total; m[s] = 0; break; } }⟧",
        "⟦while (cas(&held, 0, 1)); ++total; atomicExch(&held, 0);⟧",
        "int open = 0; ⟦while (atomicCAS(m, open, 1) != open); ++total; atomicExch(m, 0);⟧",
        "if (threadIdx.x == 0) { ⟦while (atomicCAS(m, 0, 1)); ++total; atomicExch(m, 0);⟧ }",
    ] {
        kernel(body);
    }
}

#[test]
fn only_a_store_to_the_word_that_was_taken_releases_it() {
    kernel(
        "⟦while (atomicCAS(m, 0, 1)); atomicExch(&last, 1); ++total; atomicExch(m, 0);⟧ ++last;",
    );
    kernel("⟦while (atomicCAS(m + n, 0, 1)); if (n) m[n] = 0; ++total; if (!n) m[n] = 0;⟧");
    kernel("while (‹spin-lock›atomicCAS(m, 0, 1)); atomicExch(m + 1, 0);");
    check(
        "struct Lock {
          int* word;
          __device__ void take() { while (atomicCAS(word, 0, 1)); }
          __device__ void give() { atomicExch(this->word, 0); }
        };
        __global__ void k(Lock a, Lock b) { «|HIPIFY_ONE_LANE_AT_A_TIME { »a.take(); b.give(); a.give();«| }» }",
    );
}

#[test]
fn a_lock_that_turns_cannot_serve_is_reported() {
    kernel("again: if (‹spin-lock›atomicCAS(m, 0, 1)) goto again; ++total; atomicExch(m, 0);");
    kernel(
        "int me = 63 - threadIdx.x; while (‹spin-lock›atomicCAS(m, me, -1) != me); atomicExch(m, me + 1);",
    );
    for guard in
        ["threadIdx.y == 0", "threadIdx.x % 32 == 0", "threadIdx.x == 0 && n > threadIdx.y"]
    {
        kernel(&format!("if ({guard}) while (‹spin-lock›atomicCAS(m, 0, 1));"));
    }
}

#[test]
fn a_loop_that_waits_for_nobody_is_left_alone() {
    for body in [
        "struct { int h; } s; while (atomicCAS(&m[s.h], -1, n) != -1) s.h = (s.h + 1) & 63;",
        "while ((n = atomicExch(m, atomicExch(m, 0) + n)) != 0);",
        "int old = *m, seen; do { seen = old; old = cas(m, seen, seen * 2); } while (old != seen);",
        "while (true) { int old = *flag; if (atomicCAS(m, old, old * 2) == old) break; }",
        "while (n < 9) { if (!atomicExch(m, 1)) ++total; n += 2; }",
        "while (true) { if (!atomicCAS(m + n, 0, 1)) { m[n] = 2; return; } ++n; }",
        "while (flag[n] != n) n = flag[n];",
        "while (!*flag) { if (++n == total) *flag = 1; }",
        "while (!*flag) { if (++n > 99) break; }",
        "for (int i = 0; i < n && !*flag; i++);",
        "for (int i = 0;; i++) if (flag[i]) break;",
        "for (int i = *flag; i < n; i *= 2) ++total;",
        "for (int i = n; flag[i] != i; i = flag[i]);",
        "for (int i = 1; i < n; i <<= 1) total += clock64();",
        "if (!threadIdx.x) while (!*flag);",
        "if (threadIdx.x == 0 && threadIdx.y == 0) while (!*flag);",
        "int tid = threadIdx.x; if (tid == 0) while (atomicCAS(m, 0, 1));",
    ] {
        kernel(body);
    }
}

#[test]
fn a_poll_is_found_however_it_reads_and_pauses() {
    for body in [
        "vint* p = m; ‹lane-wait›while (!*p);",
        "‹lane-wait›while (!VOL(held));",
        "auto* p = (volatile int*)m; ‹lane-wait›while (!*p);",
        "‹lane-wait›while (!«__ldcv|hipify::ldcv»(m));",
        "‹lane-wait›while (!*flag) «__syncwarp|hipify::syncwarp»();",
        "‹lane-wait›while (!*flag) { if (n < 256) n *= 2; }",
        "‹lane-wait›for (int spins = 0; !*flag; spins++);",
        "‹lane-wait›for (int spins = 0;; ++spins) if (VOL(held)) break;",
        "‹lane-wait›for (int seen = 0; seen < n; seen = *flag);",
        "‹lane-wait›for (vint* p = m + n; !*p; n *= 2) total += n;",
        "bool done; ‹lane-wait›do { int seen = *flag; done = seen > 1; ++n; } while (!done);",
    ] {
        kernel(body);
    }
}

#[test]
fn a_barrier_on_each_of_two_ways_is_reported() {
    for body in [
        "if (threadIdx.x < 32) meet(); else ‹barrier-in-branches›meet();",
        "auto b = this_thread_block(); if (threadIdx.x < 32) b.sync(); else b.‹barrier-in-branches›sync();",
        "if (threadIdx.x < 32) { ‹barrier-in-branches›__syncthreads(); return; } __syncthreads();",
        "switch (threadIdx.x / 32) { case 1: ‹barrier-in-branches›meet(); break; default: meet(); }",
        "if (threadIdx.x >= n) return; meet();",
        "if (blockIdx.x) { meet(); return; } switch (n) { case 1: meet(); break; default: meet(); }",
        "if (n) meet(); else if (blockIdx.x) meet(); else if (threadIdx.x) ++total;",
        "if (__syncthreads_or(m[threadIdx.x])) meet(); else meet();",
        "auto tile = tiled_partition<32>(this_thread_block()); if (threadIdx.x < 32) tile.sync(); else tile.sync();",
    ] {
        kernel(body);
    }
}
