//! `exec`, as far as it goes with no HIP compiler. `.ci/steps` has the builds.

use crate::support::{CUDA, Outcome, Project};

#[test]
fn with_no_dashes_it_is_a_folder() {
    let project = Project::new(&[("exec/a.cu", CUDA)]);
    assert!(project.run(&["exec"]).exits(0).stdout.contains("+++ b/exec/a.cu"));
    project.run(&["exec", "--check"]).exits(1);
    assert!(project.run(&["exec", "--help"]).exits(0).stdout.contains("-- <COMMAND>"));
}

#[test]
fn it_refuses_what_only_a_port_takes() {
    let project = Project::new(&[]);
    project.run(&["exec", "--rename", "--", "true"]).exits(2).says("does not take `--rename`");
    project.run(&["exec", "make", "--", "true"]).exits(2).says("a path before `--`");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_compiler_it_says_how_to_name_one() {
    let project = Project::new(&[]);
    let mut command = project.command(&["exec", "--arch", "gfx942", "--", "true"]);
    command.env("HIPCC", project.path("absent")).env("XDG_CACHE_HOME", project.path("cache"));
    Outcome::of(&mut command).exits(2).says("name it in HIPCC");
}

#[test]
fn a_compile_gets_the_cuda_path_of_a_layer_that_is_off() {
    let layer = "#ifdef FOR_AMD
#include <hip/hip_runtime.h>
#define gpuFree hipFree
#else
#include <cuda_runtime.h>
#define gpuFree cudaFree
#endif
";
    let project =
        Project::new(&[("gpu.h", layer), ("a.cu", "#include \"gpu.h\"\n"), ("out/.keep", "")]);
    project.run(&["exec", "--step=hip:out", "-DFOR_AMD", "--", "a.cu"]).exits(0);
    assert!(!project.read("out/overlay.json").contains("gpu.h"));
    project.run(&["exec", "--step=hip:out", "--", "a.cu"]).exits(0);
    assert!(project.read("out/overlay.json").contains("gpu.h"));
}

#[test]
fn a_host_file_is_stopped_only_for_what_an_alias_cannot_do() {
    let project = Project::new(&[
        ("tag.c", "#include <cuda_runtime.h>\nenum cudaError e;\n"),
        ("typedef.c", "#include <cuda_runtime.h>\nstruct cudaLaunchParams p;\n"),
    ]);
    let check = |file| project.run(&["exec", "--step=host", "--deny", "warning", "--", file]);
    check("tag.c").exits(0);
    check("typedef.c").exits(1).says("1 finding denied, so the compile stops");
}
