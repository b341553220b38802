//! What both profiles ask about a file's text.

use std::ops::Range;

use crate::edit::Edit;
use crate::syntax::{DirectiveKind, Kind, Syntax, lines};
use crate::table::RUNTIME_HEADER;

pub fn replace(span: Range<usize>, text: impl Into<Vec<u8>>) -> Edit {
    Edit { span, text: text.into() }
}

pub fn insert(offset: usize, text: impl Into<Vec<u8>>) -> Edit {
    replace(offset..offset, text)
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
