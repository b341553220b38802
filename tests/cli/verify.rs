//! `verify`, with a script in place of the compiler. `.ci/steps` uses a real one.
#![cfg(unix)]

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use crate::formats::parsed;
use crate::support::{Outcome, Project};

/// Logs its arguments, and fails with the text of `FILE.errors` if the file has such a neighbour.
const COMPILER: &str = r#"
[ "$1" = --version ] && exit
for file; do :; done
echo "$*" >>calls.log
[ ! -e "$file.errors" ] || { cat "$file.errors" >&2; exit 1; }
"#;

fn project(files: &[(&str, &str)]) -> Project {
    let project = Project::new(files);
    project.write("cc.sh", COMPILER);
    project
}

fn command(project: &Project, args: &[&str]) -> Command {
    let mut command = project.command(&[&["verify"], args].concat());
    command.env("HIPCC", "/bin/sh cc.sh").env_remove("HIPCXX");
    command
}

fn verify(project: &Project, args: &[&str]) -> Outcome {
    Outcome::of(&mut command(project, args))
}

fn results(document: &Value) -> Vec<String> {
    let line = |file: &Value| ["path", "result"].map(|key| file[key].as_str().unwrap()).join(" ");
    document["compiled"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn only_sources_that_need_hip_are_compiled() {
    let project = project(&[
        ("a.cu", ""),
        ("b.hip", ""),
        ("host.cpp", "#include \"gpu.h\"\n"),
        ("gpu.h", "#include <hip/hip_runtime.h>\n"),
        ("plain.cpp", "int chipCount;\n"),
        ("template.cu.in", ""),
    ]);
    let document = parsed(verify(&project, &["--format=json"]).exits(0));
    assert_eq!(results(&document), ["a.cu passed", "b.hip passed", "host.cpp passed"]);
    assert!(verify(&project, &["plain.cpp"]).exits(0).stderr.contains("compiled 1 of 1 file"));
}

#[test]
fn the_compiler_gets_the_build_and_a_pass_for_each_gpu_and_the_host() {
    let project = project(&[("-a.cu", ""), ("mine/a.h", ""), ("include/b.h", "")]);
    verify(&project, &["-Imine", "-DN=4", "--arch=gfx942,gfx1100", "--", "-std=c++20"]).exits(0);
    let calls = project.read("calls.log");
    let passes =
        ["gfx942 --cuda-device-only -c", "gfx1100 --cuda-device-only -c", "--cuda-host-only"];
    assert_eq!(calls.lines().count(), passes.len());
    for (call, pass) in calls.lines().zip(passes) {
        assert!(call.contains(pass), "{call}");
        assert!(call.ends_with("-DN=4 -I./mine -I./ -I./include -std=c++20 ./-a.cu"), "{call}");
    }
}

#[test]
fn an_error_is_a_finding_in_each_format() {
    let errors = "./a.cu:2:10: error: use of undeclared identifier 'lost'\n1 error generated.\n";
    let project =
        project(&[("a.cu", "\n/* é */ lost();\n"), ("a.cu.errors", errors), ("b.cu", "")]);
    for format in ["human", "short", "json", "sarif", "github"] {
        let Outcome { stdout, stderr, .. } = verify(&project, &["--format", format]).exits(1);
        assert!(stderr.contains("FAILED   a.cu") && stderr.contains("compiled 1 of 2 files"));
        assert!((stdout + &stderr).contains("undeclared identifier 'lost'"));
    }
    project.write("hipify.toml", "allow = ['error']");
    let short = verify(&project, &["--format=short", "-q"]).stderr;
    assert_eq!(short, "a.cu:2:9: error[compile-error]: use of undeclared identifier 'lost'\n");
    assert!(verify(&project, &[]).stderr.contains("2 | /* é */ lost();\n  |         ^^^^\n"));
    assert!(
        verify(&project, &["--format=github"])
            .stdout
            .starts_with("::error file=a.cu,line=2,col=9,")
    );
    let sarif = parsed(verify(&project, &["--format=sarif"]));
    assert_eq!(sarif["runs"][0]["results"][0]["ruleId"], "compile-error");
}

#[test]
fn an_error_lands_on_the_nearest_line_of_the_project() {
    let errors = "\
In file included from ./a.cu:1:
In file included from ./own.h:2:
/rocm/hip.h:70:3: error: first
/rocm/hip.h:80:3: error: second
/rocm/hip.h:60:3: note: in instantiation of 'inner' requested here
./a.cu:3:2: note: in instantiation of 'outer' requested here
error: local memory (81920) exceeds limit (65536) in 'k'
fatal error: too many errors emitted, stopping now [-ferror-limit=]
";
    let project = project(&[("a.cu", "1\n2\n 3\n"), ("own.h", "1\n2\n"), ("a.cu.errors", errors)]);
    let document = parsed(verify(&project, &["--format=json"]).exits(1));
    let findings = document["findings"].as_array().unwrap();
    let places: Value = findings.iter().map(|one| json!([one["path"], one["line"]])).collect();
    assert_eq!(places, json!([["own.h", 2], ["a.cu", 3], ["a.cu", 1]]));
    assert!(
        findings[0]["help"].as_str().unwrap().contains("/rocm/hip.h:70; met while compiling a.cu")
    );
}

#[test]
fn a_shared_error_is_told_once_and_fails_each_source() {
    let errors = "./own.h:1:1: error: unknown type name 'cudaStream_t'\n";
    let project = project(&[("a.cu", ""), ("b.cu", ""), ("own.h", "cudaStream_t s;\n")]);
    ["a.cu.errors", "b.cu.errors"].iter().for_each(|name| project.write(name, errors));
    let document = parsed(verify(&project, &["--format=json"]).exits(1));
    assert_eq!(results(&document), ["a.cu failed", "b.cu failed"]);
    assert_eq!(document["summary"]["errors"], 1);
    assert!(document["findings"][0]["help"].as_str().unwrap().contains("not ported yet"));
}

#[test]
fn a_part_of_a_source_that_compiles_is_no_failure() {
    let project = project(&[("a.cu", ""), ("a.cu.errors", ""), ("main.cu", "#include \"a.cu\"\n")]);
    let document = parsed(verify(&project, &["--format=json"]).exits(0));
    assert_eq!(results(&document), ["main.cu passed", "a.cu included"]);
}

#[test]
fn a_compiler_that_names_no_error_still_fails() {
    let project = project(&[("a.cu", ""), ("a.cu.errors", "Segmentation fault\n")]);
    let stderr = verify(&project, &["--format=short"]).exits(1).stderr;
    assert!(
        stderr.contains("a.cu:1:1: error") && stderr.contains("Segmentation fault"),
        "{stderr}"
    );
}

#[test]
fn a_mirror_is_a_tree_of_its_own() {
    let project =
        project(&[("a.cu", "cudaStream_t s;\n"), (".gitignore", "out/\n"), (".git/HEAD", "")]);
    project.run(&["--out-dir=out", "--rename"]).exits(0);
    let document = parsed(verify(&project, &["--format=json", "out"]).exits(0));
    assert_eq!(results(&document), ["out/a.hip passed"]);
}

#[test]
fn files_are_compiled_at_the_same_time() {
    let project = project(&[("a.cu", ""), ("b.cu", "")]);
    let meeting = r#"[ "$1" = --version ] && exit
        for file; do :; done; touch "$file.here"
        for try in $(seq 300); do [ -e a.cu.here ] && [ -e b.cu.here ] && exit; sleep 0.1; done; exit 1"#;
    project.write("cc.sh", meeting);
    verify(&project, &["-j2"]).exits(0);
}

#[test]
fn with_no_compiler_it_says_how_to_name_one() {
    let project = project(&[("a.cu", "")]);
    let mut bare = command(&project, &[]);
    bare.env_remove("HIPCC").env("PATH", project.root()).env("ROCM_PATH", project.root());
    for outcome in [Outcome::of(&mut bare), verify(&project, &["--compiler=./absent"])] {
        let stderr = outcome.exits(2).stderr;
        assert!(stderr.contains("--compiler") && stderr.contains("HIPCC"), "{stderr}");
    }
    fs::create_dir(project.path("bin")).unwrap();
    std::os::unix::fs::symlink("/usr/bin/true", project.path("bin/hipcc")).unwrap();
    Outcome::of(&mut bare).exits(0);
    assert!(!project.path("calls.log").exists());
}

#[test]
fn its_compilers_end_with_it() {
    let project = project(&[("a.cu", "")]);
    let script = "[ \"$1\" = --version ] && exit\ntrap 'echo >ended; exit' TERM\necho >began\nsleep 60 & wait\n";
    project.write("cc.sh", script);
    let turns_up = |name: &str| {
        (0..1000).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(10));
            project.path(name).exists()
        })
    };
    let mut run = command(&project, &[]).spawn().unwrap();
    assert!(turns_up("began"));
    assert!(
        Command::new("sh")
            .args(["-c", "kill $0", &run.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert!(!run.wait().unwrap().success());
    assert!(turns_up("ended"));
}

#[test]
fn no_source_is_a_failure() {
    verify(&project(&[("plain.cpp", "int a;\n")]), &[]).exits(2);
}

#[test]
fn kernels_that_are_switched_off_in_a_header_get_a_note() {
    let guarded = |text| format!("#ifndef GUARD\n#define GUARD\n{text}#endif\n");
    let project = project(&[
        ("off.cuh", &guarded("#ifdef WITH_GPU\n__global__ void k() {}\n#endif\n")),
        ("on.cuh", &guarded("__global__ void k() {}\n")),
        ("off.cu", "#include \"off.cuh\"\n"),
        ("skips.cu", "#ifdef WITH_GPU\n#include \"on.cuh\"\n#endif\n"),
        ("defines.cu", "#define WITH_GPU\n#include \"off.cuh\"\n"),
        ("on.cu", "#include \"on.cuh\"\n"),
    ]);
    let noted = |args| {
        let said = verify(&project, args).exits(0).stderr;
        let notes = said.lines().filter_map(|it| it.strip_prefix("note: ")?.split(':').next());
        Vec::from_iter(notes).join(" ")
    };
    assert_eq!(noted(&[]), "off.cu skips.cu");
    assert_eq!(noted(&["-DWITH_GPU"]), "");
}
