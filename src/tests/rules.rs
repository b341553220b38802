//! The rules directly in `rules/`.

use super::harness::{check, with_header, with_options};
use crate::options::{Launch, Math};
use crate::table::Warp;

const BUFFER: &str = "#include <cuda.h>\nstruct Buffer { «CUdeviceptr|hipDeviceptr_t» data; }; struct Host { float* data; };
    «CUdeviceptr|hipDeviceptr_t» base();\n#define PAST(p, n) ((p) + (n))\n";

#[test]
fn arithmetic_on_a_device_pointer_counts_bytes() {
    with_header(BUFFER).check(
        "void f(Buffer b, Host h, std::vector<Buffer> all, int n) {
          use(«|(char*)»b.data + 4, h.data + 4, n + «|(char*)»base(), «|(char*)»all[0].data + 1 - «|(char*)»b.data);
          use(«|(size_t)»(«|(char*)»b.data + n) % 16, b.data == 0, «|(size_t)»b.data > n);
          use(PAST(«|(char*)»b.data, 8), PAST(h.data, 8));
          «b.data|hipify::bytes(b.data)» += n;
          ‹device-pointer-arithmetic›b.data++;
        }",
    );
    with_header("#include <cuda.h>\ntypedef «CUdeviceptr|hipDeviceptr_t» address;\n")
        .check("void f(address a) { auto b = a; use(«|(char*)»b + 1); }");
    with_header(BUFFER).check("template <class P> P next(P p) { return ‹device-pointer-arithmetic›p + 1; }\nauto n = next(base());");
}

#[test]
fn a_sum_keeps_its_type_where_that_is_deduced() {
    check(
        "void f(«CUdeviceptr|hipDeviceptr_t» p, std::map<int, «CUdeviceptr|hipDeviceptr_t»>& m) {
          auto a = «p + 4 + 1|(hipDeviceptr_t)((char*)p + 4 + 1)»; a = «|(char*)»p + 4;
          use(std::max(«p + 4|(hipDeviceptr_t)((char*)p + 4)», p));
          for (auto& kv : m) p = «|(char*)»kv.second + 4;
          for (auto& [key, at] : m) p = «|(char*)»at + key;
          p = «|(char*)»m.find(0)->second + 4;
        }",
    );
}

#[test]
fn a_pointer_to_const_still_becomes_an_address() {
    with_header(
        "#include <cuda.h>
        typedef const char* text_t;
        using address_t = «CUdeviceptr|hipDeviceptr_t»;
        #define ADDRESS(p) reinterpret_cast<address_t>(«p|(size_t)(p)»)\n",
    )
    .check(
        "template <class T> void f(const char* a, char const* b, text_t c, T* d, volatile int* e, float* plain) {
          use(reinterpret_cast<address_t>(«a|(size_t)(a)»), reinterpret_cast<address_t>(«b|(size_t)(b)»));
          use(reinterpret_cast<address_t>(«c|(size_t)(c)»), reinterpret_cast<address_t>(«d|(size_t)(d)»));
          use(reinterpret_cast<address_t>(«e|(size_t)(e)»), reinterpret_cast<address_t>(plain), ADDRESS(a));
        }",
    );
}

#[test]
fn an_address_is_ordered_against_zero_as_a_number() {
    check("bool f(«CUdeviceptr|hipDeviceptr_t» p) { return «|(size_t)»p > 0 || p != 0; }");
}

#[test]
fn a_calling_convention_goes_wherever_it_stands() {
    check(
        "void Op::«CUDART_CB|» done(void*) {}
        template <class T> void Box<T>::«CUDA_CB|» done(void*) {}
        #define DONE(C) void C::«CUDART_CB|» done(void*)
        typedef int («CUDAAPI|»*init_t)(unsigned);",
    );
    with_header("#define CUDAAPI __stdcall\n").check("typedef int (CUDAAPI *init_t)(unsigned);");
}

#[test]
fn handles_convert_to_integers_and_to_each_other() {
    with_header(BUFFER).check(
        "size_t f(Buffer b, size_t n) { Buffer c = {«n|(hipDeviceptr_t)(size_t)(n)»}, d = {0}; return «b.data|(size_t)(b.data)»; }",
    );
    check(
        "void f(«cudaSurfaceObject_t|hipSurfaceObject_t» s) {
          «cudaDestroyTextureObject|(void)hipify::destroy_texture_object»(«s|(hipTextureObject_t)(s)»);
          int low = ‹texture-as-integer›s; use(‹texture-as-integer›s + 1);
        }",
    );
}

