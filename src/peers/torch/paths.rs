//! What PyTorch's hipify makes of a path. Each is relative to the project, with `/` between its parts.

use bstr::ByteSlice;

use crate::table::peers::{List, PeerRow};

/// Outside an extension, these parts of PyTorch's own tree are edited where they are.
const EDITED_IN_PLACE: [&str; 3] = ["torch/", "third_party/nvfuser/", "tools/autograd/templates/"];
const RENAMES: [(&str, &str); 3] = [("cuda", "hip"), ("CUDA", "HIP"), ("THC", "THH")];
const MARKED_EXTENSIONS: [&str; 7] = [".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp"];

/// Build files predict these names, so even `barracuda` becomes `barrahip`.
pub fn output_name(path: &[u8], is_extension: bool) -> Vec<u8> {
    if !is_extension && is_edited_in_place(path) {
        return path.into();
    }
    let (folder, stem, extension) = split(path);
    let mut new_folder = renamed(folder, &RENAMES);
    let mut new_stem = renamed(stem, &RENAMES[..if folder == b"caffe2/core/" { 2 } else { 3 }]);
    if new_folder == folder && !is_extension {
        new_folder.extend(b"hip/");
    } else if new_folder == folder && new_stem == stem && extension != b".cu" {
        new_stem.extend(b"_hip");
    }
    [&new_folder[..], &new_stem, if extension == b".cu" { b".hip" } else { extension }].concat()
}

fn renamed(mut part: &[u8], renames: &[(&str, &str)]) -> Vec<u8> {
    let mut new = Vec::with_capacity(part.len());
    while !part.is_empty() {
        let rename = renames.iter().find(|(from, _)| part.starts_with_str(from));
        let (length, to) = rename.map_or((1, &part[..1]), |(from, to)| (from.len(), to.as_bytes()));
        new.extend(to);
        part = &part[length..];
    }
    new
}

/// The folder with its last `/`, the stem, and the extension with its dot.
fn split(path: &[u8]) -> (&[u8], &[u8], &[u8]) {
    let (folder, name) = path.split_at(path.rfind_byte(b'/').map_or(0, |slash| slash + 1));
    let dot = name.rfind_byte(b'.').filter(|&dot| name[..dot].iter().any(|&byte| byte != b'.'));
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    (folder, stem, extension)
}

fn starts_with_any(path: &[u8], prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| path.starts_with_str(prefix))
}

pub fn is_edited_in_place(path: &[u8]) -> bool {
    starts_with_any(path, &EDITED_IN_PLACE)
}

/// Its output begins with the line that says it is generated.
pub fn is_marked(path: &[u8]) -> bool {
    MARKED_EXTENSIONS.iter().any(|extension| path.ends_with_str(extension))
}

pub fn is_torch_header(path: &[u8], is_extension: bool) -> bool {
    // Only PyTorch itself includes THC's headers without their folder.
    let is_thc = path.starts_with(if is_extension { b"THC/" } else { b"THC" });
    (is_thc && !path.starts_with(b"THCP"))
        || PeerRow::starting_with(b"ATen")
            .any(|row| row.is_in(List::TorchFolder) && path.starts_with_str(row.key()))
}

pub fn has_math_rewrite(path: &[u8]) -> bool {
    matches!(split(path).2, b".cu" | b".cuh") && !path.contains_str("PowKernel")
}

/// Whose file it is. The first generation has a table for each, outside an extension.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Torch,
    SparseOrLinalg,
    Caffe2 { is_for_gpu: bool },
}

impl Owner {
    pub fn of(path: &[u8]) -> Self {
        let lower = path.to_ascii_lowercase();
        let is_torch = is_edited_in_place(path)
            || (starts_with_any(path, &["aten/", "third_party/fbgemm/"])
                && !path.starts_with(b"aten/src/ATen/core/"));
        let is_linalg =
            lower.contains_str("linalg") && !lower.contains_str("batchlinearalgebralibblas");
        if !is_torch {
            let (_, stem, extension) = split(path);
            let is_named = stem.contains_str("gpu") || matches!(extension, b".cu" | b".cuh");
            let is_in_c10 = path.starts_with(b"c10/cuda");
            Self::Caffe2 { is_for_gpu: is_in_c10 || (is_named && !stem.contains_str("cudnn")) }
        } else if is_linalg || lower.contains_str("sparse") {
            Self::SparseOrLinalg
        } else {
            Self::Torch
        }
    }
}
