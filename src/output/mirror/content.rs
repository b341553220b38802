//! What stands at a path, reduced to what tells one version of it from another.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use super::stored_path::StoredPath;
use crate::output::write::unless_absent;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Content {
    /// The XXH3-128 of its bytes, in hex.
    File(String),
    Link(StoredPath),
    Folder {},
    /// A pipe or a device, which no mirror is given.
    #[serde(skip)]
    Special,
}

impl Content {
    /// Follows no link. `None` if nothing is there.
    pub fn at(path: &Path) -> io::Result<Option<Self>> {
        let Some(metadata) = unless_absent(path.symlink_metadata())? else {
            return Ok(None);
        };
        Ok(Some(match metadata.file_type() {
            kind if kind.is_file() => Self::copy(File::open(path)?, io::sink())?,
            kind if kind.is_symlink() => Self::Link(StoredPath(fs::read_link(path)?)),
            kind if kind.is_dir() => Self::Folder {},
            _ => Self::Special,
        }))
    }

    pub fn of(bytes: &[u8]) -> Self {
        Self::File(format!("{:032x}", xxhash_rust::xxh3::xxh3_128(bytes)))
    }

    /// Passes a file of any size on, and says what it held.
    pub fn copy(from: impl Read, mut to: impl Write) -> io::Result<Self> {
        let (mut from, mut hasher) = (BufReader::with_capacity(1 << 16, from), Xxh3Default::new());
        while let chunk @ [_, ..] = from.fill_buf()? {
            hasher.update(chunk);
            to.write_all(chunk)?;
            let length = chunk.len();
            from.consume(length);
        }
        Ok(Self::File(format!("{:032x}", hasher.digest128())))
    }
}
