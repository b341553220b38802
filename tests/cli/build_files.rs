//! Which runs port build files. The fixtures named `build-*` show what the ports look like.

use crate::support::Project;

const MAKEFILE: &str = "ARCH = sm_80\napp: a.cu\n\tnvcc -arch=$(ARCH) a.cu\n";
const PORTED: &str = "ARCH = gfx90a\napp: a.cu\n\thipcc --offload-arch=$(ARCH) a.cu\n";

#[test]
fn without_the_flag_even_a_named_build_file_is_kept() {
    let project = Project::new(&[("Makefile", MAKEFILE)]);
    project.run(&["--write"]).exits(0);
    let outcome = project.run(&["--write", "Makefile"]).exits(0);
    assert!(outcome.stderr.contains("--build-files"), "{}", outcome.stderr);
    assert_eq!(project.read("Makefile"), MAKEFILE);
}

#[test]
fn the_configuration_turns_it_on_for_a_mirror() {
    let configuration = "build-files = true\narch = [\"gfx90a\"]\n";
    let project = Project::new(&[("Makefile", MAKEFILE), ("hipify.toml", configuration)]);
    project.run(&["--out-dir", "hip"]).exits(0);
    assert_eq!(project.read("hip/Makefile"), PORTED);
    assert_eq!(project.read("Makefile"), MAKEFILE);
}

#[test]
fn stdin_is_a_build_file_by_its_name() {
    let args = ["--arch", "gfx90a", "--stdin-name", "Makefile", "-"];
    assert_eq!(Project::new(&[]).pipe(&args, MAKEFILE).exits(0).stdout, PORTED);
}

#[test]
fn what_cmake_generated_is_kept() {
    let generated = format!("# CMAKE generated file: DO NOT EDIT!\n{MAKEFILE}");
    let project = Project::new(&[("build/Makefile", &generated)]);
    project.run(&["--check", "--build-files"]).exits(0);
}

const NEEDS_HELPER: &str = "__device__ int f(int x) { return __shfl_down_sync(~0u, x, 1); }\n";

#[test]
fn a_folder_that_cmake_builds_in_is_ported_only_by_name() {
    let source = "int x = cudaSuccess;\n";
    let project = Project::new(&[
        ("out/CMakeCache.txt", ""),
        ("out/made/a.cu", source),
        ("own/CMakeCache.txt", ""),
        ("own/CMakeLists.txt", ""),
        ("own/a.cu", source),
    ]);
    project.run(&["--write"]).exits(0).says("CMake builds in it");
    assert_eq!(project.read("out/made/a.cu"), source);
    assert_ne!(project.read("own/a.cu"), source);
    project.run(&["--write", "out/made", "."]).exits(0);
    assert_ne!(project.read("out/made/a.cu"), source);
}

#[test]
fn helpers_go_with_the_headers_that_a_makefile_copies() {
    let makefile = "install:\n\tmkdir -p p && cp -r include p\n";
    let project = Project::new(&[("Makefile", makefile), ("include/a.cuh", NEEDS_HELPER)]);
    project.run(&["--write", "--build-files"]).exits(0);
    assert!(project.path("include/hipify_compat").is_dir());
    project.run(&["--check"]).exits(0);
}

#[test]
fn a_template_holds_its_helpers() {
    let project = Project::new(&[("src/k.cu.in", NEEDS_HELPER)]);
    project.run(&["--write"]).exits(0);
    let ported = project.read("src/k.cu.in");
    assert!(ported.contains("namespace hipify") && !ported.contains("#include \""), "{ported}");
    project.run(&["--check"]).exits(0);
}
