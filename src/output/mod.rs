//! Where a port goes: diffs, files and findings. Knows nothing about CUDA.

pub mod diff;
pub mod findings;
pub mod helpers;
pub mod in_place;
pub mod json;
pub mod mirror;
pub mod patch;
pub mod text;
pub mod write;

use std::io;
use std::path::{Path, PathBuf};

use crate::project::walk::Walked;
use crate::project::{Ported, rename};
use crate::table::SupportFile;

/// What became of one file.
#[derive(Default)]
pub struct Delivery {
    /// It changed, or on a dry run would change.
    pub changed: bool,
    /// For stdout.
    pub diff: Vec<u8>,
    /// The file that findings point into, if that is not the input.
    pub written: Option<PathBuf>,
    /// Something that the user should know about it.
    pub remark: Option<&'static str>,
}

/// What became of a file that is neither a source nor a helper.
pub struct Extra {
    pub path: PathBuf,
    pub kind: ExtraKind,
    pub result: io::Result<Delivery>,
}

pub enum ExtraKind {
    Copy,
    Removal,
    /// The manifest, or the diff as a whole.
    Own,
}

pub trait Destination: Sync {
    /// The run has a point even if nobody reads its output.
    fn writes(&self) -> bool {
        false
    }

    /// Inputs may be replaced while the run goes on.
    fn replaces_inputs(&self) -> bool {
        false
    }

    /// Comes before the first source.
    fn prepare(&self, _walked: &Walked) -> Vec<Extra> {
        Vec::new()
    }

    fn deliver(&self, file: &Ported) -> io::Result<Delivery>;

    /// The path is the helper's place in the project.
    fn deliver_helper(&self, path: &Path, helper: &SupportFile) -> io::Result<Delivery>;

    /// Comes after the last helper.
    fn finish(&self, _walked: &Walked) -> Vec<Extra> {
        Vec::new()
    }
}
