//! Renames inside comments and string literals, for `--comments` and `--strings`.

use std::ops::Range;

use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{DirectiveKind, Kind, is_name_byte};
use crate::table::Verdict;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let comments = syntax.comments.iter().filter(|_| context.options.comments).cloned();
    let in_include = |at| {
        syntax.directive_of(at).is_some_and(|directive| directive.kind == DirectiveKind::Include)
    };
    let strings = (syntax.all().take_while(|_| context.options.strings))
        .filter(|&at| {
            syntax.kind(at) == Kind::Text
                && !in_include(at)
                && syntax.text(at - 2) != b"__has_include"
        })
        .map(|at| syntax.span(at));
    for span in comments.chain(strings).filter(|span| context.is_ported_offset(span.start)) {
        rename_words(context, span, fixes);
    }
}

fn rename_words(context: &Context, span: Range<usize>, fixes: &mut Fixes) {
    let (source, table) = (context.syntax.source, context.table);
    let is_word_byte = |byte: u8| is_name_byte(byte) && byte.is_ascii();
    let mut start = span.start;
    for run in source[span].chunk_by(|&a, &b| is_word_byte(a) == is_word_byte(b)) {
        // The `n` of `\n` belongs to no word.
        let escape = usize::from(start > 0 && source[start - 1] == b'\\');
        let word = &run[escape..];
        let is_plain = |row: &&crate::table::Mapping| {
            row.helper.is_none() && !row.origin.cuda_only && row.only.is_none()
        };
        let row = table.name(word).and_then(|entry| table.rows(entry).find(is_plain));
        let target = match row.map(|row| table.verdict(row)) {
            Some(Verdict::Rename { target, .. }) => Some(target.to_owned()),
            Some(_) => None,
            None => table.pattern(word).map(|(_, target)| target),
        };
        if let Some(target) =
            target.filter(|target| !target.is_empty() && !context.declares_anew(word))
        {
            fixes.at(start).replace(start + escape..start + run.len(), target);
        }
        start += run.len();
    }
}
