//! Wraps the arguments that are symbols or kernels, and drops those that HIP does not take.

use std::ops::Range;

use crate::edit::Edit;
use crate::peers::rename::Rename;
use crate::peers::text::{insert, meeting, replace};
use crate::syntax::runs::words;
use crate::syntax::{Keyword, NodeKind, Syntax};
use crate::table::peers::{List, PeerRow};

const LONGEST_CALL: usize = 4096;

/// Returns the spans that it drops.
pub fn adapt(syntax: &Syntax, renames: &[Rename], edits: &mut Vec<Edit>) -> Vec<Range<usize>> {
    let source = syntax.source;
    let mut dropped = Vec::new();
    for word in words(source).filter(|word| super::is_called(source, word.end)) {
        let rename = renames.binary_search_by_key(&word.start, |rename| rename.span.start).ok();
        let name = rename.map_or(&source[word.clone()], |at| renames[at].row.value().as_bytes());
        let lists = [
            (List::PerlSymbol, Some("HIP_SYMBOL(")),
            (List::PerlKernel, Some("reinterpret_cast<const void*>(")),
            (List::PerlSurplus, None),
        ];
        let found = lists
            .into_iter()
            .find_map(|(list, wrapper)| Some((PeerRow::find(list, name)?.parse().ok()?, wrapper)));
        let Some((position, wrapper)) = found.filter(|_| meeting(&dropped, &word).is_none()) else {
            continue;
        };
        let Some((open, argument)) = argument(syntax, &word, position) else { continue };
        let trimmed = source[argument.clone()].trim_ascii_start();
        match wrapper {
            Some(wrapper) if !trimmed.starts_with(wrapper.as_bytes()) => {
                let start =
                    if position == 1 { argument.start } else { argument.end - trimmed.len() };
                edits.extend([insert(start, wrapper), insert(argument.end, ")")]);
            }
            // A call under HIP's name has lost that argument already.
            None if rename.is_some() => {
                dropped.push(argument.start - 1..argument.end);
                edits.push(replace(argument.start - 1..argument.end, ""));
            }
            _ => continue,
        }
        edits.push(replace(word.end..open, ""));
    }
    dropped
}

/// The call's `(`, and all between the separators of one argument, where hipify-perl adapts it.
fn argument(file: &Syntax, name: &Range<usize>, position: usize) -> Option<(usize, Range<usize>)> {
    // The call may stand in a comment or a string, so it is lexed by itself.
    let limit = meeting(&file.comments, name).map_or(file.source.len(), |comment| comment.end);
    let call = Syntax::parse(&file.source[name.start..limit.min(name.end + LONGEST_CALL)]).ok()?;
    let open = call.code().start + 1;
    let list = call.partner(open).and_then(|_| {
        call.outer_node_at(open)
            .of_kind(NodeKind::Arguments)
            .or(call.outer_node_at(open).of_kind(NodeKind::Parameters))
    })?;
    let tokens = list.children().nth(position - 1).filter(|it| !it.is_empty())?.tokens();
    // hipify-perl looks no further than the first `)`.
    let commas = call.source.iter().take_while(|&&byte| byte != b')').filter(|&&byte| byte == b',');
    let is_parameter =
        [Keyword::Const, Keyword::Type].into_iter().any(|keyword| call.is_word(open + 1, keyword));
    let argument = name.start + call.end(tokens.start - 1)..name.start + call.start(tokens.end);
    (commas.count() >= (position - 1).max(1) && !is_parameter)
        .then_some((name.start + call.start(open), argument))
}
