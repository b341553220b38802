//! Links, pipes, files that resist, and odd names.

use std::process::Command;

use crate::support::{CUDA, HELPER, HIP, NEEDS_HELPER, Outcome, Project};

fn make_pipe(project: &Project, name: &str) {
    Outcome::of(Command::new("mkfifo").arg(project.path(name))).exits(0);
}

#[test]
fn loops_broken_links_and_pipes_are_named_and_passed() {
    for mode in ["--diff", "--write", "-oout"] {
        let includes = "#include \"pipe.h\"\n#include \"self.cu\"\n#include \"up/up/b.h\"\n";
        let project = Project::new(&[("a.cu", &format!("{includes}{CUDA}"))]);
        project.link("up", ".");
        project.link("self.cu", "self.cu");
        project.link("broken.cu", "nowhere.cu");
        project.link("device.cu", "/dev/null");
        ["pipe.h", ".gitignore", "hipify.toml"].iter().for_each(|name| make_pipe(&project, name));
        let mut outcome = project.run(&[mode, "--follow-includes"]).exits(0).says("1 of 1 file");
        for name in ["self.cu", "broken.cu", "device.cu", "pipe.h"] {
            outcome = outcome.says(&format!("note: {name}: skipped"));
        }
        project.run(&[mode, "pipe.h"]).exits(2).says("pipe.h: cannot read it");
    }
}

#[test]
fn a_link_inside_the_root_stays_a_link() {
    let project = Project::new(&[("lib/a.cu", CUDA)]);
    project.link("b.cu", "lib/a.cu");
    assert_eq!(project.run(&[]).stdout.matches("--- ").count(), 1);
    project.run(&["-w", "b.cu"]).exits(0);
    assert!(project.path("b.cu").is_symlink());
    assert_eq!(project.read("lib/a.cu"), HIP);
    project.run(&["-w", "--rename"]).exits(0).says("b.cu: skipped: it is a link");
}

#[test]
fn a_link_that_leaves_the_root_is_never_written_through() {
    let project = Project::new(&[("far/a.cu", CUDA), ("app/b.cu", "#include \"dir/a.cu\"\n")]);
    project.link("app/file.cu", "../far/a.cu");
    project.link("app/dir", "../far");
    let walked = project.run_in("app", &["-w", "--follow-includes"]).exits(0);
    walked.says("file.cu: skipped: it is a link that leaves").says("dir: skipped");
    project.run_in("app", &["-w", "file.cu"]).exits(2).says("leaves the root");
    project.run_in("app", &["-o", "../out", "file.cu"]).exits(0);
    assert_eq!([project.read("far/a.cu"), project.read("out/file.cu")], [CUDA, HIP]);
}

#[test]
fn no_helper_is_written_through_a_link_or_read_from_a_pipe() {
    let project = Project::new(&[("app/a.cu", NEEDS_HELPER), ("far/x", "")]);
    project.link("app/hipify_compat", "../far");
    project.run(&["-w", "app"]).exits(2).says("is a link");
    assert_eq!(project.names_in("far"), ["x"]);

    let project = Project::new(&[("a.cu", NEEDS_HELPER), ("hipify_compat/x", "")]);
    make_pipe(&project, HELPER);
    project.run(&["-w"]).exits(2).says("no regular file");
}

#[test]
fn the_root_may_be_reached_by_a_link() {
    for (folder, line) in [("", "-w way"), ("way", "-w"), ("", "-w --root way real/lib/a.cu")] {
        let project = Project::new(&[("real/lib/a.cu", NEEDS_HELPER)]);
        project.link("way", "real");
        project.run_in(folder, &Vec::from_iter(line.split(' '))).exits(0);
        assert!(project.read("real/lib/a.cu").contains(&format!("\"../{HELPER}\"")), "{line}");
        assert!(project.path("real").join(HELPER).exists(), "{line}");
    }
}

#[test]
fn a_read_only_file_is_named_and_the_rest_are_done() {
    let project = Project::new(&[("a.cu", CUDA), ("b.cu", CUDA), ("done.cu", HIP)]);
    ["a.cu", "done.cu"].iter().for_each(|name| project.set_mode(name, 0o444));
    project.run(&["-w"]).exits(2).says("a.cu: cannot write it: it is read-only").says("1 file not");
    project.run(&["-w"]).says("nothing was ported, 1 file not done\nnext: mend");
    assert_eq!([project.read("a.cu"), project.read("b.cu")], [CUDA, HIP]);
}

#[test]
fn what_cannot_be_read_is_named_and_not_pruned() {
    use std::os::unix::{fs::MetadataExt, process::CommandExt};
    let project =
        Project::new(&[("a.cu", CUDA), ("shut/b.cu", CUDA), ("c.cu", CUDA), ("theirs.cu", CUDA)]);
    let run = |args: &[&str]| {
        // Nothing is shut to the superuser, who therefore becomes nobody, with a copy to run.
        if project.root().metadata().unwrap().uid() != 0 {
            return project.run(args);
        }
        let mut command = Command::new(project.path(".git/hipify-rs"));
        Outcome::of(command.args(args).current_dir(project.root()).uid(65534))
    };
    project.write(".git/HEAD", "");
    // A copy by this process could be busy: its other threads fork while the file is open.
    Outcome::of(Command::new("cp").arg(crate::support::BINARY).arg(project.path(".git"))).exits(0);
    project.set_mode("", 0o777);
    project.set_mode("c.cu", 0o666);
    // Someone else may write it, and the user may not.
    project.set_mode(
        "theirs.cu",
        if project.root().metadata().unwrap().uid() == 0 { 0o644 } else { 0o464 },
    );
    run(&["-o", "out"]).exits(0);
    ["a.cu", "shut"].iter().for_each(|name| project.set_mode(name, 0));
    for mode in ["-oout", "--write"] {
        run(&[mode]).exits(2).says("a.cu: cannot read it").says("shut: cannot read it");
    }
    project.set_mode("shut", 0o755);
    assert_eq!(["out/a.cu", "out/shut/b.cu", "c.cu"].map(|name| project.read(name)), [HIP; 3]);
    assert_eq!(project.read("theirs.cu"), CUDA);
}

#[cfg(target_os = "linux")]
#[test]
fn oddly_named_files_are_ported() {
    use std::os::unix::ffi::OsStrExt;
    let longest = format!("{}.cu", "n".repeat(252));
    let names =
        [&b"a b.CU"[..], b"new\nline.Cuh", b"\xff%41/\xfe.cu", b"-w.cu", longest.as_bytes()]
            .map(std::ffi::OsStr::from_bytes);
    let project = Project::new(&[]);
    names.iter().for_each(|name| project.write(project.path("src").join(name), CUDA));
    for (mode, folder) in [("-oout", "out"), ("--write", "src")] {
        project.run(&["src", mode]).exits(0);
        assert_eq!(names.map(|name| project.read(project.path(folder).join(name))), [HIP; 5]);
    }
    std::fs::remove_dir_all(project.path("src")).unwrap();
    std::fs::create_dir(project.path("src")).unwrap();
    project.run(&["src", "-oout"]).exits(0).says("5 removed");
}

#[test]
fn a_name_cannot_drive_the_terminal() {
    let project = Project::new(&[("\x1b[2J\n.cu", CUDA)]);
    project.set_mode("\x1b[2J\n.cu", 0o444);
    project.link("\x1b[1J.cu", "nowhere");
    for mode in ["--diff", "--write"] {
        let outcome = project.run(&[mode]).says("[1J.cu");
        assert!(!(outcome.stdout + &outcome.stderr).contains('\x1b'));
    }
}
