//! The five formats of findings.

use std::time::Instant;

use serde_json::{Value, json};

use crate::support::{Outcome, Project};

const RESET: &str = "cudaGraphKernelNodeSetEnabled";
/// The port adds an include above the finding, and shortens a name before it.
const SOURCE: &str =
    "__global__ void k() {}\nvoid f() { /* é */ cudaFree(0); cudaGraphKernelNodeSetEnabled(); }\n";
const FORMATS: [&str; 5] = ["human", "short", "json", "sarif", "github"];

pub fn parsed(outcome: Outcome) -> Value {
    serde_json::from_slice(&outcome.bytes).unwrap()
}

#[test]
fn json_gives_both_positions_and_leads_with_the_file_to_open() {
    let project = Project::new(&[("a.cu", SOURCE)]);
    let input = json!({"path": "a.cu", "line": 2, "column": 33, "end_column": 62});
    let output = json!({"path": "a.hip", "line": 4, "column": 38, "end_column": 67});
    for (mode, opened) in [("--dry-run", &input), ("--write", &output)] {
        let document = parsed(project.run(&[mode, "--rename", "--format=json"]).exits(0));
        let finding = &document["findings"][0];
        assert_eq!((&finding["input"], &finding["output"]), (&input, &output));
        for key in ["path", "line", "column", "end_column"] {
            assert_eq!(finding[key], opened[key]);
        }
    }
    assert!(project.read("a.hip").lines().nth(3).unwrap().contains(RESET));
}

#[test]
fn machine_formats_take_the_place_of_the_diff_and_of_the_text() {
    let project = Project::new(&[("a.cu", SOURCE)]);
    for format in ["json", "sarif", "github"] {
        let from_stdin = project.pipe(&["--format", format, "-"], SOURCE);
        for outcome in [project.run(&["--format", format]), from_stdin] {
            let outcome = outcome.exits(0);
            assert!(outcome.stdout.contains(RESET) && !outcome.stdout.contains("hipFree"));
            assert!(!outcome.stderr.contains(RESET));
        }
    }
}

#[test]
fn a_run_with_no_findings_is_still_a_document() {
    let project = Project::new(&[]);
    assert_eq!(parsed(project.run(&["--format=json"]))["findings"], json!([]));
    assert_eq!(parsed(project.run(&["--format=sarif"]))["runs"][0]["results"], json!([]));
    assert_eq!(project.run(&["--format=github"]).stdout, "");
}

#[test]
fn a_file_that_is_not_done_reaches_machines_too() {
    let project = Project::new(&[]);
    let run = |format| project.run(&["--format", format, "gone.cu"]).exits(2);
    assert_eq!(parsed(run("json"))["failures"][0]["path"], "gone.cu");
    assert_eq!(parsed(run("sarif"))["runs"][0]["invocations"][0]["executionSuccessful"], false);
    assert!(run("github").stdout.starts_with("::error file=gone.cu,"));
}

#[test]
fn sarif_ties_each_result_to_its_rule_and_to_a_uri() {
    let project = Project::new(&[("my dir/a#1.cu", SOURCE), ("b.cu", "#ifdef __NVCC__\n#endif\n")]);
    let document = parsed(project.run(&["--format=sarif"]).exits(0));
    let run = &document["runs"][0];
    let result = &run["results"][1];
    let rule = &run["tool"]["driver"]["rules"][result["ruleIndex"].as_u64().unwrap() as usize];
    assert_eq!([&rule["id"], &result["ruleId"]], ["unsupported-name"; 2]);
    assert_eq!(
        result["locations"][0]["physicalLocation"],
        json!({
            "artifactLocation": {"uri": "my%20dir/a%231.cu"},
            "region": {"startLine": 2, "startColumn": 33, "endColumn": 62},
        })
    );
}

#[test]
fn github_gets_one_command_for_each_finding() {
    let stdout = Project::new(&[("50%,b.cu", SOURCE)]).run(&["--format=github"]).stdout;
    let start = "::error file=50%25%2Cb.cu,line=2,col=33,endColumn=62,title=hipify-rs (unsupported-name)::`cuda";
    assert!(stdout.starts_with(start) && stdout.lines().count() == 1, "{stdout}");
}

