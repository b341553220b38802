//! The main command: diffs, `--check`, `--write`, stdin, and the choice of files.

use crate::support::Project;

const CUDA: &str = "#include <cuda_runtime.h>\nvoid f(void *p) { cudaFree(p); }\n";
const HIP: &str = "#include <hip/hip_runtime.h>\nvoid f(void *p) { hipFree(p); }\n";

#[test]
fn a_dry_run_writes_nothing() {
    let project = Project::new(&[("a.cu", CUDA)]);
    let before = project.files();
    assert!(project.run(&[]).exits(0).stdout.contains("+void f(void *p) { hipFree(p); }"));
    assert_eq!(project.files(), before);
}

#[test]
fn check_fails_until_the_port_is_written() {
    let project = Project::new(&[("a.cu", CUDA)]);
    project.run(&["--check"]).exits(1);
    project.run(&["--write"]).exits(0);
    assert_eq!(project.read("a.cu"), HIP);
    assert_eq!(project.run(&["--check"]).exits(0).stdout, "");
}

#[test]
fn stdin_goes_to_stdout() {
    let outcome = Project::new(&[]).pipe(&["-"], CUDA).exits(0);
    assert_eq!(outcome.bytes, HIP.as_bytes());
    assert_eq!(outcome.stderr, "");
}
