//! The main command: its modes, what it says, and how it exits.

use crate::support::{CUDA, HIP, NEEDS_HELPER, Outcome, Project};

#[test]
fn a_dry_run_writes_nothing() {
    let project = Project::new(&[("a.cu", CUDA)]);
    let before = project.files();
    assert!(project.run(&[]).exits(0).stdout.contains("+void f(void *p) { (void)hipFree(p); }"));
    assert_eq!(project.files(), before);
}

#[test]
fn check_fails_until_the_port_is_written() {
    let project = Project::new(&[("a.cu", CUDA)]);
    project.run(&["--check"]).exits(1);
    project.run(&["--write"]).exits(0);
    assert_eq!(project.read("a.cu"), HIP);
    assert_eq!(project.run(&["--check"]).exits(0).stdout, "");
}

#[test]
fn stdin_goes_to_stdout() {
    let outcome = Project::new(&[]).pipe(&["-"], CUDA).exits(0);
    assert_eq!(outcome.bytes, HIP.as_bytes());
    assert_eq!(outcome.stderr, "");
}

#[test]
fn stdin_is_treated_by_its_name_and_gets_its_helpers_inline() {
    let project = Project::new(&[]);
    let math = "__device__ float f(float x) { return std::exp(x); }\n";
    assert!(project.pipe(&["-"], math).stdout.contains("return ::exp(x)"));
    assert!(project.pipe(&["-", "--stdin-name", "a.cpp"], math).stdout.contains("std::exp(x)"));
    let ported = project.pipe(&["-"], NEEDS_HELPER).exits(0).stdout;
    assert!(ported.contains("namespace hipify") && !ported.contains("\"hipify_compat/"));
    assert_eq!(project.pipe(&["-"], &ported).stdout, ported);
    assert!(project.files().is_empty());
}

#[test]
fn stdin_can_be_checked() {
    let project = Project::new(&[]);
    assert!(project.pipe(&["-", "--check"], CUDA).exits(1).stdout.starts_with("--- a/stdin.cu\n"));
    assert_eq!(project.pipe(&["-", "--check"], HIP).exits(0).stdout, "");
    assert_eq!(project.pipe(&["-"], b"// \xff\r\nint x;").exits(0).bytes[..6], *b"// \xff\r\n");
}

#[test]
fn bad_usage_exits_2_and_writes_nothing() {
    let project = Project::new(&[("a.cu", CUDA)]);
    let before = project.files();
    for line in [
        "--write --check",
        "--write --diff",
        "--write -o out",
        "--backup",
        "--force",
        "--write -",
        "-o out -",
        "- a.cu",
        "--write -j 0",
        "--write --root nowhere",
        "--write --exclude [a",
        "--write --deny nothing-known",
        "-o .",
        "-o a.cu",
    ] {
        project.pipe(&Vec::from_iter(line.split(' ')), "").exits(2).says("error");
        assert_eq!(project.files(), before, "{line}");
    }
}

#[test]
fn a_missing_file_is_named_and_the_rest_are_done() {
    let project = Project::new(&[("a.cu", CUDA)]);
    project.run(&["--check", "gone.cu", "a.cu"]).exits(2);
    project.run(&["-w", "gone.cu", "a.cu"]).exits(2).says("error: gone.cu: cannot read it");
    assert_eq!(project.read("a.cu"), HIP);
}

const UNPORTABLE: &str = "#include <optix.h>\n#include <cudaGL.h>\nauto f = cuProfilerInitialize;\n\
    __global__ void k() { asm(\"tcgen05.fence::before_thread_sync;\"); }\n";

#[test]
fn findings_fail_a_run_only_when_denied() {
    let project = Project::new(&[("a.cu", UNPORTABLE)]);
    project.run(&[]).exits(0).says("error[");
    project.run(&["--deny", "warning"]).exits(1).says("denied");
    assert!(!project.run(&["--allow", "error"]).exits(0).stderr.contains("error["));
}

#[test]
fn the_summary_says_what_to_do_next() {
    let project = Project::new(&[("a.cu", CUDA), ("b.cpp", "int x;\n")]);
    project.run(&[]).says("1 of 2 files would change\nnext: apply it with --write");
    project.run(&["-w"]).says("ported 1 of 2 files\nnext: build");
    assert_eq!(project.run(&[]).stderr, "hipify-rs: nothing to change in 2 files\n");
}

