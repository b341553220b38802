//! Writes lines twice: ported for AMD, and as they were for NVIDIA.

use std::ops::Range;

use super::Sorted;
use crate::edit::{Edit, apply_within};
use crate::fix::{self, Action, Fix};
use crate::model::Context;
use crate::syntax::{Syntax, is_macro_like, lines};
use crate::table::PLATFORM_MACRO;

/// A fix that spans more gets a branch at each of its ends.
const MOST_BYTES: usize = 2048;

/// Whole lines, in order. No two touch.
type Regions = Vec<Range<usize>>;

/// Chooses the lines that get a branch. An aliased fix in them becomes one for AMD, and the others
/// are returned.
pub fn choose(context: &Context, sorted: &mut Sorted) -> (Regions, Vec<(usize, Fix)>) {
    let mut aliased = std::mem::take(&mut sorted.aliased);
    loop {
        let mut regions =
            Vec::from_iter(sorted.for_amd.iter().flat_map(|fix| regions_of(context, fix)));
        regions.sort_by_key(|region| region.start);
        regions.dedup_by(|next, last| {
            let touches = next.start <= last.end;
            last.end = if touches { last.end.max(next.end) } else { last.end };
            touches
        });
        let is_inside = |offset: usize| {
            let next = regions.partition_point(|region| region.end <= offset);
            regions.get(next).is_some_and(|region| region.start <= offset)
        };
        let count = sorted.for_amd.len();
        let reached = aliased.extract_if(.., |(_, fix)| {
            is_inside(fix.offset)
                || fix.changes.iter().any(|it| is_inside(it.span.start) || is_inside(it.span.end))
        });
        sorted.for_amd.extend(reached.map(|(_, fix)| fix));
        if sorted.for_amd.len() == count {
            return (regions, aliased);
        }
    }
}

fn regions_of(context: &Context, fix: &Fix) -> Regions {
    let syntax = context.syntax;
    let spans = || fix.changes.iter().map(|change| &change.span);
    let (Some(start), Some(end)) =
        (spans().map(|it| it.start).min(), spans().map(|it| it.end).max())
    else {
        return Vec::new();
    };
    let whole = whole_lines(syntax, around_macro_call(context, start..end));
    if whole.len() <= MOST_BYTES && !syntax.has_condition_in(&whole) {
        return vec![whole];
    }
    let parts = fix.changes.iter().flat_map(|change| match change.action {
        Action::Wrap(..) => {
            vec![change.span.start..change.span.start, change.span.end..change.span.end]
        }
        _ => vec![change.span.clone()],
    });
    parts.map(|part| whole_lines(syntax, part)).collect()
}

/// Not every compiler takes a directive among a macro's arguments.
fn around_macro_call(context: &Context, span: Range<usize>) -> Range<usize> {
    let syntax = context.syntax;
    let first = syntax.code_token_from(span.start);
    let is_in_code = syntax.directive_around(span.start).is_none() && first < syntax.code().end;
    let openers = std::iter::successors(syntax.enclosing(first).filter(|_| is_in_code), |&at| {
        syntax.enclosing(at)
    });
    let calls = openers.filter(|&at| syntax.is(at, b'(') && syntax.is_name(at - 1));
    let mut calls = calls.filter(|&at| {
        is_macro_like(syntax.text(at - 1)) || !context.definitions(syntax.text(at - 1)).is_empty()
    });
    let call = calls
        .by_ref()
        .last()
        .and_then(|open| Some(syntax.start(open - 1)..syntax.end(syntax.partner(open)?)));
    call.map_or(span.clone(), |call| call.start..call.end.max(span.end))
}

fn whole_lines(syntax: &Syntax, span: Range<usize>) -> Range<usize> {
    let source = syntax.source;
    let mut start = lines::line_start(source, span.start);
    while start > lines::text_start(source) && !syntax.can_begin_directive(start) {
        start = lines::line_start(source, start - 1);
    }
    let mut end = lines::next_line(source, span.end);
    while end < source.len() && !syntax.can_begin_directive(end) {
        end = lines::next_line(source, end);
    }
    start..end
}

/// The edits in place, and those that open and close each branch.
pub fn write(context: &Context, regions: &Regions, sorted: &Sorted) -> Vec<Edit> {
    let (source, newline) = (context.syntax.source, context.newline());
    let in_place = fix::resolve(source, &mut sorted.in_place.clone());
    let ported = fix::resolve(source, &mut [&sorted.in_place[..], &sorted.for_amd].concat());
    // A directive that a fix puts at the start of a line belongs before any branch there.
    let is_directive = |edit: &Edit| edit.span.is_empty() && edit.text.starts_with(b"#");
    let (mut edits, others): (Vec<_>, Vec<_>) = in_place.into_iter().partition(is_directive);
    for region in regions {
        let first = ported.partition_point(|edit| edit.span.start < region.start);
        let inside = ported[first..]
            .iter()
            .take_while(|it| it.span.start < region.end || region.end == source.len());
        let inside = inside.filter(|edit| edit.span.start > region.start || !is_directive(edit));
        let text = apply_within(source, region.clone(), &Vec::from_iter(inside.cloned()));
        let line_end = if source[region.clone()].ends_with(newline.as_bytes())
            || source[region.clone()].ends_with(b"\n")
        {
            ""
        } else {
            newline
        };
        let is_blank =
            Syntax::parse(&text).is_ok_and(|it| it.code().is_empty() && it.directives.is_empty());
        let opening = match is_blank {
            true => format!("#ifndef {PLATFORM_MACRO}{newline}").into_bytes(),
            false => {
                let (head, tail) = (
                    format!("#ifdef {PLATFORM_MACRO}{newline}"),
                    format!("{line_end}#else{newline}"),
                );
                [head.as_bytes(), &text, tail.as_bytes()].concat()
            }
        };
        edits.push(Edit { span: region.start..region.start, text: opening });
        // Before whatever else is put at the start of the next line.
        let closing = Edit {
            span: region.end..region.end,
            text: format!("{line_end}#endif{newline}").into(),
        };
        edits.push(closing);
    }
    edits.extend(others);
    let is_closing = |edit: &Edit| {
        edit.text.trim_ascii() == b"#endif"
            && regions.binary_search_by_key(&edit.span.start, |it| it.end).is_ok()
    };
    edits.sort_by_key(|edit| (edit.span.start, !is_closing(edit)));
    edits
}
