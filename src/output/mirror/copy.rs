//! Brings into a mirror what is not ported: other files, links and empty folders.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::Mirror;
use super::item::Item;
use crate::output::{Delivery, Extra, ExtraKind, rename};
use crate::project::root;
use crate::project::walk::Walked;

impl Mirror<'_> {
    pub(super) fn copy_others(&self, walked: &Walked) -> Vec<Extra> {
        // A source that was refused is copied too: a build must not take an old port for it.
        for source in &walked.sources {
            let _ = self.copy(&source.path, &self.request.project.new_path(&source.path), walked);
        }
        let copy = |path: &PathBuf| Extra {
            result: self.copy(path, &self.new_path_of_other(path), walked),
            path: path.clone(),
            kind: ExtraKind::Copy,
        };
        walked.others.iter().map(copy).collect()
    }

    /// A private folder is as private in the mirror. Its owner can always write there.
    #[cfg(unix)]
    pub(super) fn match_folder_modes(&self) -> Vec<Extra> {
        use std::os::unix::fs::PermissionsExt;
        let placed = self.progress().placed.clone();
        let names =
            std::collections::BTreeSet::from_iter(placed.iter().flat_map(|name| name.ancestors()));
        let failure = |name: &Path| {
            let model = self
                .request
                .project
                .root
                .join(name)
                .symlink_metadata()
                .ok()
                .filter(|it| it.is_dir())?;
            let path = self.request.folder.join(name);
            let present = path.symlink_metadata().ok().filter(|it| it.is_dir())?.permissions();
            let wanted = fs::Permissions::from_mode(model.permissions().mode() | 0o700);
            let error = (present != wanted).then(|| fs::set_permissions(&path, wanted).err())??;
            Some(Extra { path, kind: ExtraKind::Own, result: Err(error) })
        };
        let inner = names
            .into_iter()
            .filter(|name| !name.as_os_str().is_empty() && !self.request.only_compares);
        inner.filter_map(failure).collect()
    }

    #[cfg(not(unix))]
    pub(super) fn match_folder_modes(&self) -> Vec<Extra> {
        Vec::new()
    }

    /// A link is renamed like a source, because includes of it are.
    pub(super) fn new_path_of_other(&self, path: &Path) -> PathBuf {
        let renamed = self.request.project.new_path(path);
        if renamed != path && path.is_symlink() && !path.is_dir() { renamed } else { path.into() }
    }

    fn copy(&self, path: &Path, new_path: &Path, walked: &Walked) -> io::Result<Delivery> {
        let name = self.name_of(new_path)?;
        rename::check_vacant(path, new_path)?;
        if self.progress().placed.contains(name) {
            return Ok(Delivery::default());
        }
        let metadata = path.symlink_metadata()?;
        let item = match metadata.file_type() {
            kind if kind.is_dir() => Item::Folder,
            kind if kind.is_symlink() => Item::Link {
                target: self.link_target(path, name, walked)?,
                is_to_folder: path.is_dir(),
            },
            _ => Item::Copy(path, metadata.permissions()),
        };
        self.place(name, &item, self.entry(Some(path), &item)?)
    }

    /// A link into the project leads to the mirror's copy, and any other leads where it did.
    fn link_target(&self, link: &Path, name: &Path, walked: &Walked) -> io::Result<PathBuf> {
        let (written, project) = (fs::read_link(link)?, self.request.project);
        let Ok(reached) = link.canonicalize() else { return Ok(written) };
        let is_source = project.new_path(&reached) != reached && walked.has_source(&reached);
        let renamed = if is_source { project.new_path(&reached) } else { reached.clone() };
        let wanted = match renamed.strip_prefix(&project.root) {
            Ok(inside) => self.request.folder.join(inside),
            Err(_) if written.is_absolute() => return Ok(written),
            Err(_) => renamed,
        };
        let folder = name.parent().unwrap_or(name);
        let stays_inside = !root::tidy(&folder.join(&written)).starts_with("..");
        if written.is_relative() && stays_inside && !is_source && reached.starts_with(&project.root)
        {
            return Ok(written);
        }
        let way = pathdiff::diff_paths(&wanted, self.request.folder.join(folder)).unwrap_or(wanted);
        Ok(if way.as_os_str().is_empty() { ".".into() } else { way })
    }
}
