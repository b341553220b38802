//! Gives what a macro expands to the care of code that is written out.
//!
//! The rules run once more, on the file's [expansion](Expansion). Each change that they make inside
//! the use of a macro is then placed on text that the user wrote, in the first way that works:
//!
//! 1. The port of the macro's definition makes it already.
//! 2. It lies in an argument, and suits every place where the body uses that argument.
//! 3. The use is replaced by its ported expansion.
//! 4. Another build may have another definition, so the use is reported.

mod origins;
mod placement;

use super::{RULES, Reads};
use crate::catalog::Rule;
use crate::fix::Fix;
use crate::model::{Context, Expansion};
use origins::{Definitions, Offsets};
use placement::Placement;

/// The fixes for a file, with those that only its expansion shows.
pub fn check(context: &Context) -> Vec<Fix> {
    let (syntax, expansion): (_, &Expansion) = (context.syntax, context.expansion());
    let unit = (!expansion.invocations.is_empty())
        .then(|| context.expanded(&expansion.text).ok())
        .flatten();
    if unit.is_some() {
        context.focus_on(expansion.invocations.iter().map(|it| it.tokens.clone()).collect());
    }
    let mut written = super::check(context, |_| true);
    for &name in &expansion.failures {
        let mut fix = Fix { offset: syntax.start(name), ..Fix::default() };
        fix.report(Rule::MacroNotPorted, syntax.span(name), syntax.text(name)).help =
            Some("it is too large to expand, or has a directive or `__VA_OPT__` in the way; check what it expands to".to_owned());
        written.push(fix);
    }
    let Some(unit) = unit else { return written };
    let expanded = context.for_other(&unit, context.file);
    let fixes_of = |is_wanted: fn(Reads) -> bool| {
        let mut fixes = super::check(&expanded, is_wanted);
        fixes.retain(|fix| !unit.syntax.is_in_directive(fix.offset));
        fixes
    };

    let (offsets, definitions) =
        (Offsets::new(syntax, expansion), Definitions::new(context, &written));
    let mut placement = Placement::new(context, &offsets, &definitions);
    for fix in fixes_of(|reads| matches!(reads, Reads::Expansions | Reads::ExpansionsIfEasy)) {
        placement.add(fix);
    }
    // The second run has seen all but the directives, and the arguments that a macro drops or quotes.
    written.retain(|fix| {
        RULES
            .get(fix.author)
            .is_none_or(|&(_, reads, _)| matches!(reads, Reads::Text | Reads::FileOnly))
            || fix.diagnostics.iter().any(|it| it.rule == Rule::MacroNotPorted)
            || syntax.is_in_directive(fix.offset)
            || offsets.is_dropped(fix.offset)
    });
    written.extend(placement.finish(|| fixes_of(|reads| reads == Reads::Text)));
    written
}
