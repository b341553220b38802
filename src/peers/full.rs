//! Our full translation, behind the flags of a stand-in.

use std::path::{Path, PathBuf};

use crate::engine::{Engine, Port, Refusal};
use crate::file_kind::FileKind;
use crate::options::Options;
use crate::output::findings::{File, Format};
use crate::project::{Project, Source, Surroundings};
use crate::rules::HelperPlace;

/// Our own translation. A peer's caller expects no other files, so helpers are written inline.
pub struct Full(Project);

pub struct FullPort {
    pub port: Port,
    /// The findings, a line each.
    pub findings: String,
}

impl Full {
    pub fn new(options: Options, root: &Path, include_folders: &[PathBuf]) -> Self {
        let folders = include_folders.iter().filter_map(|folder| folder.canonicalize().ok());
        let root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
        Self(Project::new(
            Engine::new(options),
            root,
            Surroundings { include_folders: folders.collect(), ..Surroundings::default() },
        ))
    }

    pub fn port(&self, path: &Path, text: &[u8]) -> Result<FullPort, Refusal> {
        let source = Source {
            path: path.canonicalize().unwrap_or_else(|_| path.to_owned()),
            kind: FileKind::of(path).unwrap_or(FileKind::Header),
        };
        let port = self.0.port_unsaved(&source, text, HelperPlace::Inline)?;
        let file = File { input: path, output: path, is_written: false };
        let mut printer = Format::Short.printer();
        let findings = port.findings.iter().map(|found| printer.finding(&file, found)).collect();
        Ok(FullPort { port, findings })
    }
}
