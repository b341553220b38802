//! Kills, full disks, closed pipes and rival runs. Each file stays whole, and the next run finishes.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::support::{BINARY, CUDA, HIP, NEEDS_HELPER, Outcome, Project};

const MODES: [&[&str]; 3] = [&["-w"], &["-w", "--backup", "--rename"], &["-o", "out"]];

fn project() -> Project {
    let project = Project::new(&[("notes.txt", "copied")]);
    for n in 10..50 {
        project.write(format!("lib/{n}.cu"), [CUDA, NEEDS_HELPER][n % 2].repeat(5));
    }
    project.write("lib/30.cu", format!("{CUDA}{}", "// long\n".repeat(20_000)));
    project
}

fn start(project: &Project, args: &[&str]) -> Child {
    project.command(args).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap()
}

/// Lets each way of writing meet a fault, and then runs it again.
fn assert_recovers(fault: impl Fn(&Project, &[&str])) {
    for mode in MODES {
        let (hurt, clean) = (project(), project());
        let old = clean.files();
        clean.run(mode).exits(0);
        let new = clean.files();
        fault(&hurt, mode);
        for (name, text) in hurt.files() {
            let is_ours = name.file_name().unwrap().to_string_lossy().starts_with(".hipify-");
            let is_whole = [old.get(&name), new.get(&name)].contains(&Some(&text));
            assert!(is_ours || is_whole, "{mode:?}: {name:?}");
        }
        hurt.run(mode).exits(0);
        assert_eq!(Vec::from_iter(hurt.files().keys()), Vec::from_iter(new.keys()), "{mode:?}");
        assert!(hurt.files() == new, "{mode:?}");
    }
}

/// The one long file is more than may be written. Unless it is ignored, the signal kills.
fn with_size_limit(project: &Project, args: &[&str], signal: &str) -> Command {
    let script = format!("trap '{signal}' XFSZ; ulimit -c 0; ulimit -f 100; exec \"$0\" \"$@\"");
    let mut command = Command::new("sh");
    command.args(["-c", &script, BINARY]).args(args).current_dir(project.root());
    command
}

#[test]
fn a_kill_at_any_moment() {
    for delay in [0, 15, 40] {
        assert_recovers(|project, mode| {
            let mut run = start(project, mode);
            std::thread::sleep(Duration::from_millis(delay));
            run.kill().unwrap();
            run.wait().unwrap();
        });
    }
}

#[test]
fn a_kill_in_the_middle_of_a_write() {
    assert_recovers(|project, mode| {
        assert_eq!(with_size_limit(project, mode, "-").output().unwrap().status.code(), None);
        assert!(project.names_in("").iter().any(|name| name.ends_with(".tmp")));
    });
}

#[test]
fn a_killed_run_into_a_mirror_is_not_taken_for_edits() {
    let project = project();
    project.run(&["-o", "out"]).exits(0);
    project.write("lib/10.cu", "// second\n");
    project.write("lib/30.cu", "// second\n".repeat(20_000));
    with_size_limit(&project, &["-o", "out", "-j1"], "-").output().unwrap();
    assert!(project.read("out/lib/10.cu").contains("second"));
    project.write("lib/10.cu", CUDA);
    project.run(&["-o", "out"]).exits(0);
    assert_eq!(project.read("out/lib/10.cu"), HIP);
}

#[test]
fn a_kill_in_the_middle_of_a_rename() {
    let project = Project::new(&[("a.cu", CUDA), ("a.hip", HIP)]);
    project.run(&["-w", "--rename"]).exits(0);
    assert_eq!(project.names_in(""), ["a.hip"]);
}

#[test]
fn a_full_disk() {
    assert_recovers(|project, mode| {
        let outcome = Outcome::of(&mut with_size_limit(project, mode, ""));
        outcome.exits(2).says("lib/30.cu: cannot write it").says("1 file not done");
        assert!(!project.names_in("").iter().any(|name| name.ends_with(".tmp")));
    });
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_stdout() {
    let full = std::fs::File::create("/dev/full").unwrap();
    Outcome::of(project().command(&[]).stdout(full)).exits(2).says("cannot write to stdout");
}

fn closed() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn a_closed_pipe() {
    let project = Project::new(&[("a.cu", &CUDA.repeat(2000)), ("z.cu", CUDA)]);
    assert_eq!(Outcome::of(project.command(&[]).stdout(closed())).exits(0).stderr, "");
    Outcome::of(project.command(&["--check"]).stdout(closed())).exits(1);
    Outcome::of(project.command(&["-w", "--format=json"]).stdout(closed()).stderr(closed()))
        .exits(0);
    project.run(&["--check"]).exits(0);
}

#[test]
fn a_closed_pipe_hides_no_denied_finding() {
    let project =
        Project::new(&[("a.cu", &CUDA.repeat(2000)), ("z.cu", "#include <cudaVDPAU.h>\n")]);
    project.run(&["--deny=error"]).exits(1);
    Outcome::of(project.command(&["--deny=error"]).stdout(closed())).exits(1);
}

#[test]
fn runs_at_once() {
    assert_recovers(|project, mode| {
        for mut run in [(); 3].map(|()| start(project, mode)) {
            assert_eq!(run.wait().unwrap().code(), Some(0), "{mode:?}");
        }
    });
}
