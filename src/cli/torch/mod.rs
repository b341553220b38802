//! `hipify-rs torch`: PyTorch's hipify, behind the command line of hipify_torch.

mod args;
mod copy;
mod hipify;
mod inputs;
mod job;
mod ledger;
mod plan;
mod python;
mod selection;

use std::collections::BTreeMap;
use std::io;
use std::path::Path;

use super::console::{self, Console};
use super::stand_in::overwrite;
use super::{Status, Usage};
use crate::output::text::{printable, printable_path};
pub use args::TorchArgs;
use job::{Job, JsonPath, Outcome};
use selection::absolute;

pub fn run(args: &TorchArgs) -> Result<Status, Usage> {
    let mut console = Console::new();
    let result = match args.serve_python {
        true => python::serve().map(|reply| console.print(&reply)).map(|()| Status::Done),
        false => run_job(args, &mut console),
    };
    console.close().map_err(Usage)?;
    // hipify_cli.py exits 1 when it cannot start.
    Ok(result.unwrap_or_else(|error| {
        console::complain(&error.to_string());
        Status::Flagged
    }))
}

fn run_job(args: &TorchArgs, console: &mut Console) -> io::Result<Status> {
    let job = args.job()?;
    if !absolute(&job.project_directory)?.is_dir() {
        return Err(hipify::in_file(&job.project_directory, "the project folder does not exist"));
    }
    if args.list_files_only {
        for path in hipify::list(&job)? {
            console.print(format!("{}\n", printable_path(&path)).as_bytes());
        }
        return Ok(Status::Done);
    }
    let outcome = hipify::hipify(&job)?;
    show(&outcome, console);
    overwrite(&args.dump_dict_file, dump(&job, &outcome)?.as_bytes())
        .map_err(|error| hipify::in_file(&args.dump_dict_file, error))?;
    Ok(if outcome.errors.is_empty() { Status::Done } else { Status::Failed })
}

fn show(outcome: &Outcome, console: &mut Console) {
    outcome.files.iter().for_each(|file| console.print(file.progress().as_bytes()));
    for warning in &outcome.warnings {
        console.say(format!("{}\n", printable(warning)).as_bytes());
    }
    for error in &outcome.errors {
        console.say(console::error_line(error).as_bytes());
    }
    if outcome.errors.is_empty() {
        console.say(b"Successfully preprocessed all matching files.\n");
    }
    console.print(outcome.totals().as_bytes());
}

/// One line, spaced as Python's `json` does. CMake looks files up by their paths in the project.
fn dump(job: &Job, outcome: &Outcome) -> io::Result<String> {
    let (project, folder) = (absolute(&job.project_directory)?, absolute(&job.output_directory)?);
    let original = |path: &Path| Some(project.join(path.strip_prefix(&folder).ok()?));
    let originals = (outcome.files.iter())
        .filter(|file| file.hipified_path.is_some())
        .filter_map(|file| Some((original(&file.path.0).filter(|it| it.exists())?, file)));
    let files = originals.chain(outcome.files.iter().map(|file| (file.path.0.clone(), file)));
    let entries = BTreeMap::from_iter(files).into_iter().map(|(path, file)| {
        let path = serde_json::to_string(&JsonPath(path))?;
        let output = serde_json::to_string(&file.hipified_path)?;
        Ok(format!(r#"{path}: {{"hipified_path": {output}, "status": "{}"}}"#, file.status.text()))
    });
    Ok(format!("{{{}}}", entries.collect::<io::Result<Vec<_>>>()?.join(", ")))
}
