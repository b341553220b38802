//! `--depfile`. The CI step `71-cmake-module` has real build tools read it.

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use crate::support::{Outcome, Project};

const PORT: [&str; 7] = ["-o", "out", "--follow-includes", "-Iapi", "--depfile", "a.d", "src/a.cu"];

fn port(project: &Project) -> Outcome {
    project.run(&PORT).exits(0)
}

/// The rule's prerequisites, relative to the project.
fn prerequisites(project: &Project) -> Vec<String> {
    let root = format!("  {}/", project.root().canonicalize().unwrap().display());
    let rule = project.read("a.d");
    let listed = rule.lines().filter_map(|line| line.strip_prefix(&root));
    listed.map(|line| line.trim_end_matches(" \\").to_owned()).collect()
}

#[test]
fn the_rule_names_headers_and_settings_in_makes_spelling() {
    let project = Project::new(&[
        ("src/a.cu", "#include <vector>\n#include \"cuda_runtime.h\"\n#include \"a #$.h\"\n"),
        ("api/a #$.h", "#include \"deep.h\"\n"),
        ("api/deep.h", "cudaStream_t stream;\n"),
        ("api/unused.h", ""),
        ("hipify.toml", "map = [\"names.toml\"]\n"),
        ("names.toml", ""),
    ]);
    assert_eq!(port(&project).stderr, "");
    assert!(project.read("a.d").starts_with("out/src/a.cu: \\\n"));
    assert_eq!(
        prerequisites(&project),
        [r"api/a\ \#$$.h", "api/deep.h", "hipify.toml", "names.toml", "src/a.cu"]
    );
}

#[test]
fn make_gets_an_empty_rule_for_each_prerequisite_and_cmake_gets_none() {
    let project = Project::new(&[("src/a.cu", "#include \"a.h\"\n"), ("api/a.h", "")]);
    port(&project);
    assert!(project.read("a.d").contains("/api/a.h:\n"));
    project.write("CMakeCache.txt", "");
    port(&project);
    assert!(!project.read("a.d").contains(":\n"));
}

#[test]
fn a_missing_header_is_awaited_where_the_compiler_would_look() {
    let project = Project::new(&[("src/a.cu", "#include <mine/new.h>\n"), ("api/mine/old.h", "")]);
    port(&project);
    assert_eq!(prerequisites(&project), ["src/a.cu", "api/mine"]);
    project.write("src/a.cu", "#include \"new.h\"\n");
    port(&project);
    assert_eq!(prerequisites(&project), ["src/a.cu", "api", "src"]);
    project.write("api/CMakeCache.txt", "");
    port(&project);
    assert_eq!(prerequisites(&project), ["src/a.cu", "src"]);
}

#[test]
fn the_port_gets_a_new_time_only_when_something_is_newer() {
    let project = Project::new(&[("src/a.cu", "#include \"a.h\"\n"), ("api/a.h", "int a;\n")]);
    let modified = || fs::metadata(project.path("out/src/a.cu")).unwrap().modified().unwrap();
    port(&project);
    let first = modified();
    port(&project);
    assert_eq!(modified(), first);

    let header = File::options().write(true).open(project.path("api/a.h")).unwrap();
    header.set_modified(SystemTime::now() + Duration::from_secs(2)).unwrap();
    port(&project);
    assert!(modified() > first);
}

#[test]
fn a_moved_header_leaves_no_old_copy_and_an_excluded_one_is_copied() {
    let project = Project::new(&[
        ("src/a.cu", "#include \"a.h\"\n#include \"../vendor/v.h\"\n"),
        ("src/a.h", "cudaEvent_t event;\n"),
        ("vendor/v.h", "cudaStream_t stream;\n"),
        ("hipify.toml", "exclude = [\"vendor\"]\n"),
        ("api/other.h", ""),
    ]);
    port(&project);
    assert_eq!(project.read("out/vendor/v.h"), project.read("vendor/v.h"));
    fs::rename(project.path("src/a.h"), project.path("api/a.h")).unwrap();
    port(&project);
    assert!(!project.path("out/src/a.h").exists());
    assert!(project.read("out/api/a.h").contains("hipEvent_t"));
}

#[test]
fn a_dry_run_writes_no_depfile() {
    let project = Project::new(&[("src/a.cu", "")]);
    for flags in [&["--depfile", "a.d"][..], &["--depfile", "a.d", "-o", "out", "--check"]] {
        project.run(flags).exits(2);
    }
    assert_eq!(project.files().len(), 1);
}
