//! Turns fixes into edits. The result does not depend on the order of the fixes.

use std::cmp::Reverse;
use std::ops::Range;

use super::{Action, Change, Fix, Layer};
use crate::catalog::Rule;
use crate::edit::Edit;
use crate::finding::Diagnostic;

/// Returns edits in order, of which none overlap. A fix that conflicts with another is left with
/// nothing but a finding that says so.
pub fn resolve(source: &[u8], fixes: &mut [Fix]) -> Vec<Edit> {
    let (edits, losers) = lay_out(source, fixes);
    if losers.is_empty() {
        return edits;
    }
    for (index, span) in losers {
        let fix = &mut fixes[index];
        if !fix.changes.is_empty() {
            let diagnostic = Diagnostic::new(Rule::FixConflict, span.clone(), &source[span]);
            *fix = Fix { offset: fix.offset, diagnostics: vec![diagnostic], ..Fix::default() };
        }
    }
    // What is left of changes that fitted together still does.
    lay_out(source, fixes).0
}

/// Outer changes come first, and of those around one text the wraps.
fn order(change: &Change) -> impl Ord {
    let layer = match change.action {
        Action::Wrap(layer, ..) => Some(layer),
        _ => None,
    };
    let is_replaced = !matches!(change.action, Action::Overwrite(_));
    (
        change.span.start,
        !change.span.is_empty(),
        Reverse(change.span.end),
        Reverse::<Option<Layer>>(layer),
        is_replaced,
        &change.action,
    )
}

/// The edits, and each fix that has a change which does not fit, with that change's place.
fn lay_out(source: &[u8], fixes: &[Fix]) -> (Vec<Edit>, Vec<(usize, Range<usize>)>) {
    let mut changes = Vec::with_capacity(fixes.len());
    for (index, fix) in fixes.iter().enumerate() {
        let is_idle = |change: &Change| matches!(&change.action, Action::Replace(text) if *text == source[change.span.clone()]);
        changes.extend(
            fix.changes.iter().filter(|change| !is_idle(change)).map(|change| (change, index)),
        );
    }
    changes.sort_by(|(a, _), (b, _)| {
        a.span.start.cmp(&b.span.start).then_with(|| order(a).cmp(&order(b)))
    });
    // Two rules, or two uses of a macro's argument, may well ask for the same.
    changes.dedup_by(|(a, _), (b, _)| a == b);

    let (mut edits, mut losers) = (Vec::with_capacity(changes.len()), Vec::new());
    let mut open: Vec<&Change> = Vec::new();
    for (change, index) in changes {
        while let Some(done) = open.pop_if(|outer| outer.span.end <= change.span.start) {
            edits.extend(closing(done));
        }
        match open.last().map(|outer| (&outer.action, change.span.end <= outer.span.end)) {
            Some((Action::Overwrite(_), true)) => continue,
            Some((Action::Wrap(..), true)) | None => {}
            Some(_) => {
                losers.push((index, change.span.clone()));
                continue;
            }
        }
        edits.push(match &change.action {
            Action::Replace(text) | Action::Overwrite(text) => {
                Edit { span: change.span.clone(), text: text.clone() }
            }
            Action::Wrap(_, before, _) => {
                Edit { span: change.span.start..change.span.start, text: before.clone() }
            }
        });
        open.push(change);
    }
    edits.extend(open.into_iter().rev().filter_map(closing));
    (edits, losers)
}

fn closing(change: &Change) -> Option<Edit> {
    let Action::Wrap(_, _, after) = &change.action else { return None };
    Some(Edit { span: change.span.end..change.span.end, text: after.clone() })
}
