//! Ports CMake files and Makefiles. Each is read alone, and no I/O is done.

mod cmake;
mod draft;
mod flags;
mod make;
mod paths;
mod script;
mod settle;
mod table;
#[cfg(test)]
mod tests;

use std::path::Path;

use bstr::ByteSlice;

use crate::analysis::FileKind;
use crate::edit::{Edits, Overlap};
use crate::finding::Flag;
use crate::options::Options;
use draft::Draft;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuildKind {
    CMake,
    Make,
    /// A program that describes a build. It gets findings and no edits.
    Script,
}

impl BuildKind {
    pub fn of(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_str()?.to_ascii_lowercase();
        let name = name.strip_suffix(".in").unwrap_or(&name);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        match (stem, extension) {
            // A project's copy of CMake's own module is no longer used after the port.
            ("findcuda" | "findcudatoolkit", "cmake") => None,
            ("cmakelists", "txt") | (_, "cmake") => Some(Self::CMake),
            ("setup", "py") | ("meson", "build") | ("sconstruct" | "sconscript", "") => {
                Some(Self::Script)
            }
            (_, "prehip" | "bak" | "orig" | "rej" | "swp" | "md" | "txt" | "pl" | "py") => None,
            _ if name.ends_with('~') => None,
            (_, "mk" | "mak" | "make" | "makefile") => Some(Self::Make),
            ("make", "inc" | "config" | "def" | "defs" | "rules" | "common") => Some(Self::Make),
            _ if extension != "inc" && FileKind::of(Path::new(name)).is_some() => None,
            _ => (name.starts_with("makefile") || name == "gnumakefile").then_some(Self::Make),
        }
    }
}

/// Whether a glance shows anything of CUDA, in a file that a person keeps.
pub fn may_need_port(source: &[u8]) -> bool {
    const SIGNS: &[&str] = &[
        "cuda",
        "nvcc",
        ".cu",
        "sm_",
        "nvidia",
        "gencode",
        "-xptxas",
        "thrust",
        "(cub",
        "cub::",
        "-expt-",
        "fast_math",
        "-lineinfo",
        "maxrregcount",
        "-rdc",
    ];
    let text = source.to_ascii_lowercase();
    let is_generated = text.starts_with(b"# cmake generated file");
    !is_generated
        && (SIGNS.iter().any(|sign| text.contains_str(sign)) || table::LIBRARIES.occur_in(source))
}

/// The first carriage return that no line feed follows. Neither Make nor CMake ends a line there.
pub fn lone_carriage_return(source: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'\r', source).find(|at| source.get(at + 1) != Some(&b'\n'))
}

pub fn port(
    source: &[u8],
    kind: BuildKind,
    options: &Options,
) -> Result<(Edits, Vec<Flag>), Overlap> {
    settle::settle(source, |text| {
        let mut draft = Draft::new(text, options);
        match kind {
            _ if !may_need_port(text) => {}
            BuildKind::CMake => cmake::port(&mut draft),
            BuildKind::Make => make::port(&mut draft),
            BuildKind::Script => script::check(&mut draft),
        }
        let (edits, flags) = draft.finish();
        Ok((Edits::new(text, edits)?, flags))
    })
}
