//! `--deny`, `--allow` and the `hipify:` comments.

use crate::formats::parsed;
use crate::support::Project;

const GONE: &str = "cudaGraphKernelNodeSetEnabled();";
/// A note, a warning and an error, on lines 1, 2 and 4.
const SOURCE: &str = "void a() { cudaProfilerStart(); }\n#ifdef __NVCC__\n#endif\n\
    void b() { cudaGraphKernelNodeSetEnabled(); }\n";

/// The line of each finding that is shown, with `!` if it is denied.
#[track_caller]
fn shown(project: &Project, flags: &str) -> String {
    let outcome = project.run(&Vec::from_iter(flags.split_whitespace().chain(["--format=json"])));
    let (code, document) = (outcome.code, parsed(outcome));
    let findings = document["findings"].as_array().unwrap().iter();
    let lines = findings
        .map(|one| format!("{}{}", one["line"], if one["denied"] == true { "!" } else { "" }));
    let lines = Vec::from_iter(lines).join(" ");
    assert_eq!(code, i32::from(lines.contains('!')), "{flags}");
    lines
}

#[test]
fn a_rule_outranks_a_level_and_a_denial_an_allowance() {
    let project = Project::new(&[("a.cu", SOURCE)]);
    for (flags, lines) in [
        ("", "1 2 4"),
        ("--deny error", "1 2 4!"),
        ("--deny warnings", "1 2! 4!"),
        ("--deny inline-ptx", "1 2 4"),
        ("--deny profiler-control,nvcc-test", "1! 2! 4"),
        ("--allow warning", "4"),
        ("--allow note --allow unsupported-name", "2"),
        ("--deny warning --allow nvcc-test", "1 4!"),
        ("--allow error --deny nvcc-test", "2!"),
        ("--deny nvcc-test --allow nvcc-test", "1 2! 4"),
    ] {
        assert_eq!(shown(&project, flags), lines, "{flags}");
    }
}

#[test]
fn a_flag_outranks_the_configuration() {
    let project = Project::new(&[("a.cu", SOURCE)]);
    project.write("hipify.toml", "deny = ['nvcc-test']\nallow = ['unsupported-name']");
    assert_eq!(shown(&project, ""), "1 2!");
    assert_eq!(shown(&project, "--allow warning --deny error"), "4!");
    assert_eq!(shown(&project, "--no-config"), "1 2 4");
}

#[test]
fn a_denied_finding_is_shown_even_when_quiet_and_stops_no_write() {
    let project = Project::new(&[("a.cu", SOURCE)]);
    let stderr = project.run(&["--write", "--quiet", "--deny=profiler-control"]).exits(1).stderr;
    assert!(stderr.contains("note[profiler-control]") && !stderr.contains("nvcc-test"), "{stderr}");
    assert!(project.read("a.cu").contains("hipify_succeed"));
}

#[test]
fn an_unknown_rule_names_the_nearest_and_starts_nothing() {
    let project = Project::new(&[("a.cu", SOURCE)]);
    for (flag, nearest) in [("--deny=inline_ptx", "inline-ptx"), ("--allow=Warning", "warning")] {
        let stderr = project.run(&["--write", flag]).exits(2).stderr;
        assert!(stderr.contains(&format!("did you mean `{nearest}`?")), "{stderr}");
    }
    assert_eq!(project.read("a.cu"), SOURCE);
}

#[test]
fn nothing_between_off_and_on_is_ported_or_reported() {
    for (off, on) in [
        ("// hipify: off", "// hipify: on"),
        ("/* hipify:off */", "/*hipify : on*/"),
        ("//HIPIFY: OFF (NVIDIA only)\r", "// hipify-rs: on\r"),
    ] {
        let text = |name| {
            format!("{name} a;\n{off}\ncudaEvent_t b; void f() {{ {GONE} }}\n{on}\n{name} c;\n")
        };
        let project = Project::new(&[("a.cu", &text("cudaStream_t"))]);
        assert_eq!(shown(&project, "--write"), "");
        assert!(project.read("a.cu").ends_with(&text("hipStream_t")), "{}", project.read("a.cu"));
    }
}

#[test]
fn off_lasts_to_the_end_and_means_nothing_in_a_string() {
    let source = "auto s = \"// hipify: off\";\ncudaStream_t a;\n// hipify: off\ncudaEvent_t b;";
    let ported = Project::new(&[]).pipe(&["-"], source).stdout;
    assert!(ported.ends_with("hipStream_t a;\n// hipify: off\ncudaEvent_t b;"), "{ported}");
}

#[test]
fn allow_covers_its_own_line_or_the_next_line_of_code() {
    let source = format!(
        "void f() {{
        {GONE} // hipify: allow unsupported-name
        {GONE}
        // hipify: allow texture, unsupported-name (we define it ourselves)
        // More prose.

        {GONE} cudaFree(0);
        {GONE} // hipify: allow texture
        }}"
    );
    let project = Project::new(&[("a.cu", &source)]);
    assert_eq!(shown(&project, "--deny error"), "3! 8!");
    assert!(project.run(&[]).stdout.contains("hipFree(0)"));
}

#[test]
fn a_misspelt_comment_is_a_finding_and_prose_is_not() {
    let source = "// hipify: of\n// hipify: allow inline-pxt\n// hipify: allow\n\
        // hipify does this.\n// hipify::shfl is a helper\ncudaStream_t s;\n";
    let project = Project::new(&[("a.cu", source)]);
    assert_eq!(shown(&project, ""), "1 2 3");
    let stderr = project.run(&[]).stderr;
    assert!(
        stderr.contains("did you mean `off`?") && stderr.contains("did you mean `inline-ptx`?")
    );
}
