//! Users' text, made safe to show.

use std::borrow::Cow;
use std::path::Path;

/// One line that cannot drive a terminal: control characters are written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    let is_unsafe =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(is_unsafe) {
        return text.into();
    }
    text.chars()
        .map(|c| if is_unsafe(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}

/// A path with `/` between its parts, on any platform.
pub fn path_bytes(path: &Path) -> Cow<'_, [u8]> {
    let bytes = path.as_os_str().as_encoded_bytes();
    match std::path::MAIN_SEPARATOR {
        '/' => bytes.into(),
        _ => bstr::ByteSlice::replace(bytes, "\\", "/").into(),
    }
}

pub fn printable_path(path: &Path) -> String {
    printable(&String::from_utf8_lossy(&path_bytes(path))).into_owned()
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
