//! What git knows beyond the `.gitignore` files: its configuration, and what it tracks.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use bstr::ByteSlice;

/// Each answer costs a process, so git is asked once about a folder.
struct Answers<T>(Mutex<BTreeMap<PathBuf, Arc<T>>>);

impl<T> Answers<T> {
    fn about(&self, folder: &Path, ask: impl FnOnce(&Path) -> T) -> Arc<T> {
        let mut answers = self.0.lock().expect("no holder panics");
        answers.entry(folder.to_owned()).or_insert_with(|| ask(folder).into()).clone()
    }
}

#[derive(Default)]
pub struct Config {
    /// The files of patterns that hold for the whole repository, the weakest first.
    pub exclude_files: Vec<PathBuf>,
    pub ignores_case: bool,
}

pub fn is_top(folder: &Path) -> bool {
    folder.join(".git").exists()
}

pub fn config(top: &Path) -> Arc<Config> {
    static ANSWERS: Answers<Config> = Answers(Mutex::new(BTreeMap::new()));
    ANSWERS.about(top, |top| Config {
        exclude_files: exclude_files(top),
        ignores_case: ask(top, &["config", "-z", "--bool", "core.ignoreCase"]) == b"true\0",
    })
}

fn exclude_files(top: &Path) -> Vec<PathBuf> {
    // In a submodule or a second work tree, `.git` is a file that names the real folder.
    let named_in = |file: PathBuf, prefix: &str| {
        let text = fs::read_to_string(&file).ok()?;
        Some(file.with_file_name("").join(text.strip_prefix(prefix)?.trim()))
    };
    let own = named_in(top.join(".git"), "gitdir:").unwrap_or_else(|| top.join(".git"));
    let common = named_in(own.join("commondir"), "").unwrap_or(own);
    let configured = paths(top, &ask(top, &["config", "-z", "--path", "core.excludesFile"])).next();
    let personal = configured.or_else(ignore::gitignore::gitconfig_excludes_path);
    personal.into_iter().chain([common.join("info/exclude")]).collect()
}

/// The files beneath a folder that git tracks although a pattern matches them. None without git.
pub fn tracked_despite_patterns(folder: &Path) -> Arc<BTreeSet<PathBuf>> {
    static ANSWERS: Answers<BTreeSet<PathBuf>> = Answers(Mutex::new(BTreeMap::new()));
    let question = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
    ANSWERS.about(folder, |folder| paths(folder, &ask(folder, &question)).collect())
}

fn ask(folder: &Path, question: &[&str]) -> Vec<u8> {
    let mut git = Command::new("git");
    // A repository's configuration may name a monitor, which git would run.
    git.args(["-c", "core.fsmonitor=false"]).args(question);
    git.current_dir(folder).stdin(Stdio::null()).output().map(|it| it.stdout).unwrap_or_default()
}

fn paths(folder: &Path, answer: &[u8]) -> impl Iterator<Item = PathBuf> {
    let names = answer.split_str("\0").filter(|name| !name.is_empty());
    names.filter_map(|name| Some(folder.join(name.to_path().ok()?)))
}
