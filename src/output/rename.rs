//! `--rename` never puts two files under one name.

use std::path::Path;
use std::{fs, io};

use crate::project::Ported;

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
