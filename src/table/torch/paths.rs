//! The names that PyTorch gives its files for ROCm. Each path is relative, with `/` between its parts.

use bstr::ByteSlice;

use crate::table::peers::{List, PeerRow};

/// Outside an extension, these parts of PyTorch's own tree are edited where they are.
const EDITED_IN_PLACE: [&str; 3] = ["torch/", "third_party/nvfuser/", "tools/autograd/templates/"];
const RENAMES: [(&str, &str); 3] = [("cuda", "hip"), ("CUDA", "HIP"), ("THC", "THH")];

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
pub fn split(path: &[u8]) -> (&[u8], &[u8], &[u8]) {
    let (folder, name) = path.split_at(path.rfind_byte(b'/').map_or(0, |slash| slash + 1));
    let dot = name.rfind_byte(b'.').filter(|&dot| name[..dot].iter().any(|&byte| byte != b'.'));
    let (stem, extension) = name.split_at(dot.unwrap_or(name.len()));
    (folder, stem, extension)
}

pub fn is_edited_in_place(path: &[u8]) -> bool {
    EDITED_IN_PLACE.iter().any(|prefix| path.starts_with_str(prefix))
}

pub fn is_torch_header(path: &[u8], is_extension: bool) -> bool {
    // Only PyTorch itself includes THC's headers without their folder.
    let is_thc = path.starts_with(if is_extension { b"THC/" } else { b"THC" });
    (is_thc && !path.starts_with(b"THCP"))
        || PeerRow::starting_with(b"ATen")
            .any(|row| row.is_in(List::TorchFolder) && path.starts_with_str(row.key()))
}
