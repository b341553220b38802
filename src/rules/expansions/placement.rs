//! Places the fixes for an expanded text on the file.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::origins::{Definitions, Offsets};
use crate::catalog::{Level, Rule};
use crate::edit;
use crate::finding::Diagnostic;
use crate::fix::{self, Action, Change, Fix, Wanted};
use crate::model::{Context, Invocation, MacroFix, Origin, Placed, Reach};
use crate::rules::{RULES, Reads};
use crate::syntax::is_name_byte;

/// A change inside the expansion of one use.
struct Inner {
    change: Change,
    /// The port of the definition makes it.
    is_covered: bool,
    is_optional: bool,
}

#[derive(Default)]
struct Use {
    changes: Vec<Inner>,
    /// What the changes need that the port of the definition brings, if the use stays one.
    wanted: Vec<Wanted>,
}

pub struct Placement<'p, 'c, 'a> {
    context: &'c Context<'a>,
    offsets: &'p Offsets<'c, 'a>,
    definitions: &'p Definitions<'c, 'a>,
    uses: Vec<Use>,
    placed: Vec<Fix>,
}

impl<'p, 'c, 'a> Placement<'p, 'c, 'a> {
    pub fn new(
        context: &'c Context<'a>,
        offsets: &'p Offsets<'c, 'a>,
        definitions: &'p Definitions<'c, 'a>,
    ) -> Self {
        let uses = offsets.expansion.invocations.iter().map(|_| Use::default()).collect();
        Self { context, offsets, definitions, uses, placed: Vec::new() }
    }

