//! The names of the files that hipify-rs keeps for itself. No walk takes them for a project's.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

/// Marks a folder as a mirror, and says what was written there.
pub const MANIFEST: &str = ".hipify-manifest.json";
/// Lies beside the manifest while a run writes.
pub const JOURNAL: &str = ".hipify-journal";

/// Where a file's next text is written. A hash keeps the name short enough for any file system.
pub fn staged_path(target: &Path) -> PathBuf {
    let name = target.file_name().unwrap_or_default().as_encoded_bytes();
    target.with_file_name(format!(".hipify-{:016x}.tmp", xxhash_rust::xxh3::xxh3_64(name)))
}

pub fn is_staged(name: &OsStr) -> bool {
    let hash = name.as_encoded_bytes().strip_prefix(b".hipify-");
    hash.and_then(|rest| rest.strip_suffix(b".tmp"))
        .is_some_and(|hash| hash.len() == 16 && hash.iter().all(u8::is_ascii_hexdigit))
}
