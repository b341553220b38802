//! The diff, as `git apply` and `patch -p1` read it. A program that is not installed is passed over.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::process::Command;

use crate::support::{CUDA, HELPER, NEEDS_HELPER, Project};

const APPLIERS: [&[&str]; 2] =
    [&["git", "-c", "core.autocrlf=false", "apply"], &["patch", "--binary", "-p1", "-i"]];

fn assert_applies(make: impl Fn() -> Project, folder: &str, args: &[&str]) {
    let written = make();
    let diff = written.run_in(folder, args).exits(0);
    written.run_in(folder, &[args, &["--write"]].concat()).exits(0);
    let patch = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&patch, &diff.bytes).unwrap();
    for words in APPLIERS {
        let patched = make();
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).arg(patch.path()).current_dir(patched.path(folder));
        match command.env("GIT_CEILING_DIRECTORIES", std::env::temp_dir()).output() {
            Err(error) if error.kind() == ErrorKind::NotFound => continue,
            output => assert!(output.as_ref().unwrap().status.success(), "{output:?}"),
        }
        assert_eq!(Vec::from_iter(patched.files().keys()), Vec::from_iter(written.files().keys()));
        assert!(patched.files() == written.files(), "{words:?}:\n{}", diff.stdout);
    }
}

#[test]
fn any_bytes_survive() {
    let make = || {
        let project = Project::new(&[("helped.cu", NEEDS_HELPER), ("unended.cu", CUDA.trim())]);
        project.write("crlf.cu", CUDA.replace('\n', "\r\n"));
        project.write("bom.cu", format!("\u{feff}{CUDA}"));
        project.write("mixed.cu", [b"// \xe9\r \x0c\r\n-- a\n++ b;\n", CUDA.as_bytes()].concat());
        project.write("long.cu", format!("{CUDA}{}", "int x;\n".repeat(7)).repeat(3));
        project
    };
    assert_applies(make, "", &[]);
    assert_applies(make, "", &["--rename"]);
}

#[test]
fn any_name_survives() {
    #[cfg_attr(not(target_os = "linux"), expect(unused_mut))]
    let mut names = Vec::from(["a b/c d.cu", "größe.cu", "-x.cu", "UPPER.CU"].map(PathBuf::from));
    #[cfg(target_os = "linux")]
    names
        .extend([&b"new\nline.cu"[..], b"t\tab \"q\" \\.cu", b"\xff.cu", b" lead.cu"].map(
            |name| <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into(),
        ));
    let make = |text| {
        let project = Project::new(&[]);
        names.iter().for_each(|name| project.write(name, text));
        project
    };
    assert_applies(|| make(CUDA), "", &[]);
    for text in [CUDA, "int x;\n", ""] {
        assert_applies(|| make(text), "", &["--rename"]);
    }
}

#[test]
fn an_included_source_is_seen_as_it_was_before_its_rename() {
    let kernel = "__global__ void k() {}\n";
    let includer = format!("#include \"a.cu\"\n{kernel}");
    assert_applies(
        || Project::new(&[("a.cu", kernel), ("z.cu", &includer)]),
        "",
        &["--rename", "-j1"],
    );
}

#[test]
fn it_applies_below_the_top_of_a_repository() {
    let make = || {
        let project = Project::new(&[("lib/a.cu", NEEDS_HELPER), ("lib/b.cu", "int x;\n")]);
        for part in ["HEAD", "objects/none", "refs/none"] {
            project.write(format!(".git/{part}"), "ref: refs/heads/main\n");
        }
        project
    };
    assert_applies(make, "lib", &[]);
    assert_applies(make, "lib", &["--rename"]);
}

#[test]
fn files_outside_the_current_folder_are_named_from_the_root() {
    let project = Project::new(&[("app/src/a.cu", NEEDS_HELPER), ("other/b.txt", "")]);
    let outside = project.run_in("other", &["../app"]).exits(0);
    assert!(outside.stdout.starts_with("--- a/src/a.cu\n") && !outside.stderr.contains("outside"));
    let mixed = project.run_in("app/src", &["--root", ".."]).says("outside this folder");
    assert!(mixed.stdout.starts_with("--- a/a.cu\n"));
    assert!(mixed.stdout.contains(&format!("+++ b/../{HELPER}\n")));
}
