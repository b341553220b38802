//! Ports CUDA source to HIP.
//!
//! This is the engine of the `hipify-rs` command, for one buffer at a time:
//!
//! ```
//! let options = hipify_rs::Options::default();
//! let port = hipify_rs::translate("drop.cpp", b"void drop(void* p) { cudaFree(p); }", &options)?;
//! assert_eq!(port.text, b"void drop(void* p) { (void)hipFree(p); }");
//! assert!(port.findings.is_empty());
//! # Ok::<(), hipify_rs::Error>(())
//! ```

#![warn(missing_docs)]

mod build_files;
mod catalog;
mod cli;
mod defines;
mod edit;
mod engine;
mod explain;
mod file_kind;
mod finding;
mod fix;
mod model;
mod options;
mod output;
mod peers;
mod project;
mod ptx;
mod report;
mod rules;
mod spelling;
mod syntax;
mod table;
#[cfg(test)]
mod tests;
mod toolkit;
mod verify;

use std::path::Path;

use file_kind::{BuildKind, FileKind};

pub use catalog::Level;
#[doc(hidden)]
pub use cli::main;
pub use finding::Finding;
pub use options::{Launch, Math, Options};
pub use table::{Libs, Warp};

/// A ported buffer.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// The ported source, with any helpers that it needs written inline.
    pub text: Vec<u8>,
    /// What is left for a person, in order of position.
    pub findings: Vec<Finding>,
}

/// Why a buffer was not ported.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct Error(engine::Refusal);

/// Ports one buffer, and reads no file. The name says what it is: a C, C++ or CUDA file, a
/// CMake file or a Makefile.
pub fn translate(
    name: impl AsRef<Path>,
    source: &[u8],
    options: &Options,
) -> Result<Translation, Error> {
    let engine = engine::Engine::new(options.clone());
    let (name, header) = (name.as_ref(), FileKind::Header);
    let port = match BuildKind::of(name) {
        Some(kind) => engine.port_build_file(source, kind),
        None => engine.port_alone(source, FileKind::of(name).unwrap_or(header)),
    };
    let port = port.map_err(Error)?;
    Ok(Translation { text: port.edits.apply(source), findings: port.findings })
}
