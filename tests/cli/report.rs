//! `report`. A step of `.ci/steps` opens its page in a browser.

use serde_json::{Value, json};

use crate::formats::parsed;
use crate::support::Project;

const GONE: &str = "cudaGraphSetConditional();";
const PTX: &str =
    r#"__device__ void e(float x) { asm("max.xorsign.abs.f32 %0, %0, %0;" : "+f"(x)); }"#;

fn project() -> Project {
    Project::new(&[
        ("a-easy.cu", "void f(void* p) { cudaFree(p); cudaFree(p); }\n"),
        ("b-check.cu", "#ifdef __NVCC__\n#endif\nvoid f(cublasHandle_t h) { cublasDestroy(h); }\n"),
        ("c-hard.cu", &format!("void f() {{ {GONE} }}\n")),
        ("d-hardest.cu", &format!("void f() {{ cudaFree(0); {GONE} {GONE} }}\n{PTX}\n")),
        ("plain.cpp", "int main() {}\n"),
    ])
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn json_counts_by_file_rule_and_library_with_the_hardest_first() {
    let report = parsed(project().run(&["report", "--format=json"]).exits(0));
    assert_eq!(report["version"], 1);
    assert_eq!(
        report["summary"],
        json!({
            "files": 5, "automatic": 1, "review": 1, "manual": 2, "unchanged": 1, "failed": 0,
            "ported": 5, "errors": 4, "warnings": 1, "notes": 0, "denied": 0,
        })
    );
    let files = &report["files"];
    assert_eq!(
        column(files, "path"),
        json!(["d-hardest.cu", "c-hard.cu", "b-check.cu", "a-easy.cu"])
    );
    assert_eq!(column(files, "state"), json!(["manual", "manual", "review", "automatic"]));
    assert_eq!(
        column(&report["rules"], "name"),
        json!(["unsupported-name", "inline-ptx", "nvcc-test"])
    );
    assert_eq!(
        report["rules"][0],
        json!({
            "name": "unsupported-name", "files": 2, "errors": 3, "warnings": 0, "notes": 0,
            "subjects": [{"name": "cudaGraphSetConditional", "count": 3}],
        })
    );
    assert_eq!(
        report["libraries"][0],
        json!({"name": "runtime", "ported": 3, "errors": 3, "warnings": 0, "notes": 0})
    );
}

#[test]
fn its_findings_are_those_of_a_port() {
    let project = project();
    let findings = |command| {
        let document = parsed(project.run(&[command, "--format=json", "--rename"]));
        let mut found =
            Vec::from_iter(document["findings"].as_array().unwrap().iter().map(Value::to_string));
        found.sort();
        found
    };
    assert_eq!(findings("report").len(), 5);
    assert_eq!(findings("report"), findings("port"));
}

#[test]
fn the_terminal_form_leads_with_the_share_and_changes_nothing() {
    let project = project();
    let before = project.files();
    let stdout = project.run(&["report"]).exits(0).stdout;
    assert!(stdout.starts_with("1 of 4 files with CUDA ports by itself (25%)\n"), "{stdout}");
    let lines: Vec<_> =
        stdout.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")).collect();
    let place = |row: &str| lines.iter().position(|line| line.starts_with(row)).expect(row);
    let rows = [
        "3 - - 3 runtime",
        "3 - - 2 unsupported-name",
        "3 - - 1 d-hardest.cu",
        "- 1 - 2 b-check.cu",
    ];
    assert!(rows.map(place).is_sorted(), "{stdout}");
    assert_eq!(project.files(), before);
    assert_eq!(project.run(&["report", "-j1"]).stdout, stdout);
    assert_eq!(project.run(&["report", "plain.cpp"]).stdout, "Nothing to port in 1 file\n");
}

#[test]
fn it_obeys_deny_and_allow() {
    let project = project();
    project.run(&["report", "--deny=inline-ptx"]).exits(1);
    let report = parsed(project.run(&["report", "--allow=warning", "--format=json"]).exits(0));
    assert_eq!([&report["summary"]["automatic"], &report["summary"]["review"]], [2, 0]);
}

#[test]
fn each_form_says_what_allow_hid() {
    let project = project();
    let stdout = project.run(&["report", "--allow", "error", "-DFAST"]).exits(0).stdout;
    let opening = "(100%), with 4 errors and 1 warning hidden\n\
        `allow` hides 4 errors and 1 warning in 3 files. \
        Counting them, 1 of 4 files with CUDA ports by itself (25%).\n\
        Options: -DFAST --allow=error\n";
    assert!(stdout.contains(opening) && !stdout.contains("left"), "{stdout}");
    project.write("npp.cpp", "#include <npp.h>\n");
    let stdout = project.run(&["report", "--allow=error", "npp.cpp"]).stdout;
    assert!(stdout.starts_with("No change in 1 file, with 1 error hidden\n"), "{stdout}");

    project
        .write("hipify.toml", "version = 1\nallow = [\n  'inline-ptx', # later\n]\nrocm = 7.10\n");
    let report = parsed(project.run(&["report", "--format=json", "--rename", "-j1"]).exits(0));
    assert_eq!(
        report["hidden"],
        json!({
            "errors": 1, "warnings": 0, "notes": 0, "files": 1,
            "rules": [{"name": "inline-ptx", "errors": 1, "warnings": 0, "notes": 0}],
        })
    );
    assert_eq!(
        report["options"],
        json!({
            "flags": ["--rename"], "config": "hipify.toml",
            "configured": ["allow = ['inline-ptx']", "rocm = 7.10"],
        })
    );
}

#[test]
fn a_mistyped_path_writes_no_page() {
    let project = project();
    project.write("old.html", "an older page");
    let before = project.files();
    let outcome = project.run(&["report", "scr", "--html=new.html"]).exits(2);
    assert!(outcome.stderr.contains("scr: ") && outcome.stderr.contains("new.html: not written"));
    assert_eq!(outcome.stdout, "");
    project.run(&["report", "a-easy.cu", "scr", "--html=old.html"]).exits(2);
    assert_eq!(project.files(), before);
    let report = parsed(project.run(&["report", "scr", "--format=json"]).exits(2));
    assert_eq!(report["failures"][0]["path"], "scr");
}

#[test]
fn a_file_that_cannot_be_ported_counts_against_the_share() {
    let project = Project::new(&[("a.cu", "cudaStream_t s;\n"), ("wide.cu", "c\0u\0d\0a\0")]);
    let outcome = project.run(&["report"]).exits(2);
    assert!(outcome.stdout.contains("(50%)") && outcome.stderr.contains("wide.cu: not ported"));
    assert_eq!(parsed(project.run(&["report", "--format=json"]))["failures"][0]["path"], "wide.cu");
}

#[test]
fn a_page_never_takes_the_place_of_a_source() {
    let project = project();
    project.write("src/a.cu", "");
    let before = project.files();
    for path in ["a-easy.cu", "src", "-"] {
        let stderr = project.run(&["report", "--html", path]).exits(2).stderr;
        assert!(stderr.contains("report.html"), "{stderr}");
    }
    assert!(project.run(&["report", "--html=no/r.html"]).exits(2).stderr.contains("no/r.html"));
    assert_eq!(project.files(), before);

    project.write("r.html", "an older page");
    assert_eq!(project.run(&["report", "--html=r.html", "-q"]).exits(0).stdout, "");
    assert!(
        project.read("r.html").contains("+void f(void* p) { (void)hipFree(p); (void)hipFree(p); }")
    );
}

#[cfg(unix)]
#[test]
fn users_text_stays_text() {
    let source = format!("void f() {{ /* </script><b> <!-- /* data */ cudaFree(0); {GONE} }}\n");
    let project = Project::new(&[("<b>\n::error::\x1b[2J.cu", &source)]);
    let stdout = project.run(&["report", "--html=r.html", "--color=always"]).exits(0).stdout;
    assert!(!stdout.contains("\x1b[2J") && !stdout.contains("\n::"), "{stdout:?}");
    let page = project.read("r.html");
    assert!(!page.contains("<b>") && !page.contains("<!--"));
    assert_eq!(page.matches("</script>").count(), 2);
}
