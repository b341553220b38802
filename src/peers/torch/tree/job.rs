//! What a call of PyTorch's `hipify()` asks for, and what it answers.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize, Serializer};

use crate::output::text::{printable, printable_path};
use crate::table::torch::TorchRelease;

pub const EXTENSIONS: [&str; 8] = [".cu", ".cuh", ".c", ".cc", ".cpp", ".h", ".in", ".hpp"];
pub const HEADER_EXTENSIONS: [&str; 3] = [".cuh", ".h", ".hpp"];

/// The fields have the names of PyTorch's parameters.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Job {
    pub project_directory: PathBuf,
    pub output_directory: PathBuf,
    pub extensions: Vec<String>,
    pub header_extensions: Vec<String>,
    pub header_include_dirs: Vec<PathBuf>,
    pub includes: Vec<String>,
    pub ignores: Vec<String>,
    pub extra_files: Vec<PathBuf>,
    pub custom_map_list: Option<PathBuf>,
    pub out_of_place_only: bool,
    pub hip_clang_launch: bool,
    pub is_pytorch_extension: bool,
    pub hipify_extra_files_only: bool,
    pub torch: TorchRelease,
    pub full: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
pub enum FileStatus {
    #[serde(rename = "[ok]")]
    Written,
    #[serde(rename = "[skipped, already hipified]")]
    UpToDate,
    #[serde(rename = "[skipped, no changes]")]
    Unchanged,
    #[serde(rename = "[skipped, no permissions]")]
    Unwritable,
    #[serde(rename = "[ignored, input is hipified output]")]
    Generated,
    #[serde(rename = "[ignored, not to be hipified]")]
    Unselected,
}

impl FileStatus {
    pub fn text(self) -> String {
        let value = serde_json::to_value(self).expect("a status is a string");
        value.as_str().unwrap_or_default().to_owned()
    }
}

/// JSON has no room for a name that is not UTF-8.
#[derive(Clone)]
pub struct JsonPath(pub PathBuf);

impl Serialize for JsonPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0.display())
    }
}

#[derive(Serialize)]
pub struct FileResult {
    pub path: JsonPath,
    pub hipified_path: Option<JsonPath>,
    pub status: FileStatus,
    /// It was reached through an include, and was not asked for.
    pub is_reached: bool,
}

impl FileResult {
    /// The line that PyTorch prints, which is none for an ignored file.
    pub fn progress(&self) -> String {
        self.hipified_path.as_ref().map_or(String::new(), |output| {
            let [from, to] = [&self.path, output].map(|path| printable_path(&path.0));
            format!("{from} -> {to} {}\n", self.status.text())
        })
    }
}

#[derive(Default, Serialize)]
pub struct Outcome {
    /// Headers come before the files that include them.
    pub files: Vec<FileResult>,
    pub launches: usize,
    pub unsupported: BTreeSet<String>,
    /// Lines for stderr.
    pub warnings: Vec<String>,
    pub errors: Vec<String>,
    pub created_files: Vec<JsonPath>,
    /// A folder comes before those inside it.
    pub created_folders: Vec<JsonPath>,
}

impl Outcome {
    pub fn is_complete(&self) -> bool {
        self.errors.is_empty() && self.files.iter().all(|it| it.status != FileStatus::Unwritable)
    }

    /// In PyTorch's words, since scripts read them.
    pub fn totals(&self) -> String {
        let names = Vec::from_iter(self.unsupported.iter().map(|name| printable(name)));
        format!(
            "Total number of unsupported CUDA function calls: {}\n{}\n\n\
             Total number of replaced kernel launches: {}\n",
            names.len(),
            names.join(", "),
            self.launches
        )
    }

    pub fn warn(&mut self, path: &Path, message: impl std::fmt::Display) {
        self.warnings.push(format!("warning: {}: {message}", path.display()));
    }

    pub fn fail(&mut self, path: &Path, message: impl std::fmt::Display) {
        self.errors.push(format!("{}: {message}", path.display()));
    }
}
