//! Ports CMake files and Makefiles. Each is read alone, and no I/O is done.

mod cmake;
mod draft;
mod extension;
mod flags;
mod leftovers;
mod make;
mod paths;
mod script;
mod settle;
mod switch;
pub mod table;
#[cfg(test)]
mod tests;

use bstr::ByteSlice;

use crate::edit::{Edits, Overlap};
use crate::file_kind::BuildKind;
use crate::finding::Diagnostic;
use crate::options::Style;
use crate::table::{Helper, Needs};
pub use cmake::{SETUP as CMAKE_SETUP, installed_header_folders};
use draft::Draft;
pub use draft::Setting;
pub use make::copied_header_folders;
pub use make::switch::own_variables;
pub use switch::{CMAKE_SWITCH, MAKE_SWITCH};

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
        "hipify_compat",
        "cpp_extension",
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

/// The files of ours that a build file includes.
pub fn needs_of(text: &[u8]) -> Needs {
    let is_included = |name: &&str| text.contains_str(format!("{}/{name}", Helper::FOLDER));
    let names = [CMAKE_SETUP.0, CMAKE_SWITCH, MAKE_SWITCH].into_iter().filter(is_included);
    Needs { build_files: names.collect(), ..Needs::default() }
}

pub fn port(
    source: &[u8],
    kind: BuildKind,
    setting: Setting,
) -> Result<(Edits, Vec<Diagnostic>), Overlap> {
    let is_script = matches!(kind, BuildKind::Script | BuildKind::Python);
    let is_extension = is_script && extension::is_built_by(source);
    if kind == BuildKind::Python && !is_extension || is_extension && extension::supports_hip(source)
    {
        return Ok(Default::default());
    }
    let pass = |text: &[u8]| {
        let mut draft = Draft::new(text, setting);
        draft.check_gpus();
        match kind {
            _ if !may_need_port(text) && text == source => {}
            BuildKind::CMake => cmake::port(&mut draft, source),
            BuildKind::Make => make::port(&mut draft),
            BuildKind::Script | BuildKind::Python => script::check(&mut draft, is_extension),
        }
        if !is_script {
            flags::rename_switches(&mut draft);
        }
        leftovers::check(&mut draft);
        draft.finish()
    };
    if setting.options.style == Style::Hip {
        return settle::settle(source, pass);
    }
    let mut draft = Draft::new(source, setting);
    match kind {
        BuildKind::CMake => cmake::switch::add(&mut draft),
        BuildKind::Make => make::switch::add(&mut draft),
        BuildKind::Script | BuildKind::Python => script::report_switch(&mut draft),
    }
    switch::keep_findings(&mut draft, pass(source)?.1);
    draft.finish()
}
