//! The rules of `rules/dialect/`.

use super::harness::{check, with_header};

#[test]
fn a_lone_item_reaches_the_explicit_constructor() {
    with_header("#include <cuda_runtime.h>\ntypedef int1 cell; struct Row { cell a; int b; };\n")
        .check(
            "cell f(int k, Row row) {
          cell direct{k}, copied = {«k|int1{k}»}, same = {direct};
          row = {«1|int1{1}», 2};
          row.a = {«unseen()|hipify::first<int1>(unseen())»};
          return {«0|int1{0}»};
        }",
        );
    check(
        "template <class T> void reset(T& v) { T w{0}; v = {«0|hipify::first<T>(0)»}; }
        template void reset(float2&);",
    );
    check(
        "template <class T> void reset(T& v) { v = {0}; }\ntemplate void reset(float&); float2 p;",
    );
}

#[test]
fn a_lone_item_sets_one_component_wherever_the_type_comes_from() {
    with_header("typedef float4 colour; struct Lamp { int id; colour tint; }; void paint(colour);\n#define VEC colour\n").check(
        "struct S { colour c; S() : c{«1|1, 0, 0, 0»} {} colour d = {«2|2, 0, 0, 0»}; };
        colour f(Lamp* lamps, int2 size, std::vector<int2> all) {
          VEC a{«1|1, 0, 0, 0»}, copy{a}, zero{};
          lamps[0].tint = {«size.x + 1|size.x + 1, 0, 0, 0»};
          Lamp named = {.id = 1, .tint = {«1|1, 0, 0, 0»}}, flat = {1, «2, 3|{2, 3, 0, 0}»};
          paint({«1|1, 0, 0, 0»});
          all.push_back({«.y = |0, »1});
          auto p = new int2{«1|1, 0»};
          int2 pairs[2] = {«1, 2|{1, 2}», «3|{3, 0}»}, none[2] = {«0|»};
         struct Two { int2 a, b; } twos[2] = {«1, 2, 3, 4, 5|{{1, 2}, {3, 4}}, {{5, 0}}»};
          return {«1|1, 0, 0, 0»};
        }",
    );
}

#[test]
fn the_compiler_decides_where_the_model_cannot() {
    check("float2 v{«unseen()|hipify::first<float2>(unseen())»};");
    check("void f() { CHECK(float2{«1|hipify::first<float2>(1)»}); }");
    check(
        "#ifdef W\ntypedef float2 V;\n#else\ntypedef float V;\n#endif\nV v{«1|hipify::first<V>(1)»};",
    );
    check("#define MAKE(x) float2{«x|hipify::first<float2>(x)»}\nfloat2 v = MAKE(1);");
    check(
        "template <class T> T one() { return T{«1|hipify::first<T>(1)»}; }
        template <class T> struct Box { T get(); };
        template <class U> U Box<U>::get() { return {«1|hipify::first<U>(1)»}; }
        Box<int2> box;
        template <class T> T two() { return T{2}; }
        template <class U> U pass(U) { return one<U>(); }
        auto a = pass(make_int2(1, 2)); auto b = two<int>();",
    );
}

#[test]
fn braces_in_a_macro_are_padded_at_the_use() {
    with_header("#define ONE {1}\n#define MAKE(T, x) T{x}\n")
        .check("float2 a = «ONE|{1, 0}», b = «MAKE(float2, 3)|float2{3, 0}»; int c = ONE, d = MAKE(int, 3);");
}

#[test]
fn a_vector_for_a_headers_template_is_reported() {
    with_header("template <class T> T one() { T v = {1}; return v; }\n")
        .check("auto a = one<int>(); auto b = ‹vector-braces›one<float4>();");
}

#[test]
fn what_narrows_is_cast() {
    with_header("typedef unsigned short id; struct P { id who; float at[2]; }; struct Q { Q(float, long); };\n#define N 4\n").check(
        "template <int M> void f(int n, double d, char c) {
          P p = {«n|static_cast<id>(n)», {«d|static_cast<float>(d)», N * M}};
          Q q{«n|static_cast<float>(n)», n};
          dim3 grid{«n|static_cast<unsigned>(n)», «unseen|static_cast<unsigned>(unseen)»}, same{grid};
          long wide[] = {n, c};
        }",
    );
}

#[test]
fn a_vector_is_found_through_the_library_and_bases() {
    check(
        "struct B { int a; }; struct C : B { float4 v; }; struct D : float4 {};
        template <int N> void f(std::optional<float2> o) {
          std::conditional_t<N == 2, float2, float4> a{«1|hipify::first<decltype(a)>(1)»};
          using V = typename std::conditional<N == 2, float2, float4>::type; V b{«1|hipify::first<decltype(b)>(1)»};
          std::remove_pointer_t<float4*> r{«1|hipify::first<decltype(r)>(1)»};
          auto all = std::make_unique<float2[]>(2); all[0] = {1«|, 0»}; *o = {1«|, 0»};
          C c{{1}, {1«|, 0, 0, 0»}}; D d{{1«|, 0, 0, 0»}};
        }",
    );
}