    /// What the same rule does in the definition, at the token that a fix is for.
    fn in_definition(&self, fix: &Fix) -> Vec<&'p MacroFix> {
        let origin = self
            .offsets
            .piece_at(fix.offset)
            .filter(|piece| piece.origins.len() == 1)
            .map(|piece| piece.origins[0]);
        let all = origin.map_or(&[][..], |origin| self.definitions.at(origin));
        all.iter().filter(|it| it.author == fix.author).take(64).collect()
    }

    /// Keeps a fix that lies wholly inside one use, in case that use is written out.
    fn add_if_written_out(&mut self, fix: Fix) {
        let mut around =
            fix.changes.iter().map(|change| self.offsets.invocation_around(&change.span));
        if let Some(index) =
            around.next().flatten().filter(|&first| around.all(|it| it == Some(first)))
        {
            let changes = fix.changes.into_iter().map(|change| Inner {
                change,
                is_covered: true,
                is_optional: true,
            });
            self.uses[index].changes.extend(changes);
            self.uses[index].wanted.extend(fix.wanted);
        }
    }

    /// Keeps the changes inside uses for later, and places the rest now.
    pub fn add(&mut self, fix: Fix) {
        let (offsets, done) = (self.offsets, self.in_definition(&fix));
        let mut texts: Vec<_> = done.iter().flat_map(|it| &it.texts).collect();
        let mut placed = Fix {
            offset: self.place(&(fix.offset..fix.offset + 1)).start,
            author: fix.author,
            ..Fix::default()
        };
        let mut is_covered_whole = !done.is_empty()
            && (fix.wanted.is_empty() || done.iter().any(|it| it.includes_something));
        for change in fix.changes {
            let mut take = |text: &[u8]| {
                texts.iter().position(|it| *it == text).map(|nth| texts.swap_remove(nth)).is_some()
            };
            let is_covered = done.iter().any(|it| it.is_general)
                || self.is_as_written(&change)
                || change.texts().all(&mut take);
            is_covered_whole &= is_covered;
            let is_certain = || {
                matches!(change.action, Action::Wrap(..))
                    || offsets.invocations_in(&change.span).iter().all(|it| it.is_certain)
            };
            match (offsets.invocation_around(&change.span), offsets.span_outside(&change.span)) {
                (Some(index), _) => {
                    let is_optional = RULES[fix.author].1 == Reads::ExpansionsIfEasy;
                    self.uses[index].changes.push(Inner { change, is_covered, is_optional });
                }
                _ if is_covered => {}
                (None, Some(span)) if is_certain() => {
                    placed.changes.push(Change { span, ..change })
                }
                _ => {
                    // No part of the fix is right without the others.
                    let invocation = &offsets.invocations_in(&change.span)[0];
                    return self.placed.push(self.refusal(invocation));
                }
            }
        }
        match offsets.invocation_around(&(fix.offset..fix.offset)).filter(|_| is_covered_whole) {
            Some(index) => self.uses[index].wanted.extend(fix.wanted),
            None => placed.wanted = fix.wanted,
        }
        placed.disabled = fix.disabled.and_then(|span| offsets.span_outside(&span));
        placed.diagnostics =
            fix.diagnostics.into_iter().filter_map(|it| self.place_diagnostic(it, &done)).collect();
        self.placed.push(placed);
    }

    /// The change gives a name the spelling that it has in a header that is ported already.
    fn is_as_written(&self, change: &Change) -> bool {
        let piece = self.offsets.piece_at(change.span.start).filter(|it| it.span == change.span);
        matches!((&change.action, piece.map(|it| &it.origins[..])),
            (Action::Replace(text), Some([origin])) if origin.text() == text)
    }

    /// The text of the file that is nearest to a span: the same text, an argument, or a macro's name.
    fn place(&self, span: &Range<usize>) -> Range<usize> {
        let (offsets, start) = (self.offsets, span.start..span.start);
        let Some(index) = offsets.invocation_around(&start) else {
            return offsets
                .span_outside(span)
                .or_else(|| offsets.span_outside(&start))
                .unwrap_or_default();
        };
        let origins = offsets.piece_at(span.start).map_or(&[][..], |piece| &piece.origins[..]);
        let argument = origins.iter().find(|origin| origin.is_in_argument());
        let name = self.context.syntax.span(offsets.expansion.invocations[index].tokens.start);
        offsets
            .span_in_argument(span)
            .map(|(span, _)| span)
            .or(argument.map(|it| it.span()))
            .unwrap_or(name)
    }

    /// A finding that the definition has stays there. But a header cannot know that its macro is
    /// used, so an error in one is repeated at the use.
    fn place_diagnostic(&self, diagnostic: Diagnostic, done: &[&MacroFix]) -> Option<Diagnostic> {
        let piece = self.offsets.piece_at(diagnostic.span.start);
        let definition =
            piece.and_then(|piece| piece.origins.iter().find_map(|origin| origin.definition()));
        let in_header =
            definition.and_then(|it| Some(self.context.header_of(it)?.0.branch(it.token()).reach));
        let mut known =
            done.iter().flat_map(|it| &it.findings).filter(|(rule, _)| *rule == diagnostic.rule);
        let is_new = match known.next() {
            Some(&(_, is_allowed)) => {
                !is_allowed && diagnostic.level == Level::Error && in_header == Some(Reach::On)
            }
            None => true,
        };
        let may_be_off = definition
            .and_then(|it| Some(self.context.unit_of(it)?.branch(it.token()).reach))
            == Some(Reach::Maybe);
        let level =
            if may_be_off { diagnostic.level.min(Level::Warning) } else { diagnostic.level };
        is_new.then(|| Diagnostic { span: self.place(&diagnostic.span), level, ..diagnostic })
    }

    /// `for_text` gives the fixes of the rules that see a use only if it is written out.
    pub fn finish(mut self, for_text: impl FnOnce() -> Vec<Fix>) -> Vec<Fix> {
        let invocations = &self.offsets.expansion.invocations;
        let pairs = invocations.iter().zip(&self.uses);
        let in_arguments =
            Vec::from_iter(pairs.map(|(it, found)| self.in_arguments(it, &found.changes)));
        if invocations
            .iter()
            .zip(&in_arguments)
            .any(|(it, changes)| it.is_certain && changes.is_none())
        {
            for_text().into_iter().for_each(|fix| self.add_if_written_out(fix));
        }
        let uses = std::mem::take(&mut self.uses).into_iter().zip(in_arguments);
        for (invocation, (found, in_arguments)) in invocations.iter().zip(uses) {
            let offset = self.offsets.written(invocation).start;
            match in_arguments {
                Some(changes) => {
                    self.placed.extend(Vec::from_iter(changes.into_iter().map(|it| Fix {
                        offset,
                        changes: vec![self.kept_apart(it)],
                        ..Fix::default()
                    })))
                }
                None if invocation.is_certain => {
                    self.placed.push(self.written_out(invocation, found))
                }
                None => self.placed.push(self.refusal(invocation)),
            }
        }
        self.placed
    }

    /// The changes to the text of a use that have the effect of those in its expansion.
    fn in_arguments(&self, invocation: &Invocation<'a>, changes: &[Inner]) -> Option<Vec<Change>> {
        let offsets = self.offsets;
        // For each change, how many occurrences of its text are yet to agree.
        let mut missing = FxHashMap::<Change, (isize, bool)>::default();
        let mut count = |change: Change, first_token: usize, is_optional: bool| {
            missing
                .entry(change)
                .or_insert((offsets.occurrences(first_token) as isize, is_optional))
                .0 -= 1;
        };
        let (mut pasted, mut around) = (FxHashMap::default(), Vec::new());
        for Inner { change, is_optional, .. } in changes.iter().filter(|it| !it.is_covered) {
            let piece = offsets
                .piece_at(change.span.start)
                .filter(|it| it.span == change.span && it.origins.len() > 1);
            match (&change.action, offsets.span_in_argument(&change.span)) {
                (Action::Replace(text), _) if piece.is_some() => {
                    _ = pasted.insert(change.span.start, text.as_slice())
                }
                (_, Some((span, first_token))) if !splits_argument(change) => {
                    count(Change { span, ..change.clone() }, first_token, *is_optional)
                }
                (_, Some((span, first_token))) if self.is_in_parentheses(invocation, &span) => {
                    count(Change { span, ..change.clone() }, first_token, *is_optional)
                }
                (Action::Wrap(..), _) if change.span == invocation.expanded => {
                    around.push(Change { span: offsets.written(invocation), ..change.clone() })
                }
                _ if *is_optional => {}
                _ => return None,
            }
        }
        for piece in invocation.pieces.iter().filter(|piece| piece.origins.len() > 1) {
            let wanted = pasted
                .get(&piece.span.start)
                .copied()
                .unwrap_or(&offsets.expansion.text[piece.span.clone()]);
            if let Some((part, text)) = self.pasted_argument(piece, wanted)? {
                count(
                    Change { span: part.span(), action: Action::Replace(text) },
                    part.span().start,
                    false,
                );
            }
        }
        let all_agree = missing.values().all(|&(missing, is_optional)| missing <= 0 || is_optional);
        all_agree.then(|| {
            missing
                .into_iter()
                .filter(|(_, (missing, _))| *missing <= 0)
                .map(|(change, _)| change)
                .chain(around)
                .collect()
        })
    }

    /// The text stands in parentheses of its own inside an argument, where a comma splits nothing.
    fn is_in_parentheses(&self, invocation: &Invocation, span: &Range<usize>) -> bool {
        let syntax = self.context.syntax;
        let before =
            invocation.tokens.clone().take_while(|&at| syntax.start(at) < span.start).take(1024);
        before
            .map(|at| i32::from(syntax.is(at, b'(')) - i32::from(syntax.is(at, b')')))
            .sum::<i32>()
            > 1
    }

    /// The argument to change, and its new text, so that the ported macro pastes a name.
    /// The inner `None` says that it does so already.
    fn pasted_argument(
        &self,
        piece: &Placed<'a>,
        wanted: &[u8],
    ) -> Option<Option<(Origin<'a>, Vec<u8>)>> {
        let ported = |origins: &[Origin<'a>]| -> Vec<u8> {
            let text = |&origin: &Origin<'a>| {
                let changed = self.definitions.at(origin).iter().find_map(|fix| fix.texts.first());
                changed.map_or(origin.text(), Vec::as_slice).to_vec()
            };
            origins.iter().flat_map(text).collect()
        };
        if ported(&piece.origins) == wanted {
            return Some(None);
        }
        let nth = piece.origins.iter().rposition(|origin| origin.is_in_argument())?;
        let (before, after) = (ported(&piece.origins[..nth]), ported(&piece.origins[nth + 1..]));
        let text = wanted.strip_prefix(&before[..])?.strip_suffix(&after[..])?;
        (!text.is_empty() && text.iter().all(|&byte| is_name_byte(byte)))
            .then(|| Some((piece.origins[nth], text.to_vec())))
    }

    fn written_out(&self, invocation: &Invocation, found: Use) -> Fix {
        let (text, span) = (&self.offsets.expansion.text, self.offsets.written(invocation));
        let mut inner: Vec<_> = found
            .changes
            .into_iter()
            .map(|it| Fix { changes: vec![it.change], ..Fix::default() })
            .collect();
        let edits = fix::resolve(text, &mut inner);
        if inner.iter().any(|fix| !fix.diagnostics.is_empty()) {
            return self.refusal(invocation);
        }
        // The comments among the arguments are the user's work, and stay.
        let comments = &self.context.syntax.comments;
        let comments = comments[comments.partition_point(|it| it.start < span.start)..]
            .iter()
            .take_while(|it| it.end <= span.end);
        let mut ported = Vec::new();
        for comment in comments.map(|it| &self.context.syntax.source[it.clone()]) {
            ported.extend(
                [
                    comment,
                    if comment.starts_with(b"//") {
                        self.context.newline().as_bytes()
                    } else {
                        b" "
                    },
                ]
                .concat(),
            );
        }
        edit::append_applied(text, invocation.expanded.clone(), &edits, &mut ported);
        let mut fix = Fix { offset: span.start, wanted: found.wanted, ..Fix::default() };
        fix.overwrite(span, ported);
        fix
    }

    fn refusal(&self, invocation: &Invocation) -> Fix {
        let (syntax, name) = (self.context.syntax, invocation.tokens.start);
        let mut fix = Fix { offset: syntax.start(name), ..Fix::default() };
        fix.report(Rule::MacroNotPorted, syntax.span(name), syntax.text(name));
        fix
    }

    /// What stood before a bracket in the expansion may stand before a macro's name in the file.
    fn kept_apart(&self, mut change: Change) -> Change {
        let is_word = |byte: Option<&u8>| byte.is_some_and(|&byte| is_name_byte(byte));
        if let Action::Wrap(_, before, _) = &mut change.action
            && is_word(before.last())
            && is_word(self.context.syntax.source.get(change.span.start))
        {
            before.push(b' ');
        }
        change
    }
}

/// It adds a comma that no parentheses of its own protect.
fn splits_argument(change: &Change) -> bool {
    let mut depth = 0;
    change.texts().flatten().any(|&byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b',' && depth <= 0
    })
}
