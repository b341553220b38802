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
