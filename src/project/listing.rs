//! Reads each folder once, for the walk and for every later question about what it holds.
//!
//! Most includes name system headers, and would each cost dozens of failed lookups.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, RwLock};
use std::{fs, io};

use rustc_hash::FxHashMap;

use crate::file_kind::FileKind;

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    File(Option<FileKind>),
    Folder,
    Link,
    /// A pipe, a socket or a device.
    Special,
}

pub struct Listing {
    pub path: PathBuf,
    items: FxHashMap<OsString, Item>,
    pub has_header: bool,
    pub has_source: bool,
}

/// The listings by path, and how many items they have in all.
#[derive(Default)]
pub struct Listings(RwLock<(FxHashMap<OsString, Arc<Listing>>, usize)>);

impl Listing {
    /// The path of a folder in this one, with no link left in it.
    pub fn folder(&self, name: &str) -> PathBuf {
        match self.items.get(OsStr::new(name)) {
            Some(Item::Link) => fs::canonicalize(self.path.join(name)).unwrap_or_default(),
            _ => self.path.join(name),
        }
    }

    /// In no order.
    pub fn items(&self) -> impl Iterator<Item = (&OsStr, Item)> {
        self.items.iter().map(|(name, &item)| (name.as_os_str(), item))
    }

    pub fn has(&self, name: impl AsRef<OsStr>) -> bool {
        self.items.contains_key(name.as_ref())
    }

    pub fn has_folder(&self, name: &str) -> bool {
        matches!(self.items.get(OsStr::new(name)), Some(Item::Folder | Item::Link))
    }
}

impl Listings {
    /// Forgetting all listings now and then keeps memory flat on any number of files.
    const MOST_ITEMS: usize = 100_000;

    /// A folder that cannot be read counts as empty.
    pub fn of(&self, folder: &Path) -> Arc<Listing> {
        let known = self.0.read().expect("no holder panics").0.get(folder.as_os_str()).cloned();
        known.unwrap_or_else(|| self.read(folder).0)
    }

    /// Reads a folder anew. After a failure, the listing has what could be read.
    pub fn read(&self, folder: &Path) -> (Arc<Listing>, io::Result<()>) {
        let mut found = Vec::with_capacity(32);
        let result = fs::read_dir(folder).and_then(|mut entries| {
            entries.try_for_each(|entry| {
                let entry = entry?;
                let name = entry.file_name();
                let item = match entry.file_type()? {
                    kind if kind.is_file() => Item::File(FileKind::of(Path::new(&name))),
                    kind if kind.is_dir() => Item::Folder,
                    kind if kind.is_symlink() => Item::Link,
                    _ => Item::Special,
                };
                found.push((name, item));
                Ok(())
            })
        });
        let kinds =
            || found.iter().filter_map(|it| if let Item::File(kind) = it.1 { kind } else { None });
        let listing = Arc::new(Listing {
            path: folder.to_owned(),
            has_header: kinds().any(FileKind::is_header),
            has_source: !kinds().all(FileKind::is_header),
            items: found.into_iter().collect(),
        });
        let (all, count) = &mut *self.0.write().expect("no holder panics");
        if *count >= Self::MOST_ITEMS {
            (*all, *count) = Default::default();
        }
        *count += 1 + listing.items.len();
        all.insert(folder.into(), listing.clone());
        (listing, result)
    }

    /// The regular file that a relative path names in a folder, with no link or `..` left in it.
    pub fn find(&self, folder: &Listing, relative: &Path) -> Option<PathBuf> {
        let resolved =
            || fs::canonicalize(folder.path.join(relative)).ok().filter(|path| path.is_file());
        let mut parts = relative.components();
        let name = match parts.next() {
            Some(Component::Normal(name)) => name,
            Some(Component::ParentDir) => {
                let above = folder.path.parent();
                return above.map_or_else(resolved, |it| self.find(&self.of(it), parts.as_path()));
            }
            _ => return resolved(),
        };
        match (folder.items.get(name)?, parts.as_path()) {
            (Item::Link, _) => resolved(),
            (Item::File(_), rest) => rest.as_os_str().is_empty().then(|| folder.path.join(name)),
            (Item::Folder, rest) => self.find(&self.of(&folder.path.join(name)), rest),
            (Item::Special, _) => None,
        }
    }

    /// The sources of some kinds beneath a folder, in the order of their paths, without what is
    /// hidden. The search takes one of its steps for each item that it meets, and ends with the last.
    pub fn sources_beneath(
        &self,
        top: &Path,
        is_wanted: impl Fn(FileKind) -> bool,
        steps: &mut usize,
    ) -> impl Iterator<Item = PathBuf> {
        let mut pending = vec![(top.to_owned(), Item::Folder)];
        std::iter::from_fn(move || {
            while let Some((path, item)) = pending.pop().filter(|_| *steps > 0) {
                if item != Item::Folder {
                    return Some(path);
                }
                let (listing, known) = (self.of(&path), pending.len());
                *steps = steps.saturating_sub(listing.items.len());
                let taken = listing.items().filter(|&(name, item)| match item {
                    _ if name.as_encoded_bytes().starts_with(b".") => false,
                    Item::File(kind) => kind.is_some_and(&is_wanted),
                    _ => item == Item::Folder,
                });
                pending.extend(taken.map(|(name, item)| (path.join(name), item)));
                pending[known..].sort_unstable_by(|a, b| b.0.as_os_str().cmp(a.0.as_os_str()));
            }
            None
        })
    }
}
