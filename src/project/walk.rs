//! Chooses the files beneath the paths that were given.

use std::ffi::OsStr;
use std::io;
use std::num::NonZero;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use super::listing::{Item, Listings};
use super::patterns::Ignores;
use super::{Selection, Source, odd_endings, own_files, parallel};
use crate::file_kind::{BuildKind, FileKind};
use crate::table::Helper;

/// In a submodule or a second work tree, `.git` is a file.
/// In `CMakeFiles`, CMake keeps the sources of its own tests, and what nvcc made of them.
const NEVER_TAKEN: [&str; 6] =
    [".git", ".hg", ".svn", "CMakeFiles", own_files::MANIFEST, own_files::JOURNAL];
const LEAVES_ROOT: &str = "it is a link that leaves the root";
const NEW_NAME_IGNORED: &str =
    "git ignores its new name, so a commit would lose it; add it with `git add -f`";

#[derive(Default)]
pub struct Walked {
    /// In order of their paths, each once.
    pub sources: Vec<Source>,
    /// For a mirror: the files that are not ported, the links and the empty folders.
    pub others: Vec<PathBuf>,
    /// For a mirror: the files and folders that `--exclude` left out.
    pub excluded: Vec<PathBuf>,
    /// How many files and folders git's patterns left out.
    pub ignored: usize,
    /// What may be a source and is not ported, with the reason.
    pub skipped: Vec<(PathBuf, &'static str)>,
    /// The files whose ending is unknown, but might be a source's.
    pub odd: Vec<PathBuf>,
    /// What is worth knowing about a source that is ported.
    pub remarks: Vec<(PathBuf, &'static str)>,
    /// Each source that a link in another folder leads to, with that link.
    pub linked: Vec<(PathBuf, PathBuf)>,
    pub unreadable: Vec<(PathBuf, io::Error)>,
    /// What killed runs left, or live ones are writing.
    pub litter: Vec<PathBuf>,
}

impl Walked {
    /// The order in which a folder lists its files never shows.
    pub fn sort(&mut self) {
        self.sources.sort_by(|a, b| a.path.as_os_str().cmp(b.path.as_os_str()));
        self.sources.dedup_by(|a, b| a.path.as_os_str() == b.path.as_os_str());
        self.others.sort();
        self.others.dedup();
        self.skipped.sort();
        self.skipped.dedup();
        self.odd.sort();
        self.odd.dedup();
        self.remarks.sort();
        self.remarks.dedup();
        self.linked.sort();
        self.unreadable.sort_by(|a, b| a.0.cmp(&b.0));
        self.unreadable.dedup_by(|a, b| a.0 == b.0);
    }

    fn append(&mut self, other: Self) {
        self.sources.extend(other.sources);
        self.others.extend(other.others);
        self.excluded.extend(other.excluded);
        self.ignored += other.ignored;
        self.skipped.extend(other.skipped);
        self.odd.extend(other.odd);
        self.remarks.extend(other.remarks);
        self.linked.extend(other.linked);
        self.unreadable.extend(other.unreadable);
        self.litter.extend(other.litter);
    }

    pub fn has_source(&self, path: &Path) -> bool {
        self.sources
            .binary_search_by(|source| source.path.as_os_str().cmp(path.as_os_str()))
            .is_ok()
    }
}

/// The paths are located. A file among them is always taken.
pub(super) fn walk(
    paths: &[PathBuf],
    root: &Path,
    selection: &Selection,
    listings: &Listings,
    threads: Option<NonZero<usize>>,
) -> Walked {
    let mut walk = Walk { given: paths, root, selection, found: Walked::default() };
    for path in paths {
        if selection.is_mirrored(path, root) {
            walk.skip(path, "it is in the mirror");
        } else if path.is_dir() {
            walk.tree(path, listings, threads);
        } else {
            walk.named_file(path);
        }
    }
    walk.found.sort();
    walk.found
}

/// Adds the headers that the sources of a walk reach, for `--follow-includes`.
pub fn follow(
    found: Walked,
    headers: Vec<Source>,
    given: &[PathBuf],
    root: &Path,
    selection: &Selection,
) -> Walked {
    let headers = Vec::from_iter(headers.into_iter().filter(|Source { path, .. }| {
        !found.has_source(path)
            && !selection.exclude.matches(path, false)
            && !selection.is_mirrored(path, root)
    }));
    let mut walk = Walk { given, root, selection, found };
    for Source { path, kind } in headers {
        match selection.protects(&path, given, root) {
            true => walk.skip(&path, "git ignores it; name it to port it"),
            false => walk.single_source(&path, kind),
        }
    }
    walk.found.sort();
    walk.found
}

struct Walk<'a> {
    given: &'a [PathBuf],
    root: &'a Path,
    selection: &'a Selection,
    found: Walked,
}

/// A folder that is yet to be read, with what git ignores around it.
type Pending = (PathBuf, Option<Ignores>);

impl Walk<'_> {
    fn named_file(&mut self, path: &Path) {
        let known = self.selection.kind_of(path);
        let kind = known.unwrap_or(FileKind::Header);
        if !path.is_file() {
            self.refuse(path, "it is no regular file; a pipe can be given as `-`");
        } else if path.is_symlink() && self.leaves_root(path) {
            match self.selection.mirror {
                // Nothing is written through it, and a sandboxed build has only such links.
                Some(_) => self.found.sources.push(Source { path: path.to_owned(), kind }),
                None => self.refuse(path, "it is a link that leaves the root; name its target"),
            }
        } else if known.is_none() && BuildKind::of(path).is_some() {
            self.keep_for_mirror(path);
            self.skip(path, "it is a build file; --build-files ports those");
        } else if path.is_symlink() {
            self.keep_for_mirror(path);
            self.linked_source(path, kind, true);
        } else if is_helper(path) {
            self.keep_for_mirror(path);
        } else {
            self.single_source(path, kind);
        }
    }

