//! Answers `python/hipify_rs/`: a call comes as JSON on stdin, and the reply goes to stdout.
//!
//! The two ship in one wheel, so the format is theirs alone.

use std::io;

use bstr::ByteSlice;
use serde::{Deserialize, Serialize};

use super::hipify;
use super::job::{FileResult, Job, Outcome};
use crate::output::text::printable;
use crate::table::torch::output_name;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Hipify(Box<Job>),
    GetHipFilePath { rel_filepath: String, is_pytorch_extension: bool },
}

#[derive(Serialize)]
struct Reply {
    #[serde(flatten)]
    outcome: Outcome,
    /// For each file.
    progress: Vec<String>,
    totals: String,
}

pub fn serve() -> io::Result<Vec<u8>> {
    Ok(match serde_json::from_str(&io::read_to_string(io::stdin())?)? {
        Call::Hipify(job) => {
            let mut outcome = hipify(&job)?;
            outcome.warnings.iter_mut().for_each(|line| *line = printable(line).into());
            let progress = outcome.files.iter().map(FileResult::progress).collect();
            serde_json::to_vec(&Reply { progress, totals: outcome.totals(), outcome })?
        }
        Call::GetHipFilePath { rel_filepath, is_pytorch_extension } => {
            let name = output_name(rel_filepath.as_bytes(), is_pytorch_extension);
            serde_json::to_vec(&name.to_str_lossy())?
        }
    })
}