#[test]
fn a_field_is_ported_by_its_struct() {
    with_header("#include <cuda_runtime.h>\ntypedef «cudaDeviceProp|hipDeviceProp_t» Props; struct Mine { int major; }; Props* props();\n").check(
        "void f(Props p, Mine m) {
          use(«p.major|HIPIFY_MAJOR(p.major, 800)», m.major, «p.warpSize|hipify::warp_size»);
          int2 row = {«.x = |((void)»props()[0].warpSize«|, hipify::warp_size), 0»};
          p.warpSize = 32;
        }",
    );
}

#[test]
fn a_name_of_the_projects_is_left_alone() {
    with_header("namespace mine { void cudaFree(void*); } struct S { int cudaSuccess; };\n").check(
        "void f(S s, int cudaMalloc) { use(cudaMalloc, s.cudaSuccess); mine::cudaFree(0); «cudaFree|(void)hipFree»(0); }
        namespace mine { void g() { cudaFree(0); } }
        int n = bytes<8, «__nv_bfloat16|__hip_bfloat16», float>();",
    );
    check(
        "#ifdef NEVER\n#define cudaSuccess hipSuccess\n#endif\nint a = «cudaSuccess|hipSuccess»;",
    );
}

#[test]
fn a_helper_comes_only_for_an_overload_that_hip_lacks() {
    let header =
        with_header("typedef long long Bits; struct Body { float4* force; float* mass; };\n");
    let helpers = |call: &str| {
        header.helpers(&format!(
            "__device__ void f(float4* v, float2 w[2][2], float* x, Body b, Bits* bits, unsigned long long* u,
                uint16_t* s, const ushort4* q, int i) {{ {call}; }}"
        ))
    };
    for call in [
        "atomicAdd(v + i, *v)",
        "atomicAdd(&w[i - 1][0], w[0][0])",
        "atomicAdd_block(&b.force[i], *v)",
        "atomicAdd_system((float2*)&v->x, w[0][0])",
        "atomicAdd(reinterpret_cast<float4*>(x) + i, *v)",
        "atomicAdd(&((float4*)x)[i], *v)",
        "atomicOr(bits, 1)",
        "atomicXor((signed long long int *)u, 1)",
        "atomicCAS(s, 0, 1)",
    ] {
        assert_eq!(helpers(call), ["atomic.h"], "{call}");
    }
    assert_eq!(helpers("__ldg(q + i)"), ["memory_ldg.h"]);
    for call in [
        "atomicAdd(&v[i].x, 1)",
        "atomicAdd(&((float4*)x)->y, 1)",
        "atomicAdd((float*)v, v->x)",
        "atomicAdd(b.mass + i, 1)",
        "atomicOr(u, 1)",
        "atomicOr((unsigned long long*)bits, 1)",
        "atomicCAS((unsigned*)s, 0, 1)",
        "__ldg(v)",
        "atomicAdd()",
    ] {
        assert!(helpers(call).is_empty(), "{call}");
    }
}

#[test]
fn a_generic_header_is_ready_for_bfloat16() {
    with_header("template <class T> __device__ T more(T a, half2 b) { use(__hgt2(b, b)); return «__hgt2|hipify::hgt2»(a, a); }\n").check("");
}

#[test]
fn min_and_max_change_unless_the_types_prove_them_alike() {
    with_header("struct Size { int rows; size_t bytes; }; float4 min(float4, float4);\n").check(
        "void f(Size s) { use(min(s.rows, 1), «min|hipify::min»(s.bytes, s.bytes)); { using std::max; max(s.bytes, s.bytes); } }
        template <class T> __device__ void g(Size s, T t) { use(min(s.bytes, s.bytes), max(t, t), «min|hipify::min»(s.rows, s.bytes)); }",
    );
}

#[test]
fn math_is_global_only_on_the_device() {
    check(
        "__device__ void f(float x, long double y) { use(«std|»::exp(x), std::exp(y)); } void g(float x) { std::exp(x); }",
    );
    with_options(|it| it.math = Math::File)
        .check("void g(int x) { «‹math-may-differ›std|»::max(x, 1); int a[std::max(1, 2)]; }");
}

