//! One rewrite may uncover another, as in `-Xcompiler -std=c++11`. So a port is passed again until
//! it stands still, and what the passes do is placed against the original bytes.

use std::collections::BTreeSet;

use super::draft::Span;
use crate::catalog::Rule;
use crate::edit::{Edit, Edits, Overlap, apply_within};
use crate::finding::Diagnostic;

const MOST_PASSES: usize = 16;

pub fn settle(
    source: &[u8],
    pass: impl Fn(&[u8]) -> Result<(Edits, Vec<Diagnostic>), Overlap>,
) -> Result<(Edits, Vec<Diagnostic>), Overlap> {
    let first = pass(source)?;
    if first.0.is_empty() {
        return Ok(first);
    }
    let (mut edits, mut diagnostics) = first.clone();
    for _ in 1..MOST_PASSES {
        let text = edits.apply(source);
        let made = made_by(&edits);
        let origin = |span: &Span| origin_of(span, &made);
        let (later, later_diagnostics) =
            pass(&text).map_err(|Overlap(at)| Overlap(origin(&(at..at)).start))?;
        if later.is_empty() {
            return Ok((edits, diagnostics));
        }
        // That no GPU is named is said once.
        let key = |diagnostic: &Diagnostic| {
            (
                diagnostic.rule,
                (diagnostic.rule != Rule::NoTargetGpu).then_some(diagnostic.span.start),
            )
        };
        let known: BTreeSet<_> = diagnostics.iter().map(key).collect();
        let placed = later_diagnostics
            .into_iter()
            .map(|diagnostic| Diagnostic { span: origin(&diagnostic.span), ..diagnostic });
        diagnostics.extend(placed.filter(|diagnostic| !known.contains(&key(diagnostic))));
        edits = Edits::new(source, compose(&text, &made, later.as_slice()))?;
    }
    // Some rule feeds on its own result, so further passes only pile up its text.
    Ok(first)
}

/// Where an edit stands in the source, and where its text stands in the output.
struct Made {
    old: Span,
    new: Span,
}

fn made_by(edits: &Edits) -> Vec<Made> {
    let (mut old_end, mut new_end) = (0, 0);
    let place = |edit: &Edit| {
        let start = new_end + edit.span.start - old_end;
        (old_end, new_end) = (edit.span.end, start + edit.text.len());
        Made { old: edit.span.clone(), new: start..new_end }
    };
    edits.as_slice().iter().map(place).collect()
}

/// The bytes of the source that a part of the output comes from.
fn origin_of(span: &Span, made: &[Made]) -> Span {
    let last_before = |at: usize| made[..made.partition_point(|it| it.new.start < at)].last();
    let start = match last_before(span.start + 1) {
        Some(last) if span.start < last.new.end => last.old.start,
        Some(last) => last.old.end + span.start - last.new.end,
        None => span.start,
    };
    let end = last_before(span.end)
        .map_or(span.end, |last| last.old.end + span.end.saturating_sub(last.new.end));
    start..end.max(start)
}

/// Edits of the source that also do the `later` edits of its output, `text`. Those that touch
/// become one.
fn compose(text: &[u8], mut made: &[Made], mut later: &[Edit]) -> Vec<Edit> {
    let mut edits = Vec::new();
    let (mut old_end, mut new_end) = (0, 0);
    while let Some(start) = (made.first().map(|it| it.new.start).into_iter())
        .chain(later.first().map(|it| it.span.start))
        .min()
    {
        let old_start = old_end + start - new_end;
        let (mut end, mut taken) = (start, 0);
        loop {
            if let Some(next) = made.first().filter(|it| it.new.start <= end) {
                (old_end, new_end) = (next.old.end, next.new.end);
                (end, made) = (end.max(new_end), &made[1..]);
            } else if let Some(next) = later.get(taken).filter(|it| it.span.start <= end) {
                (end, taken) = (end.max(next.span.end), taken + 1);
            } else {
                break;
            }
        }
        let text = apply_within(text, start..end, &later[..taken]);
        edits.push(Edit { span: old_start..old_end + end - new_end, text });
        later = &later[taken..];
    }
    edits
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Edit, Edits, compose, made_by};

    /// Each step keeps some bytes, drops some, and adds a text.
    fn edits_of(text: &[u8], steps: Vec<(usize, usize, String)>) -> Edits {
        let mut end = 0;
        let edit = |(kept, dropped, new): (usize, usize, String)| {
            let start = text.len().min(end + kept);
            end = text.len().min(start + dropped);
            Edit { span: start..end, text: new.into() }
        };
        Edits::new(text, steps.into_iter().map(edit).collect()).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        #[test]
        fn composed_edits_do_what_both_passes_do(
            first in prop::collection::vec((0..4_usize, 0..4_usize, "[A-Z]{0,3}"), 0..6),
            second in prop::collection::vec((0..4_usize, 0..6_usize, "[0-9]{0,3}"), 0..6),
        ) {
            let source = b"abcdefghijklmnopqrst";
            let first = edits_of(source, first);
            let text = first.apply(source);
            let second = edits_of(&text, second);
            let both = compose(&text, &made_by(&first), second.as_slice());
            prop_assert_eq!(Edits::new(source, both).unwrap().apply(source), second.apply(&text));
        }
    }
}
