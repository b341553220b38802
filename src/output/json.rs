//! JSON that is as safe on a terminal, in a log or inside a page as in a file.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::ser::{Formatter, Serializer};

use super::text::is_unsafe;

struct Inert;

impl Formatter for Inert {
    fn write_string_fragment<W>(&mut self, output: &mut W, text: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        let mut written = 0;
        for (at, c) in text.char_indices() {
            if is_unsafe(c) || c == '<' || (c == '#' && text[..at].ends_with('#')) {
                write!(output, "{}\\u{:04x}", &text[written..at], u32::from(c))?;
                written = at + c.len_utf8();
            }
        }
        output.write_all(&text.as_bytes()[written..])
    }
}

/// The value on one line, with no line end.
pub fn line(value: &impl Serialize) -> String {
    let mut bytes = Vec::new();
    value.serialize(&mut Serializer::with_formatter(&mut bytes, Inert)).expect("keys are strings");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// A document that begins with a long array, which is written as its items arrive.
pub struct Stream {
    /// All that precedes the first item. It is gone once it is written.
    opening: Option<&'static str>,
}

impl Stream {
    pub fn new(opening: &'static str) -> Self {
        Self { opening: Some(opening) }
    }

    pub fn item(&mut self, value: &impl Serialize) -> String {
        format!("{}\n{}", self.opening.take().unwrap_or(","), line(value))
    }

    /// Ends the array, and then the object around it, which gets the fields of `rest`.
    pub fn close(&mut self, rest: &impl Serialize) -> String {
        format!("{}\n],{}", self.opening.take().unwrap_or_default(), &line(rest)[1..])
    }
}
