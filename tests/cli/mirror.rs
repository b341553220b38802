//! `--out-dir`.

use std::fs::{self, File};
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::support::{CUDA, HELPER, HIP, NEEDS_HELPER, Outcome, Project, files_in};

const MANIFEST: &str = ".hipify-manifest.json";

/// Mirrors into `out`, with `src` as the root.
fn mirror(project: &Project, line: &str) -> Outcome {
    let words = ["-o", "../out"].into_iter().chain(line.split_whitespace());
    project.run_in("src", &Vec::from_iter(words))
}

fn mirrored() -> Project {
    let project =
        Project::new(&[("src/a.cu", CUDA), ("src/lib/b.cu", CUDA), ("src/notes.txt", CUDA)]);
    mirror(&project, "").exits(0);
    project
}

fn remove(project: &Project, name: &str) {
    fs::remove_file(project.path(name)).unwrap();
}

#[test]
fn sources_are_ported_and_other_files_copied() {
    let project = Project::new(&[
        ("src/a.cu", CUDA),
        ("src/data.bin", "\0cudaFree"),
        ("src/.git/HEAD", ""),
        ("src/sub/.git", "gitdir: x"),
        ("src/.gitignore", "*.o"),
        ("src/a.o", ""),
    ]);
    fs::create_dir(project.path("src/empty")).unwrap();
    let before = files_in(&project.path("src"));
    assert_eq!(project.run(&["src", "-o", "out"]).exits(0).says("2 copied").stdout, "");
    assert_eq!(project.names_in("out"), [".gitignore", MANIFEST, "a.cu", "data.bin"]);
    assert_eq!([project.read("out/a.cu"), project.read("out/data.bin")], [HIP, "\0cudaFree"]);
    assert!(project.path("out/empty").is_dir());
    assert_eq!(files_in(&project.path("src")), before);
}

#[test]
fn it_follows_its_source() {
    let project = mirrored();
    project.write("out/mine.o", "");
    project.write("src/a.cu", format!("{CUDA}// new\n"));
    remove(&project, "src/notes.txt");
    project.write("src/notes.txt/now-a-folder", "");
    fs::remove_dir_all(project.path("src/lib")).unwrap();
    project.write("src/lib", "now a file");
    mirror(&project, "--check").exits(1);
    mirror(&project, "").exits(0).says("2 removed");
    let names = [MANIFEST, "a.cu", "lib", "mine.o", "notes.txt/now-a-folder"];
    assert_eq!(project.names_in("out"), names);
    assert_eq!(project.read("out/a.cu"), format!("{HIP}// new\n"));
    mirror(&project, "--check").exits(0);
}

#[test]
fn it_follows_its_options() {
    let project = mirrored();
    mirror(&project, "--rename").exits(0);
    assert_eq!(project.names_in("out"), [MANIFEST, "a.hip", "lib/b.hip", "notes.txt"]);
    mirror(&project, "--exclude lib").exits(0);
    assert_eq!(project.names_in("out"), [MANIFEST, "a.cu", "notes.txt"]);
    mirror(&project, "--include b.cu").exits(0);
    assert_eq!([project.read("out/a.cu"), project.read("out/lib/b.cu")], [CUDA, HIP]);
}

#[test]
fn it_is_pruned_only_beneath_the_paths() {
    let project = mirrored();
    project.write("src/c.cu", CUDA);
    remove(&project, "src/a.cu");
    remove(&project, "src/lib/b.cu");
    mirror(&project, "c.cu").exits(0);
    assert_eq!(project.names_in("out"), [MANIFEST, "a.cu", "c.cu", "lib/b.cu", "notes.txt"]);
    mirror(&project, "lib --root .").exits(0);
    assert_eq!(project.names_in("out"), [MANIFEST, "a.cu", "c.cu", "notes.txt"]);
    mirror(&project, "gone").exits(2);
    assert!(project.path("out/a.cu").exists());
}

#[test]
fn a_helper_stays_while_any_file_needs_it() {
    let project = Project::new(&[("src/a.cu", NEEDS_HELPER), ("src/lib/b.cu", NEEDS_HELPER)]);
    mirror(&project, "").exits(0);
    assert!(project.read("out/lib/b.cu").contains(&format!("\"../{HELPER}\"")));
    project.write("src/a.cu", CUDA);
    mirror(&project, "a.cu").exits(0);
    assert!(project.path("out").join(HELPER).exists());
    project.write("src/lib/b.cu", CUDA);
    mirror(&project, "").exits(0);
    assert!(!project.path("out/hipify_compat").exists());
    assert_eq!(project.names_in("src"), ["a.cu", "lib/b.cu"]);
}

