//! The completions and the manual page say what `--help` says.

use std::collections::BTreeSet;

use regex::Regex;

use crate::support::Project;

fn matches(pattern: &str, text: &str) -> BTreeSet<String> {
    Regex::new(pattern).unwrap().captures_iter(text).map(|found| found[1].to_owned()).collect()
}

/// The commands that `--help` lists, and the long options of each.
fn commands_and_options(project: &Project) -> BTreeSet<String> {
    let mut names = matches(r"(?m)^  ([a-z][a-z-]+) ", &project.run(&["-h"]).exits(0).stdout);
    assert!(names.contains("port") && names.contains("completions"), "{names:?}");
    for command in names.clone() {
        let help = project.run(&[&command, "--help"]).exits(0).stdout;
        names.extend(matches(r"(?m)^  (?:-., |    )--([a-z-]+)", &help));
    }
    assert!(names.contains("follow-includes"), "{names:?}");
    names
}

#[test]
fn every_command_and_option_is_in_each_script_and_in_the_manual_page() {
    let project = Project::new(&[]);
    let names = commands_and_options(&project);
    for reader in ["bash", "elvish", "fish", "powershell", "zsh", "man"] {
        let text = project.run(&["completions", reader]).exits(0).stdout.replace("\\-", "-");
        let missing: Vec<_> = names.iter().filter(|name| !text.contains(*name)).collect();
        assert!(missing.is_empty(), "{reader} lacks {missing:?}");
    }
}

#[test]
fn an_unknown_shell_is_answered_with_the_known_ones() {
    let outcome = Project::new(&[]).run(&["completions", "csh"]).exits(2);
    assert!(outcome.stderr.contains("bash, elvish, fish"), "{}", outcome.stderr);
}

#[cfg(target_os = "linux")]
#[test]
fn bash_completes_options_and_their_values() {
    let project = Project::new(&[]);
    project.write("script", project.run(&["completions", "bash"]).exits(0).bytes);
    let complete = r#"source ./script
        COMP_WORDS=(hipify-rs "$@") COMP_CWORD=$#
        $(complete -p hipify-rs | grep -o '_hipify[^ ]*') hipify-rs "${!#}" "${COMP_WORDS[-2]}"
        echo "${COMPREPLY[@]}""#;
    for (words, expected) in [
        (&["--follow"][..], "--follow-includes"),
        (&["--warp", "n"], "native"),
        (&["port", "--warp", "n"], "native"),
        (&["completions", "z"], "zsh"),
    ] {
        let mut bash = std::process::Command::new("bash");
        bash.args(["-c", complete, "bash"]).args(words).current_dir(project.root());
        assert_eq!(crate::support::Outcome::of(&mut bash).exits(0).stdout.trim(), expected);
    }
}
