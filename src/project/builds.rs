//! For which vendor a folder's build files compile.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

use super::headers::Headers;
use crate::file_kind::BuildKind;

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
    /// CUDA, or a port of CUDA.
    Cuda,
}

/// `None` if the folder's own build files name no GPU compiler.
pub fn vendors_of(headers: &Headers, folder: &Path) -> Option<Vendors> {
    static WORDS: LazyLock<AhoCorasick> =
        LazyLock::new(|| AhoCorasick::new(SIGNS.map(|(word, _)| word)).expect("they are few"));
    let (mut has_cuda, mut is_ported, mut hip_file) = (false, false, None);
    for path in headers
        .files_in(folder, |name| BuildKind::of(name).is_some_and(|it| it != BuildKind::Python))
    {
        let text = super::read(&path, MOST_BYTES).unwrap_or_default();
        let code = text
            .split(|&byte| byte == b'\n')
            .filter(|line| !line.trim_ascii_start().starts_with(b"#"));
        for found in code.flat_map(|line| WORDS.find_overlapping_iter(line)) {
            match SIGNS[found.pattern().as_usize()].1 {
                Sign::Cuda => has_cuda = true,
                Sign::Hip => _ = hip_file.get_or_insert_with(|| path.clone()),
                Sign::Ported => is_ported = true,
            }
        }
    }
    match (has_cuda, hip_file) {
        (true, Some(_)) => Some(Vendors::Both),
        (false, Some(_)) if is_ported => Some(Vendors::Cuda),
        (false, Some(path)) => Some(Vendors::OnlyHip(path)),
        (true, None) => Some(Vendors::Cuda),
        (false, None) => None,
    }
}