#[test]
fn an_edited_helper_is_kept() {
    let project = Project::new(&[("src/a.cu", NEEDS_HELPER)]);
    mirror(&project, "").exits(0);
    let path = format!("out/{HELPER}");
    let current = project.read(&path);
    project.write(&path, format!("{current}// mine\n"));
    project.run(&["src", "-oout"]).exits(0).says(&format!("{path}: this helper was edited"));
    assert!(project.read(&path).ends_with("// mine\n"));
    mirror(&project, "--force").exits(0);
    assert_eq!(project.read(&path), current);
}

#[test]
fn unchanged_files_keep_their_times() {
    let project = mirrored();
    project.write("src/c.cu", NEEDS_HELPER);
    mirror(&project, "").exits(0);
    let old = SystemTime::UNIX_EPOCH + Duration::from_secs(1_000_000_000);
    let open = |name: &str| File::options().write(true).open(project.path("out").join(name));
    project.names_in("out").iter().for_each(|name| open(name).unwrap().set_modified(old).unwrap());
    let touched = || {
        let time = |name: &str| open(name).unwrap().metadata().unwrap().modified().unwrap();
        Vec::from_iter(project.names_in("out").into_iter().filter(|name| time(name) != old))
    };
    project.write("src/notes.txt", CUDA);
    mirror(&project, "").exits(0);
    assert_eq!(touched(), [""; 0]);
    project.write("src/a.cu", "int x;\n");
    mirror(&project, "").exits(0);
    assert_eq!(touched(), [MANIFEST, "a.cu"]);
}

#[test]
fn only_force_overwrites_what_someone_else_wrote() {
    let project = mirrored();
    for name in ["out/a.cu", "out/notes.txt", "out/new.cu"] {
        project.write(name, "mine");
    }
    project.write("src/new.cu", CUDA);
    project.write("src/lib/b.cu", "// changed\n");
    for _ in 0..2 {
        let refused = mirror(&project, "").exits(2).says("a.cu was edited; --force");
        refused.says("notes.txt was edited").says("new.cu was not written by hipify-rs");
    }
    let read = || ["out/a.cu", "out/notes.txt", "out/new.cu"].map(|name| project.read(name));
    assert_eq!(read(), ["mine"; 3]);
    assert!(project.read("out/lib/b.cu").contains("// changed\n"));
    mirror(&project, "--force").exits(0);
    assert_eq!(read(), [HIP, CUDA, HIP]);
}

#[test]
fn only_force_removes_an_edited_file() {
    let project = mirrored();
    project.write("out/a.cu", "mine");
    remove(&project, "src/a.cu");
    mirror(&project, "").exits(0).says("was edited");
    assert_eq!(project.read("out/a.cu"), "mine");
    mirror(&project, "--force").exits(0);
    assert!(!project.path("out/a.cu").exists());
}

#[test]
fn it_may_lie_inside_its_source() {
    let project = Project::new(&[("a.cu", CUDA), ("notes.txt", "")]);
    for out in ["build/hip", "other", "build/hip", "./other/../other/"] {
        project.run(&["-o", out]).exits(0);
        assert_eq!(project.names_in(out), [MANIFEST, "a.cu", "notes.txt"]);
    }
    project.run(&["-o", "build/hip", "--check"]).exits(0);
    project.write("other/a.cu", CUDA);
    project.run(&["-w"]).exits(0).says("other: skipped: it is a mirror");
    assert_eq!(project.read("other/a.cu"), CUDA);
}

#[test]
fn it_never_replaces_its_source() {
    let project = Project::new(&[("src/a.cu", CUDA), ("src/src/a.cu", "// inner\n")]);
    project.run(&["src", "-o", ".", "--force"]).exits(2).says("among the sources");
    assert_eq!([project.read("src/a.cu"), project.read("a.cu")], [CUDA, HIP]);
    project.run(&["a.cu", "--root", "src", "-o", "out"]).exits(2).says("outside the root");
}

#[test]
fn a_dry_run_only_compares() {
    let project = Project::new(&[("src/a.cu", CUDA)]);
    assert!(mirror(&project, "--check").exits(1).stdout.starts_with("--- /dev/null\n+++ b/a.cu\n"));
    assert!(!project.path("out").exists());

    let project = mirrored();
    assert_eq!(mirror(&project, "--check").exits(0).stdout, "");
    project.write("out/a.cu", "// mine\n");
    remove(&project, "src/lib/b.cu");
    project.write("src/data.bin", "\0");
    let before = project.files();
    let diff = mirror(&project, "--dry-run").exits(0).says("only --force").stdout;
    for part in ["-// mine\n", "--- a/lib/b.cu\n+++ /dev/null\n", "Data changes: data.bin\n"] {
        assert!(diff.contains(part), "{diff}");
    }
    assert_eq!(mirror(&project, "--check --force").exits(1).stdout, diff);
    assert_eq!(project.files(), before);
}

