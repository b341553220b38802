//! Adapters, later releases, PyTorch's warp, and kernels in strings.

use super::harness::{Snippet, check, with_header, with_options};
use crate::engine::Engine;
use crate::file_kind::FileKind;
use crate::options::Options;

fn port_with_row(row: &str, source: &str) -> (String, Vec<&'static str>) {
    let mut engine = Engine::new(Options::default());
    engine.table.add_user_file(&format!("[names]\n{row}"), "acme").unwrap();
    let port = engine.port_alone(source.as_bytes(), FileKind::Cpp).unwrap();
    let text = String::from_utf8(port.edits.apply(source.as_bytes())).unwrap();
    (text, port.findings.iter().map(|it| it.rule()).collect())
}

#[test]
fn a_row_adds_drops_reorders_and_converts_arguments() {
    for (template, wanted) in [
        ("$1, 0, (int)($2), $3, 1", "g(a, 0,\n  (int)(hipSuccess), c, 1)"),
        ("$2, $3", "g(hipSuccess, c)"),
        ("$1, $3", "g(a, c)"),
        ("$1", "g(a)"),
        ("", "g()"),
        ("$3, &$2, $1", "g(c, &hipSuccess, a)"),
        ("$1, $3, $2", "g(a, c, hipSuccess)"),
    ] {
        let row = format!("f = {{ hip = 'g', arguments = {{ 3 = '{template}' }} }}");
        let (port, findings) = port_with_row(&row, "int n = f(a,\n  cudaSuccess, c) + f(a);");
        assert_eq!((port, findings), (format!("int n = {wanted} + g(a);"), vec![]), "{template}");
    }
}

#[test]
fn an_argument_with_an_effect_is_never_dropped() {
    let row = "f = { hip = 'g', arguments = { 2 = '$1' } }";
    for argument in ["next()", "n++", "n = 1"] {
        let ported = port_with_row(row, &format!("int n = f(a, {argument});"));
        assert_eq!(ported, (format!("int n = g(a, {argument});"), vec!["signature-differs"]));
    }
}

#[test]
fn a_row_may_not_repeat_or_invent_an_argument() {
    for template in ["$1, $1", "$3", "$"] {
        let row = format!("[names]\nf = {{ hip = 'g', arguments = {{ 2 = '{template}' }} }}");
        assert!(Engine::new(Options::default()).table.add_user_file(&row, "acme").is_err());
    }
}

#[test]
fn an_adapter_reaches_into_macros_and_templates() {
    with_header("#define SET(graph, node) «cuGraphExecMemsetNodeSetParams|hipGraphExecMemsetNodeSetParams»(graph, node, 0«, own|»)\n").check(
        "template <class T> int set(T a, T b) { return SET(a, b) + «cuGraphExecMemsetNodeSetParams|hipGraphExecMemsetNodeSetParams»(a, b, 0«, own|»); }
        int go(void** all) { return «cudaLaunchKernel<void(int)>|hipLaunchKernel»(«work|(const void*)(work)», 1, 1, all); }",
    );
}

#[test]
fn an_adapter_that_is_not_called_by_name_is_ported_or_reported() {
    with_header("#define CALL(f, ...) f(__VA_ARGS__)\n").check(
        "int a(void** all) { return CALL(«cudaLaunchKernel|hipLaunchKernel», «work|(const void*)(work)», 1, 1, all); }
        template <class... A> int b(A... all) { return ‹signature-differs›«cudaLaunchKernel|hipLaunchKernel»(all...); }
        auto c = &‹signature-differs›«cudaLaunchKernel|hipLaunchKernel»;",
    );
}

#[test]
fn a_wrapper_is_ready_for_the_constants_of_any_caller() {
    check(
        "int any(int* v, Attribute a) { return «cudaDeviceGetAttribute|hipify_device_attribute_800»(v, a, 0); }
        int one(int* v) { return «cudaDeviceGetAttribute|hipDeviceGetAttribute»(v, «cudaDevAttrClockRate|hipDeviceAttributeClockRate», 0); }
        int set(Limit limit) { return «cudaDeviceSetLimit|hipify_set_limit»(limit, 1); }",
    );
}

#[test]
fn a_global_name_is_not_sought_in_an_opened_namespace() {
    check("using namespace thrust; auto sum = ::cuda::std::plus<int>();");
}

#[test]
fn a_global_name_is_seen_in_an_argument_that_is_no_expression() {
    let source =
        "template <class T> auto f(T) RETURNS(g(typename box<::cuda::std::decay_t<T>>::type{}))";
    assert_eq!(Snippet::default().helpers(source), ["libcxx.h"]);
}

