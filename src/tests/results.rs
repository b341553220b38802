//! The rules for code that compiles after a renaming, and then warns, hangs or computes otherwise.

use super::harness::{Snippet, check, with_header};

#[test]
fn an_unchecked_status_is_discarded() {
    check(
        "void f(void* p, int n) {
          «cudaFree|(void)hipFree»(p); if (n) «::cudaFree|(void)::hipFree»(p); else «cudaFree|(void)hipFree»(p);
          switch (n) { case 1: «cudaFree|(void)hipFree»(p); }
          n = n ? 0 : «cudaFree|hipFree»(p); (void)«cudaFree|hipFree»(p); n = ({ «cudaFree|hipFree»(p); });
          n =
        #ifdef A
            «cudaFree|hipFree»(p);
        #else
            «cudaFree|hipFree»(0);
        #endif
          «cub|(void)hipcub»::DeviceReduce::Sum(p, n); __syncthreads();
        }",
    );
}

#[test]
fn a_status_is_followed_through_functions_and_macros() {
    with_header(
        "#include <cuda_runtime.h>
        inline «cudaError_t|hipError_t» checked(«cudaError_t|hipError_t» status) { return status; }
        struct Pool { «cudaError_t|hipError_t» drain(); };
        #define FREE(p) «cudaFree|hipFree»(p)
        #define QUIET(call) (call)
        #define BOTH(p) do { «cudaFree|(void)hipFree»(p); } while (0)
        #ifdef DEBUG
        #define TRY(call) do { if (call) abort(); } while (0)
        #else
        #define TRY(call) call
        #endif\n",
    )
    .check(
        "template <class T> void f(T* p, Pool* pool) {
          «|(void)»checked(«cudaFree|hipFree»(p)); «|(void)»pool->drain(); «|(void)»FREE(p); int n = FREE(p);
          «|(void)»QUIET(«cudaFree|hipFree»(p)); QUIET(return); BOTH(p); TRY(«cudaFree|hipFree»(p));
        }",
    );
}

const LOCK: &str = "#define FREE 0
    __device__ bool try_lock(int* word) { return atomicCAS(word, FREE, 1) == FREE; }
    __device__ void lock(int* word) { while (!try_lock(word)) {} }
    __device__ void unlock(int* word) { atomicExch(word, FREE); }\n";

#[test]
fn lanes_take_turns_at_a_lock() {
    check(
        "template <class T> __global__ void k(int* m, T* n) { «|HIPIFY_ONE_LANE_AT_A_TIME { »while (atomicCAS(m, 0, 1)) {} ++*n; atomicExch(m, 0);«| }» use(n); }",
    );
    check(&format!(
        "{LOCK}__global__ void k(int* m, int* n) {{ «|HIPIFY_ONE_LANE_AT_A_TIME {{ »lock(m); ++*n; unlock(m);«| }}» }}"
    ));
}

#[test]
fn a_lock_that_cannot_be_taken_in_turns_is_reported() {
    check(
        "__global__ void k(int* m) { while (‹spin-lock›atomicCAS(m, 0, 1)) {} __syncthreads(); atomicExch(m, 0); }",
    );
    check("__global__ void k(int* m) { if (threadIdx.x == 0) { while (atomicCAS(m, 0, 1)) {} } }");
    check("__global__ void k(int* t, int i) { while (atomicCAS(t + i, 0, 1)) { i++; } }");
}

#[test]
fn a_wait_for_another_lane_is_reported() {
    check(
        "__device__ int peek(volatile int* p) { return *p; }
        __global__ void k(volatile int* flag, int* n) {
          ‹lane-wait›while (*flag == 0) {}
          ‹lane-wait›while (atomicAdd(n, 0) < 2) __threadfence();
          ‹lane-wait›while (!peek(flag)) {}
          while (*flag < 9) ++*flag;
          if (threadIdx.x < 32) { __syncthreads(); } else { ‹barrier-in-branches›__syncthreads(); }
          if (blockIdx.x < 32) { __syncthreads(); } else { __syncthreads(); }
        }",
    );
}

const HALVES: &str =
    "#include <cuda_fp16.h>\ntypedef __half real; typedef «__nv_bfloat16|__hip_bfloat16» brain;\n";

