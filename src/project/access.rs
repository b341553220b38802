//! Whether the user may replace a file.

use std::fs::Metadata;
use std::io::{self, ErrorKind};
use std::path::Path;

/// Replacing a file needs only the right to write its folder, so that to write the file is asked for.
#[cfg_attr(not(unix), expect(unused_variables))]
pub fn check_writable(path: &Path, metadata: &Metadata) -> io::Result<()> {
    if metadata.permissions().readonly() {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
    }
    #[cfg(unix)]
    rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
    Ok(())
}

/// Both the file and its folder may be written.
pub fn can_replace(path: &Path) -> bool {
    #[cfg(unix)]
    if path.parent().is_some_and(|it| rustix::fs::access(it, rustix::fs::Access::WRITE_OK).is_err())
    {
        return false;
    }
    path.metadata().is_ok_and(|metadata| check_writable(path, &metadata).is_ok())
}
