//! What macros expand to gets the care of code that is written out.

use super::harness::{check, with_header};

const RUNTIME: &str = "#include <cuda_runtime.h>\n#define RT(call) check(«cuda|hip»##call)\n";

#[test]
fn a_pasted_call_gets_its_name_and_arguments() {
    with_header(RUNTIME).check(
        "void f(int* h, int* d) {
          RT(Free(d));
          RT(«MallocHost|HostMalloc»(&h, 4));
          RT(HostGetDevicePointer(«&d|(void**)(&d)», h, 0));
          RT(«EventCreate|EventCreateWithFlags»(0, 1));
        }",
    );
}

#[test]
fn a_macro_may_be_named_as_its_prefix() {
    check(
        "#define cuda(...) check(«cuda|hip»##__VA_ARGS__)\nvoid f(int* p) { cuda(«MallocHost|HostMalloc»(&p, 4)); }",
    );
}

#[test]
fn a_grid_in_braces_gets_its_type_through_macros() {
    check(
        "#define BLOCK {16, 8}\n#define RUN(k, b) k<<<1, b>>>()\nvoid f() { k<<<1, «|dim3 »BLOCK>>>(); «RUN(k, BLOCK)|k<<<1, dim3{16, 8}>>>()»; }",
    );
}

#[test]
fn a_pasted_name_that_no_argument_can_mend_is_written_out() {
    with_header(RUNTIME).check(
        "void cudaMine(); void f() { «RT(/* ours */ Mine())|/* ours */ check(cudaMine())»; }",
    );
    check(
        "#define JOIN(a, b) a##b\n#define CAT(a, b) JOIN(a, b)\n#define API cuda
        void f(void* p) { «CAT(API, Free)|(void)hipFree»(p); CAT(my, own)(p); }",
    );
}

#[test]
fn a_pasted_name_with_no_twin_is_an_error() {
    with_header(RUNTIME).check("void f() { «RT(‹unsupported-name›GraphKernelNodeSetEnabled())|check(cudaGraphKernelNodeSetEnabled())»; }");
}

#[test]
fn a_source_that_never_uses_its_pasting_macro_is_told() {
    check("#define RT(name) «‹pasted-name›cuda|hip»##name\n");
}

#[test]
fn an_alias_of_a_call_has_its_arguments_adapted() {
    with_header("#include <cuda_runtime.h>\n#define DEVICE_VIEW «cudaHostGetDevicePointer|hipHostGetDevicePointer»\n")
        .check("void f(int* h, int* d) { DEVICE_VIEW(«&d|(void**)(&d)», h, 0); }");
}

#[test]
fn what_the_definition_does_is_not_done_again() {
    check(
        "#define VIEW(d, h) «cudaHostGetDevicePointer|hipHostGetDevicePointer»(«d|(void**)(d)», h, «cudaHostAllocDefault|hipHostMallocDefault»)
        void f(int* h, int* d) { «|(void)»VIEW(&d, h); }",
    );
}

#[test]
fn a_count_of_arguments_is_taken_from_the_use() {
    check(
        "#define CREATE(...) «cudaEventCreate|hipEventCreate»(__VA_ARGS__)
        void f() { «|(void)»CREATE(0); «CREATE(0, 1)|(void)hipEventCreateWithFlags(0, 1)»; }",
    );
}

#[test]
fn an_argument_that_the_macro_drops_is_still_ported() {
    with_header(RUNTIME).check(
        "#define LOG(call, why) RT(call)\nvoid f() { LOG(Free(0), «cudaSuccess|hipSuccess»); }",
    );
}

#[test]
fn ptx_from_arguments_is_translated() {
    with_header("#define OP(name, code, r, a, b) asm(code \".\" #name \" %0, %0, %1;\" : \"+\" r(a) : r(b))\n#define BITS \"b32\"\n").check(
        "__device__ void f(unsigned x) { «asm(\"not.\" BITS \" %0, %1;\" : \"=r\"(x) : \"r\"(|x = hipify::ptx::bit_not(»x«))|)»; }",
    );
    check(
        "#define NOT(type, r, x) asm(\"not.\" #type \" %0, %1;\" : \"=\" r(x) : r(x))
        __device__ void f(unsigned v) { «NOT(b32, \"r\", v)|v = hipify::ptx::bit_not(v)»; }",
    );
}

#[test]
fn a_use_that_is_written_out_gets_every_rule() {
    with_header("#define RED(T, v) «register |»T v = {1}; use(«__CUDACC__|__HIPCC__»)\n#define DEVICE __device__\n")
        .check("void f() { «RED(float2, c)|float2 c = {1, 0}; use(__HIPCC__)»; }");
}

#[test]
fn a_use_whose_definition_may_be_another_is_reported() {
    check("#ifndef ONE\n#define ONE {1}\n#endif\nfloat2 v = ‹macro-not-ported›ONE;");
}

#[test]
fn a_threshold_in_a_macro_is_a_number() {
    let header = with_header("#define HOPPER 900\n#define ARCH(major) ((major) * 100)\n");
    for threshold in ["900", "HOPPER", "ARCH(9)"] {
        header.check(&format!(
            "#if ‹arch-test›«__CUDA_ARCH__|HIPIFY_CUDA_ARCH_800» >= {threshold}\nint a = cudaSuccess;\n#endif\n"
        ));
    }
    header.check("#if «__CUDA_ARCH__|HIPIFY_CUDA_ARCH_800» >= ARCH(8)\nint a = «cudaSuccess|hipSuccess»;\n#endif\n");
}

#[test]
fn a_headers_macro_that_cannot_compile_is_an_error_where_it_is_used() {
    let header = with_header(
        "#define RESET() ‹unsupported-name›cudaGraphKernelNodeSetEnabled()\n#define OUTER RESET()\n",
    );
    header.check("void f() { ‹unsupported-name›OUTER; }");
    header.check("void f() {}");
}

#[test]
fn macros_that_double_with_each_line_are_cut_off() {
    let chain = String::from_iter((1..40).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)));
    check(&format!("#define M0 (T){{1}};\nfloat2 v;\n{chain}void g() {{ ‹macro-not-ported›M39 }}"));
    check("#define A(x) B(x) {x}\n#define B(x) A(x)\nint v = A(1);");
}
