//! Lines and columns of bytes.

use std::ops::Range;

use bstr::ByteSlice;
use memchr::{memchr, memchr_iter, memchr2, memrchr, memrchr2};

use super::BOM;

/// Counted from 1; the column in characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// Finds positions for rising offsets, reading each byte once.
pub struct Locator<'a> {
    text: &'a [u8],
    offset: usize,
    position: Position,
    line_end: u8,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        let line_end = if newline_of(text) == "\r" { b'\r' } else { b'\n' };
        Self { text, offset: text_start(text), position: Position { line: 1, column: 1 }, line_end }
    }

    pub fn locate(&mut self, offset: usize) -> Position {
        let mut passed = self.text.get(self.offset..offset).unwrap_or_default();
        self.offset += passed.len();
        if let Some(last) = memrchr(self.line_end, passed) {
            self.position.line += memchr_iter(self.line_end, passed).count();
            self.position.column = 1;
            passed = &passed[last + 1..];
        }
        self.position.column +=
            if passed.is_ascii() { passed.len() } else { passed.chars().count() };
        self.position
    }
}

/// The first byte after any byte order mark.
pub fn text_start(text: &[u8]) -> usize {
    if text.starts_with(BOM) { BOM.len() } else { 0 }
}

/// The line end that the text uses first.
pub fn newline_of(text: &[u8]) -> &'static str {
    match memchr(b'\n', text) {
        Some(at) if text[..at].ends_with(b"\r") => "\r\n",
        None if text.contains(&b'\r') => "\r",
        _ => "\n",
    }
}

pub fn line_start(text: &[u8], offset: usize) -> usize {
    memrchr2(b'\n', b'\r', &text[..offset]).map_or(text_start(text).min(offset), |at| at + 1)
}

/// The start of an offset's line, if only blanks stand before the offset.
pub fn indent_start(text: &[u8], offset: usize) -> Option<usize> {
    let start = text[..offset].rfind_not_byteset(b" \t").map_or(0, |at| at + 1);
    (start == text_start(text) || text[..start].ends_with(b"\n") || text[..start].ends_with(b"\r"))
        .then_some(start)
}

/// The start of the following line, or the end of the text.
pub fn next_line(text: &[u8], offset: usize) -> usize {
    match memchr2(b'\n', b'\r', &text[offset..]).map(|length| offset + length) {
        Some(end) if text[end..].starts_with(b"\r\n") => end + 2,
        Some(end) => end + 1,
        None => text.len(),
    }
}

/// The line that holds an offset, without its end, and cut to `reach` bytes on each side.
pub fn line_around(text: &[u8], offset: usize, reach: usize) -> Range<usize> {
    let from = offset.saturating_sub(reach).max(text_start(text).min(offset));
    let to = (offset + reach).min(text.len());
    let start = memrchr2(b'\n', b'\r', &text[from..offset]).map_or(from, |at| from + at + 1);
    let end = memchr2(b'\n', b'\r', &text[offset..to]).map_or(to, |at| offset + at);
    start..end
}
