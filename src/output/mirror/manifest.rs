//! The record of what was written into a mirror. `docs/writing.md` has its format.
//!
//! Each write is noted in a journal before it happens, so that after a kill the next run still
//! knows our files from the user's. The journal's lock makes runs take turns.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Component, Path, PathBuf};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::content::Content;
use super::stored_path::StoredPath;
use crate::output::write::{self, unless_absent};
use crate::project::own_files::{self, JOURNAL, MANIFEST};
use crate::syntax::BOM;

const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Relative to the mirror. A helper has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<StoredPath>,
    #[serde(flatten)]
    pub content: Content,
    /// The helpers that the file needs, directly or through each other.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub helpers: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Stored<Files> {
    version: u32,
    files: Files,
}

pub struct Manifest {
    folder: PathBuf,
    entries: BTreeMap<StoredPath, Entry>,
    is_saved: bool,
    /// Locked. A run that only compares has none.
    journal: Option<File>,
}

impl Manifest {
    /// For a run that only compares. It sees no other run's work half done.
    pub fn read(folder: &Path, drops_damaged: bool) -> io::Result<Self> {
        let mut journal = unless_absent(File::open(own_file(folder, JOURNAL)?))?;
        let mut notes = Vec::new();
        if let Some(journal) = &mut journal {
            let _ = journal.lock_shared();
            journal.read_to_end(&mut notes)?;
        }
        let mut manifest = Self::empty(folder, None);
        manifest.load(&notes, drops_damaged)?;
        Ok(manifest)
    }

    /// Waits until no other run writes to the mirror, which is made if need be.
    pub fn lock(folder: &Path, drops_damaged: bool) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = own_file(folder, JOURNAL)?;
        let mut journal = loop {
            let file = File::options().read(true).append(true).create(true).open(&path)?;
            if write::lock(&file, &path)? {
                break file;
            }
        };
        let mut notes = Vec::new();
        journal.read_to_end(&mut notes)?;
        let mut manifest = Self::empty(folder, Some(journal));
        // Saving at once marks a new mirror as one, before any file is in it.
        let opened = manifest.load(&notes, drops_damaged).and_then(|()| manifest.save());
        if opened.is_err() && notes.is_empty() {
            let _ = fs::remove_file(path);
        }
        opened.map(|()| manifest)
    }

    fn empty(folder: &Path, journal: Option<File>) -> Self {
        Self { folder: folder.to_owned(), entries: BTreeMap::new(), is_saved: false, journal }
    }

    fn load(&mut self, notes: &[u8], drops_damaged: bool) -> io::Result<()> {
        if let Some(text) = unless_absent(fs::read(own_file(&self.folder, MANIFEST)?))? {
            let text = text.strip_prefix(BOM).unwrap_or(&text);
            match parse(text) {
                Ok(entries) => (self.entries, self.is_saved) = (entries, true),
                Err(_) if is_newer(text) => {
                    return Err(io::Error::other(format!(
                        "its {MANIFEST} is from a newer hipify-rs; upgrade, or mirror elsewhere"
                    )));
                }
                Err(_) if drops_damaged => {}
                Err(cause) => {
                    return Err(io::Error::other(format!(
                        "its {MANIFEST} is damaged ({cause}); --force starts a new one"
                    )));
                }
            }
        }
        // A kill or a full disk may have cut a line short; its write never began.
        let notes = notes.lines().filter_map(|line| serde_json::from_slice(line).ok());
        for (name, entry) in notes.filter(|(name, _): &(StoredPath, Entry)| is_inside(name)) {
            let path = self.folder.join(&name.0);
            if self.journal.is_some() {
                write::clear(&own_files::staged_path(&path))?;
            }
            if Content::at(&path).is_ok_and(|there| there.as_ref() == Some(&entry.content)) {
                self.insert(&name.0, entry);
            }
        }
        Ok(())
    }

    pub fn get(&self, name: &Path) -> Option<&Entry> {
        self.entries.get(name)
    }

    /// Each folder comes before what is in it.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (&Path, &Entry)> {
        self.entries.iter().map(|(name, entry)| (name.0.as_path(), entry))
    }

    /// Notes a write that is about to happen.
    pub fn announce(&mut self, name: &Path, entry: &Entry) -> io::Result<()> {
        let note = serde_json::to_string(&(StoredPath(name.to_owned()), entry))?;
        self.journal.iter().try_for_each(|mut file| file.write_all(format!("\n{note}").as_bytes()))
    }

    pub fn insert(&mut self, name: &Path, entry: Entry) {
        if self.get(name) != Some(&entry) {
            self.entries.insert(StoredPath(name.to_owned()), entry);
            self.is_saved = false;
        }
    }

    pub fn remove(&mut self, name: &Path) {
        self.is_saved &= self.entries.remove(name).is_none();
    }

    fn save(&mut self) -> io::Result<()> {
        if !self.is_saved {
            let stored = Stored { version: VERSION, files: &self.entries };
            let text = serde_json::to_string_pretty(&stored)? + "\n";
            write::replace(&self.folder.join(MANIFEST), text.as_bytes())?;
            self.is_saved = true;
        }
        Ok(())
    }

    /// Stores it, and lets the next run in.
    pub fn close(&mut self) -> io::Result<()> {
        if let Some(_lock) = self.journal.take() {
            self.save()?;
            write::clear(&own_files::staged_path(&self.folder.join(MANIFEST)))?;
            unless_absent(fs::remove_file(self.folder.join(JOURNAL)))?;
        }
        Ok(())
    }
}

/// A link would be written through, and a pipe would never end.
fn own_file(folder: &Path, name: &str) -> io::Result<PathBuf> {
    let path = folder.join(name);
    match path.symlink_metadata() {
        Ok(there) if !there.is_file() => {
            Err(io::Error::other(format!("its {name} is no regular file")))
        }
        _ => Ok(path),
    }
}

fn parse(text: &[u8]) -> Result<BTreeMap<StoredPath, Entry>, String> {
    let Stored::<BTreeMap<_, _>> { version, files } =
        serde_json::from_slice(text).map_err(|error| error.to_string())?;
    match files.keys().find(|name| !is_inside(name)) {
        _ if version != VERSION => Err(format!("there is no version {version}")),
        Some(name) => Err(format!("`{}` is not inside the mirror", name.0.display())),
        None => Ok(files),
    }
}

fn is_newer(text: &[u8]) -> bool {
    serde_json::from_slice::<serde_json::Value>(text)
        .is_ok_and(|stored| stored["version"].as_u64() > Some(VERSION.into()))
}

fn is_inside(name: &StoredPath) -> bool {
    name.0.file_name().is_some()
        && name.0.components().all(|part| matches!(part, Component::Normal(_)))
}