    /// Takes a source that was not met in a folder, where git's patterns would be at hand.
    fn single_source(&mut self, path: &Path, kind: FileKind) {
        let is_ignored = |path: &Path| Ignores::cover(path, self.root, self.root);
        if self.selection.honours_gitignore
            && self.selection.renames_in_place(path)
            && is_ignored(&path.with_extension("hip"))
            && !is_ignored(path)
        {
            self.found.remarks.push((path.to_owned(), NEW_NAME_IGNORED));
        }
        self.found.sources.push(Source { path: path.to_owned(), kind });
    }

    /// Reads a level at a time, so that threads can share the folders of a wide one.
    fn tree(&mut self, top: &Path, listings: &Listings, threads: Option<NonZero<usize>>) {
        const WORTH_THREADS: usize = 64;
        let Self { given, root, selection, .. } = *self;
        if self.is_never_taken(top, top.file_name().unwrap_or_default()) {
            return;
        }
        let ignores = selection.honours_gitignore.then(|| Ignores::above(top, root));
        let (mut level, mut build_folders) = (vec![(top.to_owned(), ignores)], Vec::new());
        while !level.is_empty() {
            let folders = std::mem::take(&mut level);
            let threads = if folders.len() < WORTH_THREADS { NonZero::new(1) } else { threads };
            let read = |folder: &Pending| {
                let mut walk = Walk { given, root, selection, found: Walked::default() };
                let (inner, is_built_in) = walk.folder(folder, top, listings);
                (walk.found, inner, is_built_in)
            };
            parallel::in_order(
                &folders,
                threads,
                read,
                |(path, _), (found, inner, is_built_in)| {
                    self.found.append(found);
                    level.extend(inner);
                    build_folders.extend(is_built_in.then(|| path.clone()));
                    ControlFlow::Continue(())
                },
            );
        }
        build_folders.sort();
        build_folders.iter().for_each(|folder| self.drop_generated(folder));
    }

    /// Returns the folders to enter from this one, and whether CMake may build in it.
    fn folder(
        &mut self,
        (folder, around): &Pending,
        top: &Path,
        listings: &Listings,
    ) -> (Vec<Pending>, bool) {
        let (selection, is_top) = (self.selection, folder.as_os_str() == top.as_os_str());
        let (listing, result) = listings.read(folder);
        if !is_top && listing.has(own_files::MANIFEST) {
            self.skip(folder, "it is a mirror that --out-dir wrote");
            return (Vec::new(), false);
        }
        match result {
            Err(error) => self.found.unreadable.push((folder.clone(), error)),
            Ok(()) if listing.items().next().is_none() && folder != self.root => {
                self.keep_for_mirror(folder)
            }
            Ok(()) => {}
        }
        let ignores = around.as_ref().map(|it| it.inside(folder, |name| listing.has(name)));
        let (has_helpers, mut inner) = (holds_helpers(folder), Vec::new());
        for (name, item) in listing.items() {
            let is_folder = item == Item::Folder;
            if !is_folder && own_files::is_staged(name) {
                self.found.litter.push(folder.join(name));
                continue;
            }
            let (kind, is_file) =
                (selection.kind_of(Path::new(name)), matches!(item, Item::File(_)));
            let is_odd = kind.is_none() && is_file && odd_endings::is_odd(Path::new(name));
            if kind.is_none() && is_file && selection.mirror.is_none() && !is_odd {
                continue;
            }
            let path = folder.join(name);
            let is_ignored =
                |path: &Path| ignores.as_ref().is_some_and(|it| it.leave_out(path, is_folder));
            if self.is_never_taken(&path, name) {
                continue;
            } else if selection.exclude.matches(&path, is_folder) {
                self.found.excluded.extend(selection.mirror.is_some().then_some(path));
                continue;
            } else if is_ignored(&path) {
                self.found.ignored += 1;
                continue;
            }
            match (item, kind.filter(|_| !has_helpers && selection.includes(&path))) {
                (Item::Folder, _) => inner.push((path, ignores.clone())),
                (Item::Link, kind) => self.link(&path, kind),
                (Item::File(_), Some(kind)) => {
                    if selection.renames_in_place(&path) && is_ignored(&path.with_extension("hip"))
                    {
                        self.found.remarks.push((path.clone(), NEW_NAME_IGNORED));
                    }
                    self.found.sources.push(Source { path, kind });
                }
                (Item::File(_), None) => {
                    self.keep_for_mirror(&path);
                    if is_odd && selection.includes(&path) {
                        self.found.odd.push(path);
                    }
                }
                (Item::Special, None) if selection.mirror.is_none() => {}
                (Item::Special, _) => self.skip(&path, "it is no regular file"),
            }
        }
        (inner, !is_top && selection.mirror.is_none() && listing.has("CMakeCache.txt"))
    }

