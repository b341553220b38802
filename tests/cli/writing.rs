//! `--write`, with `--backup`, `--rename` and helpers.

use std::fs;

use crate::support::{CUDA, HELPER, HIP, NEEDS_HELPER, Project};

#[test]
fn a_backup_is_made_once_and_only_of_what_changes() {
    let project = Project::new(&[("a.cu", CUDA), ("b.cu", HIP)]);
    project.run(&["-w", "--backup"]).exits(0);
    assert_eq!(project.names_in(""), ["a.cu", "a.cu.prehip", "b.cu"]);
    project.write("a.cu", format!("{CUDA}// more\n"));
    project.run(&["-w", "--backup"]).exits(0).says("a.cu: an older backup is kept");
    assert_eq!(project.read("a.cu"), format!("{HIP}// more\n"));
    assert_eq!(project.read("a.cu.prehip"), CUDA);
}

#[test]
fn a_file_that_cannot_be_backed_up_is_not_ported() {
    let project = Project::new(&[("a.cu", CUDA), ("a.cu.prehip/x", "")]);
    project.run(&["-w", "--backup"]).exits(2).says("a.cu: cannot write it");
    assert_eq!(project.read("a.cu"), CUDA);
}

#[cfg(unix)]
#[test]
fn the_mode_is_kept() {
    for (mode, rename, name) in [(0o755, "-w", "a.cu"), (0o600, "--rename", "a.hip")] {
        let project = Project::new(&[("a.cu", CUDA)]);
        project.set_mode("a.cu", mode);
        project.run(&["-w", "--backup", rename]).exits(0);
        assert_eq!([project.mode(name), project.mode("a.cu.prehip")], [mode; 2]);
    }
}

#[cfg(unix)]
#[test]
fn a_hard_link_is_split_with_a_note() {
    let project = Project::new(&[("a.cu", CUDA)]);
    fs::hard_link(project.path("a.cu"), project.path("kept.txt")).unwrap();
    project.run(&["-w"]).exits(0).says("a.cu: it was a hard link");
    assert_eq!([project.read("a.cu"), project.read("kept.txt")], [HIP, CUDA]);
}

#[test]
fn includes_follow_a_rename() {
    let project =
        Project::new(&[("k/a.cu", CUDA), ("b.cuh", CUDA), ("c.cpp", "#include \"k/a.cu\"\n")]);
    project.run(&["-w", "--rename"]).exits(0);
    assert_eq!(project.names_in(""), ["b.cuh", "c.cpp", "k/a.hip"]);
    assert!(project.read("c.cpp").contains("#include \"k/a.hip\"\n"));
    project.run(&["--check", "--rename"]).exits(0);
}

#[test]
fn an_includer_knows_a_file_whichever_is_renamed_first() {
    for first in ["a/mine.cu", "z.cu"] {
        let project = Project::new(&[
            ("a/mine.cu", "inline void cudaFree(int) {}\n"),
            ("z.cu", "#include \"a/mine.cu\"\nvoid f() { cudaFree(0); }\n"),
        ]);
        for path in [first, "."] {
            project.run(&["-w", "--rename", "-j1", "--exclude=a/*", path]).exits(0);
        }
        assert!(project.read("z.hip").contains("{ cudaFree(0); }"), "{first}");
    }
}

#[test]
fn a_rename_replaces_no_file() {
    let project = Project::new(&[("a.cu", CUDA), ("a.hip", "// mine\n"), ("b.cu", CUDA)]);
    for mode in ["--diff", "-oout", "--write"] {
        project.run(&[mode, "--rename"]).exits(2).says("a.hip is in the way");
    }
    assert_eq!(["a.cu", "a.hip", "b.hip"].map(|name| project.read(name)), [CUDA, "// mine\n", HIP]);
}

