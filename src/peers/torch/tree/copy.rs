//! Brings the output folder's copy of the project up to date.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use walkdir::WalkDir;

use super::job::Outcome;
use super::ledger::{self, Kind, Ledger};
use crate::output::write::{Staged, unless_absent};

/// False if the folder is the project itself.
pub fn refresh(
    project: &Path,
    folder: &Path,
    ledger: &mut Ledger,
    outcome: &mut Outcome,
) -> io::Result<bool> {
    fs::create_dir_all(folder)?;
    let real_folder = folder.canonicalize()?;
    if project.canonicalize()? == real_folder {
        return Ok(false);
    }
    let entries = WalkDir::new(project).follow_links(true).into_iter().filter_entry(|entry| {
        let is_output = entry.file_type().is_dir()
            && entry.path().canonicalize().is_ok_and(|real| real == real_folder);
        !is_output && entry.file_name() != ".git" && entry.file_name() != ledger::FILE_NAME
    });
    for entry in entries {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                outcome.warn(project, format!("not all of it is copied: {error}"));
                continue;
            }
        };
        let source = entry.path();
        let copy = folder.join(source.strip_prefix(project).expect("the walk starts there"));
        let copied = match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir_all(&copy),
            kind if kind.is_file() => copy_file(source, &copy, ledger, outcome),
            _ => Ok(()),
        };
        if let Err(error) = copied {
            outcome.fail(source, format!("cannot copy it to {}: {error}", copy.display()));
        }
    }
    Ok(true)
}

fn copy_file(
    source: &Path,
    copy: &Path,
    ledger: &mut Ledger,
    outcome: &mut Outcome,
) -> io::Result<()> {
    let metadata = fs::metadata(source)?;
    let (size, time) = (metadata.len(), metadata.modified()?);
    if fs::metadata(copy).is_ok_and(|it| it.len() == size && it.modified().ok() == Some(time)) {
        return Ok(());
    }
    let bytes = fs::read(source)?;
    match unless_absent(fs::read(copy))? {
        Some(present) if present == bytes => {}
        Some(present) if !ledger.vouches_for(Kind::Copy, copy, &present) => {
            let source = source.display();
            outcome.warn(copy, format!("it was edited, so it is kept; delete it to get {source}"));
            return Ok(());
        }
        _ => {
            let mut staged = Staged::new(copy)?;
            staged.file.write_all(&bytes)?;
            staged.file.set_permissions(metadata.permissions())?;
            staged.file.set_modified(time)?;
            staged.commit()?;
        }
    }
    ledger.add(Kind::Copy, copy, &bytes);
    Ok(())
}
