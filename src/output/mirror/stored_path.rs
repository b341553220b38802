//! A path in the manifest: `/` between its parts, and `%XX` for `%` and bytes that are not UTF-8.

use std::path::PathBuf;

use bstr::ByteVec;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};

use crate::output::text::path_bytes;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct StoredPath(pub PathBuf);

impl std::borrow::Borrow<std::path::Path> for StoredPath {
    fn borrow(&self) -> &std::path::Path {
        &self.0
    }
}

impl From<StoredPath> for String {
    fn from(path: StoredPath) -> Self {
        let mut text = Self::new();
        for chunk in path_bytes(&path.0).utf8_chunks() {
            text += &chunk.valid().replace('%', "%25");
            text.extend(chunk.invalid().iter().map(|byte| format!("%{byte:02X}")));
        }
        text
    }
}

impl TryFrom<String> for StoredPath {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let bytes = Vec::from_iter(percent_decode_str(&text));
        bytes.into_path_buf().map(Self).map_err(|_| format!("`{text}` is no path"))
    }
}
