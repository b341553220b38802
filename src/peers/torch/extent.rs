//! How much of a file must be lexed. Most have nothing after their includes but names to replace.

use bstr::ByteSlice;

use crate::syntax::lines;

/// Text that begins something which only the lexer can judge, within two lines.
const DIRECTIVE_SIGNS: [&str; 2] = ["include", "THC_GENERIC_FILE"];
/// A quote is looked for no further back than this.
const LONGEST_LINE: usize = 1024;

/// The start of the source that holds its includes, launches and renamed strings.
pub fn to_lex(source: &[u8], renames: impl Iterator<Item = usize>) -> &[u8] {
    let last_sign = DIRECTIVE_SIGNS.iter().filter_map(|sign| source.find_iter(sign).last()).max();
    let end = lines::next_line(source, lines::next_line(source, last_sign.unwrap_or(0)));
    let may_be_quoted =
        |at: usize| source[lines::line_around(source, at, LONGEST_LINE).start..at].contains(&b'"');
    let is_triple = |at: usize| {
        source[at + 2..].trim_ascii_start().starts_with(b"<")
            || source[..at].trim_ascii_end().ends_with(b"<")
    };
    let needs_all =
        source.find_iter("<<").any(is_triple) || renames.filter(|&at| at >= end).any(may_be_quoted);
    if needs_all { source } else { &source[..end] }
}
