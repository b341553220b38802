//! Chooses the files beneath the paths that were given.

use std::io;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};
use walkdir::WalkDir;

use super::Source;
use crate::analysis::FileKind;
use crate::table::Helper;

const NEVER_ENTERED: [&str; 4] = [".git", ".hg", ".svn", Helper::FOLDER];

/// Globs in the syntax of `.gitignore`. A path may match from any of several folders.
#[derive(Default)]
pub struct Globs(Vec<Gitignore>);

impl Globs {
    pub fn add(&mut self, globs: &[String], folders: &[&Path]) -> Result<(), ignore::Error> {
        for folder in folders.iter().filter(|_| !globs.is_empty()) {
            let mut builder = GitignoreBuilder::new(folder);
            builder.allow_unclosed_class(false);
            for glob in globs {
                builder.add_line(
                    None,
                    glob.strip_prefix("./")
                        .map_or(glob.clone(), |rest| format!("/{rest}"))
                        .as_str(),
                )?;
            }
            self.0.push(builder.build()?);
        }
        Ok(())
    }

    pub fn matches(&self, path: &Path, is_folder: bool) -> bool {
        self.0.iter().any(|globs| match path.strip_prefix(globs.path()) {
            Ok(relative) => globs.matched_path_or_any_parents(relative, is_folder).is_ignore(),
            Err(_) => false,
        })
    }
}

#[derive(Default)]
pub struct Selection {
    pub include: Globs,
    pub exclude: Globs,
    pub honours_gitignore: bool,
}

#[derive(Default)]
pub struct Walked {
    /// In order of their paths, each once.
    pub sources: Vec<Source>,
    /// What may be a source and is not ported, with the reason.
    pub skipped: Vec<(PathBuf, &'static str)>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
}

impl Walked {
    pub fn sort(&mut self) {
        self.sources.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        self.sources.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());
    }

    /// Takes a file that may be a link, a pipe or a device.
    fn add_special(&mut self, path: &Path, kind: FileKind, root: &Path) {
        let reason = match path.canonicalize() {
            Err(_) => "it is a link that leads nowhere",
            Ok(target) if !target.is_file() => "it is no regular file",
            Ok(target) if target != path && !target.starts_with(root) => {
                "it is a link that leaves the root"
            }
            Ok(target)
                if target.parent().is_some_and(|folder| folder.ends_with(Helper::FOLDER)) =>
            {
                return;
            }
            Ok(target) => {
                return self
                    .sources
                    .push(Source { kind: FileKind::of(&target).unwrap_or(kind), path: target });
            }
        };
        self.skipped.push((path.to_owned(), reason));
    }
}

/// The paths are located. A file among them is always taken.
pub fn walk(paths: &[PathBuf], root: &Path, selection: &Selection) -> Walked {
    let mut walked = Walked::default();
    for path in paths {
        if path.is_dir() {
            walk_folder(path, root, selection, &mut walked);
        } else {
            walked.add_special(path, FileKind::of(path).unwrap_or(FileKind::Header), root);
        }
    }
    walked.sort();
    walked.skipped.sort();
    walked
}

fn walk_folder(top: &Path, root: &Path, selection: &Selection, walked: &mut Walked) {
    let mut ignores =
        if selection.honours_gitignore { ignores_above(top, root) } else { Vec::new() };
    let mut entries = WalkDir::new(top).into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                walked.unreadable.push((error.path().unwrap_or(top).to_owned(), error.into()));
                continue;
            }
        };
        let (path, file_type) = (entry.path(), entry.file_type());
        let kind = FileKind::of(Path::new(entry.file_name()));
        if kind.is_none() && file_type.is_file() {
            continue;
        }
        while ignores.pop_if(|(depth, _)| *depth > entry.depth()).is_some() {}
        let is_ignored = || {
            let mut verdicts =
                ignores.iter().rev().map(|(_, rules)| rules.matched(path, file_type.is_dir()));
            verdicts.find(|verdict| !verdict.is_none()).is_some_and(|verdict| verdict.is_ignore())
        };
        let is_left_out = entry.depth() > 0
            && (selection.exclude.matches(path, file_type.is_dir()) || is_ignored());
        if file_type.is_dir() {
            if is_left_out || NEVER_ENTERED.iter().any(|name| entry.file_name() == *name) {
                entries.skip_current_dir();
            } else if selection.honours_gitignore {
                ignores.extend(gitignore_in(path).map(|rules| (entry.depth() + 1, rules)));
            }
        } else if is_left_out {
        } else if file_type.is_symlink() && path.is_dir() {
            if path.canonicalize().is_ok_and(|target| !target.starts_with(root)) {
                walked.skipped.push((path.to_owned(), "it is a link that leaves the root"));
            }
        } else if let Some(kind) = kind
            .filter(|_| selection.include.0.is_empty() || selection.include.matches(path, false))
        {
            match file_type.is_file() {
                true => walked.sources.push(Source { path: path.to_owned(), kind }),
                false => walked.add_special(path, kind, root),
            }
        }
    }
}

fn gitignore_in(folder: &Path) -> Option<Gitignore> {
    let path = folder.join(".gitignore");
    path.is_file().then(|| Gitignore::new(path).0)
}

/// The rules of the folders above, up to the top of the repository or else to the root.
fn ignores_above(folder: &Path, root: &Path) -> Vec<(usize, Gitignore)> {
    let top = folder.ancestors().find(|above| above.join(".git").exists()).unwrap_or(root);
    let above = folder.ancestors().skip(1).take_while(|above| above.starts_with(top));
    let mut ignores: Vec<_> = above.filter_map(gitignore_in).map(|rules| (0, rules)).collect();
    ignores.reverse();
    ignores
}