    /// Takes back what was found in a folder that CMake builds in, but for what was asked for there.
    fn drop_generated(&mut self, folder: &Path) {
        if self.root.starts_with(folder) || folder.join("CMakeLists.txt").exists() {
            return;
        }
        let given = Vec::from_iter(self.given.iter().filter(|it| it.starts_with(folder)));
        let stays =
            |path: &Path| !path.starts_with(folder) || given.iter().any(|it| path.starts_with(it));
        let (count, found) = (self.found.sources.len(), &mut self.found);
        found.sources.retain(|source| stays(&source.path));
        found.odd.retain(|path| stays(path));
        found.skipped.retain(|(path, _)| stays(path));
        found.remarks.retain(|(path, _)| stays(path));
        found.linked.retain(|(path, _)| stays(path));
        if found.sources.len() < count && !stays(folder) {
            self.skip(folder, "CMake builds in it; name it to port it");
        }
    }

    fn is_never_taken(&self, path: &Path, name: &OsStr) -> bool {
        NEVER_TAKEN.iter().any(|never| name == *never)
            || self.selection.mirror.as_deref() == Some(path)
    }

    fn leaves_root(&self, link: &Path) -> bool {
        link.canonicalize().is_ok_and(|target| !target.starts_with(self.root))
    }

    /// A link to a folder is not entered: inside the root, the folder has a path of its own.
    fn link(&mut self, path: &Path, kind: Option<FileKind>) {
        self.keep_for_mirror(path);
        if path.is_dir() {
            if self.leaves_root(path) {
                self.skip(path, LEAVES_ROOT);
            }
        } else if let Some(kind) = kind {
            self.linked_source(path, kind, false);
        }
    }

    /// The file that a link leads to is ported, so that the link stays one.
    fn linked_source(&mut self, link: &Path, kind: FileKind, is_named: bool) {
        let reason = match link.canonicalize() {
            Err(_) => "it is a link that leads nowhere",
            Ok(target) if !target.is_file() => "it is no regular file",
            Ok(target) if !target.starts_with(self.root) => LEAVES_ROOT,
            Ok(target) if is_helper(&target) => return,
            Ok(target)
                if self.selection.is_mirrored(&target, self.root)
                    || (!is_named && self.selection.exclude.matches(&target, false))
                    || (!is_named && self.selection.protects(&target, self.given, self.root)) =>
            {
                "it is a link to a file that is left out"
            }
            Ok(target) => {
                if [link, &target].iter().any(|it| self.selection.renames_in_place(it)) {
                    self.skip(link, "it is a link, which --rename leaves for you to make anew");
                }
                if link.parent() != target.parent() {
                    self.found.linked.push((target.clone(), link.to_owned()));
                }
                let kind = self.selection.kind_of(&target).unwrap_or(kind);
                return self.single_source(&target, kind);
            }
        };
        self.skip(link, reason);
    }

    fn keep_for_mirror(&mut self, path: &Path) {
        self.found.others.extend(self.selection.mirror.is_some().then(|| path.to_owned()));
    }

    fn refuse(&mut self, path: &Path, cause: &'static str) {
        self.found.unreadable.push((path.to_owned(), io::Error::other(cause)));
    }

    fn skip(&mut self, path: &Path, reason: &'static str) {
        self.found.skipped.push((path.to_owned(), reason));
    }
}

fn is_helper(path: &Path) -> bool {
    path.parent().is_some_and(holds_helpers)
}

fn holds_helpers(folder: &Path) -> bool {
    /// Alias headers lie this deep in the helpers' folder at most.
    const DEEPEST: usize = 6;
    folder.iter().rev().take(DEEPEST).any(|name| name == Helper::FOLDER)
}
