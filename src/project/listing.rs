//! Answers whether a file exists from a folder's listing, which is read once.
//!
//! Most includes name system headers, and would each cost dozens of failed lookups.

use std::ffi::OsString;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, RwLock};

use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
enum Item {
    File,
    Folder,
    Link,
}

pub struct Listing {
    path: PathBuf,
    items: FxHashMap<OsString, Item>,
}

#[derive(Default)]
pub struct Listings(RwLock<FxHashMap<OsString, Arc<Listing>>>);

impl Listing {
    /// The path of a folder in this one, with no link left in it.
    pub fn folder(&self, name: &str) -> PathBuf {
        match self.items.get(std::ffi::OsStr::new(name)) {
            Some(Item::Link) => fs::canonicalize(self.path.join(name)).unwrap_or_default(),
            _ => self.path.join(name),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.items.iter().filter(|(_, item)| **item == Item::File).map(|(name, _)| Path::new(name))
    }

    pub fn has_folder(&self, name: &str) -> bool {
        self.items.get(std::ffi::OsStr::new(name)).is_some_and(|&item| item != Item::File)
    }
}

impl Listings {
    /// Forgetting all listings now and then keeps memory flat on any number of folders.
    const MOST: usize = 1024;

    pub fn of(&self, folder: &Path) -> Arc<Listing> {
        if let Some(listing) = self.0.read().expect("no holder panics").get(folder.as_os_str()) {
            return listing.clone();
        }
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let items = entries.filter_map(|entry| {
            let item = match entry.file_type().ok()? {
                kind if kind.is_file() => Item::File,
                kind if kind.is_dir() => Item::Folder,
                kind => kind.is_symlink().then_some(Item::Link)?,
            };
            Some((entry.file_name(), item))
        });
        let listing = Arc::new(Listing { path: folder.to_owned(), items: items.collect() });
        let mut all = self.0.write().expect("no holder panics");
        if all.len() >= Self::MOST {
            all.clear();
        }
        all.insert(folder.into(), listing.clone());
        listing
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
            (Item::File, rest) => rest.as_os_str().is_empty().then(|| folder.path.join(name)),
            (Item::Folder, rest) => self.find(&self.of(&folder.path.join(name)), rest),
        }
    }
}
