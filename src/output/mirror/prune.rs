//! Removes from a mirror what we wrote and nothing calls for any more.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::content::Content;
use super::manifest::Entry;
use super::{Mirror, Request};
use crate::output::write::unless_absent;
use crate::output::{Delivery, Extra, ExtraKind};
use crate::project::root;
use crate::project::walk::Walked;

impl Mirror<'_> {
    /// Files whose source is gone, is excluded, or now goes under another name.
    pub(super) fn prune_orphans(&self, walked: &Walked) -> Vec<Extra> {
        let Request { folder, project, .. } = self.request;
        let sources = walked.sources.iter().map(|file| (&file.path, project.new_path(&file.path)));
        let others = walked.others.iter().map(|path| (path, self.new_path_of_other(path)));
        let new_paths: BTreeMap<_, _> = sources.chain(others).collect();
        let excluded: BTreeSet<_> = walked.excluded.iter().map(PathBuf::as_path).collect();
        self.prune_where(|name, entry| {
            let Some(source) = &entry.source else { return false };
            let source = root::tidy(&folder.join(&source.0));
            let is_folder = entry.content == Content::Folder {};
            // Where the source is now, if the project has moved since.
            let moved =
                project.root.join(name).with_file_name(source.file_name().unwrap_or_default());
            if !self.is_given(&source) && !self.is_given(&moved) {
                return false;
            }
            let mut places = [source, moved].into_iter();
            match places.find(|place| !is_gone(place, is_folder)) {
                Some(source) => match new_paths.get(&source) {
                    Some(new_path) => *new_path != project.root.join(name),
                    None => source.ancestors().any(|above| excluded.contains(above)),
                },
                None => true,
            }
        })
    }

    /// Helpers that no file in the mirror includes, whichever run wrote it.
    pub(super) fn prune_helpers(&self) -> Vec<Extra> {
        let needed: BTreeSet<_> = self
            .progress()
            .manifest
            .entries()
            .flat_map(|(_, entry)| entry.helpers.clone())
            .collect();
        let placed = self.progress().placed.clone();
        self.prune_where(|name, entry| {
            let helper = name.file_stem().unwrap_or_default().to_string_lossy();
            entry.source.is_none()
                && !needed.contains(&*helper)
                && !placed.contains(name)
                && self.is_given(&self.request.project.root.join(name))
        })
    }

    fn is_given(&self, path: &Path) -> bool {
        self.request.paths.iter().any(|given| path.starts_with(given))
    }

    fn prune_where(&self, is_unwanted: impl Fn(&Path, &Entry) -> bool) -> Vec<Extra> {
        let unwanted: Vec<(PathBuf, Content)> = (self.progress().manifest.entries().rev())
            .filter(|(name, entry)| is_unwanted(name, entry))
            .map(|(name, entry)| (name.to_owned(), entry.content.clone()))
            .collect();
        let prune = |(name, written): (PathBuf, Content)| Extra {
            result: self.prune(&name, &written),
            path: self.request.folder.join(name),
            kind: ExtraKind::Removal,
        };
        let mut extras: Vec<_> = unwanted.into_iter().map(prune).collect();
        extras.reverse();
        extras
    }

    fn prune(&self, name: &Path, written: &Content) -> io::Result<Delivery> {
        let path = self.request.folder.join(name);
        let mut delivery = Delivery::default();
        match self.present(name)? {
            None | Some(Content::Folder {}) => {}
            Some(present) if present != *written && !self.request.overwrites_edits => {
                let remark = "it is no longer mirrored, but was edited; --force removes it";
                return Ok(Delivery { remark: Some(remark), ..delivery });
            }
            Some(present) if self.request.only_compares => {
                delivery = self.difference(&path, Some(&present), None)?;
                self.progress().pruned.insert(name.to_owned());
            }
            Some(_) => {
                // Windows takes a link to a folder for a folder.
                fs::remove_file(&path).or_else(|error| fs::remove_dir(&path).map_err(|_| error))?;
                delivery.changed = true;
            }
        }
        self.progress().manifest.remove(name);
        if !self.request.only_compares {
            // Only an empty folder can be removed, and the others are meant to stay.
            for above in name.ancestors().filter(|above| above.file_name().is_some()) {
                let _ = fs::remove_dir(self.request.folder.join(above));
            }
        }
        Ok(delivery)
    }
}

/// A source that cannot be looked at is not gone.
fn is_gone(source: &Path, was_folder: bool) -> bool {
    let is_behind_link = || {
        source.parent().is_some_and(|folder| folder.canonicalize().is_ok_and(|real| real != folder))
    };
    match unless_absent(source.symlink_metadata()) {
        Ok(Some(there)) => there.is_dir() != was_folder || is_behind_link(),
        Ok(None) => true,
        Err(_) => false,
    }
}
