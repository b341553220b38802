//! Finds the folder of headers that a library installs, since its helpers must go with them.

use std::path::{Path, PathBuf};

use super::root;
use crate::build_files;
use crate::table::Helper;

/// `None` if the helpers belong at the root. They stay where an earlier run put them, and only a run
/// that `ports_build_files` chooses another place.
pub fn headers_folder(root: &Path, ports_build_files: bool) -> Option<PathBuf> {
    const MOST_BYTES: usize = 1 << 20;
    if root.join(Helper::FOLDER).exists() {
        return None;
    }
    let text = |name: &str| super::read(&root.join(name), MOST_BYTES).unwrap_or_default();
    let copied = build_files::copied_header_folders(&text("Makefile"));
    let folders = build_files::installed_header_folders(&text("CMakeLists.txt"))
        .into_iter()
        .chain(copied.into_iter().filter(|it| root.join(it).is_dir()))
        .map(|it| root::tidy(&root.join(it)));
    let mut folders = folders
        .filter(|it| it.starts_with(root) && it.canonicalize().is_ok_and(|real| real == *it));
    folders.find(|folder| ports_build_files || folder.join(Helper::FOLDER).is_dir())
}
