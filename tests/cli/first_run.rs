//! How a port reads: on a terminal, and around the includes that it adds.

use crate::support::{NEEDS_HELPER, Project};

#[cfg(target_os = "linux")]
#[test]
fn a_terminal_gets_the_names_of_new_helpers_and_a_pipe_their_text() {
    use crate::support::{BINARY, HELPER, Outcome};

    let project = Project::new(&[("a.cu", NEEDS_HELPER)]);
    let on_terminal = |line: &str| {
        let mut script = std::process::Command::new("script");
        script.args(["-qec", &format!("\"$BINARY\" {line}"), "/dev/null"]);
        script.current_dir(project.root()).envs([("BINARY", BINARY), ("NO_COLOR", "1")]);
        Outcome::of(&mut script).exits(0).stdout.replace('\r', "")
    };
    for line in ["", "--out-dir out --dry-run"] {
        let shown = on_terminal(line);
        assert!(shown.contains("hipify::trap();") && shown.contains(&format!("\n  {HELPER}\n")));
        assert!(!shown.contains("#define"), "{shown}");
    }
    assert!(!on_terminal("--format json").contains("New helpers"));

    let whole = project.run(&[]).stdout;
    assert!(whole.contains(&format!("+++ b/{HELPER}\n")) && !whole.contains("New helpers"));
    on_terminal("> port.patch");
    assert_eq!(project.read("port.patch"), whole);
}

#[test]
fn a_blank_line_parts_added_includes_from_code_and_comments() {
    let added = "#include <hip/hip_runtime.h>\n#include \"hipify_compat/control.h\"\n";
    let ported = NEEDS_HELPER.replace("__trap", "hipify::trap");
    for (before, after) in [
        ("", "+\n"),
        ("// Licence.\n\n// About k.\n", "// Licence.\n\n+\n// About k.\n"),
        ("#define N 1\n", "+\n#define N 1\n"),
        ("#include <vector>\n", "+#include <vector>\n"),
        ("#include <cuda_runtime.h>\n\n", "+\n"),
        ("#include <device_launch_parameters.h>\n", "+\n"),
    ] {
        for newline in ["\n", "\r\n"] {
            let source = format!("{before}{NEEDS_HELPER}").replace('\n', newline);
            let project = Project::new(&[("a.cu", &source)]);
            project.run(&["--write"]).exits(0);
            let wanted = after.replace('+', added) + &ported;
            assert_eq!(project.read("a.cu"), wanted.replace('\n', newline));
            project.run(&["--check"]).exits(0);
        }
    }
}