#[test]
fn a_variable_array_is_cleared_or_reported() {
    check(
        "struct P { int a; }; struct Q { int a = 1; };
        __host__ void f(int n) {
          float b[n][2]« = {{0}}|; __builtin_memset(b, 0, sizeof b)»;
          P d[n]« = {}|; __builtin_memset(d, 0, sizeof d)»;
          char s[n]« = \"\"|; __builtin_memset(s, 0, sizeof s)»;
          int ‹variable-array›e[n] = {1}; Q ‹variable-array›q[n] = {}; char ‹variable-array›t[n] = \"a\";
        }",
    );
}

#[test]
fn only_a_variable_length_needs_memset() {
    check(
        "void f(int n) { float2 a[n]« = {0}|», b[n][2]«{}|; __builtin_memset(b, 0, sizeof b); __builtin_memset(a, 0, sizeof a)»; }",
    );
    check(
        "namespace n { template <int R, int C> void f() { const int k = R; float t[k * C] = {0}; } }",
    );
}

#[test]
fn indexes_convert_as_in_cuda() {
    with_header("#include <cuda_runtime.h>\nstruct Job { uint3 extent; }; void run(dim3);\n")
        .check(
            "__device__ void f(Job job, dim3 grid) {
          job.extent = «grid|hipify::index(grid)»;
          run(«job.extent|hipify::index(job.extent)»);
          uint3 own = «threadIdx|hipify::index(threadIdx)»;
          dim3 a = threadIdx, b(blockIdx);
          auto c = threadIdx;
        }",
        );
}

#[test]
fn declarations_of_one_function_get_one_set_of_qualifiers() {
    with_header("typedef int count; __device__ int twice(count); int half_of(int);\n").check(
        "«|__device__ »int twice(int x) { return 2 * x; }
        float twice(float x) { return 2 * x; }
        __device__ int ‹qualifiers-differ›half_of(int x) { return x / 2; }
        struct S { «|__host__ __device__ »S(int); void host(); };
        __host__ __device__ S::S(int) {}
        void S::host() {}
        template <class T> __global__ void k(T);
        template «|__global__ »void k(int);
        template <class T> __host__ __device__ T top();
        template <> «|__host__ »__device__ int top<int>() { return 1; }",
    );
}

#[test]
fn a_jump_passes_no_initializer() {
    with_header("#define DEVICE __device__\ntypedef const float real;\n").check(
        "template <class T> DEVICE int f(int n, T* p) {
          switch (n) {
            case 0: use(n); «|{ »real x = 1; T y = *p; use(x, y); break;«| }»
            case 1: { int z = 1; use(z); } break;
            case 2: int ‹jump-past-initializer›kept = 1; break;
            case 3: «|{ »int a{1}; return a;«| }»
            default: kept = p->a; int last = 2; use(last);
          }
          switch (n) { case 0: static int once = 1; int plain; case 1: plain = once; }
        }",
    );
}

#[test]
fn a_member_is_not_qualified_by_its_own_class() {
    check(
        "struct Other { void f(); };
        template <class T> struct Grid {
          «Grid::|»Grid(int); «Grid::|»~Grid();
          __device__ int «Grid<T>::|»size() { return Grid::count(); }
          bool «Grid::|»operator!() const;
          friend void Other::f();
        };
        template <class T> Grid<T>::Grid(int) {}",
    );
}

#[test]
fn a_void_pointer_steps_by_bytes() {
    with_header("#include <cuda_runtime.h>\nstruct Pool { void* base; int size; };\n").check(
        "#define AT(p, n) («|hipify::bytewise(»(void*)(p)«|)» + (n))
        template <class T> void f(const void* from, Pool* pool, T* typed, int n) {
          use(«|hipify::bytewise(»from«|)» + n, n + «|hipify::bytewise(»from«|)», «|hipify::bytewise(»pool->base«|)» - from);
          use(«|hipify::bytewise(hipify::bytewise(»from«|)» + n«|)» - 1);
          use(«|hipify::bytewise(»static_cast<void*>(typed)«|)» + n);
          «|hipify::bytewise(»from«|)» += n;
          use((const char*)from + n, (void*)(typed + n), pool->size + n, (size_t)from + n);
          { int from = 1; use(from + n); }
          { typedef void* raw; use((raw) - 1); }
        }",
    );
}

