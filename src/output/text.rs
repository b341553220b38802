//! Users' text, made safe to show.

use std::borrow::Cow;
use std::path::Path;

use clap::builder::styling::Style;

pub const BOLD: Style = Style::new().bold();

/// CI runners obey these anywhere in a line of a log.
const LOG_COMMANDS: [&str; 2] = ["##[", "##vso["];

/// It could drive a terminal, end a line, or turn the text around it backwards.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// One line that cannot drive a terminal: control characters are written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_unsafe) && !text.contains("##") {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if is_unsafe(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
        if LOG_COMMANDS.iter().any(|command| safe.ends_with(command)) {
            safe.insert(safe.len() - 1, '\\');
        }
    }
    safe.into()
}

/// A path with `/` between its parts, on any platform.
pub fn path_bytes(path: &Path) -> Cow<'_, [u8]> {
    let bytes = path.as_os_str().as_encoded_bytes();
    match std::path::MAIN_SEPARATOR {
        '/' => bytes.into(),
        _ => bstr::ByteSlice::replace(bytes, "\\", "/").into(),
    }
}

pub fn path_text(path: &Path) -> String {
    String::from_utf8_lossy(&path_bytes(path)).into_owned()
}

/// It may begin a line of a log, where `::` would begin a command to GitHub's runner.
pub fn printable_path(path: &Path) -> String {
    let text = path_text(path);
    let prefix = if text.trim_start().starts_with("::") { "./" } else { "" };
    format!("{prefix}{}", printable(&text))
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
