//! The GitHub Action, run as a runner would: its command, with its inputs in the environment.

use std::process::Command;

use regex::Regex;

use crate::support::{BINARY, Outcome, Project};

const DEFINITION: &str = include_str!("../../action.yml");
const PORTABLE: &str = "void f(void* p) { cudaFree(p); }\n";
const UNPORTABLE: &str = "__global__ void k() {\n  asm(\"wgmma.fence.sync.aligned;\");\n}\n";

fn run_action(project: &Project, with: &[(&str, &str)]) -> Outcome {
    let field = |pattern: &str| {
        let found = Regex::new(pattern).unwrap().captures(DEFINITION);
        found.unwrap_or_else(|| panic!("action.yml lacks {pattern}"))[1].to_owned()
    };
    let mut bash = Command::new("bash");
    bash.args(["-c", &field(r"(?m)^ +run: (.*)$")]).current_dir(project.root());
    for input in Regex::new(r"(\w+): \$\{\{ inputs\.(\w+) }}").unwrap().captures_iter(DEFINITION) {
        let default = format!(r#"(?m)^  {}:\n.*\n    default: "?([^"\n]*)"#, &input[2]);
        bash.env(&input[1], field(&default));
    }
    for (name, value) in [("executable", BINARY)].iter().chain(with) {
        bash.env(field(&format!(r"(\w+): \$\{{\{{ inputs\.{name} ")), value);
    }
    Outcome::of(bash.env("GITHUB_ACTION_PATH", env!("CARGO_MANIFEST_DIR")).env("NO_COLOR", "1"))
}

/// The lines in which the runner looks for workflow commands.
fn heeded(outcome: &Outcome) -> Vec<&str> {
    assert_eq!(outcome.stderr, "");
    let mut lines = outcome.stdout.lines();
    let token = lines.next().unwrap().strip_prefix("::stop-commands::").unwrap();
    lines.find(|line| *line == format!("::{token}::")).expect("commands are resumed");
    lines.collect()
}

#[test]
fn by_default_only_what_cannot_be_ported_fails_and_is_annotated() {
    let project = Project::new(&[("good.cu", PORTABLE)]);
    let outcome = run_action(&project, &[]).exits(0);
    assert!(heeded(&outcome).is_empty() && !outcome.stdout.contains("hipFree"), "{outcome:?}");

    project.write("src/bad.cu", UNPORTABLE);
    let before = project.files();
    let outcome = run_action(&project, &[]).exits(1);
    assert!(heeded(&outcome)[0].starts_with("::error file=src/bad.cu,line=2,"), "{outcome:?}");
    assert_eq!(project.files(), before);

    assert_eq!(heeded(&run_action(&project, &[("deny", "")]).exits(0)).len(), 1);
    run_action(&project, &[("deny", "note, warning")]).exits(1);
    run_action(&project, &[("arguments", "--exclude\nsrc\n")]).exits(0);
}

#[test]
fn check_fails_until_the_tree_is_ported_and_shows_the_change() {
    let project = Project::new(&[("a.cu", PORTABLE)]);
    let outcome = run_action(&project, &[("check", "true")]).exits(1);
    assert!(outcome.stdout.contains("+void f(void* p) { (void)hipFree(p); }"), "{outcome:?}");
    project.run(&["--write"]).exits(0);
    run_action(&project, &[("check", "true")]).exits(0);
    run_action(&project, &[("check", "yes")]).exits(2);
}

#[test]
fn each_line_of_an_input_is_one_argument_and_stays_text() {
    let odd = "a b; $(touch made) *.cu";
    let project = Project::new(&[(odd, PORTABLE), ("-w/c.cu", PORTABLE), ("bad.cu", UNPORTABLE)]);
    let before = project.files();
    let outcome = run_action(&project, &[("paths", &format!(" {odd} \r\n\r\n-w\r\n"))]).exits(0);
    assert!(outcome.stdout.contains("2 of 2 files would change"), "{outcome:?}");
    run_action(&project, &[("arguments", "--write")]).exits(2);
    run_action(&project, &[("paths", "absent")]).exits(2);
    assert_eq!(project.files(), before);
}

#[test]
fn the_projects_text_is_never_a_workflow_command() {
    let project = Project::new(&[("a.cu", &format!("/*\n::warning::quoted\n*/\n{PORTABLE}"))]);
    let outcome = run_action(&project, &[("check", "true")]).exits(1);
    assert!(outcome.stdout.contains("::warning::quoted"), "{outcome:?}");
    assert!(heeded(&outcome).iter().all(|line| !line.contains("quoted")), "{outcome:?}");
}
