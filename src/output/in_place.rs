//! `--write`: the sources are replaced.

use std::path::Path;
use std::{fs, io};

use super::helpers::{self, State};
use super::{Delivery, Destination, write};
use crate::project::Ported;
use crate::table::Helper;

pub struct InPlace {
    pub keeps_backups: bool,
}

impl Destination for InPlace {
    fn replaces_inputs(&self) -> bool {
        true
    }

    fn deliver(&self, file: &Ported) -> io::Result<Delivery> {
        if !file.changes() {
            return Ok(Delivery::default());
        }
        let metadata = fs::metadata(&file.path)?;
        if metadata.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        let is_renamed = file.new_path != file.path;
        if is_renamed {
            write::check_vacant(file)?;
        }
        if self.keeps_backups {
            write::create(
                &file.path.with_added_extension("prehip"),
                &file.original,
                Some(metadata.permissions()),
            )?;
        }
        write::replace(&file.new_path, &file.text(), Some(metadata.permissions()))?;
        if is_renamed {
            fs::remove_file(&file.path)?;
        }
        let remark = has_other_names(&metadata)
            .then_some("it was a hard link; its other names keep the old text");
        Ok(Delivery {
            changed: true,
            written: Some(file.new_path.clone()),
            remark,
            ..Delivery::default()
        })
    }

    fn deliver_helper(&self, path: &Path, helper: &Helper) -> io::Result<Delivery> {
        match helpers::state(path, helper)? {
            State::Stale(_) => {
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                write::replace(path, &helpers::file_text(helper), None)?;
                Ok(Delivery { changed: true, ..Delivery::default() })
            }
            kept => Ok(kept.into()),
        }
    }
}

#[cfg(unix)]
fn has_other_names(metadata: &fs::Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &fs::Metadata) -> bool {
    false
}
