//! `--out-dir`: a second tree, with the sources ported and the other files copied.

mod compare;
mod content;
mod copy;
mod item;
mod manifest;
mod prune;
mod stored_path;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::{fs, io};

use super::helpers::{self, State};
use super::patch::Patch;
use super::{Delivery, Destination, Extra, ExtraKind, rename};
use crate::project::root::Names;
use crate::project::walk::Walked;
use crate::project::{Ported, Project, own_files};
use crate::table::{Helper, SupportFile};
use content::Content;
use item::Item;
use manifest::{Entry, Manifest};
use stored_path::StoredPath;

pub struct Request<'a> {
    /// Absolute, with no link in it.
    pub folder: &'a Path,
    /// The paths that were given. Nothing is pruned but beneath them.
    pub paths: &'a [PathBuf],
    pub project: &'a Project,
    pub names: &'a Names,
    pub only_compares: bool,
    pub overwrites_edits: bool,
}

pub struct Mirror<'a> {
    request: Request<'a>,
    patch: Patch,
    progress: Mutex<Progress>,
}

/// Its paths are names: relative to the mirror.
struct Progress {
    manifest: Manifest,
    /// What this run has dealt with.
    placed: BTreeSet<PathBuf>,
    /// What this run would have removed by now, if it did not only compare.
    pruned: BTreeSet<PathBuf>,
}

/// The root of the project that a mirror was made from.
pub fn root_of(folder: &Path) -> Option<PathBuf> {
    let manifest = Manifest::read(folder, true).ok()?;
    let (name, source) =
        manifest.entries().find_map(|(name, entry)| Some((name, entry.source.as_ref()?)))?;
    folder.join(&source.0).ancestors().nth(name.iter().count())?.canonicalize().ok()
}

impl<'a> Mirror<'a> {
    /// Waits until no other run writes to the folder.
    pub fn open(request: Request<'a>) -> io::Result<Self> {
        let open = if request.only_compares { Manifest::read } else { Manifest::lock };
        let manifest = open(request.folder, request.overwrites_edits)?;
        let names = Names { root: request.folder.to_owned(), ..request.names.clone() };
        let progress = Progress { manifest, placed: BTreeSet::new(), pruned: BTreeSet::new() };
        Ok(Self { patch: Patch::new(names, false), progress: progress.into(), request })
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().expect("no holder panics")
    }

    /// The name in the mirror of a path in the project.
    fn name_of<'p>(&self, path: &'p Path) -> io::Result<&'p Path> {
        let Request { folder, project: Project { root, .. }, .. } = self.request;
        match path.strip_prefix(root) {
            Ok(name) if root.starts_with(folder) && folder.join(name).starts_with(root) => {
                Err(io::Error::other("its place in the mirror is among the sources"))
            }
            Ok(name) => Ok(name),
            Err(_) => Err(io::Error::other("it is outside the root")),
        }
    }

    fn entry(&self, source: Option<&Path>, item: &Item) -> io::Result<Entry> {
        let relative = |source: &Path| {
            pathdiff::diff_paths(source, self.request.folder).unwrap_or_else(|| source.to_owned())
        };
        let source = source.map(relative).map(StoredPath);
        Ok(Entry { source, content: item.content()?, helpers: Vec::new() })
    }

    /// What is at a name. Fails if the way there leads through a file or a link.
    fn present(&self, name: &Path) -> io::Result<Option<Content>> {
        let folders: Vec<_> = name.ancestors().skip(1).collect();
        for folder in folders.into_iter().rev().skip(1) {
            let path = self.request.folder.join(folder);
            if path.symlink_metadata().is_ok_and(|there| !there.is_dir()) {
                return match self.progress().pruned.contains(folder) {
                    true => Ok(None),
                    false => Err(self.refusal(folder, "is in the way, and is no folder")),
                };
            }
        }
        if self.progress().pruned.contains(name) {
            return Ok(None);
        }
        Content::at(&self.request.folder.join(name))
    }

    fn refusal(&self, name: &Path, cause: &str) -> io::Error {
        let path = self.request.folder.join(name);
        io::Error::other(format!("{} {cause}", self.request.names.of(&path).display()))
    }

    /// Why what is at a name must not be replaced.
    fn protection(&self, name: &Path, present: Option<&Content>) -> Option<&'static str> {
        match (present?, self.progress().manifest.get(name)) {
            _ if self.request.overwrites_edits => None,
            // Only an empty folder is ever replaced.
            (Content::Folder {}, _) => None,
            (present, Some(entry)) if *present == entry.content => None,
            (_, Some(_)) => Some("was edited; --force overwrites it"),
            (_, None) => Some("was not written by hipify-rs; --force overwrites it"),
        }
    }

    fn place(&self, name: &Path, item: &Item, entry: Entry) -> io::Result<Delivery> {
        let path = self.request.folder.join(name);
        self.progress().placed.insert(name.to_owned());
        let present = self.present(name)?;
        let mut delivery = Delivery::default();
        if present.as_ref() == Some(&entry.content) {
            delivery = self.match_mode(&path, item)?;
        } else if self.request.only_compares {
            delivery = self.difference(&path, present.as_ref(), Some(item))?;
            delivery.remark = self
                .protection(name, present.as_ref())
                .map(|_| "its copy in the mirror is someone's work, which only --force overwrites");
        } else if let Some(cause) = self.protection(name, present.as_ref()) {
            return Err(self.refusal(name, cause));
        } else {
            let announced = self.progress().manifest.announce(name, &entry);
            (announced.and_then(|()| item.write(&path, &entry.content)))
                .map_err(|error| self.refusal(name, &format!("was not written: {error}")))?;
            delivery.changed = !matches!(item, Item::Folder);
        }
        self.progress().manifest.insert(name, entry);
        Ok(Delivery { written: self.writes().then_some(path), ..delivery })
    }

    /// For a file whose bytes are right. Its time stays.
    fn match_mode(&self, path: &Path, item: &Item) -> io::Result<Delivery> {
        let Some(wanted) = item.permissions() else { return Ok(Delivery::default()) };
        let present = fs::metadata(path)?.permissions();
        let changed = item::is_executable(&present) != item::is_executable(&wanted);
        if self.writes() && present != wanted {
            fs::set_permissions(path, wanted)?;
        }
        let diff = (changed && !self.writes()).then(|| self.patch.mention("Mode changes", path));
        Ok(Delivery { changed, diff: diff.unwrap_or_default(), ..Delivery::default() })
    }
}

