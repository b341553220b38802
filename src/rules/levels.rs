//! Drops findings in code that is not built, and softens errors in code that may not be.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Level;
use crate::finding::Diagnostic;
use crate::model::{Context, Reach};
use crate::syntax::{Directive, DirectiveKind, Kind};

pub fn settle(
    context: &Context,
    mut flags: Vec<Diagnostic>,
    mut disabled: Vec<Range<usize>>,
) -> Vec<Diagnostic> {
    disabled.sort_by_key(|span| span.start);
    flags.retain(|flag| {
        let offset = flag.span.start;
        let next = disabled.partition_point(|span| span.end <= offset);
        matches!(context.branches.at(offset).reach, Reach::On | Reach::Maybe)
            && !context.control.is_off(offset)
            && !context.control.allows(flag)
            && disabled.get(next).is_none_or(|span| offset < span.start)
    });
    let mut expanded = None;
    for flag in flags.iter_mut().filter(|flag| flag.level == Level::Error) {
        let is_built = context.branches.at(flag.span.start).reach == Reach::On
            && define_at(context, flag.span.start).is_none_or(|define| {
                let expanded = expanded.get_or_insert_with(|| expanded_macros(context));
                expanded.contains(context.syntax.text(define.tokens.start))
            });
        if !is_built {
            flag.level = Level::Warning;
        }
    }
    flags.extend(context.control.mistakes.iter().cloned());
    flags
}

fn define_at<'a>(context: &'a Context, offset: usize) -> Option<&'a Directive> {
    let directives = &context.syntax.directives;
    let directive =
        directives.get(directives.partition_point(|directive| directive.span.end <= offset))?;
    (directive.kind == DirectiveKind::Define && directive.span.start <= offset).then_some(directive)
}

/// The file's macros that its code expands, directly or through others.
fn expanded_macros<'a>(context: &'a Context) -> FxHashSet<&'a [u8]> {
    let syntax = &context.syntax;
    let mut bodies = FxHashMap::<&[u8], Vec<Range<usize>>>::default();
    for define in context.defines().filter(|define| context.can_build(define.tokens.start)) {
        bodies.entry(syntax.text(define.tokens.start)).or_default().push(syntax.macro_body(define));
    }
    let mut expanded = FxHashSet::default();
    let mut pending = vec![syntax.code()];
    while let Some(tokens) = pending.pop() {
        for at in syntax.of_kinds(tokens, [Kind::Name]) {
            if bodies.contains_key(syntax.text(at)) && context.branch(at).reach == Reach::On {
                pending.extend(bodies.remove(syntax.text(at)).into_iter().flatten());
                expanded.insert(syntax.text(at));
            }
        }
    }
    expanded
}
