//! The formats in which findings are shown. `docs/findings.md` describes each.

mod github;
mod human;
pub mod json;
mod sarif;
mod short;

use std::path::Path;

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

use crate::finding::{Finding, Place};

pub use human::style as level_style;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// The source line, marked, once for each cause
    #[default]
    Human,
    /// path:line:column: level[rule]: message
    Short,
    /// One JSON document, on stdout
    Json,
    /// SARIF 2.1.0, on stdout
    Sarif,
    /// Annotations for GitHub Actions, on stdout
    Github,
}

impl Format {
    /// It stands in place of the diff or the ported text.
    pub fn takes_stdout(self) -> bool {
        !matches!(self, Self::Human | Self::Short)
    }

    pub fn printer(self) -> Box<dyn Printer> {
        match self {
            Self::Human => Box::new(human::Human::default()),
            Self::Short => Box::new(short::Short),
            Self::Json => Box::new(json::Json::new()),
            Self::Sarif => Box::new(sarif::Sarif::new()),
            Self::Github => Box::new(github::Github),
        }
    }
}

/// Each method returns the text that can be shown now.
pub trait Printer: Send {
    fn finding(&mut self, file: &File, finding: &Finding) -> String;

    /// A file that was not done. People read of that on stderr in any format.
    fn failure(&mut self, _path: &Path, _message: &str) -> String {
        String::new()
    }

    fn finish(&mut self, _ending: &Ending) -> String {
        String::new()
    }
}

/// The file that a finding is in, before and after the port.
pub struct File<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    /// The user will open the output if it was written, and otherwise the input.
    pub is_written: bool,
}

impl File<'_> {
    fn path(&self) -> &Path {
        if self.is_written { self.output } else { self.input }
    }

    fn place<'a>(&self, finding: &'a Finding) -> &'a Place {
        if self.is_written { &finding.output } else { &finding.input }
    }
}

/// What is known only at the end of a run.
#[derive(Serialize)]
pub struct Ending<'a> {
    pub summary: Totals,
    /// Only from `verify`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compiled: Option<&'a [Compiled]>,
}

#[derive(Serialize)]
pub struct Totals {
    pub files: usize,
    pub changed: usize,
    pub errors: usize,
    pub warnings: usize,
    pub notes: usize,
    pub denied: usize,
}

#[derive(Serialize)]
pub struct Compiled {
    pub path: String,
    pub result: Verdict,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Passed,
    Failed,
    /// It compiles only as a part of another source, which includes it.
    Included,
}
