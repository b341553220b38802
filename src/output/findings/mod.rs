//! The formats in which findings are shown.

mod human;

use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use serde::Deserialize;

use super::text::{printable, printable_path};
use crate::finding::{Finding, Place};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// The source line, marked
    #[default]
    Human,
    /// path:line:column: level[rule]: message
    Short,
}

/// The findings of one file.
pub struct FileFindings<'a> {
    pub input: &'a Path,
    /// The file that was written, if one was. The user will open that one.
    pub written: Option<&'a Path>,
    pub findings: &'a [Finding],
}

impl FileFindings<'_> {
    fn path(&self) -> &Path {
        self.written.unwrap_or(self.input)
    }

    fn place<'a>(&self, finding: &'a Finding) -> &'a Place {
        if self.written.is_some() { &finding.output } else { &finding.input }
    }
}

impl Format {
    pub fn write(self, file: &FileFindings, output: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Human => human::write(file, output),
            Self::Short => write_short(file, output),
        }
    }
}

fn write_short(file: &FileFindings, output: &mut dyn Write) -> io::Result<()> {
    let path = printable_path(file.path());
    for finding in file.findings {
        let (position, level, rule) =
            (file.place(finding).position, finding.level(), finding.rule());
        writeln!(
            output,
            "{path}:{}:{}: {level}[{rule}]: {}",
            position.line,
            position.column,
            printable(&finding.message())
        )?;
    }
    Ok(())
}
