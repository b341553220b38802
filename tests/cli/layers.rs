//! The modules form layers, as `docs/architecture.md` lists them, and so have no cycle.

use std::collections::BTreeSet;
use std::path::Path;

use regex::bytes::Regex;

use crate::support::files_in;

/// Each may use only those before it.
const LAYERS: [&str; 24] = [
    "spelling",
    "file_kind",
    "syntax",
    "catalog",
    "table",
    "defines",
    "options",
    "edit",
    "finding",
    "model",
    "fix",
    "ptx",
    "rules",
    "build_files",
    "engine",
    "project",
    "toolkit",
    "output",
    "explain",
    "report",
    "verify",
    "peers",
    "cli",
    "lib",
];

/// Tests may drive their module through a later one.
fn is_test(path: &Path) -> bool {
    path.iter().any(|part| part == "tests" || part == "tests.rs")
}

#[test]
fn a_module_uses_only_the_layers_before_it() {
    let used = Regex::new(r"\bcrate::(\w*)").unwrap();
    let tests = Regex::new(r"(?s)#\[cfg\(test\)\]\s*mod tests \{.*").unwrap();
    let rank = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    let mut faults = BTreeSet::new();
    let mut files = files_in(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    files.retain(|path, _| !is_test(path) && path != Path::new("main.rs"));
    assert!(files.len() > LAYERS.len());
    for (path, text) in files {
        let module = path.iter().next().unwrap().to_str().unwrap().trim_end_matches(".rs");
        let own = rank(module).unwrap_or_else(|| panic!("{module} has no layer"));
        for found in used.captures_iter(&tests.replace(&text, b"")) {
            let name = str::from_utf8(&found[1]).unwrap();
            if rank(name).is_none_or(|other| other > own) {
                faults.insert(format!("{} uses crate::{name}", path.display()));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
