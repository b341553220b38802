//! Which files a run takes, and where its root is.

use std::process::Command;

use crate::formats::parsed;
use crate::support::{CUDA, HELPER, NEEDS_HELPER, Outcome, Project};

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
fn folders_that_threads_share_keep_their_own_patterns() {
    let project = Project::new(&[(".git/HEAD", ""), (".gitignore", "a.cu\n")]);
    let mut expected = Vec::new();
    for n in 100..200 {
        ["a", "b"].iter().for_each(|stem| project.write(format!("{n}/src/{stem}.cu"), CUDA));
        if n % 3 == 0 {
            project.write(format!("{n}/.gitignore"), "!a.cu\nb.cu\n");
        }
        expected.push(format!("{n}/src/{}.cu", if n % 3 == 0 { "a" } else { "b" }));
    }
    for threads in ["-j 1", "-j 8"] {
        assert_eq!(taken(&project, "", threads), expected.join(" "));
    }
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

fn git(project: &Project, folder: &str, line: &str) {
    Outcome::of(Command::new("git").args(line.split(' ')).current_dir(project.path(folder)))
        .exits(0);
}

#[cfg(unix)]
#[test]
fn an_excluded_folder_may_be_spelled_in_any_way() {
    let project = project(&["src/a.cu", "third/b.cu"]);
    project.link("link", "third");
    project.link("here", ".");
    let absolute = project.path("link").display().to_string();
    for path in ["src/../third", "third//", "third/.", "link", "link/", "link/*.cu", &absolute] {
        assert_eq!(taken(&project, "", &format!("--exclude {path}")), "src/a.cu", "{path}");
    }
    assert_eq!(taken(&project, "", "--exclude here"), "src/a.cu third/b.cu");
    assert_eq!(taken(&project, "", "--exclude *.cu --exclude !a.cu"), "src/a.cu");
}

#[cfg(unix)]
#[test]
fn no_link_or_include_leads_to_an_ignored_file() {
    let project = project(&["deps/d.h"]);
    project.write(".gitignore", "deps\n");
    project.write("a.cu", format!("#include \"deps/d.h\"\n{CUDA}"));
    project.link("link.h", "deps/d.h");
    assert_eq!(taken(&project, "", ""), "a.cu");
    assert_eq!(taken(&project, "", "a.cu --follow-includes"), "a.cu");
    for line in ["a.cu link.h", "a.cu --follow-includes --no-ignore", ". deps"] {
        assert_eq!(taken(&project, "", line), "a.cu deps/d.h", "{line}");
    }
    project.run(&["a.cu", "--follow-includes", "-oout"]).exits(0);
    assert!(project.read("out/deps/d.h").contains("hipFree"));
}

#[test]
fn the_configuration_of_git_is_honoured() {
    let project = project(&["a.cu", "deps/d.h"]);
    git(&project, "", "init -q");
    git(&project, "", "config include.path more");
    project.write(".git/more", "[core]\nexcludesFile = my list\nignoreCase\n");
    project.write("my list", "Deps\n");
    assert_eq!(taken(&project, "", ""), "a.cu");
}

#[test]
fn a_nested_repository_has_its_own_patterns_and_files() {
    let project = project(&["sub/a.cu", "sub/b.cu", "sub/c.h", "sub/d.cpp", "z.cu", "z.h"]);
    ["", "sub"].iter().for_each(|folder| git(&project, folder, "init -q"));
    project.write(".gitignore", "*.h\n");
    project.write("sub/.gitignore", "*.cu\n");
    project.write("sub/.git/info/exclude", "d.cpp\n");
    git(&project, "sub", "add -f a.cu c.h");
    assert_eq!(taken(&project, "", ""), "sub/a.cu sub/c.h z.cu");
    project.run(&["-oout"]).exits(0);
    assert_eq!(project.names_in("out/sub"), [".gitignore", "a.cu", "c.h"]);
}

#[test]
fn a_new_name_that_git_ignores_is_told_once() {
    let project = project(&["a.cu"]);
    project.write(".gitignore", "*.hip\n");
    for paths in [&["a.cu"][..], &["."], &[".", "a.cu"]] {
        let said = project.run(&[&["--rename"], paths].concat()).exits(0).stderr;
        assert_eq!(said.matches("git ignores its new name").count(), 1, "{paths:?}");
    }
}

#[test]
fn cuda_under_an_unknown_ending_is_a_finding_until_it_is_ported() {
    let odd = ["a.cu.j2", "b.in", "c.mm", "d.tpl"];
    let project = project(&[&odd[..], &["a.cu.orig", "README.md.in", "Makefile.in"]].concat());
    project.write("d.tpl", "__global__ void k(int* p) { *p = threadIdx.x; }\n");
    let document = parsed(project.run(&["--format=json", "--deny=warning"]).exits(1));
    let findings = document["findings"].as_array().unwrap();
    assert_eq!(Vec::from_iter(findings.iter().map(|it| it["path"].as_str().unwrap())), odd);
    let report = project.run(&["report", "--format=json", "--deny=warning"]).exits(1).stdout;
    assert!(report.contains("unknown-ending") && report.contains("c.mm"), "{report}");
    project.run(&[&["-w", "--deny=warning", "."], &odd[..]].concat()).exits(0);
    project.run(&["--check", "--deny=warning"]).exits(0);
}
