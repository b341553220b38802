//! The root of a project, and the paths that a person is shown.

use std::io;
use std::path::{Component, Path, PathBuf};

/// An absolute path with no link in its folders. A link to a file stays, so that it can be judged.
pub fn locate(path: &Path) -> io::Result<PathBuf> {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) if !path.metadata()?.is_dir() => {
            Ok(Path::new(".").join(folder).canonicalize()?.join(name))
        }
        _ => path.canonicalize(),
    }
}

/// Like [`locate`], for a folder that may not exist yet.
pub fn locate_new_folder(path: &Path, current: &Path) -> PathBuf {
    current.join(path).components().fold(PathBuf::new(), |located, part| {
        let next = tidy(&located.join(part));
        next.canonicalize().unwrap_or(next)
    })
}

/// Resolves `.` and `..` without a look at the disk, as is right where a path holds no link.
pub fn tidy(path: &Path) -> PathBuf {
    let mut tidied = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidied.file_name().is_some() => _ = tidied.pop(),
            part => tidied.push(part),
        }
    }
    tidied
}

/// The root when neither `--root` nor a `hipify.toml` gives it. All paths are located.
pub fn guess(paths: &[PathBuf], current: &Path) -> PathBuf {
    match paths {
        [only] if only.is_dir() => only.clone(),
        _ if paths.iter().all(|path| path.starts_with(current)) => current.to_owned(),
        _ => common_folder(paths).unwrap_or(current).to_owned(),
    }
}

/// The deepest folder that is, or holds, each of the paths.
pub fn common_folder(paths: &[PathBuf]) -> Option<&Path> {
    paths
        .first()?
        .ancestors()
        .find(|above| paths.iter().all(|path| path.starts_with(above)) && above.is_dir())
}

/// The folders around a path, the innermost first, up to the root. Both are located.
pub fn folders_above<'p>(path: &'p Path, root: &Path) -> impl Iterator<Item = &'p Path> + use<'p> {
    let shortest = if path.starts_with(root) { root.as_os_str().len() } else { usize::MAX };
    path.ancestors().skip(1).take_while(move |it| it.as_os_str().len() >= shortest)
}

/// Shortens paths: relative to the current folder, or to the root for a file outside it.
#[derive(Clone)]
pub struct Names {
    pub current: PathBuf,
    pub root: PathBuf,
}

impl Names {
    pub fn of<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.current).or_else(|_| path.strip_prefix(&self.root)).unwrap_or(path)
    }

    /// A name that an editor can open from the current folder.
    pub fn to_open<'a>(&self, path: &'a Path) -> &'a Path {
        path.strip_prefix(&self.current).unwrap_or(path)
    }
}
