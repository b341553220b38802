//! Ports CMake files and Makefiles. Each is read alone, and no I/O is done.

mod cmake;
mod draft;
mod flags;
mod leftovers;
mod make;
mod paths;
mod script;
mod settle;
mod table;
#[cfg(test)]
mod tests;

use bstr::ByteSlice;

use crate::edit::{Edits, Overlap};
use crate::file_kind::BuildKind;
use crate::finding::Diagnostic;
use crate::options::Options;
use draft::Draft;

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
        "hip_arch",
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
    keeps_name: &dyn Fn(&[u8]) -> bool,
) -> Result<(Edits, Vec<Diagnostic>), Overlap> {
    settle::settle(source, |text| {
        let mut draft = Draft::new(text, options, keeps_name);
        draft.check_gpus();
        match kind {
            _ if !may_need_port(text) => {}
            BuildKind::CMake => cmake::port(&mut draft),
            BuildKind::Make => make::port(&mut draft),
            BuildKind::Script => script::check(&mut draft),
        }
        leftovers::check(&mut draft);
        let (edits, diagnostics) = draft.finish();
        Ok((Edits::new(text, edits)?, diagnostics))
    })
}
