//! `--write`: the sources are replaced.

use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::helpers::{self, State};
use super::write::{self, Staged};
use super::{Delivery, Destination, Extra, rename};
use crate::project::Ported;
use crate::project::walk::Walked;
use crate::table::SupportFile;

pub struct InPlace {
    pub keeps_backups: bool,
}

impl Destination for InPlace {
    fn replaces_inputs(&self) -> bool {
        true
    }

    fn writes(&self) -> bool {
        true
    }

    fn prepare(&self, walked: &Walked) -> Vec<Extra> {
        for path in &walked.litter {
            // Another user's litter does no harm where it is.
            let _ = write::clear(path);
        }
        Vec::new()
    }

    fn deliver(&self, file: &Ported) -> io::Result<Delivery> {
        if !file.changes() {
            return Ok(Delivery::default());
        }
        let metadata = fs::metadata(&file.path)?;
        write::check_writable(&file.path, &metadata)?;
        self.replace(file, &metadata)?;
        let is_backed_up =
            || fs::read(backup_path(&file.path)).is_ok_and(|text| text == file.original);
        let remark = if self.keeps_backups && !is_backed_up() {
            Some("an older backup is kept, and no new one was made")
        } else {
            has_other_names(&metadata)
                .then_some("it was a hard link; its other names keep the old text")
        };
        Ok(Delivery {
            changed: true,
            written: Some(file.new_path.clone()),
            remark,
            ..Delivery::default()
        })
    }

    fn deliver_helper(&self, path: &Path, helper: &SupportFile) -> io::Result<Delivery> {
        match helpers::state(path, helper)? {
            State::Stale(_) => {
                fs::create_dir_all(path.parent().unwrap_or(path))?;
                write::replace(path, &helpers::file_text(helper))?;
                Ok(Delivery { changed: true, ..Delivery::default() })
            }
            kept => Ok(kept.into()),
        }
    }
}

impl InPlace {
    fn replace(&self, file: &Ported, metadata: &Metadata) -> io::Result<()> {
        let text = file.text();
        let staged = stage(&file.new_path, &text, metadata)?;
        if !rename::is_half_done(file) {
            rename::check_vacant(&file.path, &file.new_path)?;
        }
        if self.keeps_backups {
            back_up(&file.path, &file.original, metadata)?;
        }
        // As late as can be, so that an editor's save is not lost.
        let present = write::unless_absent(fs::read(&file.path))?;
        if present.as_ref() != Some(&file.original) {
            let is_done_by_another_run = fs::read(&file.new_path).is_ok_and(|there| there == text)
                && (file.new_path == file.path || present.is_none());
            return match is_done_by_another_run {
                true => Ok(()),
                false => Err(io::Error::other("it changed during the run; run again")),
            };
        }
        staged.commit()?;
        if file.new_path != file.path {
            write::unless_absent(fs::remove_file(&file.path))?;
        }
        Ok(())
    }
}

/// Keeps the original as `NAME.prehip`, unless that exists.
pub fn back_up(source: &Path, original: &[u8], metadata: &Metadata) -> io::Result<()> {
    let path = backup_path(source);
    match write::unless_absent(path.symlink_metadata())? {
        Some(_) if !path.is_file() => Err(io::Error::other("its backup's name is taken")),
        Some(_) => Ok(()),
        None => stage(&path, original, metadata)?.commit(),
    }
}

pub fn backup_path(source: &Path) -> PathBuf {
    let mut path = source.as_os_str().to_owned();
    path.push(".prehip");
    path.into()
}

fn stage(path: &Path, text: &[u8], model: &Metadata) -> io::Result<Staged> {
    let mut staged = Staged::new(path)?;
    staged.resemble(model)?;
    staged.file.write_all(text)?;
    // This may be the only copy, and a network file system tells of a full disk only now.
    staged.file.sync_data()?;
    Ok(staged)
}

#[cfg(unix)]
fn has_other_names(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::{Edit, Edits};
    use crate::engine::Port;

    /// Delivers the port of `old` to a file that holds `present` by then.
    fn deliver_late(present: &str) -> (io::Result<Delivery>, String) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.cu");
        fs::write(&path, present).unwrap();
        let edits = Edits::new(b"old", vec![Edit { span: 0..3, text: "new".into() }]).unwrap();
        let port = Port { edits, ..Port::default() };
        let file = Ported { path: path.clone(), new_path: path, original: "old".into(), port };
        let result = InPlace { keeps_backups: false }.deliver(&file);
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
        (result, fs::read_to_string(&file.path).unwrap())
    }

    #[test]
    fn a_save_during_the_run_is_kept() {
        let (result, text) = deliver_late("saved");
        assert!(result.is_err_and(|error| error.to_string().contains("changed during the run")));
        assert_eq!(text, "saved");
    }

    #[test]
    fn another_run_may_have_done_the_work() {
        let (result, text) = deliver_late("new");
        assert!(result.is_ok());
        assert_eq!(text, "new");
    }
}