#[test]
fn halves_convert_as_in_cuda() {
    with_header(HALVES).check(
        "void f(real h, brain b, long long big, int n) {
          n = «h|hipify::saturated<int>(h)»; use((short)«b|hipify::saturated<short>(b)», (float)h, (bool)h);
          h = «n|float(n)»; h = «b|float(b)»; use(__half(«b|float(b)»)); b = «big|hipify::ll2bfloat16_rn(big)»; b = n;
          __half_raw one = {«|.x = »0x3c00};
        }
        __device__ void g(real h, int n) { h = n; }",
    );
}

#[test]
fn a_template_can_make_a_bfloat_from_a_wide_integer() {
    let cast = "«n|hipify::source_for<T>(n)»";
    with_header(HALVES).check(&format!(
        "template <class T> void fill(T* p, size_t n, int i) {{ p[0] = T({cast}); p[1] = (T){cast}; p[2] = T(i); }}
        template <class T> T other(size_t n) {{ return T(n); }}
        void f(brain* b) {{ fill(b, 1, 2); other<real>(1); }}"
    ));
    with_header(
        "#include <«cuda_bf16.h|hip/hip_bf16.h»>
        template <class T> T make(long n) { return static_cast<T>(«n|hipify::source_for<T>(n)»); }\n",
    )
    .check("");
}

#[test]
fn a_file_with_halves_gets_their_operators() {
    let operators =
        |source| with_header(HALVES).helpers(source).contains(&"half_operators.h".to_owned());
    assert!(operators("__device__ bool f(real a, real b) { return a <= b; }"));
    assert!(operators("template bool at_least<half2>(half2, half2);"));
    assert!(operators("bool f() { return GE(__float2half(1), __float2half(2)); }"));
    assert!(!operators("__device__ bool f(int n) { int half = n / 2; return half <= 2; }"));
    assert!(!operators("__device__ bool operator<=(const __half& a, const __half& b);"));
}

#[test]
fn halves_saturate_in_generic_code() {
    with_header(
        "#define BYTE(x) ((unsigned char)(x))
        #define BOTH(x) (use(x), (int)(x))
        template <class T> int whole(T v) { return (int)v; }\n",
    )
    .check(
        "template <class T> int own(T v, float n) { return (uint8_t)«v|hipify::saturated_if_half<uint8_t>(v)» + int(n); }
        void f(half h, half2 p) {
          use(BYTE(«h|hipify::saturated<unsigned char>(h)»), «BOTH(h)|(use(h), (int)(hipify::saturated<int>(h)))», ‹half-cast›whole(h), whole(1));
          use((int)«p.x|hipify::saturated<int>(p.x)», (uint8_t)(«-h|hipify::saturated<uint8_t>(-h)»));
          use([](auto v) { return short(«v|hipify::saturated_if_half<short>(v)»); });
          __half_raw raw[2] = {«0x3C00|{.x = 0x3C00}», «0x4000|{.x = 0x4000}»};
        }",
    );
}

#[test]
fn another_layout_is_reported_inside_other_types() {
    check(
        "template <class T> struct P { int id; T p; }; ‹vector-alignment›P<double4> p; P<float4> q;
        struct In { double4 p; }; struct Out { int id; In ‹vector-alignment›in; }; struct Two { In a, b; };
        struct B { int a; }; struct D : B { double4 ‹vector-alignment›p; };
        struct Tag {}; struct Tagged : Tag { double4 p; };",
    );
    check(
        "void f(int* c, «cudaMemsetParams|hipMemsetParams» one) {
          «cudaMemsetParams|hipMemsetParams» a[1] = {‹field-order›c, 0, 7, 4, 256, 1}, b[2] = {one, one}, z[2] = {0};
        }",
    );
}

#[test]
fn a_generic_product_is_reported_beside_vectors() {
    let product = "template <class T> T ‹generic-operator›operator*(const T& a, const T& b);";
    check(&format!("{product} «cuComplex|hipComplex» i;"));
    check("template <class T> T operator*(const T& a, const T& b);");
}

#[test]
fn a_stated_limit_brings_its_overload() {
    for call in ["expm1f(x)", "std::log1p(x)"] {
        let source = format!("__device__ double f(double x) {{ return {call}; }}");
        assert_eq!(Snippet::default().helpers(&source), ["math_limits.h"]);
    }
}

