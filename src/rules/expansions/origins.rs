//! From the expanded text back to the file, and to the definitions of its macros.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::fix::Fix;
use crate::model::{Context, Expansion, Invocation, MacroFix, Origin, Placed};
use crate::syntax::Syntax;

pub struct Offsets<'c, 'a> {
    syntax: &'a Syntax<'a>,
    pub expansion: &'c Expansion<'a>,
    /// How often each token of an argument stands in the expanded text, by its offset in the file.
    occurrences: FxHashMap<usize, usize>,
}

impl<'c, 'a> Offsets<'c, 'a> {
    pub fn new(syntax: &'a Syntax<'a>, expansion: &'c Expansion<'a>) -> Self {
        let mut occurrences = FxHashMap::default();
        let origins =
            expansion.invocations.iter().flat_map(|it| &it.pieces).flat_map(|it| it.origins.iter());
        for origin in origins.filter(|origin| origin.is_in_argument()) {
            *occurrences.entry(origin.span().start).or_default() += 1;
        }
        Self { syntax, expansion, occurrences }
    }

    pub fn written(&self, invocation: &Invocation) -> Range<usize> {
        self.syntax.span_of(&invocation.tokens)
    }

    pub fn occurrences(&self, offset: usize) -> usize {
        self.occurrences.get(&offset).copied().unwrap_or(0)
    }

    /// The token at this offset of the file is part of a macro's use, and not of what it expands to.
    pub fn is_dropped(&self, offset: usize) -> bool {
        let invocations = &self.expansion.invocations;
        let next =
            invocations.get(invocations.partition_point(|it| self.written(it).end <= offset));
        next.is_some_and(|it| self.written(it).start <= offset) && self.occurrences(offset) == 0
    }

    /// The index of the use whose expansion has all of a span.
    pub fn invocation_around(&self, span: &Range<usize>) -> Option<usize> {
        let invocations = &self.expansion.invocations;
        let index = invocations.partition_point(|it| it.expanded.end <= span.start);
        let expanded = &invocations.get(index)?.expanded;
        (expanded.start <= span.start && span.end <= expanded.end).then_some(index)
    }

    pub fn piece_at(&self, offset: usize) -> Option<&'c Placed<'a>> {
        let pieces = &self.expansion.invocations[self.invocation_around(&(offset..offset))?].pieces;
        pieces.get(pieces.partition_point(|piece| piece.span.end <= offset))
    }

    /// Where an offset of the expanded text is in the file, unless it is inside an expansion.
    fn outside(&self, offset: usize) -> Option<usize> {
        let invocations = &self.expansion.invocations;
        let count = invocations.partition_point(|it| it.expanded.start < offset);
        match count.checked_sub(1).map(|last| &invocations[last]) {
            Some(last) => Some(offset.checked_sub(last.expanded.end)? + self.written(last).end),
            None => Some(offset),
        }
    }

    /// A span that has each use whole, or not at all.
    pub fn span_outside(&self, span: &Range<usize>) -> Option<Range<usize>> {
        Some(self.outside(span.start)?..self.outside(span.end)?)
    }

    /// The uses that a span of the expanded text has a part of.
    pub fn invocations_in(&self, span: &Range<usize>) -> &'c [Invocation<'a>] {
        let rest = &self.expansion.invocations
            [self.expansion.invocations.partition_point(|it| it.expanded.end <= span.start)..];
        &rest[..rest.partition_point(|it| it.expanded.start < span.end)]
    }

    /// The text of an argument that a span of an expansion is a copy of, and its first token's offset.
    pub fn span_in_argument(&self, span: &Range<usize>) -> Option<(Range<usize>, usize)> {
        let pieces = &self.expansion.invocations[self.invocation_around(span)?].pieces;
        let pieces = &pieces[pieces.partition_point(|piece| piece.span.end <= span.start)..];
        let pieces = &pieces[..pieces.partition_point(|piece| piece.span.start < span.end)];
        let (first, last) = (pieces.first()?, pieces.last()?);
        let is_copy = pieces.iter().zip(first.origins[0].token..).all(|(piece, token)| {
            matches!(piece.origins[..], [origin] if origin.token == token && origin.is_in_argument())
        });
        let place = |piece: &Placed, offset: usize| {
            let written = piece.origins[0].span();
            if offset >= piece.span.end {
                written.end
            } else {
                written.start + offset.saturating_sub(piece.span.start)
            }
        };
        is_copy.then(|| {
            (place(first, span.start)..place(last, span.end), first.origins[0].span().start)
        })
    }
}

/// What the ports of the file and of its headers do in the bodies of their macros.
pub struct Definitions<'c, 'a> {
    context: &'c Context<'a>,
    own: Vec<MacroFix>,
}

impl<'c, 'a> Definitions<'c, 'a> {
    pub fn new(context: &'c Context<'a>, written: &[Fix]) -> Self {
        Self { context, own: summarize(context, written) }
    }

    /// The fixes at a token of a macro's body.
    pub fn at(&self, origin: Origin<'a>) -> &[MacroFix] {
        let Some(definition) = origin.definition() else { return &[] };
        let all = match self.context.header_of(definition) {
            None => &self.own,
            Some((unit, header)) => header.facts().macro_fixes.get_or_init(|| {
                let context = self.context.for_other(unit, header);
                context.focus_on(Vec::new());
                summarize(&context, &crate::rules::check(&context, |_| true))
            }),
        };
        let all = &all[all.partition_point(|fix| fix.offset < origin.span().start)..];
        &all[..all.partition_point(|fix| fix.offset < origin.span().end)]
    }
}

fn summarize(context: &Context, fixes: &[Fix]) -> Vec<MacroFix> {
    let in_macros = fixes.iter().filter(|fix| context.syntax.is_in_directive(fix.offset));
    let summary = |fix: &Fix| MacroFix {
        offset: fix.offset,
        author: fix.author,
        texts: fix.changes.iter().flat_map(|change| change.texts()).map(<[u8]>::to_vec).collect(),
        is_general: fix.is_general,
        includes_something: !fix.wanted.is_empty(),
        findings: fix.diagnostics.iter().map(|it| (it.rule, context.control.allows(it))).collect(),
    };
    let mut summaries: Vec<_> = in_macros.map(summary).collect();
    summaries.sort_by_key(|fix| fix.offset);
    summaries
}
