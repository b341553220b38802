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

/// `written` has the fixes for the file as it is written.
pub fn refine(context: &Context, mut written: Vec<Fix>) -> Vec<Fix> {
    let (syntax, expansion): (_, &Expansion) = (context.syntax, context.expansion());
    for &name in &expansion.failures {
        let mut fix = Fix { offset: syntax.start(name), ..Fix::default() };
        fix.report(Rule::MacroNotPorted, syntax.span(name), syntax.text(name)).help =
            Some("it is too large to expand, or has a directive or `__VA_OPT__` in the way; check what it expands to".to_owned());
        written.push(fix);
    }
    let unit = (!expansion.invocations.is_empty())
        .then(|| context.expanded(&expansion.text).ok())
        .flatten();
    let Some(unit) = unit else { return written };
    let expanded = super::check(&Context::new(&unit, context.file, context.options), |reads| {
        reads != Reads::FileOnly
    });

    let (offsets, definitions) =
        (Offsets::new(syntax, expansion), Definitions::new(context, &written));
    let mut placement = Placement::new(context, &offsets, &definitions);
    for fix in expanded.into_iter().filter(|fix| !unit.syntax.is_in_directive(fix.offset)) {
        match RULES[fix.author].1 {
            Reads::Text => placement.add_if_written_out(fix),
            _ => placement.add(fix),
        }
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
    written.extend(placement.finish());
    written
}
