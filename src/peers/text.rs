//! What both profiles ask about a file's text.

use std::ops::Range;

use crate::edit::Edit;
use crate::syntax::{DirectiveKind, Kind, Syntax, lines};
use crate::table::RUNTIME_HEADER;
use crate::table::peers::is_word_byte;

pub fn replace(span: Range<usize>, text: impl Into<Vec<u8>>) -> Edit {
    Edit { span, text: text.into() }
}

pub fn insert(offset: usize, text: impl Into<Vec<u8>>) -> Edit {
    replace(offset..offset, text)
}

/// Every run of letters, digits and underscores, in code, comments and strings alike.
pub fn words(text: &[u8]) -> impl Iterator<Item = Range<usize>> {
    // Finding the edges a block at a time spares a mispredicted branch at each of them.
    let (mut block, mut next_block, mut edges, mut carry) = (0, 0, 0u64, 0);
    let mut next_edge = move || {
        while edges == 0 {
            let mask = word_mask(text.get(next_block..)?);
            (edges, carry) = (mask ^ (mask << 1 | carry), mask >> 63);
            (block, next_block) = (next_block, next_block + 64);
        }
        let edge = block + edges.trailing_zeros() as usize;
        edges &= edges - 1;
        Some(edge)
    };
    std::iter::from_fn(move || Some(next_edge()?..next_edge()?))
}

/// A bit for each of the first 64 bytes, set if it is part of a word.
fn word_mask(text: &[u8]) -> u64 {
    /// Moves the low bit of each of eight bytes into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; 64];
    flags.iter_mut().zip(text).for_each(|(flag, &byte)| *flag = u8::from(is_word_byte(byte)));
    let eights = flags.as_chunks().0.iter().rev();
    eights.fold(0, |mask, &eight| mask << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56)
}

/// The span that shares bytes with this one, among spans that are in order and apart.
pub fn meeting<'a>(spans: &'a [Range<usize>], span: &Range<usize>) -> Option<&'a Range<usize>> {
    let next = spans.get(spans.partition_point(|earlier| earlier.end <= span.start));
    next.filter(|next| next.start < span.end)
}

/// The paths that the file includes, without their quotes or brackets.
pub fn included_paths(syntax: &Syntax) -> Vec<Range<usize>> {
    let includes = syntax.directives.iter().filter(|found| found.kind == DirectiveKind::Include);
    includes.filter_map(|include| path_at(syntax, include.tokens.start)).collect()
}

pub fn path_at(syntax: &Syntax, at: usize) -> Option<Range<usize>> {
    syntax.header_path(at).map(|_| syntax.start(at) + 1..syntax.end(at) - 1)
}

/// The string literals that pass a test, in order.
pub fn strings(syntax: &Syntax, test: impl Fn(usize) -> bool) -> Vec<Range<usize>> {
    let tokens = syntax.all().filter(|&at| syntax.kind(at) == Kind::Text && test(at));
    let mut spans: Vec<_> = tokens.map(|at| syntax.span(at)).collect();
    spans.sort_by_key(|span| span.start);
    spans
}

/// The line that both peers put at the top of device code.
pub fn runtime_include(source: &[u8]) -> Edit {
    let line = format!("#include \"{RUNTIME_HEADER}\"{}", lines::newline_of(source));
    insert(lines::text_start(source), line)
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_found_across_the_ends_of_blocks() {
        for blanks in 0..130 {
            let long = "x".repeat(70);
            let text = format!("{}a_1+Zz@[`{{/:é{long} 9", " ".repeat(blanks));
            let words: Vec<_> = super::words(text.as_bytes()).map(|word| &text[word]).collect();
            assert_eq!(words, ["a_1", "Zz", &long, "9"]);
        }
    }
}
