//! Ports each tree in `fixtures/`, and compares bytes. `HIPIFY_BLESS=1 cargo test` refreshes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::support::{Outcome, Project, files_in};

type Tree = BTreeMap<PathBuf, Vec<u8>>;

struct Fixture {
    folder: PathBuf,
    args: String,
}

impl Fixture {
    fn all() -> Vec<Fixture> {
        let folders = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures")).unwrap();
        let fixtures: Vec<_> = (folders.map(|entry| entry.unwrap().path()))
            .filter(|folder| folder.join("in").is_dir())
            .map(|folder| Fixture {
                args: fs::read_to_string(folder.join("args")).unwrap_or_default(),
                folder,
            })
            .collect();
        assert!(!fixtures.is_empty());
        fixtures
    }

    fn project(&self) -> Project {
        let project = Project::new(&[]);
        for (name, bytes) in files_in(&self.folder.join("in")) {
            project.write(name, bytes);
        }
        project
    }

    fn run(&self, project: &Project, mode: &str) -> Outcome {
        let args = [mode, "--format", "short"].into_iter().chain(self.args.split_whitespace());
        let outcome = project.run(&args.collect::<Vec<_>>());
        assert_eq!(outcome.code, 0, "{:?}:\n{}{}", self.folder, outcome.stdout, outcome.stderr);
        outcome
    }

    /// The files that it should hold beside `in/`. Helpers have tests of their own.
    fn results(&self) -> Tree {
        let project = self.project();
        let said = self.run(&project, "--write").stderr;
        let is_finding =
            |line: &&str| [": error[", ": warning[", ": note["].iter().any(|it| line.contains(it));
        let findings: String = said.split_inclusive('\n').filter(is_finding).collect();
        (project.files().into_iter())
            .filter(|(name, _)| !name.starts_with("hipify_compat"))
            .map(|(name, bytes)| (Path::new("out").join(name), bytes))
            .chain((!findings.is_empty()).then(|| ("findings.txt".into(), findings.into())))
            .collect()
    }

    fn golden_files(&self) -> Tree {
        let mut files = files_in(&self.folder);
        files.retain(|name, _| name.starts_with("out") || name == Path::new("findings.txt"));
        files
    }

    fn bless(&self, results: &Tree) {
        for name in self.golden_files().keys() {
            fs::remove_file(self.folder.join(name)).unwrap();
        }
        for (name, bytes) in results {
            let path = self.folder.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, bytes).unwrap();
        }
    }

    #[track_caller]
    fn assert_same(&self, found: &Tree, wanted: &Tree) {
        let folder = &self.folder;
        assert_eq!(Vec::from_iter(found.keys()), Vec::from_iter(wanted.keys()), "{folder:?}");
        for (name, bytes) in found {
            let text = String::from_utf8_lossy(bytes);
            assert!(*bytes == wanted[name], "{:?} came out as:\n{text}", folder.join(name));
        }
    }
}

#[test]
fn ports_equal_their_golden_files() {
    for fixture in Fixture::all() {
        let results = fixture.results();
        if std::env::var_os("HIPIFY_BLESS").is_some() {
            fixture.bless(&results);
        }
        fixture.assert_same(&results, &fixture.golden_files());
    }
}

#[test]
fn a_second_run_changes_nothing() {
    for fixture in Fixture::all() {
        let project = fixture.project();
        fixture.run(&project, "--write");
        assert_eq!(fixture.run(&project, "--check").stdout, "", "{:?}", fixture.folder);
    }
}

#[test]
fn the_patch_gives_what_write_gives() {
    for fixture in Fixture::all() {
        let (patched, written) = (fixture.project(), fixture.project());
        fixture.run(&written, "--write");
        let patch = tempfile::NamedTempFile::new().unwrap();
        fs::write(&patch, fixture.run(&patched, "--diff").bytes).unwrap();
        let mut git = Command::new("git");
        git.args(["-c", "core.autocrlf=false", "apply", "--allow-empty"]).arg(patch.path());
        git.current_dir(patched.root()).env("GIT_CEILING_DIRECTORIES", std::env::temp_dir());
        Outcome::of(&mut git).exits(0);
        fixture.assert_same(&patched.files(), &written.files());
    }
}
