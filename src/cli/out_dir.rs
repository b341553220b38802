//! `--out-dir`: checks the folder that was named, and opens the mirror in it.

use std::path::{Path, PathBuf};

use super::Usage;
use super::settings::Settings;
use crate::output::mirror::{Mirror, Request};
use crate::project::root;

pub fn locate(given: &Path, settings: &Settings) -> Result<PathBuf, Usage> {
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
