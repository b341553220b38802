//! Which files the options let a run take.

use std::path::{Path, PathBuf};

use super::is_renamable;
use super::patterns::{Globs, Ignores};
use crate::file_kind::{BuildKind, FileKind};

#[derive(Clone, Default)]
pub struct Selection {
    pub include: Globs,
    pub exclude: Globs,
    pub honours_gitignore: bool,
    pub renames: bool,
    /// The files are written in place, so a read-only one stays as it is.
    pub replaces_files: bool,
    pub takes_build_files: bool,
    /// The folder of `--out-dir`. It is never entered, and it wants the files that are not ported.
    pub mirror: Option<PathBuf>,
}

impl Selection {
    /// The path is output, although it lies in the project.
    pub fn is_mirrored(&self, path: &Path, root: &Path) -> bool {
        self.mirror
            .as_ref()
            .is_some_and(|mirror| path.starts_with(mirror) && !root.starts_with(mirror))
    }

    /// No walk of the root takes this file.
    pub fn spares(&self, path: &Path, root: &Path) -> bool {
        !path.starts_with(root)
            || self.exclude.matches(path, false)
            || !self.includes(path)
            || self.honours_gitignore && Ignores::cover(path, root, root)
    }

    /// git could not restore this file, and none of the given folders asks for it.
    /// A mirror harms no source, and needs the generated headers too.
    pub(super) fn protects(&self, path: &Path, given: &[PathBuf], root: &Path) -> bool {
        let tops = given.iter().filter(|it| path.starts_with(it));
        let top = tops.max().map_or(root, PathBuf::as_path);
        self.honours_gitignore && self.mirror.is_none() && Ignores::cover(path, top, root)
    }

    pub(super) fn renames_in_place(&self, path: &Path) -> bool {
        self.renames && self.mirror.is_none() && is_renamable(path)
    }

    pub(super) fn kind_of(&self, path: &Path) -> Option<FileKind> {
        // macOS keeps a file's attributes in `._NAME`.
        if path.file_name()?.as_encoded_bytes().starts_with(b"._") {
            return None;
        }
        let build = self.takes_build_files.then(|| BuildKind::of(path)).flatten();
        build.map(FileKind::Build).or_else(|| FileKind::of(path))
    }

    pub(super) fn includes(&self, path: &Path) -> bool {
        self.include.is_empty() || self.include.matches(path, false)
    }
}
