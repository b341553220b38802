//! One thing that belongs in a mirror, and how it is put there.

use std::fs::{self, File, Permissions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::content::Content;
use super::stored_path::StoredPath;
use crate::output::write::{self, Staged};
use crate::project::own_files;

pub enum Item<'a> {
    /// With the mode of its source, if it has one.
    Text(&'a [u8], Option<Permissions>),
    Copy(&'a Path, Permissions),
    Link {
        target: PathBuf,
        is_to_folder: bool,
    },
    Folder,
}

impl Item<'_> {
    pub fn content(&self) -> io::Result<Content> {
        Ok(match self {
            Self::Text(text, _) => Content::of(text),
            Self::Copy(source, _) => Content::copy(File::open(source)?, io::sink())?,
            Self::Link { target, .. } => Content::Link(StoredPath(target.clone())),
            Self::Folder => Content::Folder {},
        })
    }

    pub fn permissions(&self) -> Option<Permissions> {
        match self {
            Self::Text(_, Some(source)) | Self::Copy(_, source) => Some(inherited(source)),
            _ => None,
        }
    }

    /// Replaces any file, link or empty folder at the path. `content` is what was announced.
    pub fn write(&self, path: &Path, content: &Content) -> io::Result<()> {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        match write::unless_absent(path.symlink_metadata())? {
            Some(there) if there.is_dir() => fs::remove_dir(path)?,
            Some(_) if matches!(self, Self::Folder) => fs::remove_file(path)?,
            _ => {}
        }
        let stage = || {
            let staged = Staged::new(path)?;
            self.permissions().map(|mode| staged.file.set_permissions(mode)).transpose()?;
            io::Result::Ok(staged)
        };
        match self {
            Self::Text(text, _) => {
                let mut staged = stage()?;
                staged.file.write_all(text)?;
                staged.commit()
            }
            Self::Copy(source, _) => {
                let staged = stage()?;
                if Content::copy(File::open(source)?, &staged.file)? != *content {
                    return Err(io::Error::other("it changed during the run; run again"));
                }
                staged.commit()
            }
            Self::Link { target, is_to_folder } => {
                let staged = own_files::staged_path(path);
                write::clear(&staged)?;
                link(target, &staged, *is_to_folder)?;
                fs::rename(staged, path)
            }
            Self::Folder => fs::create_dir(path),
        }
    }
}

/// A copy belongs to whoever runs us, so it gets no set-id bit.
#[cfg(unix)]
fn inherited(source: &Permissions) -> Permissions {
    use std::os::unix::fs::PermissionsExt;
    Permissions::from_mode(source.mode() & !0o7000)
}

/// Windows replaces no read-only file.
#[cfg(windows)]
#[expect(clippy::permissions_set_readonly_false)]
fn inherited(source: &Permissions) -> Permissions {
    let mut permissions = source.clone();
    permissions.set_readonly(false);
    permissions
}

/// The one part of a mode that version control keeps.
#[cfg(unix)]
pub fn is_executable(permissions: &Permissions) -> bool {
    std::os::unix::fs::PermissionsExt::mode(permissions) & 0o100 != 0
}

#[cfg(windows)]
pub fn is_executable(_: &Permissions) -> bool {
    false
}

#[cfg(unix)]
fn link(target: &Path, path: &Path, _is_to_folder: bool) -> io::Result<()> {
    std::os::unix::fs::symlink(target, path)
}

#[cfg(windows)]
fn link(target: &Path, path: &Path, is_to_folder: bool) -> io::Result<()> {
    use std::os::windows::fs::{symlink_dir, symlink_file};
    if is_to_folder { symlink_dir(target, path) } else { symlink_file(target, path) }
}