#[test]
fn a_file_outside_the_current_folder_has_a_path_that_opens() {
    let (here, there) = (Project::new(&[]), Project::new(&[("a.cu", SOURCE)]));
    let document = parsed(here.run(&["--format=json", there.root().to_str().unwrap()]));
    assert_eq!(here.read(document["findings"][0]["path"].as_str().unwrap()), SOURCE);
}

#[test]
fn people_get_a_cause_once_and_machines_get_every_finding() {
    let project = Project::new(&[("old.cu", "#ifdef __NVCC__\n#endif\n")]);
    for number in 0..9 {
        project.write(format!("{number}.cu"), SOURCE);
    }
    let human = project.run(&[]).stderr;
    assert_eq!(human.matches("error[unsupported-name]").count(), 1, "{human}");
    for part in ["--> 0.cu:2:33", "8 more like it", "5.cu:2", "3 other files", "9 errors"] {
        assert!(human.contains(part), "{part} is not in {human}");
    }
    assert!(human.find("warning[").unwrap() < human.find("error[").unwrap());
    assert_eq!(project.run(&["--format=short"]).stderr.matches(": error[").count(), 9);
    let quiet = project.run(&["--format=json", "--quiet"]);
    assert_eq!(quiet.stderr, "");
    assert_eq!(parsed(quiet)["findings"].as_array().unwrap().len(), 10);
}

#[test]
fn many_names_with_one_help_get_a_line_each() {
    let rows: String = (0..30).map(|n| format!("gone{n} = {{ unsupported = true }}\n")).collect();
    let calls: String = (0..30).map(|n| format!("int a{n} = gone{n}();\n")).collect();
    let project = Project::new(&[("m.toml", &format!("[names]\n{rows}")), ("a.cpp", &calls)]);
    let human = project.run(&["--map=m.toml"]).stderr;
    assert_eq!(human.matches("-->").count(), 3, "{human}");
    assert!(human.contains("a.cpp:23: `gone22`") && human.contains("and 7 others"), "{human}");
}

#[cfg(unix)]
#[test]
fn users_text_stays_text() {
    let source = format!(
        "void f() {{ /* \x1b[2J \u{9b}2J \u{202e} ##[error] */ {RESET}(); }}\n\
         // hipify: \x1b]0;title\x07\u{9b}##[error]\n"
    );
    let names = ["::error::a.cu", "b\n::error::forged\r\x1b[2J\u{9b}.cu", "c##[error].cu"];
    let project = Project::new(&names.map(|name| (name, source.as_str())));
    for format in FORMATS {
        let outcome = project.run(&["--write", "--color=never", "--format", format]).exits(0);
        let shown = outcome.stdout + &outcome.stderr;
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
        assert!(!shown.contains('\u{202e}') && !shown.contains("##["), "{shown:?}");
        let commands = shown.lines().filter(|line| line.trim_start().starts_with("::")).count();
        assert_eq!(commands, if format == "github" { 6 } else { 0 }, "{shown}");
        let colored = project.run(&["--write", "--color=always", "--format", format]).stderr;
        assert!(!colored.contains("\x1b[2J") && !colored.contains("\x1b]"), "{colored:?}");
    }
    assert_eq!(parsed(project.run(&["--format=json"]))["findings"][2]["path"], names[1]);
}

#[test]
fn one_long_line_of_findings_stays_linear() {
    let cost = |statements: usize, format: &str| {
        let line = format!("{RESET}(); /* hipify: allow texture */ ").repeat(statements);
        let project = Project::new(&[("a.cpp", &format!("void f() {{ {line} }}"))]);
        let start = Instant::now();
        let outcome = project.run(&["--format", format]).exits(0);
        (outcome.stdout.len() + outcome.stderr.len(), start.elapsed())
    };
    for format in FORMATS {
        let (small, large) = (cost(1000, format), cost(16_000, format));
        assert!(large.0 < 18 * small.0, "{format}: {small:?}, {large:?}");
        assert!(large.1 < 100 * small.1, "{format}: {small:?}, {large:?}");
    }
}
