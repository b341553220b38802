//! `--out-dir`: checks the folder that was named, and opens the mirror in it.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Usage;
use super::settings::Settings;
use crate::file_kind::FileKind;
use crate::output::mirror::{self, Mirror, Request};
use crate::project::{own_files, root};

/// A part of a project goes to the place in the mirror that it has there already.
pub fn earlier_root(given: &Path, paths: &[PathBuf]) -> Option<PathBuf> {
    let root = mirror::root_of(given)?;
    let is_inside = |path: &PathBuf| root::locate(path).is_ok_and(|it| it.starts_with(&root));
    (!paths.is_empty() && paths.iter().all(is_inside)).then_some(root)
}

/// `-o src` is what someone types who takes the option for the input.
fn holds_sources(folder: &Path) -> bool {
    let mut entries = WalkDir::new(folder).max_depth(2).into_iter().flatten();
    !folder.join(own_files::MANIFEST).exists()
        && entries.any(|entry| FileKind::of(entry.path()).is_some_and(FileKind::is_cuda))
}

pub fn locate(given: &Path, settings: &Settings, is_forced: bool) -> Result<PathBuf, Usage> {
    let (names, root) = (&settings.names, &settings.project.root);
    let folder = root::locate_new_folder(given, &names.current);
    let outsider = settings.paths.iter().find(|path| !path.starts_with(root));
    Err(Usage(match outsider {
        _ if settings.reads_stdin => {
            "`-` goes to stdout, so it cannot be given with --out-dir".into()
        }
        _ if folder == *root => {
            format!("{}: it is the project's root; --write ports in place", given.display())
        }
        _ if folder.exists() && !folder.is_dir() => format!("{}: it is no folder", given.display()),
        _ if !is_forced
            && settings.paths.iter().any(|path| folder.starts_with(path))
            && holds_sources(&folder) =>
        {
            format!(
                "{}: it holds sources of the project's, so it cannot be the mirror; --force makes it one",
                given.display()
            )
        }
        Some(path) => format!(
            "{}: it is outside the root, {}, so it has no place in the mirror",
            names.of(path).display(),
            root.display()
        ),
        None => return Ok(folder),
    }))
}

/// `None` if no mirror was asked for, or none of the paths exists.
pub fn open(
    settings: &Settings,
    only_compares: bool,
    overwrites_edits: bool,
) -> Result<Option<Mirror<'_>>, Usage> {
    let Settings { project, names, paths, selection, .. } = settings;
    let Some(folder) = selection.mirror.as_ref().filter(|_| !paths.is_empty()) else {
        return Ok(None);
    };
    Mirror::open(Request { folder, paths, project, names, only_compares, overwrites_edits })
        .map(Some)
        .map_err(|error| Usage(format!("{}: {error}", folder.display())))
}