impl Destination for Mirror<'_> {
    fn writes(&self) -> bool {
        !self.request.only_compares
    }

    fn prepare(&self, walked: &Walked) -> Vec<Extra> {
        self.prune_orphans(walked)
    }

    fn deliver(&self, file: &Ported) -> io::Result<Delivery> {
        let name = self.name_of(&file.new_path)?;
        rename::check_vacant(&file.path, &file.new_path)?;
        let text = file.text();
        let item = Item::Text(&text, Some(fs::metadata(&file.path)?.permissions()));
        let helpers = Helper::closure(file.port.helpers.iter().map(|helper| helper.name));
        let mut helpers: Vec<_> = helpers.iter().map(|helper| helper.name.to_owned()).collect();
        helpers.sort();
        self.place(name, &item, Entry { helpers, ..self.entry(Some(&file.path), &item)? })
    }

    fn deliver_helper(&self, path: &Path, helper: &SupportFile) -> io::Result<Delivery> {
        let name = self.name_of(path)?;
        // A project that was ported in place before may have edited its own copy.
        let text = match helpers::state(path, helper) {
            Ok(State::Edited) => fs::read(path)?,
            _ => helpers::file_text(helper),
        };
        let item = Item::Text(&text, None);
        let (entry, present) = (self.entry(None, &item)?, self.present(name)?);
        if present.as_ref() != Some(&entry.content)
            && self.protection(name, present.as_ref()).is_some()
        {
            self.progress().placed.insert(name.to_owned());
            let path = self.request.folder.join(name);
            match helpers::state(&path, helper)? {
                // Its own checksum says that it is ours.
                State::Stale(_) => {
                    let content = present.unwrap_or(Content::Special);
                    self.progress().manifest.insert(name, Entry { content, ..entry.clone() });
                }
                kept => return Ok(Delivery { written: Some(path), ..kept.into() }),
            }
        }
        self.place(name, &item, entry)
    }

    fn finish(&self, walked: &Walked) -> Vec<Extra> {
        let mut extras = self.copy_others(walked);
        extras.extend(self.prune_helpers());
        extras.extend(self.match_folder_modes());
        if let Err(error) = self.progress().manifest.close() {
            let path = self.request.folder.join(own_files::MANIFEST);
            extras.push(Extra { path, kind: ExtraKind::Own, result: Err(error) });
        }
        extras
    }
}