#[test]
fn a_template_that_is_given_a_half_saturates_it() {
    with_header(
        "template <class To, class From> To far(From v) { return To(v); }
        template <class T> int kept(T v) { int n = -v; return n; }\n",
    )
    .check(
        "#define PUT(to, from) to = from
        #define AS(type, x) ((type)(x))
        #define FIRST(T) first<T>(p)
        #define START(T) FIRST(T)
        typedef half real;
        template <class U, class T> void put(U* p, T v) { PUT(*p, «v|hipify::saturated_if_half<U>(v)»); T same = v; use(same); }
        template <class T> void outer(char* p, T v) { put(p, v); auto copy = v; use((short&)v, abs(v)); }
        template <class T> int first(void* p) { return «*(T*)p|hipify::saturated_if_half<int>(*(T*)p)»; }
        void one(int); void two(int); void by_name(const int&);
        template <class T> struct Cell {
          int n;
          Cell(T v) : n(«v|hipify::saturated_if_half<int>(v)») {
            auto square = v * v;
            int all[] = {«square|hipify::saturated_if_half<int>(square)»};
            one(«v|hipify::saturated_if_half<int>(v)»); two(v); by_name(v);
          }
        };
        void two(real); Cell<real> cell({});
        template <class T> int unused(T v) { return v; }
        void f(real h, char* p) {
          outer(p, h);
          START(real);
          use(AS(short, «h|hipify::saturated<short>(h)»), AS(float, h));
          use(far<float>(h), far<int>(1.5), ‹half-cast›far<char>(h), ‹half-cast›kept(h), unused(1.5));
        }",
    );
}

#[test]
fn an_enumerator_is_not_taken_for_its_number() {
    with_header("«|#define HIPBLAS_V2 1\n#define HIPBLAS_USE_HIP_HALF 1\n»#include <cublas_v2.h>\ntypedef «cublasOperation_t|hipblasOperation_t» op_t; struct Call { op_t op; };\n").check(
        "void f(op_t op, Call call, «cublasStatus_t|hipblasStatus_t» status, const char** names) {
          if (‹enum-as-number›op) use(!‹enum-as-number›call.op, ‹enum-as-number›op == 1, names[‹enum-as-number›op]);
          switch (‹enum-as-number›op) { case 0: break; }
          op_t zeroed‹enum-as-number›{};
          if (status || status != 0 || ‹enum-as-number›status == 13) use((int)status);
          use(op == «CUBLAS_OP_N|HIPBLAS_OP_N», op != call.op, op);
        }",
    );
}

#[test]
fn a_named_enumerator_is_followed_to_where_its_number_shows() {
    with_header(
        "«|#define HIPBLAS_V2 1\n#define HIPBLAS_USE_HIP_HALF 1\n»#include <cublas_v2.h>
        #define PLAIN «CUBLAS_OP_N|HIPBLAS_OP_N»
        enum Way { turned = «CUBLAS_OP_T|HIPBLAS_OP_T» };\n",
    )
    .check(
        "template <class T> void f(bool flag, T* table, int given) {
          use(table[‹enum-as-number›«CUBLAS_OP_T|HIPBLAS_OP_T»], table[(int)‹enum-as-number›PLAIN]);
          int sums[‹enum-as-number›«CUBLAS_OP_C|HIPBLAS_OP_C» + 1];
          const auto op = flag ? «CUBLAS_OP_T|HIPBLAS_OP_T» : PLAIN;
          if (‹enum-as-number›op == 1) use(table[‹enum-as-number›turned]);
          int kept;
          kept = «CUBLAS_OP_N|HIPBLAS_OP_N»;
          if (!‹enum-as-number›kept) use(op, kept, op == PLAIN, given == turned, kept == turned);
          { int op = 1; use(table[op], table[«cudaMemcpyHostToDevice|hipMemcpyHostToDevice»]); }
        }",
    );
}

