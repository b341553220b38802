//! What a path tells PyTorch's hipify about a file. Each is relative to the project, with `/` between its parts.

use bstr::ByteSlice;

use crate::table::torch::{is_edited_in_place, split};

const MARKED_EXTENSIONS: [&str; 7] = [".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".hpp"];

fn starts_with_any(path: &[u8], prefixes: &[&str]) -> bool {
    prefixes.iter().any(|prefix| path.starts_with_str(prefix))
}

/// Its output begins with the line that says it is generated.
pub fn is_marked(path: &[u8]) -> bool {
    MARKED_EXTENSIONS.iter().any(|extension| path.ends_with_str(extension))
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
