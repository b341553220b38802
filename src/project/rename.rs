//! Which files `--rename` can rename. It never puts two under one name.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::{fs, io};

use rustc_hash::FxHashSet;

use super::{Ported, Project, Selection, Source, access, is_renamable};

/// The files that this run renames. Halfway through it, the disk no longer tells.
#[derive(Default)]
pub(super) struct Planned(Mutex<FxHashSet<PathBuf>>);

impl Planned {
    pub fn has(&self, path: &Path) -> bool {
        self.0.lock().expect("no holder panics").contains(path)
    }

    fn add(&self, path: &Path) {
        self.0.lock().expect("no holder panics").insert(path.to_owned());
    }
}

/// Comes before anything is written, so that no includer depends on when a file is reached.
pub fn plan(project: &Project, sources: &[Source]) {
    let (planned, selection) = (&project.headers.planned, &project.headers.spared);
    let mut blocked = Vec::new();
    for source in sources.iter().filter(|it| project.new_path(&it.path) != it.path) {
        if !is_blocked(&source.path, selection) {
            planned.add(&source.path);
        } else if !is_locked(&source.path, selection) {
            blocked.push(source);
        }
    }
    // A file's port depends on which of its includes are renamed, so one that is half done may show another to be.
    let is_begun =
        |source: &mut &Source| project.port(source, false).is_ok_and(|it| is_half_done(&it));
    while blocked.extract_if(.., is_begun).map(|source| planned.add(&source.path)).count() > 0 {}
}

/// An attempt to rename this file would fail.
pub(super) fn is_blocked(path: &Path, selection: &Selection) -> bool {
    is_renamable(path)
        && path.exists()
        && (is_locked(path, selection) || check_vacant(path, &path.with_extension("hip")).is_err())
}

fn is_locked(path: &Path, selection: &Selection) -> bool {
    selection.replaces_files && !access::can_replace(path)
}

/// Fails if another file has the new name, or has the better claim to it.
pub fn check_vacant(path: &Path, new_path: &Path) -> io::Result<()> {
    if path == new_path {
        return Ok(());
    }
    let spellings = ["cu", "CU", "Cu", "cU"].map(|extension| path.with_extension(extension));
    let namesakes = spellings
        .iter()
        .take_while(|namesake| *namesake != path)
        .map(|namesake| namesake.as_path());
    // Where case does not count, a namesake is the file itself.
    let mut namesakes =
        namesakes.filter(|namesake| !same_file::is_same_file(namesake, path).unwrap_or(false));
    let exists = |path: &&Path| path.symlink_metadata().is_ok();
    match namesakes.find(exists).or(Some(new_path).filter(exists)) {
        Some(other) => {
            let name = other.file_name().unwrap_or_default().display();
            Err(io::Error::other(format!("{name} is in the way of its new name")))
        }
        None => Ok(()),
    }
}

/// A killed run wrote the file under its new name, and did not get to remove the old one.
pub fn is_half_done(file: &Ported) -> bool {
    file.new_path != file.path
        && file.new_path.symlink_metadata().is_ok_and(|there| there.is_file())
        && fs::read(&file.new_path).is_ok_and(|there| there == file.text())
}