#[test]
fn an_enumerators_number_is_followed_through_parameters_and_results() {
    with_header(
        "«|#define HIPBLAS_V2 1\n#define HIPBLAS_USE_HIP_HALF 1\n»#include <cublas_v2.h>
        typedef int code;
        inline int rows(code op, int m, int n) { return op ? n : m; }
        template <class T> int pick(int* table, T op) { int nth = op; return table[nth]; }
        template <int Op> struct Shape { static constexpr bool is_turned = Op == 1; };
        inline code plain() { return «CUBLAS_OP_N|HIPBLAS_OP_N»; }
        inline bool is_plain(int op) { return op == «CUBLAS_OP_N|HIPBLAS_OP_N»; }\n",
    )
    .check(
        "#define TURNED «CUBLAS_OP_T|HIPBLAS_OP_T»
        int stride(int op, int n);
        __global__ void k(int* p, int op) { if (!‹enum-as-number›op) *p = 0; }
        void f(«cublasOperation_t|hipblasOperation_t» op, «cublasStatus_t|hipblasStatus_t» status, int* p) {
          use(rows(p ? «CUBLAS_OP_T|HIPBLAS_OP_T» : ‹enum-as-number›«CUBLAS_OP_N|HIPBLAS_OP_N», 1, 2), pick(p, ‹enum-as-number›op));
          use(Shape<‹enum-as-number›TURNED>::is_turned, p[‹enum-as-number›plain()], stride(op, 4));
          k<<<1, 1>>>(p, op);
          int kept = op, failed = status;
          if (‹enum-as-number›kept || failed) use(is_plain(op), rows(0, op, op), p[rows(0, 1, 2)], plain() == TURNED);
        }
        int stride(int op, int n) { return ‹enum-as-number›op * n; }",
    );
}

#[test]
fn an_enumerators_number_is_followed_into_fields_arrays_and_macros() {
    with_header(
        "«|#define HIPBLAS_V2 1\n#define HIPBLAS_USE_HIP_HALF 1\n»#include <cublas_v2.h>
        #define AT(table, nth) table[nth]
        #define SAME(x) (x)
        struct Pair { int size, op, other; };\n",
    )
    .check(
        "struct Gemm { int op; Gemm(int given) : op(given) {} int rows() { return ‹enum-as-number›op ? 1 : 2; } };
        void f(«cublasOperation_t|hipblasOperation_t» op, int* p) {
          Gemm gemm(op);
          Pair first = {1, op}, second = {.other = op};
          int all[] = {op}, one(op), later[2];
          later[1] = op;
          use(!first.size, !first.‹enum-as-number›op, !second.‹enum-as-number›other);
          use(!‹enum-as-number›all[0], !‹enum-as-number›one, !‹enum-as-number›later[1]);
          use(AT(p, ‹enum-as-number›op), AT(p, 1), SAME(op), p[SAME(1)]);
        }",
    );
}

#[test]
fn a_plan_keeps_the_number_that_stands_for_none() {
    with_header(
        "#include <cufft.h>
        #define NO_PLAN -1
        typedef «cufftHandle|hipfftHandle» plan_t;
        struct Fft { plan_t plan = «|(hipfftHandle)(size_t)(»NO_PLAN«|)»; };\n",
    )
    .check(
        "template <class T> void f(Fft fft, plan_t other, «cudaTextureObject_t|hipTextureObject_t» image) {
          other = «|(hipfftHandle)(size_t)(»-1«|)»;
          use(«|(long long)(»fft.plan«|)» != NO_PLAN, 0 <= «|(long long)(»other«|)», other == 0, other == fft.plan);
          use(«|(size_t)(»image«|)» > 0, image != 0);
          int id = ‹texture-as-integer›other;
        }",
    );
}

#[test]
fn fields_keep_their_values_where_the_twin_has_another_order() {
    check(
        "«cudaMemsetParams|hipMemsetParams» p = {«|.dst = »to, «|.pitch = »8, «|.value = »1}, zero = {0};",
    );
    check("struct Odd { float4 a; double4 ‹vector-alignment›b; }; struct Even { double4 a, b; };");
}

#[test]
fn a_test_of_a_macro_that_hip_lacks_is_reported() {
    check(
        "#if ‹macro-undefined›CUB_VERSION >= 200800\n#endif
        #ifndef CURAND_2PI\n#define CURAND_2PI 6.28\n#endif
        #ifdef «__CUDA_BF16_TYPES_EXIST__|HIP_INCLUDE_HIP_HIP_BF16_H»\n#endif\n",
    );
}

#[test]
fn host_code_learns_the_architecture_that_kernels_see() {
    check(
        "int built_for(«cudaFuncAttributes|hipFuncAttributes»* of) {
          return «of->ptxVersion|HIPIFY_BUILT_FOR(of->ptxVersion, 800)»;
        }",
    );
}
