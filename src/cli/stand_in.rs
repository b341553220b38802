//! What the two stand-ins share: our full translation behind their flags, and a careful write.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::analysis::FileKind;
use crate::engine::{Engine, Port, Refusal};
use crate::options::Options;
use crate::output::findings::{File, Format};
use crate::output::write::{self, Staged};
use crate::project::{Project, Source};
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
        Self(Project::new(Engine::new(options), root, folders.collect()))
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

/// Writes where opening the path would, and keeps the mode. A file is at every moment whole.
pub fn overwrite(path: &Path, text: &[u8]) -> io::Result<()> {
    match fs::metadata(path) {
        // `/dev/stdout` may lead to a file that the shell holds open.
        Ok(found) if !found.is_file() || path.parent() == Some("/dev".as_ref()) => {
            fs::write(path, text)
        }
        Ok(found) if found.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(found) => {
            let mut staged = Staged::new(&path.canonicalize()?)?;
            staged.resemble(&found)?;
            staged.file.write_all(text)?;
            staged.commit()
        }
        Err(_) => write::replace(&std::path::absolute(path)?, text),
    }
}