#[test]
fn a_quoted_kernel_that_needs_a_helper_is_reported() {
    with_header("#define TEXT(...) #__VA_ARGS__\n").check(
        "auto a = TEXT(‹kernel-in-string›__global__ void k(int* p) { *p = «warpSize|hipify::warp_size»; });
        auto b = TEXT(__global__ void k(int* p) { *p = 1; });",
    );
}

#[test]
fn a_release_selects_twins_and_retires_helpers() {
    let source = |free: &str, copy: &str| {
        format!("int f(void* p) {{ return «cudaFreeAsync|{free}»(p, 0) + {copy}(0, 0); }}")
    };
    check(&source("hipify_free_async", "‹needs-newer-rocm›cudaStreamCopyAttributes"));
    for release in ["7.2", "10"] {
        with_options(|it| it.rocm = release.parse().unwrap())
            .check(&source("hipFreeAsync", "«cudaStreamCopyAttributes|hipStreamCopyAttributes»"));
    }
}

#[test]
fn nothing_equals_a_value_that_hip_lacks() {
    with_header("typedef «cufftResult|hipfftResult» Outcome;").check(
        "bool f(Outcome s, int n) {
          return «s ‹comparison-without-value›!= CUFFT_LICENSE_ERROR|((void)(s), true)» && n == ‹unsupported-name›CUFFT_LICENSE_ERROR;
        }",
    );
}

#[test]
fn pytorchs_warp_has_the_ports_width() {
    with_header("#include <ATen/cuda/DeviceUtils.cuh>\n#define LANES «C10_WARP_SIZE|HIPIFY_TORCH_WARP_SIZE»\n").check(
        "template <class T> __device__ T f(T v, T* room) {
          return «WARP_SHFL_DOWN|hipify::aten::shfl_down»(v, LANES / 2) + «at::native::cuda_utils::BlockReduceSum|hipify::aten::block_sum»(v, room);
        }
        int host() { return «at::cuda::warp_size|hipify::aten::warp_size»(); }",
    );
    check("__device__ int f(int v) { return WARP_SHFL(v, 0); }");
}

#[test]
fn a_functor_that_is_not_const_is_wrapped() {
    with_header(
        "struct Loose { __device__ int operator()(int a, int b) { return a; } };
        struct Firm { __device__ int operator()(int a, int b) const { return a; } };
        typedef Loose Chosen;",
    )
    .check(
        "int f(size_t n, int* p) {
          Chosen op;
          return «cub|hipcub»::DeviceReduce::Reduce(p, n, p, p, 4, «op|hipify::callable_as_const(op)», 0)
            + «cub|hipcub»::DeviceReduce::Reduce(p, n, p, p, 4, Firm(), 0);
        }",
    );
}

#[test]
fn a_whole_source_in_a_string_is_ported() {
    check(
        r#"const char* raw = «|HIPIFY_TEXT_WARP »R"(__global__ void f(int* p) { *p = «warpSize|hipify::warp_size»; })";
        const char* plain = "__global__ void f(float2* p) {\n"
          "  p[«cudaSuccess|hipSuccess»].x = 1;\n}";"#,
    );
}

#[test]
fn a_source_that_is_put_together_is_reported() {
    check(
        r#"void f(std::string type, char* out, «nvrtcProgram|hiprtcProgram»* made) {
          auto joined = "‹kernel-in-string›__global__ void f(" + type + "* p) {}";
          sprintf(out, "‹kernel-in-string›__global__ void f(%s* p) {}", "int");
          const char* options[] = {"«--gpu-architecture=|-DHIPIFY_NVIDIA_GPU=»compute_80", "‹unsupported-name›-default-device"};
          «‹runtime-compilation›nvrtcCreateProgram|hiprtcCreateProgram»(made, out, "f", 0, «0|(const char**)(0)», «0|(const char**)(0)»);
        }"#,
    );
}

#[test]
fn a_generators_state_gets_no_constructor_or_is_reported() {
    with_header("typedef «curandState|hiprandState» State;\nstruct Holder { State all[2]; };")
        .check(
            "__device__ «State one[4]|hipify::bare<State[4]> one»;
        __device__ State* far, ‹generator-constructor›near;
        __constant__ Holder ‹generator-constructor›held;
        template <class S> __global__ void f() { __shared__ «S all[2]|hipify::bare<S[2]> all»; }
        void g(«curandStatus_t|hiprandStatus_t») { f<State><<<1, 1>>>(); }",
        );
}

#[test]
fn a_header_with_only_a_string_is_ported() {
    with_header(r#"#define TEXT «|HIPIFY_TEXT_WARP »"__device__ int f() { return «warpSize|hipify::warp_size»; }""#).check("");
}
