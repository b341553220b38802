//! Knows the files that we wrote and that cannot say so themselves: copies, and unmarked outputs.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::job::{JsonPath, Outcome};
use super::selection::relative;
use crate::output::write::{Staged, unless_absent};

pub const FILE_NAME: &str = ".hipify-torch.json";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Stored {
    version: u32,
    /// By the path from the ledger's folder.
    files: BTreeMap<String, Entry>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It follows the project's file, which may well be hand-written.
    Copy,
    Output,
}

/// With the hash of the file's bytes.
type Entry = (Kind, String);

pub struct Ledger {
    folder: PathBuf,
    known: BTreeMap<String, Entry>,
    added: BTreeMap<String, Entry>,
}

impl Ledger {
    pub fn read(folder: &Path) -> io::Result<Self> {
        Ok(Self { known: stored(folder)?.files, folder: folder.into(), added: BTreeMap::new() })
    }

    /// We wrote these very bytes there.
    pub fn vouches_for(&self, kind: Kind, path: &Path, bytes: &[u8]) -> bool {
        self.known.get(&self.key(path)) == Some(&(kind, hash(bytes)))
    }

    pub fn add(&mut self, kind: Kind, path: &Path, bytes: &[u8]) {
        if !self.vouches_for(kind, path, bytes) {
            self.added.insert(self.key(path), (kind, hash(bytes)));
        }
    }

    pub fn save(self, outcome: &mut Outcome) {
        let path = self.folder.join(FILE_NAME);
        let save = || {
            // Staging takes the lock, so the entries of a run beside this one are kept.
            let mut staged = Staged::new(&path)?;
            let mut stored = stored(&self.folder)?;
            stored.files.extend(self.added.clone());
            staged.file.write_all(&serde_json::to_vec_pretty(&stored)?)?;
            staged.commit()
        };
        let is_new = !path.exists();
        match (!self.added.is_empty()).then(save) {
            Some(Ok(())) if is_new => outcome.created_files.push(JsonPath(path)),
            Some(Err(error)) => outcome.warn(&path, format!("cannot write it: {error}")),
            _ => {}
        }
    }

    fn key(&self, path: &Path) -> String {
        relative(path, &self.folder).to_str_lossy().into()
    }
}

fn stored(folder: &Path) -> io::Result<Stored> {
    let path = folder.join(FILE_NAME);
    let Some(text) = unless_absent(fs::read(&path))? else {
        return Ok(Stored { version: VERSION, files: BTreeMap::new() });
    };
    let stored = serde_json::from_slice(&text).ok().filter(|it: &Stored| it.version == VERSION);
    stored.ok_or_else(|| {
        io::Error::other(format!("{}: it is no ledger of version {VERSION}", path.display()))
    })
}

fn hash(bytes: &[u8]) -> String {
    format!("{:016x}", xxhash_rust::xxh3::xxh3_64(bytes))
}
