//! What was made for the release 1ca81e3 still works. `tests/released/README.md` lists the files.

#[path = "../released/caller.rs"]
mod caller;

use std::path::Path;

use serde_json::Value;

use crate::formats::parsed;
use crate::support::{Project, files_in};

fn released() -> Project {
    let project = Project::new(&[]);
    for (name, bytes) in files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released")) {
        project.write(name, bytes);
    }
    project
}

#[cfg(unix)]
fn with_failing_compiler(project: Project) -> Project {
    let script =
        "#!/bin/sh\n[ \"$1\" = --version ] && exit\necho 'a.cu:1:1: error: no' >&2; exit 1\n";
    project.write("failing-compiler", script);
    project.set_mode("failing-compiler", 0o755);
    project
}

#[test]
fn its_rust_caller_runs() {
    caller::main().unwrap();
}

#[test]
fn its_mirror_becomes_what_a_new_one_is() {
    let project = released();
    project.write("mirror/mine.txt", "mine");
    project.write("cuda/notes.txt", "changed");
    project.run(&["cuda", "-o", "mirror"]).exits(0);
    project.run(&["cuda", "-o", "fresh"]).exits(0);
    project.write("fresh/mine.txt", "mine");
    assert_eq!(project.names_in("mirror"), project.names_in("fresh"));
    assert!(files_in(&project.path("mirror")) == files_in(&project.path("fresh")));
}

#[test]
fn an_edit_in_its_mirror_is_kept() {
    let project = released();
    project.write("mirror/src/main.cu", "edited");
    project.run(&["cuda", "-o", "mirror"]).exits(2).says("--force");
    assert_eq!(project.read("mirror/src/main.cu"), "edited");
}

#[test]
fn its_ports_get_newer_helpers_and_no_other_change() {
    let project = released();
    let before = project.files();
    for folder in ["mirror", "helpers"] {
        let outcome = project.run_in(folder, &["--write"]).exits(0).says("nothing to change");
        assert!(!outcome.stderr.contains("was edited"), "{}", outcome.stderr);
    }
    let after = project.files();
    for (name, bytes) in before.iter().filter(|(name, _)| !name.starts_with("mirror/hipify_compat"))
    {
        assert!(after[name] == *bytes, "{name:?}");
    }
    assert!(project.read("mirror/hipify_compat/arch.h").contains("HIPIFY_CUDA_ARCH 600"));
    let names = project.read("helpers/names.cu") + &project.read("helpers/native.cu");
    for path in names.lines().filter_map(|line| line.strip_prefix("#include \"")) {
        assert!(project.path("helpers").join(path.trim_end_matches('"')).is_file(), "{path}");
    }
}

/// The release left a test for a later GPU as it was, so such a tree has no `arch.h`.
#[test]
fn a_branch_that_it_left_off_stays_off() {
    let project = released();
    let source = project.read("later-gpu/a.cu");
    project.run_in("later-gpu", &["--write"]).exits(0);
    // A run may leave no helper of the release behind.
    for name in project.names_in("later-gpu/hipify_compat").iter().filter(|it| *it != "arch.h") {
        std::fs::remove_file(project.path("later-gpu/hipify_compat").join(name)).unwrap();
    }
    project.run_in("later-gpu", &["--write"]).exits(0);
    assert_eq!(project.read("later-gpu/a.cu"), source);
}

#[test]
fn its_configuration_and_its_mappings_mean_the_same() {
    let project = released();
    let outcome = project.run_in("configured", &["--write"]).exits(1).says("2 denied");
    assert!(!outcome.stderr.contains("math-may-differ"), "{}", outcome.stderr);
    assert_eq!(project.read("configured/src/a.hip"), project.read("configured.hip"));
    assert!(project.read("configured/api/api.hpp").contains("hipStream_t"));
    assert!(project.read("configured/vendor/b.cu").contains("cudaStream_t"));
}

#[test]
fn its_ledger_tells_our_files_from_the_users() {
    let project = released();
    project.write("torch/project/notes.txt", "changed");
    project.write("torch/project/config.h.in", "cudaStream_t changed;\n");
    let names = project.names_in("torch/copy");
    let args = ["torch", "--project-directory=project", "--output-directory=copy"];
    project.run_in("torch", &[&args[..], &["--dump-dict-file=dump"]].concat()).exits(0);
    assert_eq!(project.names_in("torch/copy"), names);
    assert_eq!(project.read("torch/copy/notes.txt"), "changed");
    assert_eq!(project.read("torch/copy/config.h_hip.in"), "hipStream_t changed;\n");
}

/// Each field of the old document is in the new one, with a value of the same type.
#[track_caller]
fn assert_has_fields(new: &Value, old: &Value, path: &str) {
    if !old.is_null() && !new.is_null() {
        assert_eq!(std::mem::discriminant(new), std::mem::discriminant(old), "{path}");
    }
    for (key, old) in old.as_object().into_iter().flatten() {
        let path = format!("{path}.{key}");
        assert_has_fields(new.get(key).unwrap_or_else(|| panic!("no {path}")), old, &path);
    }
    if let Some(old) = old.get(0) {
        assert_has_fields(new.get(0).unwrap_or_else(|| panic!("{path} is empty")), old, path);
    }
}

#[cfg(unix)]
#[test]
fn its_json_fields_are_all_there() {
    let project = with_failing_compiler(released());
    // With the capability that the release claimed, the findings are of the same kinds.
    for (name, args) in [
        ("port", "cuda --capability=6.0"),
        ("report", "cuda --capability=6.0"),
        ("verify", "mirror --compiler=./failing-compiler"),
    ] {
        let old: Value = serde_json::from_str(&project.read(format!("{name}.json"))).unwrap();
        let line = format!("{name} {args} --format=json");
        let new = parsed(project.run(&Vec::from_iter(line.split(' '))));
        assert_eq!(new["version"], old["version"]);
        assert_has_fields(&new, &old, name);
    }
}

#[cfg(unix)]
#[test]
fn its_command_lines_end_as_they_did() {
    for line in released().read("commands.txt").lines() {
        let project = with_failing_compiler(released());
        project.write("map.json", r#"{"custom_map": {"a": "b"}}"#);
        project.write("torch.json", r#"{"project_directory": "cuda"}"#);
        let words = Vec::from_iter(line.split(' '));
        let outcome = project.pipe(&words[1..], "");
        assert_eq!(outcome.code.to_string(), words[0], "{line}\n{}", outcome.stderr);
    }
}

#[test]
fn its_rules_keep_their_names() {
    let project = released();
    let rules = project.read("rules.txt");
    let allowed = rules.lines().flat_map(|rule| ["--allow", rule]);
    project.run(&Vec::from_iter(allowed.chain(["cuda"]))).exits(0);
}
