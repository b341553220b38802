//! What `exec` learns from a build's folders before it starts the build.

use std::collections::{BTreeSet, VecDeque};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use bstr::ByteSlice;

use crate::build_files::{own_variables, table::MAKE};
use crate::cli::Usage;
use crate::file_kind::BuildKind;
use crate::output::text::printable_path;

/// The folders that a command's arguments name, as in `-C src` or `-Bbuild`.
fn named_folders(command: &[OsString]) -> impl Iterator<Item = PathBuf> {
    let folder = |word: &OsString| {
        let word = word.as_encoded_bytes();
        let path = word.strip_prefix(b"-B").or(word.strip_prefix(b"-C")).unwrap_or(word);
        path.to_path_lossy().into_owned()
    };
    command.iter().skip(1).map(folder).filter(|path| path.is_dir())
}

/// The variables that may be given the toolkit's folder. One with a relative value, here or in a
/// Makefile, names a folder of the project's own.
pub fn toolkit_variables(command: &[OsString]) -> Vec<String> {
    // The nearest files come first, and the limit keeps a large tree from delaying the build.
    let mut entries_left = 20_000_usize;
    let mut pending = VecDeque::from_iter(named_folders(command).chain([".".into()]));
    let mut own = BTreeSet::new();
    while let Some(folder) = pending.pop_front().filter(|_| entries_left > 0) {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten().take(entries_left) {
            entries_left -= 1;
            let path = entry.path();
            if entry.file_type().is_ok_and(|it| it.is_dir()) {
                let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
                pending.extend((!is_hidden).then_some(path));
            } else if matches!(BuildKind::of(&path), Some(BuildKind::Make)) && path.is_file() {
                own.extend(own_variables(&fs::read(path).unwrap_or_default()));
            }
        }
    }
    let is_relative = |name: &str| {
        env::var_os(name).is_some_and(|it| !it.is_empty() && Path::new(&it).is_relative())
    };
    let names = MAKE.toolkit_variables.0.iter().map(|name| name.to_string());
    names.filter(|name| !own.contains(name) && !is_relative(name)).collect()
}

/// Refuses a folder that CMake configured with another toolkit. That toolkit's nvcc refuses too, but
/// a build that is up to date never calls it.
pub fn check_build_folders(command: &[OsString], toolkit: &Path) -> Result<(), Usage> {
    let program = Path::new(&command[0]).file_name().unwrap_or_default();
    if !["cmake", "make", "ninja"].iter().any(|it| program == *it)
        || command.iter().any(|word| word == "--fresh" || word == "-E")
    {
        return Ok(());
    }
    for folder in named_folders(command) {
        let cache = fs::read(folder.join("CMakeCache.txt")).unwrap_or_default();
        let entries = cache.lines().filter(|line| {
            line.starts_with(b"CMAKE_CUDA_COMPILER:") || line.starts_with(b"CUDA_NVCC_EXECUTABLE:")
        });
        let mut compilers = entries.filter_map(|line| line.split_once_str("=")?.1.to_path().ok());
        let is_other = |other: &Path| {
            other.parent() == toolkit.parent() && other.file_name() != toolkit.file_name()
        };
        if compilers.any(|nvcc| nvcc.ancestors().nth(2).is_some_and(is_other)) {
            return Err(Usage(format!(
                "{} was configured under other options of `exec`; give it those, or use a new build folder",
                printable_path(&folder)
            )));
        }
    }
    Ok(())
}