#[cfg(unix)]
#[test]
fn an_include_follows_only_a_rename_that_can_be_done() {
    const INCLUDE: &str = "#include \"m.cu\"\n";
    // The last holds what a killed run left.
    for (in_the_way, name) in [(None, "m.cu"), (Some("int other;\n"), "m.cu"), (Some(HIP), "m.hip")]
    {
        let project = Project::new(&[("a.cu", INCLUDE), ("m.cu", CUDA), ("z.cu", INCLUDE)]);
        match in_the_way {
            Some(text) => project.write("m.hip", text),
            None => project.set_mode("m.cu", 0o444),
        }
        project.run(&["-w", "--rename", "-j1"]).exits(if name == "m.cu" { 2 } else { 0 });
        for includer in ["a.hip", "z.hip"] {
            assert!(project.read(includer).contains(name), "{in_the_way:?} {includer}");
        }
    }
    let project = Project::new(&[("a.cu", INCLUDE), ("m.cu", CUDA)]);
    project.set_mode("m.cu", 0o444);
    project.run(&["-oout", "--rename", "a.cu"]).exits(0);
    assert!(project.read("out/a.hip").contains("m.hip"));
    project.run(&["-w", "--rename", "a.cu"]).exits(0);
    assert!(project.read("a.hip").contains("m.cu"));
}

/// A project that was ported in place, and the text of its helper.
fn helped() -> (Project, String) {
    let project = Project::new(&[("a.cu", NEEDS_HELPER)]);
    project.run(&["-w"]).exits(0);
    let text = project.read(HELPER);
    (project, text)
}

#[test]
fn an_untouched_old_helper_is_upgraded() {
    let (project, current) = helped();
    let body = "// An older release.\n";
    let checksum = xxhash_rust::xxh3::xxh3_64(body.as_bytes());
    let old = format!(
        "/* Written by hipify-rs (MIT licence), which upgrades it unless it is edited. \
         Checksum {checksum:016x} */\n{body}"
    );
    for saved in [old.clone(), format!("\u{feff}{}", old.trim().replace('\n', "\r\n"))] {
        project.write(HELPER, saved);
        assert!(project.run(&["--check"]).exits(1).stdout.contains("-// An older release."));
        project.run(&["-w"]).exits(0);
        assert_eq!(project.read(HELPER), current);
    }
}

#[test]
fn an_edited_helper_is_kept_and_never_ported() {
    let (project, current) = helped();
    let edited = current + CUDA;
    project.write(HELPER, &edited);
    project.run(&["--check"]).exits(0);
    project.run(&["-w", ".", HELPER]).exits(0).says("this helper was edited");
    assert_eq!(project.read(HELPER), edited);
}

#[test]
fn a_helper_comes_back_when_needed_and_is_never_removed() {
    let (project, current) = helped();
    fs::remove_file(project.path(HELPER)).unwrap();
    project.run(&["--check"]).exits(1);
    project.run(&["-w"]).exits(0);
    project.write("a.cu", CUDA);
    project.run(&["-w"]).exits(0);
    assert_eq!(project.read(HELPER), current);
}

#[test]
fn helpers_go_with_the_headers_that_a_library_installs() {
    let header = "__device__ inline int lanes() { return warpSize; }\n";
    let listfile = "install(DIRECTORY ${PROJECT_SOURCE_DIR}/api/ DESTINATION include)\n";
    let files = [("api/wave/a.cuh", header), ("CMakeLists.txt", listfile)];
    for args in [&["--build-files"][..], &["--helpers", "api"], &["--helpers", "api/hipify_compat"]]
    {
        let project = Project::new(&files);
        project.run(&[&["--write"], args].concat()).exits(0);
        assert!(project.read("api/wave/a.cuh").contains("#include \"../hipify_compat/warp.h\""));
        assert!(project.path("api/hipify_compat/warp.h").is_file());
        project.run(&["--check"]).exits(0);
    }
    Project::new(&files).run(&["--helpers", ".."]).exits(2).says("outside the root");
}
