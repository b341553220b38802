//! The text of adjacent string literals, and where each of its bytes was written.

use std::ops::Range;

use bstr::ByteSlice;

use super::{Kind, Syntax};

pub struct StringValue {
    pub tokens: Range<usize>,
    pub text: Vec<u8>,
    /// For each byte of the text, the offsets of its spelling.
    pub spellings: Vec<Range<usize>>,
}

impl Syntax<'_> {
    /// `first` is the first of the literals. `None` for an escape that is not a plain one.
    pub fn string_value(&self, first: usize) -> Option<StringValue> {
        let end = (first..).find(|&at| self.kind(at) != Kind::Text)?;
        let mut value = StringValue { tokens: first..end, text: Vec::new(), spellings: Vec::new() };
        for at in first..end {
            let (content, is_raw) = self.string_content(at)?;
            let mut offset = content.start;
            while offset < content.end {
                let (byte, length) = match &self.source[offset..content.end] {
                    [byte, ..] if is_raw || *byte != b'\\' => (Some(*byte), 1),
                    [_, b'\r', b'\n', ..] => (None, 3),
                    [_, b'\n', ..] => (None, 2),
                    [_, b'n', ..] => (Some(b'\n'), 2),
                    [_, b'r', ..] => (Some(b'\r'), 2),
                    [_, b't', ..] => (Some(b'\t'), 2),
                    [_, byte @ (b'\\' | b'"' | b'\'' | b'?'), ..] => (Some(*byte), 2),
                    _ => return None,
                };
                value.text.extend(byte);
                value.spellings.extend(byte.map(|_| offset..offset + length));
                offset += length;
            }
        }
        Some(value)
    }

    /// The offsets between a literal's quotes, and whether it is raw.
    pub fn string_content(&self, at: usize) -> Option<(Range<usize>, bool)> {
        let (span, text) = (self.span(at), self.text(at));
        let quote = text.find_byte(b'"').filter(|_| text.ends_with(b"\""))?;
        let is_raw = text[..quote].ends_with(b"R");
        let margin = if is_raw { text.find_byte(b'(')? - quote + 1 } else { 1 };
        let content = span.start + quote + margin..span.end - margin;
        (content.start <= content.end).then_some((content, is_raw))
    }
}