#[test]
fn quiet_leaves_the_diff_and_the_errors() {
    let project = Project::new(&[("a.cu", CUDA), ("old/.hipify-manifest.json", "")]);
    let quiet = project.run(&["-q"]).exits(0);
    assert_eq!((quiet.stdout, quiet.stderr), (project.run(&[]).stdout, String::new()));
    project.run(&["-q", "gone.cu"]).exits(2).says("gone.cu");
}

#[test]
fn stats_count_by_library_and_name() {
    let project = Project::new(&[("a.cu", CUDA), ("b.cu", CUDA), ("c.cu", "cublasHandle_t h;\n")]);
    let counted = project.run(&["--stats"]).says(" 2 cudaFree\n").says("cublas: 1 ported, 0 left");
    assert_eq!(counted.stdout, project.run(&[]).stdout);
}

#[test]
fn colour_comes_only_when_asked_for_or_on_a_terminal() {
    let project = Project::new(&[("a.cu", CUDA)]);
    let colours = |args: &[&str]| {
        let outcome = Outcome::of(project.command(args).arg("a.cu").arg("gone").env_clear());
        [outcome.stdout, outcome.stderr].map(|text| text.contains('\x1b'))
    };
    assert_eq!(colours(&[]), [false, false]);
    assert_eq!(colours(&["--color", "never"]), [false, false]);
    assert_eq!(colours(&["--color", "always"]), [true, true]);
    assert_eq!(project.pipe(&["--color", "always", "-"], CUDA).stdout, HIP);
}

#[test]
fn the_number_of_threads_never_shows() {
    let run = |args: &[&str]| {
        let project = Project::new(&[]);
        for n in 0..40 {
            let text = [CUDA, NEEDS_HELPER, UNPORTABLE][n % 3].repeat(1 + n * 7 % 20);
            project.write(format!("{}/{n}.cu", n % 4), text);
        }
        let outcome = project.run(args).exits(0);
        (outcome.stdout, outcome.stderr, project.files())
    };
    for mode in ["--diff", "--write", "-oout"] {
        assert!(run(&[mode, "-j1"]) == run(&[mode, "-j16"]), "{mode}");
    }
}

#[test]
fn a_folder_named_like_a_subcommand_gets_a_hint() {
    let project = Project::new(&[("completions/a.cu", CUDA), ("port/b.cu", CUDA)]);
    project.run(&["completions", "--write"]).exits(2).says("./completions");
    project.run(&["port"]).exits(0).says("./port");
    for meant in [&["completions", "bash"][..], &["port", "completions"], &["./port"]] {
        assert!(!project.run(meant).exits(0).stderr.contains("subcommand"), "{meant:?}");
    }
    project.run(&["--write", "completions"]).exits(0);
    assert_eq!([project.read("completions/a.cu"), project.read("port/b.cu")], [HIP, CUDA]);
}

#[test]
fn a_misspelt_subcommand_gets_a_hint() {
    let project = Project::new(&[]);
    project.run(&["reprot"]).exits(2).says("`hipify-rs report`");
    project.run(&["help"]).exits(2).says("`hipify-rs --help`");
    assert!(!project.run(&["port"]).exits(0).stderr.contains("note"));
}

#[cfg(target_os = "linux")]
#[test]
fn long_work_shows_progress_only_on_a_terminal() {
    let project = Project::new(&[]);
    (0..500).for_each(|n| project.write(format!("{n}.h"), ""));
    assert!(!project.run(&[]).stderr.contains("/500"));
    let mut script = std::process::Command::new("script");
    script.args(["-qec", r#"stty cols 80; "$BINARY""#, "/dev/null"]).current_dir(project.root());
    // Without that program there is no terminal to be had.
    if let Ok(output) =
        script.envs([("BINARY", crate::support::BINARY), ("TERM", "xterm")]).output()
    {
        assert!(String::from_utf8_lossy(&output.stdout).contains("/500 files"), "{output:?}");
    }
}

#[test]
fn braces_after_two_names_are_told_apart_by_what_they_hold() {
    let project = Project::new(&[]);
    let own = "struct visible Pool { int cudaSuccess; };\n";
    project.write("a.cpp", format!("{own}enum cudaError last{{cudaSuccess}};\n"));
    let diff = project.run(&[]).stdout;
    assert!(diff.contains(&format!("\n {own}")), "{diff}");
    assert!(diff.contains("+hipError_t last{hipSuccess};"), "{diff}");
}
