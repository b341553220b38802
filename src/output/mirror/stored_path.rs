//! A path in the manifest: `/` between its parts, and `%XX` for `%` and bytes that are not UTF-8.

use std::path::PathBuf;

use bstr::ByteVec;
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
        let decode = || {
            let mut parts = text.split('%');
            let mut bytes = Vec::from(parts.next()?);
            for part in parts {
                let (digits, rest) = part.split_at_checked(2)?;
                bytes.push(u8::from_str_radix(digits, 16).ok()?);
                bytes.push_str(rest);
            }
            bytes.into_path_buf().ok()
        };
        decode().map(Self).ok_or_else(|| format!("`{text}` is no path"))
    }
}
