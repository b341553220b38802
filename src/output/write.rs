//! Writes a file so that it is at every moment whole: old or new.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::project::Ported;

/// With no permissions given, the file gets those of any new file.
pub fn replace(path: &Path, text: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    stage(path, text, permissions)?.persist(path)?;
    Ok(())
}

/// Leaves an existing file as it is.
pub fn create(path: &Path, text: &[u8], permissions: Option<Permissions>) -> io::Result<()> {
    match stage(path, text, permissions)?.persist_noclobber(path) {
        Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

fn stage(path: &Path, text: &[u8], permissions: Option<Permissions>) -> io::Result<NamedTempFile> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut staged =
        builder.prefix(".hipify-").suffix(".tmp").tempfile_in(path.parent().unwrap_or(path))?;
    if let Some(permissions) = permissions {
        staged.as_file().set_permissions(permissions)?;
    }
    staged.write_all(text)?;
    Ok(staged)
}

/// A renamed file may land only where nothing is, or where a killed run already put it.
pub fn check_vacant(file: &Ported) -> io::Result<()> {
    if file.new_path.symlink_metadata().is_err()
        || fs::read(&file.new_path).is_ok_and(|there| there == file.text())
    {
        return Ok(());
    }
    let name = file.new_path.file_name().unwrap_or_default().to_string_lossy();
    Err(io::Error::new(
        io::ErrorKind::AlreadyExists,
        format!("{name} is in the way of its new name"),
    ))
}