#[test]
fn runs_at_once_give_what_one_run_gives() {
    let project = Project::new(&[]);
    let names = Vec::from_iter((0..24).map(|n| format!("src/{}/{n}.cu", n % 3)));
    for (n, name) in names.iter().enumerate() {
        project.write(name, [CUDA, NEEDS_HELPER][n % 2]);
    }
    let start = |name: &String| project.command(&["-q", "--root=src", "-oout", name]).spawn();
    for run in Vec::from_iter(names.iter().map(start)) {
        assert!(run.unwrap().wait().unwrap().success());
    }
    project.run(&["src", "-o", "whole"]).exits(0);
    assert!(files_in(&project.path("out")) == files_in(&project.path("whole")));
}

#[test]
fn the_project_may_move() {
    let project = mirrored();
    fs::rename(project.path("src"), project.path("moved")).unwrap();
    remove(&project, "moved/a.cu");
    project.run(&["moved", "-o", "out"]).exits(0).says("1 removed");
    assert_eq!(project.names_in("out"), [MANIFEST, "lib/b.cu", "notes.txt"]);
}

/// Each file of the sample held `old\n`. It is never refreshed: such mirrors stay readable.
#[test]
fn a_manifest_of_version_1_is_read() {
    let project = Project::new(&[("src/a.cu", CUDA), ("out/edited.txt", "mine")]);
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/manifest-1.json");
    project.write(Path::new("out").join(MANIFEST), fs::read(sample).unwrap());
    for name in ["a.cu", "lib/100%.txt", HELPER] {
        project.write(Path::new("out").join(name), "old\n");
    }
    mirror(&project, "").exits(0);
    assert_eq!(project.names_in("out"), [MANIFEST, "a.cu", "edited.txt"]);
    assert_eq!(project.read("out/a.cu"), HIP);
}

#[test]
fn a_newer_manifest_is_refused() {
    let project = mirrored();
    project.write(Path::new("out").join(MANIFEST), r#"{"version": 2, "files": []}"#);
    project.write("src/a.cu", "");
    let before = project.files();
    for line in ["", "--force", "--check"] {
        mirror(&project, line).exits(2).says("from a newer hipify-rs");
    }
    assert_eq!(project.files(), before);
}

#[test]
fn a_damaged_manifest_is_replaced_only_by_force() {
    let project = mirrored();
    let path = Path::new("out").join(MANIFEST);
    let whole = project.read(&path);
    for damaged in ["<<<<<<< HEAD", &whole.replace("\"a.cu\"", "\"../src/a.cu\"")] {
        project.write(&path, damaged);
        mirror(&project, "").exits(2).says("is damaged");
        mirror(&project, "--force").exits(0);
        assert_eq!(project.read(&path), whole);
    }
    project.write(&path, format!("\u{feff}{}", whole.replace('\n', "\r\n")));
    mirror(&project, "--check").exits(0);
}

#[cfg(unix)]
#[test]
fn modes_follow() {
    let project = mirrored();
    project.set_mode("src/notes.txt", 0o755);
    project.set_mode("src/a.cu", 0o444);
    mirror(&project, "--check").exits(1);
    mirror(&project, "").exits(0);
    assert_eq!([project.mode("out/notes.txt"), project.mode("out/a.cu")], [0o755, 0o444]);
    mirror(&project, "--launch macro --check").exits(0);
}

#[cfg(unix)]
#[test]
fn links_lead_to_the_mirrors_copies() {
    let project = Project::new(&[("src/lib/a.cu", CUDA), ("data.txt", "far")]);
    project.link("src/near.cu", "lib/a.cu");
    project.link("src/absolute", project.path("src/lib"));
    project.link("src/far.txt", "../data.txt");
    project.link("src/broken", "nowhere");
    project.run(&["src", "-o", "deep/out", "--rename"]).exits(0);
    let read = |name| project.read(Path::new("deep/out").join(name));
    assert_eq!(["near.hip", "absolute/a.hip", "far.txt"].map(read), [HIP, HIP, "far"]);
    assert!(project.path("deep/out/broken").is_symlink());
    project.run(&["src", "-o", "deep/out", "--rename", "--check"]).exits(0);
}

#[cfg(unix)]
#[test]
fn no_link_in_it_is_written_through() {
    let project = Project::new(&[("src/a.cu", CUDA), ("src/lib/b.cu", CUDA), ("far/x", "mine")]);
    project.link("out/a.cu", "../far/x");
    project.link("out/lib", "../far");
    mirror(&project, "--force").exits(2).says("lib is in the way");
    project.link("out/.hipify-journal", "../far/x");
    project.write("src/a.cu", "");
    mirror(&project, "--force").exits(2).says("no regular file");
    assert_eq!((project.names_in("far"), project.read("far/x")), (vec!["x".into()], "mine".into()));
}
