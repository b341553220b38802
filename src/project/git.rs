//! What git knows beyond the `.gitignore` files: its other lists of patterns, and what it tracks.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use bstr::ByteSlice;

/// The files of patterns that hold for a whole repository, the weakest first.
pub fn exclude_files(top: &Path) -> Vec<PathBuf> {
    // In a submodule or a second work tree, `.git` is a file that names the real folder.
    let named_in = |file: PathBuf, prefix: &str| {
        let text = fs::read_to_string(&file).ok()?;
        Some(file.with_file_name("").join(text.strip_prefix(prefix)?.trim()))
    };
    let own = named_in(top.join(".git"), "gitdir:").unwrap_or_else(|| top.join(".git"));
    let common = named_in(own.join("commondir"), "").unwrap_or(own);
    let config = fs::read_to_string(common.join("config")).unwrap_or_default();
    let configured = config.lines().rev().find_map(|line| {
        let (key, value) = line.split_once('=')?;
        let path = value.trim().trim_matches('"');
        let path = path
            .strip_prefix("~/")
            .and_then(|rest| Some(std::env::home_dir()?.join(rest)))
            .unwrap_or_else(|| top.join(path));
        key.trim().eq_ignore_ascii_case("excludesFile").then_some(path)
    });
    let personal = configured.or_else(ignore::gitignore::gitconfig_excludes_path);
    personal.into_iter().chain([common.join("info/exclude")]).collect()
}

/// The files beneath a folder that git tracks although a pattern matches them. None without git.
pub fn tracked_despite_patterns(folder: &Path) -> BTreeSet<PathBuf> {
    let mut git = Command::new("git");
    // A repository's configuration may name a monitor, which git would run.
    git.args([
        "-c",
        "core.fsmonitor=false",
        "ls-files",
        "-z",
        "--cached",
        "--ignored",
        "--exclude-standard",
    ]);
    let listed = git
        .current_dir(folder)
        .stdin(Stdio::null())
        .output()
        .map(|it| it.stdout)
        .unwrap_or_default();
    let names = listed.split_str("\0").filter(|name| !name.is_empty());
    names.filter_map(|name| Some(folder.join(name.to_path().ok()?))).collect()
}
