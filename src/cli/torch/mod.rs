//! `hipify-rs torch`: PyTorch's hipify, behind the command line of hipify_torch.

mod args;

use std::io;

use super::console::{self, Console};
use super::{Status, Usage};
use crate::output::text::{printable, printable_path};
use crate::output::write::overwrite;
use crate::peers::torch::tree::job::Outcome;
use crate::peers::torch::tree::selection::absolute;
use crate::peers::torch::tree::{self, dump, python};
pub use args::TorchArgs;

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
        return Err(tree::in_file(&job.project_directory, "the project folder does not exist"));
    }
    if args.list_files_only {
        for path in tree::list(&job)? {
            console.print(format!("{}\n", printable_path(&path)).as_bytes());
        }
        return Ok(Status::Done);
    }
    let outcome = tree::hipify(&job)?;
    show(&outcome, console);
    overwrite(&args.dump_dict_file, dump::text(&job, &outcome)?.as_bytes())
        .map_err(|error| tree::in_file(&args.dump_dict_file, error))?;
    Ok(if outcome.is_complete() { Status::Done } else { Status::Failed })
}

fn show(outcome: &Outcome, console: &mut Console) {
    outcome.files.iter().for_each(|file| console.print(file.progress().as_bytes()));
    for warning in &outcome.warnings {
        console.say(format!("{}\n", printable(warning)).as_bytes());
    }
    for error in &outcome.errors {
        console.say(console::error_line(error).as_bytes());
    }
    if outcome.is_complete() {
        console.say(b"Successfully preprocessed all matching files.\n");
    }
    console.print(outcome.totals().as_bytes());
}
