//! Writes a file so that it is at every moment whole: old or new.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

pub use crate::project::access::check_writable;
use crate::project::own_files;

/// The next text of a file, which grows beside it and then takes its place.
///
/// Its name follows from the file's and it is locked, so two runs take turns at a file, and a run
/// that finishes the job of a killed one clears what that one left.
pub struct Staged {
    pub file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Staged {
    pub fn new(target: &Path) -> io::Result<Self> {
        let path = own_files::staged_path(target);
        loop {
            match File::create_new(&path) {
                Ok(file) if lock(&file, &path)? => {
                    return Ok(Self { file, path, target: target.to_owned() });
                }
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::AlreadyExists => clear(&path)?,
                Err(error) => return Err(error),
            }
        }
    }

    /// Gives it the mode of another file and, where that is allowed, its owner.
    pub fn resemble(&self, model: &Metadata) -> io::Result<()> {
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, fchown};
            let _ = fchown(&self.file, Some(model.uid()), Some(model.gid()))
                .or_else(|_| fchown(&self.file, None, Some(model.gid())));
        }
        self.file.set_permissions(model.permissions())
    }

    pub fn commit(self) -> io::Result<()> {
        // Where locks do not work, another run may have put its half-written file in our place.
        if !is_at(&self.file, &self.path)? {
            return Err(io::Error::other("another run is writing it"));
        }
        fs::rename(&self.path, &self.target)
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        if is_at(&self.file, &self.path).unwrap_or(false) {
            let _ = fs::remove_file(&self.path);
        }
    }
}

/// For a file that can be made again. It gets the mode of any new file.
pub fn replace(path: &Path, text: &[u8]) -> io::Result<()> {
    let mut staged = Staged::new(path)?;
    staged.file.write_all(text)?;
    staged.commit()
}

/// Removes a staged file that a killed run left, or waits until a live run is done with it.
pub fn clear(path: &Path) -> io::Result<()> {
    let remove = || {
        if !path.symlink_metadata()?.is_file() {
            return fs::remove_file(path);
        }
        // NFS locks only what is open for writing.
        let file = File::options().write(true).open(path).or_else(|_| File::open(path))?;
        if lock(&file, path)? { fs::remove_file(path) } else { Ok(()) }
    };
    unless_absent(remove()).map(drop)
}

/// Waits for the lock. False if its last holder moved or removed the file meanwhile.
pub fn lock(file: &File, path: &Path) -> io::Result<bool> {
    // Some cluster file systems have no locks, and a single run needs none.
    let _ = file.lock();
    is_at(file, path)
}

#[cfg(unix)]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use std::os::unix::fs::MetadataExt;
    let identity = |metadata: Metadata| (metadata.dev(), metadata.ino());
    let Some(there) = unless_absent(fs::metadata(path))? else { return Ok(false) };
    Ok(identity(there) == identity(file.metadata()?))
}

#[cfg(not(unix))]
fn is_at(file: &File, path: &Path) -> io::Result<bool> {
    use same_file::Handle;
    Ok(unless_absent(Handle::from_path(path))? == Some(Handle::from_file(file.try_clone()?)?))
}

/// `None` where the failure only says that nothing is at the path.
pub fn unless_absent<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        result => result.map(Some),
    }
}

/// Writes where opening the path would, and keeps the mode. A file is at every moment whole.
pub fn overwrite(path: &Path, text: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        // `/dev/stdout` may lead to a file that the shell holds open.
        Ok(found) if !found.is_file() || path.parent() == Some("/dev".as_ref()) => {
            fs::write(path, text)
        }
        Ok(found) => {
            check_writable(path, &found)?;
            let mut staged = Staged::new(&path.canonicalize()?)?;
            staged.resemble(&found)?;
            staged.file.write_all(text)?;
            staged.commit()
        }
        Err(_) => replace(&std::path::absolute(path)?, text),
    }
}
