//! What still belongs to NVIDIA, before and after a port.

use super::harness::check;
use crate::engine::Engine;
use crate::file_kind::FileKind;
use crate::options::Options;

fn findings(kind: FileKind, source: &str) -> Vec<&'static str> {
    let port = Engine::new(Options::default()).port_alone(source.as_bytes(), kind).unwrap();
    port.findings.iter().map(|it| it.rule()).collect()
}

#[test]
fn unknown_calls_types_and_constants_are_reported() {
    check(
        "void f(int cudaOwnVariable) {
          ::‹unknown-name›cudaNovelCall(cudaOwnVariable, ‹unknown-name›cudaNovelConstant);
          ‹unknown-name›cudaNovel_t* p;
        }",
    );
}

#[test]
fn a_command_is_reported_and_a_message_is_not() {
    check(
        r#"void f() { system(‹nvidia-in-string›"timeout 5 nvidia-smi"); say("run nvidia-smi now"); }"#,
    );
    let message = "#include <cuda_runtime.h>\nvoid f() { printf(\"nvcc version\"); }";
    assert!(findings(FileKind::CudaSource, message).is_empty());
}

#[test]
fn the_driver_is_reported_in_hip_and_in_plain_code() {
    let load = r#"void* f() { return dlopen("libcuda.so.1", 1); }"#;
    for start in ["", "#include <hip/hip_runtime.h>\n"] {
        assert_eq!(findings(FileKind::Cpp, &format!("{start}{load}")), ["nvidia-in-string"]);
    }
}

#[test]
fn cuda_that_is_added_to_a_port_without_helpers_is_seen() {
    let is_changed = |code: &str| {
        let source = format!(
            "#include <hip/hip_runtime.h>\n#define ALL 0xffffffff\n__device__ void f(int n) {{ {code}; }}"
        );
        let port =
            Engine::new(Options::default()).port_alone(source.as_bytes(), FileKind::CudaSource);
        !port.unwrap().edits.is_empty()
    };
    assert!(is_changed("n = __shfl_sync(ALL, n, 0)"));
    assert!(is_changed(r#"asm("mov.u32 %0, %%laneid;" : "=r"(n))"#));
    assert!(!is_changed(r#"asm("v_mov_b32 %0, 0" : "=v"(n)); n = __shfl(n, 0)"#));
}
