//! `--torch`: a release's renames of PyTorch's own names and headers, as rows of our profile.

mod paths;
mod release;

pub use paths::{is_edited_in_place, is_torch_header, output_name, split};
pub use release::TorchRelease;

use super::peers::List;
use super::schema::{OWN_PROFILE, Origin, Row, is_identifier};
use super::{Section, Table};

/// PyTorch's keys leave these out, since it matches any tail of a qualified name.
const OUTER_NAMESPACES: [&str; 2] = ["at::", "c10::"];

pub const LIBRARY: &str = "PyTorch";

/// An include's path lies in one of the folders that PyTorch installs.
pub fn is_in_own_folder(path: &[u8]) -> bool {
    ["ATen/", "c10/", "torch/", "THC/"].iter().any(|folder| path.starts_with(folder.as_bytes()))
}

pub fn is_for_gpu_code(path: &[u8]) -> bool {
    path.starts_with(b"ATen/cuda/") || path.starts_with(b"c10/cuda/")
}

impl Table {
    pub(super) fn add_torch_rows(&mut self, release: TorchRelease) {
        for row in release.rows(List::TorchOwn) {
            let (key, value) = (row.key().trim_end_matches(':'), row.value().trim_end_matches(':'));
            if key.contains('.') {
                self.add_torch_row(Section::Headers, key, value);
            } else if key.split("::").all(is_identifier) {
                self.add_torch_row(Section::Names, key, value);
                for outer in OUTER_NAMESPACES.iter().filter(|_| key.starts_with("cuda::")) {
                    let [key, value] = [key, value].map(|name| format!("{outer}{name}"));
                    self.add_torch_row(Section::Names, &key, &value);
                }
            }
        }
        // `header_target` names the files in these.
        for folder in release.rows(List::TorchFolder).map(|row| row.key()).chain(["THC"]) {
            let folder = format!("{folder}/");
            self.add_torch_row(Section::Headers, &folder, &folder);
        }
    }

    /// Where our table knows the name, as it does `CUDA_VERSION`, its row keeps the meaning better.
    fn add_torch_row(&mut self, section: Section, key: &str, target: &str) {
        if [section, Section::Macros].iter().all(|&it| self.row(it, key.as_bytes()).is_none()) {
            let origin = Origin {
                library: LIBRARY.into(),
                roc: false,
                cuda_only: false,
                when: vec![OWN_PROFILE.into()],
                rank: 0,
                user: true,
            };
            let row = Row { hip: Some(target.into()), ..Row::default() };
            self.overlay.insert(section, key, row, &origin);
        }
    }
}
