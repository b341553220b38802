//! Which files a run takes, and where its root is.

use crate::support::{CUDA, HELPER, NEEDS_HELPER, Project};

fn project(names: &[&str]) -> Project {
    Project::new(&Vec::from_iter(names.iter().map(|name| (*name, CUDA))))
}

/// The files that a dry run in a folder would change.
fn taken(project: &Project, folder: &str, line: &str) -> String {
    let diff = project.run_in(folder, &Vec::from_iter(line.split_whitespace())).exits(0).stdout;
    Vec::from_iter(diff.lines().filter_map(|line| line.strip_prefix("--- a/"))).join(" ")
}

#[test]
fn sources_are_taken_once_and_in_order() {
    let project = project(&["b.cu", "A.CU", ".hidden/c.H", "d.cu/e.cpp", "notes.md", ".git/f.cu"]);
    assert_eq!(taken(&project, "", "b.cu . ./b.cu d.cu"), ".hidden/c.H A.CU b.cu d.cu/e.cpp");
}

#[test]
fn globs_choose_files_and_folders() {
    let project = project(&["a.cu", "b.h", "src/a.cu", "src/third/c.cu"]);
    assert_eq!(taken(&project, "", "--include *.h --include third"), "b.h src/third/c.cu");
    assert_eq!(taken(&project, "", "--exclude a.cu"), "b.h src/third/c.cu");
    assert_eq!(taken(&project, "", "--exclude ./a.cu --exclude third/"), "b.h src/a.cu");
    assert_eq!(taken(&project, "", "--include src/** --exclude src/third/*"), "src/a.cu");
    assert_eq!(taken(&project, "", "src --exclude src/third"), "src/a.cu");
    assert_eq!(taken(&project, "", "src --exclude third/c.cu"), "src/a.cu");
}

#[test]
fn gitignore_is_honoured_at_every_level() {
    let project = project(&["a.gen.cu", "build/b.cu", "src/c.gen.cu", "src/d.gen.cu", "src/e.cu"]);
    project.write(".git/HEAD", "");
    project.write(".gitignore", "/build\n*.gen.cu\n");
    project.write("src/.gitignore", "!d.gen.cu\n");
    assert_eq!(taken(&project, "", ""), "src/d.gen.cu src/e.cu");
    project.run(&[]).says("3 paths left out by .gitignore");
    assert_eq!(taken(&project, "src", ""), "d.gen.cu e.cu");
    assert_eq!(taken(&project, "", "--no-ignore").split(' ').count(), 5);
}

#[test]
fn gitignore_is_read_however_it_was_saved() {
    for rules in [&b"\xef\xbb\xbfa.cu\r\nb.cu"[..], b"a.cu \n# caf\xe9\n[z-a]\nb.cu\n"] {
        let project = project(&["a.cu", "b.cu", "c.cu"]);
        project.write(".gitignore", rules);
        assert_eq!(taken(&project, "", ""), "c.cu");
    }
}

#[test]
fn what_is_named_is_taken() {
    let project = project(&["kernel.txt", "vendor/lib/a.cu", "vendor/lib/b.cu"]);
    project.write(".git/HEAD", "");
    project.write(".gitignore", "*\n");
    project.write("vendor/.gitignore", "b.cu\n");
    assert_eq!(taken(&project, "", "kernel.txt --exclude *.txt --include *.h"), "kernel.txt");
    assert_eq!(taken(&project, "", "vendor"), "vendor/lib/a.cu");
    assert_eq!(taken(&project, "", "vendor/lib"), "vendor/lib/a.cu");
    project.run(&[]).exits(0).says("--no-ignore");
}

#[test]
fn includes_are_followed_inside_the_root() {
    let project = project(&["app/unused.h", "app/api/deep.h", "outside/far.h"]);
    project.write("app/a.cu", format!("#include \"near.h\"\n#include <far.h>\n{CUDA}"));
    project.write("app/near.h", format!("#include <deep.h>\n{CUDA}"));
    assert_eq!(taken(&project, "app", "a.cu"), "a.cu");
    assert_eq!(taken(&project, "app", "a.cu --follow-includes"), "a.cu near.h");
    let all = "a.cu --follow-includes -I api -I ../outside";
    assert_eq!(taken(&project, "app", all), "a.cu api/deep.h near.h");
}

#[test]
fn an_include_folder_shows_what_the_project_declares() {
    let project = Project::new(&[
        ("a.cu", "#include <mine.h>\nvoid f() { cudaFree(0); }\n"),
        ("api/mine.h", "inline void cudaFree(int) {}\n"),
    ]);
    assert!(project.run(&["a.cu"]).stdout.contains("hipFree"));
    assert!(!project.run(&["a.cu", "-I", "api"]).exits(0).stdout.contains("hipFree"));
}

#[test]
fn helpers_go_to_the_root() {
    for (folder, line, has_config, root) in [
        ("", "top/src/x/a.cu --root top/src", true, "top/src"),
        ("", "top/src/x", true, "top"),
        ("", "top/src/x", false, "top/src/x"),
        ("", "top/src/x/a.cu", false, ""),
        ("elsewhere", "../top/src/x/a.cu ../top/src/b.cu", false, "top/src"),
    ] {
        let project = project(&["top/src/b.cu", "elsewhere/c.cu"]);
        project.write("top/src/x/a.cu", NEEDS_HELPER);
        if has_config {
            project.write("top/hipify.toml", "");
        }
        project.run_in(folder, &Vec::from_iter(line.split(' ').chain(["-w"]))).exits(0);
        assert!(project.path(root).join(HELPER).is_file(), "{line}");
        let ported = project.read("top/src/x/a.cu");
        let included = ported.split('"').nth(1).unwrap();
        assert!(project.path("top/src/x").join(included).is_file(), "{line}");
    }
}