#[test]
fn the_standard_library_works_on_the_device() {
    with_header("typedef std::array<int, 2> Pair;\n").check(
        "#define SAY(x) «std|»::printf(x)\n#define LOG(x) std::printf(x)
        __device__ void f(Pair* p) { «std|»::printf(\"\"); SAY(\"\"); «p|hipify::checked(p)»->at(0); }
        template <class A> __device__ int at(A a) { using «std|»::printf; return «a|hipify::checked(a)».at(0); }
        int first = at(Pair());
        void g(Pair p) { std::printf(\"\"); LOG(\"\"); p.at(0); }",
    );
    check("__global__ void k(void* p) { «‹runtime-call-from-kernel›cudaFree|(void)hipFree»(p); }");
}

#[test]
fn the_projects_overloads_are_preferred() {
    with_header("#include <cuComplex.h>\ntypedef «cuDoubleComplex|hipDoubleComplex» Z;\n").check(
        "Z operator+(Z a, double b)«| HIPIFY_PREFERRED» { return a; }
        auto «|HIPIFY_PREFERRED »operator-(const Z& a, Z b) -> Z;
        Out& operator<<(Out&, Z); struct S { S operator*(Z); };
        __device__ double atomicMax(double* p, double v)«| HIPIFY_PREFERRED»;
        #define OPS(T) T operator*(T a, float b);
        «OPS(float2)|float2 operator*(float2 a, float b) HIPIFY_PREFERRED;» OPS(S)",
    );
}

#[test]
fn launches_are_closed_up_or_written_as_the_macro() {
    check(
        "void f() { k«<< <|<<<»4, «|dim3»{1, 2}«>> >|>>>»(); }\n__global__ void g() { ‹launch-from-kernel›k<<<1, 1>>>(); }",
    );
    with_options(|it| it.launch = Launch::Macro).check(
        "void f() { «k<A, B><<<g, {1, 2}>>>(|hipLaunchKernelGGL(HIP_KERNEL_NAME(k<A, B>), g, (dim3{1, 2}), 0, 0, »x);
          return ‹launch-kept›k<<<1, 1>>>(); }",
    );
}

#[test]
fn what_hip_merges_is_switched_off() {
    check(
        "void f(int e) { switch (e) { case «cudaErrorInvalidValue|hipErrorInvalidValue»:
          «‹merged-label›case CUDA_ERROR_INVALID_VALUE:|/* case hipErrorInvalidValue: */» break; } }",
    );
    check(
        "void check(«cudaError_t|hipError_t» a) {}
«|#if 0  // Under HIP another definition has these same types.\n»void ‹merged-overload›check(«CUresult|hipError_t» b) {}\n«|#endif\n»",
    );
    check(
        "«struct cudaGraphicsResource;|/* struct hipGraphicsResource; */» «enum cudaError|hipError_t» e;",
    );
}

#[test]
fn what_differs_is_reported() {
    with_header("typedef «cublasOperation_t|hipblasOperation_t» Op;\n").check(
        "void f(int n, Op op) { use((‹enum-from-integer›Op)n, ‹enum-from-integer›Op(n), (Op)op); }",
    );
    check(
        "template <class T> bool plain() { return std::‹vector-as-aggregate›is_aggregate_v<T>; } bool a = plain<int2>(), b = std::is_aggregate_v<int>;",
    );
    check(
        "int ‹name-taken›texture; void f(int texture) {}\nauto code = \"‹kernel-in-string›__global__ void k() {\";",
    );
    with_header("const int TILE = 128;\n").check(
        "__global__ void ‹launch-bounds›__launch_bounds__(64, 2«, 1| /*, 1 */») k() { __shared__ float2 ‹shared-memory-size›a[TILE][TILE]; «tex2D|hipify::tex2D»<int>(t, 0, 0); }",
    );
}

#[test]
fn assumptions_about_warps_are_reported() {
    with_header("enum { FREE = 0, TAKEN = 1 };\n")
        .check("__device__ void f(int* p, int v) { while (‹spin-lock›atomicCAS(p, FREE, TAKEN) != FREE); while ((v = atomicCAS(p, v, 1))); }");
    with_options(|it| it.warp = Warp::Native).check(
        "const int WARP = ‹warp-size-assumed›32; __device__ int f(int i) { return warpSize + i % ‹warp-size-assumed›32 + 32; }",
    );
}

#[test]
fn conditions_and_prose_are_ported() {
    check(
        "#ifdef «__CUDACC__|__HIPCC__»\n#endif\n#ifndef __HIPCC__\nint a = cudaSuccess;\n#endif\n// cudaFree",
    );
    with_options(|it| (it.comments, it.strings) = (true, true))
        .check("auto s = \"«cudaFree|hipFree»\"; // «cudaFree|hipFree»");
}
