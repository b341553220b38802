//! The claimed compute capability, asynchronous barriers, textures and shared memory.

use super::harness::{check, with_header, with_options};

#[test]
fn kernels_and_the_host_see_one_capability() {
    for (claimed, arch) in [("8.0", 800), ("7.5", 750)] {
        with_options(|it| it.capability = claimed.parse().ok()).check(&format!(
            "__device__ int own() {{
            #if «__CUDA_ARCH__|HIPIFY_DEVICE_ARCH_{arch}» >= 700
              return 1;
            #endif
            }}
            const int built[] = {{«__CUDA_ARCH_LIST__|HIPIFY_ARCH_LIST_{arch}»}};
            int ask(«cudaDeviceProp|hipDeviceProp_t»* gpu, int* n) {{
              return «gpu->minor|HIPIFY_MINOR(gpu->minor, {arch})» + «cudaDeviceGetAttribute|hipify_device_attribute_{arch}»(
                n, «cudaDevAttrComputeCapabilityMajor|hipDeviceAttributeComputeCapabilityMajor», 0);
            }}"
        ));
    }
}

#[test]
fn a_query_that_the_port_cannot_follow_is_reported() {
    check(
        "template <class Gpu> int of(Gpu gpu) { return gpu.‹compute-capability›major; }
        int ask(«cudaDeviceProp|hipDeviceProp_t» gpu) {
          return of(gpu) + query(‹compute-capability›«cudaDevAttrComputeCapabilityMinor|hipDeviceAttributeComputeCapabilityMinor»);
        }",
    );
}

#[test]
fn only_a_kernel_with_no_work_left_is_empty() {
    let test = "#if ‹arch-test›«__CUDA_ARCH__|HIPIFY_DEVICE_ARCH_800» >= 900\n p[i] = 1;\n";
    let kernel = |name: &str, rest: &str| {
        format!(
            "__global__ void {name}(int* p) {{\n int i = threadIdx.x;\n if (i > 9) return;\n{test}{rest}#endif\n}}\n"
        )
    };
    check(&kernel("‹empty-kernel›idle", ""));
    check(&kernel("‹empty-kernel›idle", "#else\n (void)p;\n"));
    check(&kernel("busy", "#else\n ++p[i];\n"));
    check(&kernel("busy", "#else\n GIVE_UP;\n"));
}

#[test]
fn a_test_through_macros_or_constants_is_a_test_of_the_architecture() {
    let header = "#define ARCH «__CUDA_ARCH__|HIPIFY_CUDA_ARCH_800»
        #define AT_LEAST(n) (ARCH >= (n))
        #ifdef «__CUDA_ARCH__|__HIP_DEVICE_COMPILE__»
        constexpr int arch = «__CUDA_ARCH__|HIPIFY_CUDA_ARCH_800»;
        #else
        constexpr int arch = 0;
        #endif\n";
    for test in ["ARCH >= 860", "AT_LEAST(900)", "ARCH == 890"] {
        with_header(header).check(&format!(
            "__global__ void ‹empty-kernel›idle(int* p) {{\n#if ‹arch-test›{test}\n*p = 1;\n#endif\n}}"
        ));
    }
    with_header(header).check(
        "__global__ void ‹empty-kernel›idle(int* p) { if constexpr (‹arch-test›arch >= 900) *p = 1; }
        __global__ void both(int* p) { if (‹arch-test›arch >= 900) *p = 1; else *p = 2; }
        __global__ void busy(int* p) {\n#if AT_LEAST(700)\n if (*p >= 900) *p = 1;\n#endif\n}",
    );
}

#[test]
fn qualifiers_that_only_the_device_pass_defines_hold_in_both() {
    check(
        "#ifdef «__CUDA_ARCH__|__HIPCC__»\n#define BOTH __host__ __device__ inline\n#else\n#define BOTH inline\n#endif\n",
    );
    check(
        "#ifdef «__CUDA_ARCH__|__HIP_DEVICE_COMPILE__»\n#define BOTH __host__ __device__\n#define SIDE 1\n#endif\n",
    );
}

#[test]
fn a_wait_that_depends_on_the_thread_is_reported() {
    with_header(
        "#include \"hipify_compat/libcxx_barrier.h\"
        template <class Barrier> __device__ void meet(Barrier& all) { all.arrive_and_wait(); }\n",
    )
    .check(
        "#include \"hipify_compat/libcxx_barrier.h\"
        __global__ void k(Barrier* all, Group block, Flag* flag) {
          const int warp = block.thread_rank() / 32;
          meet(*all);
          if (blockIdx.x) all->arrive_and_wait();
          if (warp) ‹barrier-wait›meet(*all);
          ‹barrier-wait›all[warp].wait_parity(0);
          ‹lane-wait›while (!flag->load()) {}
          ‹lane-wait›while (!cuda::std::atomic_load(flag)) {}
          for (int seen = 0; !flag->compare_exchange_weak(seen, seen + warp);) {}
          if (warp) return all->arrive_and_drop();
          ‹barrier-wait›all->arrive_and_wait();
        }",
    );
}

#[test]
fn a_launch_with_too_much_shared_memory_is_reported() {
    with_header("const int KIB = 1024;\n").check(
        "__global__ void k();\nvoid run() { k<<<1, 1, 64 * KIB>>>(); k<<<1, 1, ‹shared-memory-size›96 * KIB, 0>>>(); }",
    );
}

#[test]
fn a_global_type_outranks_its_namesake_in_the_complex_header() {
    with_header("typedef float real;\nusing namespace std;\nnamespace own { struct norm {}; }\n").check(
        "__device__ «real|::real» half_of(«real|::real» x, ::real y, int arg) { return arg ? «real|::real»(1) :«real| ::real»(x / 2); }
        namespace own { norm n; }",
    );
}
