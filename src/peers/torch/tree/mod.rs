//! Does a job: copies the project, translates its files and writes their outputs.

mod copy;
pub mod dump;
mod inputs;
pub mod job;
mod ledger;
mod plan;
pub mod python;
pub mod selection;

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::options::Options;
use crate::output::write::{overwrite, replace, unless_absent};
use crate::peers::full::Full;
use crate::peers::torch::{Profile, Substitutions};
use crate::project::parallel;
use inputs::Reader;
use job::{FileStatus, Job, JsonPath, Outcome};
use ledger::{Kind, Ledger};
use plan::Output;
use selection::{Selection, absolute};

pub fn hipify(job: &Job) -> io::Result<Outcome> {
    let custom_map = job.custom_map_list.as_deref().map(read_custom_map).transpose()?;
    let (project, folder) = (absolute(&job.project_directory)?, absolute(&job.output_directory)?);
    let (mut outcome, mut ledger) = (Outcome::default(), Ledger::read(&folder)?);
    let profile = profile(job);
    let is_copy = copy::refresh(&project, &folder, &mut ledger, &mut outcome)
        .map_err(|error| in_file(&folder, error))?;
    let selection = Selection::new(job, &profile, &project, &folder)?;
    let full = (job.full)
        .then(|| Full::new(Options::for_torch(job.torch), &folder, &selection.include_folders));
    let searches = Default::default();
    let reader = Reader { selection: &selection, profile: &profile, custom_map, full, searches };
    let outputs = plan::make(&reader, &ledger, &mut outcome);
    write_all(&outputs, &mut outcome);
    for (result, output) in outputs.iter().filter(|(_, output)| !output.is_marked) {
        let file = &outcome.files[*result];
        let kind = if file.path.0 == output.path { Kind::Copy } else { Kind::Output };
        if file.status != FileStatus::Unwritable && (is_copy || kind == Kind::Output) {
            ledger.add(kind, &output.path, &output.text());
        }
    }
    ledger.save(&mut outcome);
    Ok(outcome)
}

/// The project's files that the job would start from.
pub fn list(job: &Job) -> io::Result<Vec<PathBuf>> {
    let project = absolute(&job.project_directory)?;
    Ok(Selection::new(job, &profile(job), &project, &project)?.roots)
}

fn profile(job: &Job) -> Profile {
    Profile::new(job.torch, job.is_pytorch_extension, job.hip_clang_launch)
}

fn read_custom_map(path: &Path) -> io::Result<Substitutions> {
    #[derive(Deserialize)]
    struct File {
        custom_map: BTreeMap<String, String>,
    }
    Substitutions::new(read_json::<File>(path)?.custom_map, false).map_err(|it| in_file(path, it))
}

pub fn read_json<T: DeserializeOwned>(path: &Path) -> io::Result<T> {
    let text = fs::read_to_string(path).map_err(|error| in_file(path, error))?;
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| in_file(path, error))
}

pub fn in_file(path: &Path, error: impl std::fmt::Display) -> io::Error {
    io::Error::other(format!("{}: {error}", path.display()))
}

enum Written {
    Created,
    Replaced,
    UpToDate,
}

fn write_all(outputs: &[(usize, Output)], outcome: &mut Outcome) {
    for (_, output) in outputs {
        let missing = output.path.ancestors().skip(1).take_while(|folder| !folder.exists());
        // If a folder cannot be made, the write says so.
        let made =
            Vec::from_iter(missing).into_iter().rev().filter(|it| fs::create_dir(it).is_ok());
        outcome.created_folders.extend(made.map(|folder| JsonPath(folder.into())));
    }
    parallel::in_order(
        outputs,
        None,
        |(_, output)| write(output),
        |(result, output), written| {
            let file = &mut outcome.files[*result];
            match written {
                Ok(Written::Created) => outcome.created_files.push(JsonPath(output.path.clone())),
                Ok(Written::Replaced) => {}
                Ok(Written::UpToDate) => file.status = FileStatus::UpToDate,
                Err(error) => {
                    (file.status, file.hipified_path) =
                        (FileStatus::Unwritable, Some(file.path.clone()));
                    outcome.warn(&output.path, format!("cannot write it: {error}"));
                }
            }
            ControlFlow::Continue(())
        },
    );
}

fn write(output: &Output) -> io::Result<Written> {
    let (path, text) = (&output.path, output.text());
    match unless_absent(fs::read(path))? {
        Some(present) if present == text => Ok(Written::UpToDate),
        Some(_) => overwrite(path, &text).map(|()| Written::Replaced),
        None => replace(path, &text).map(|()| Written::Created),
    }
}
