//! For which vendor a folder's build files compile.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;
use bstr::ByteSlice;

use super::headers::Headers;
use crate::file_kind::{BuildKind, FileKind};
use crate::model::{Included, Switch};
use crate::syntax::constant::Value;

/// A longer build file was generated, and is read no further.
const MOST_BYTES: usize = 256 << 10;

#[derive(Clone, Copy)]
enum Sign {
    Cuda,
    Hip,
    /// The build ports its sources, or `--build-files` wrote this, so its HIP says nothing of theirs.
    Ported,
}

const SIGNS: [(&str, Sign); 16] = [
    ("nvcc", Sign::Cuda),
    ("NVCC", Sign::Cuda),
    (" CUDA", Sign::Cuda),
    ("(CUDA", Sign::Cuda),
    ("_CUDA", Sign::Cuda),
    ("hipcc", Sign::Hip),
    ("amdclang", Sign::Hip),
    (" HIP ", Sign::Hip),
    (" HIP)", Sign::Hip),
    ("(HIP", Sign::Hip),
    ("_HIP", Sign::Hip),
    ("(hip ", Sign::Hip),
    ("hip::", Sign::Hip),
    ("hipify", Sign::Ported),
    ("HIP_ARCH ?=", Sign::Ported),
    ("The GPUs to build for", Sign::Ported),
];

pub enum Vendors {
    /// With the name of the file that says so.
    OnlyHip(PathBuf),
    Both,
    /// Its build for AMD forces a HIP layer into each source.
    Layer(Switch),
    /// CUDA, or a port of CUDA.
    Cuda,
}

/// `None` if the folder's own build files name no GPU compiler.
pub fn vendors_of(headers: &'static Headers, folder: &Path) -> Option<Vendors> {
    static WORDS: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(SIGNS.map(|(word, _)| word)).expect("they are few"));
    let (mut has_cuda, mut is_ported, mut hip_file) = (false, false, None);
    let mut forced = None;
    for path in headers
        .files_in(folder, |name| BuildKind::of(name).is_some_and(|it| it != BuildKind::Python))
    {
        let text = super::read(&path, MOST_BYTES).unwrap_or_default();
        let code = text.lines().filter(|line| !line.trim_ascii_start().starts_with(b"#"));
        if forced.is_none() && text.contains_str("-include") {
            forced = forced_layer(headers, &path, code.clone());
        }
        for found in code.flat_map(|line| WORDS.find_overlapping_iter(line)) {
            match SIGNS[found.pattern().as_usize()].1 {
                Sign::Cuda => has_cuda = true,
                Sign::Hip => _ = hip_file.get_or_insert_with(|| path.clone()),
                Sign::Ported => is_ported = true,
            }
        }
    }
    if let Some(switch) = forced.filter(|_| hip_file.is_some() && !is_ported) {
        return Some(Vendors::Layer(switch));
    }
    match (has_cuda, hip_file) {
        (true, Some(_)) => Some(Vendors::Both),
        (false, Some(_)) if is_ported => Some(Vendors::Cuda),
        (false, Some(path)) => Some(Vendors::OnlyHip(path)),
        (true, None) => Some(Vendors::Cuda),
        (false, None) => None,
    }
}

/// Looks for `-include HEADER`, where the header gives CUDA's names the meaning of HIP's. The switch
/// is the variable of the last test before it.
fn forced_layer<'t>(
    headers: &'static Headers,
    path: &Path,
    lines: impl Iterator<Item = &'t [u8]>,
) -> Option<Switch> {
    let mut tested = &b"HIP"[..];
    for line in lines {
        let names = line.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'_');
        let mut names = names.filter(|name| !name.is_empty());
        if matches!(
            names.next(),
            Some(b"if" | b"ifdef" | b"ifndef" | b"ifeq" | b"ifneq" | b"elseif")
        ) {
            let is_variable = |name: &&[u8]| {
                name[0].is_ascii_uppercase() && !matches!(*name, b"NOT" | b"DEFINED")
            };
            tested = names.find(is_variable).unwrap_or(tested);
        }
        let operands = line
            .split_str("-include")
            .skip(1)
            .filter_map(|rest| rest.fields_with(char::is_whitespace).next());
        if operands.take(8).any(|word| is_amd_side(headers, path, word)) {
            let is_off = matches!(headers.defines_of(path).get(tested), Some(Value::Undefined));
            return (!is_off).then(|| Switch::in_build_file(tested.to_str_lossy().into_owned()));
        }
    }
    None
}

fn is_amd_side(headers: &'static Headers, build_file: &Path, word: &[u8]) -> bool {
    let word = word.trim_with(|it| "\"')=".contains(it));
    // What follows the last variable is all that is known of the path.
    let known =
        word.rfind_byteset(")}").map_or(word, |at| word[at + 1..].trim_start_with(|it| it == '/'));
    let Ok(relative) = known.to_path() else { return false };
    let beside =
        || build_file.with_file_name(relative).canonicalize().ok().filter(|it| it.is_file());
    let elsewhere = || headers.namesakes.of(headers, relative).pop().cloned();
    FileKind::of(relative).is_some_and(FileKind::is_header)
        && beside()
            .or_else(elsewhere)
            .is_some_and(|it| headers.file(&it).facts().is_amd_side_of_layer())
}