#[test]
fn a_vector_has_no_tag() {
    check("«|/* »struct float4;«| */» void f(«struct |»float4 v, struct dim3 grid);");
    check("#ifdef NO_GPU\nstruct float4 { float x; };\n#endif\nvoid f(struct float4 v);");
}

#[test]
fn an_array_of_a_parameter_may_hold_vectors() {
    check(
        "template <class T> void sum(T* p) { T all[2] = {«0|hipify::first<T>(0)»}, one[2] = {*p}; }
        void f(float4* p) { sum(p); }",
    );
}

#[test]
fn a_member_with_no_template_arguments_loses_the_keyword() {
    with_header("#define typed get<int>\n").check(
        "#define STEP(T) T::«template |»step(1)
        #define CALL(object, member) object.template member(1)
        template <class T> void f(T t, T* p) {
          T::«template |»step(1); t.«template |»step(2); p->«template |»step(3);
          t.template get<int>(); t.template typed(); t.template UNSEEN(); use<T::template Inner>();
        }",
    );
}

#[test]
fn a_dependent_member_template_gets_its_keyword() {
    with_header("template <int N> struct Sums { template <int M> static void add(); int size; };\n").check(
        "template <int N, class T> void f(Sums<N> s, T t) {
          typedef Sums<N + 1> Next;
          Next::«|template »add<1>(); s.«|template »add<2>(); t.«|template »add<3>(); Sums<4>::add<4>();
          bool b = s.size < N > (0);
        }",
    );
}

#[test]
fn shared_variables_have_no_constructor_and_no_second_qualifier() {
    with_header("struct Sum { float value = 0; }; struct Plain { Plain() {} }; typedef Sum Total;\n").check(
        "__global__ void k() { __shared__ Total ‹shared-constructor›a[2]; __shared__ Plain b; __shared__ Sum* c;
          __shared__ dim3 ‹shared-constructor›d; «__device__ |»__shared__ int e; }",
    );
}

#[test]
fn the_small_differences_are_mended() {
    with_header("typedef half2 pair; struct S { pair p; };\n")
        .check("void f(S s) { pair q = {}; s.p = «|half2»{}; }");
    check("float f(float2* v) { auto& ‹vector-binding›[x, y] = v[0]; return x; }");
    check("void f() { «register |»int i; puts(\"%\"«| »PRId64); }");
    check(
        "#define FOUR «#pragma unroll 4|_Pragma(\"unroll 4\")»\nvoid f(int i) {\n«|// »#pragma unroll\ni = 0;\n#pragma unroll\nfor (;;); }",
    );
}

#[test]
fn a_function_with_a_result_returns_one() {
    with_header("typedef int status; typedef void nothing;\n").check(
        "status f(bool b) { run([] { return; }); if (b) return«| {}»; return 1; }
        template <class T> T* g() { return«| {}»; }
        template <class T> T h() { return; } nothing i() { return; } auto j() { return; }",
    );
}

#[test]
fn only_a_pointer_stays_restricted() {
    with_header("typedef int Index; typedef int* Row;\n").check(
        "__global__ void k(Index «__restrict__ |»n, Row __restrict__ r, int* const __restrict__ p) {}",
    );
}

#[test]
fn a_function_of_the_device_pass_stays_in_sight_of_host_code() {
    check(
        "#ifdef «__CUDA_ARCH__|__HIP_DEVICE_COMPILE__»
        «|__host__ »__device__ int swapped(int x) { return x; }
        __device__ int alone() { return 1; }
        #else
        #define swapped(x) (x)
        #endif\n",
    );
}

#[test]
fn the_compilers_own_declarations_give_way() {
    check("«|#ifndef __HIPCC__\n»extern const uint3 threadIdx;«|\n#endif» // for the editor\n");
    check("extern __device__ «__device_builtin__ |»void __syncthreads(void);\n");
    check(
        "#ifdef __INTELLISENSE__\nint __vadd2(int, int);\n#endif\n__device__ int f() { return «__vadd2|hipify::vadd2»(1, 2); }",
    );
}

#[test]
fn a_table_of_integers_may_be_given_fractions() {
    check("int y[2] = {«0.0|static_cast<int>(0.0)», 1}; float z[2] = {0.0, 1};");
}

#[test]
fn a_test_for_nvcc_around_gpu_code_means_any_gpu_compiler() {
    check("#ifndef «__NVCC__|__HIPCC__»\n#define __device__\n#endif\n");
    check("#if defined(«__NVCC__|__HIPCC__»)\n__global__ void k();\n#endif\n");
    check("#ifdef ‹nvcc-test›__NVCC__\n#pragma nv_diag_suppress 1\n#endif\n");
}
