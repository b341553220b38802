//! Drops findings in code that is not built, and softens errors outside the default configuration.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::{Level, Rule};
use crate::finding::Diagnostic;
use crate::fix::Fix;
use crate::model::{Context, Reach};
use crate::syntax::{Directive, DirectiveKind, Kind};
use crate::table::{Role, SIGNS};

pub fn settle(context: &Context, fixes: Vec<Fix>) -> Vec<Diagnostic> {
    let mut disabled: Vec<_> = fixes.iter().filter_map(|fix| fix.disabled.clone()).collect();
    disabled.sort_by_key(|span| span.start);
    let mut diagnostics: Vec<_> = fixes.into_iter().flat_map(|fix| fix.diagnostics).collect();
    diagnostics.retain(|diagnostic| {
        let offset = diagnostic.span.start;
        let next = disabled.partition_point(|span| span.end <= offset);
        matches!(context.branches.at(offset).reach, Reach::On | Reach::Maybe)
            && !context.control.is_off(offset)
            && !context.control.allows(diagnostic)
            && concerns_target(context, diagnostic)
            && !is_off_in_compile(context, offset)
            && disabled.get(next).is_none_or(|span| offset < span.start)
    });
    let mut expanded = None;
    for diagnostic in diagnostics.iter_mut().filter(|diagnostic| diagnostic.level == Level::Error) {
        let is_built = is_built(context, diagnostic.span.start)
            && define_at(context, diagnostic.span.start).is_none_or(|define| {
                let expanded = expanded.get_or_insert_with(|| expanded_macros(context));
                expanded.contains(context.syntax.text(define.tokens.start))
            });
        if !is_built {
            diagnostic.level = Level::Warning;
        }
    }
    diagnostics.extend(context.control.mistakes.iter().cloned());
    diagnostics
}

fn is_built(context: &Context, offset: usize) -> bool {
    context.is_built_by_default(offset) == Some(true)
}

/// The flags of one compile define all that a source does not. A header's includer may define more.
fn is_off_in_compile(context: &Context, offset: usize) -> bool {
    context.options.is_for_one_compile
        && !context.kind.is_header()
        && context.is_built_by_default(offset) == Some(false)
}

fn concerns_target(context: &Context, diagnostic: &Diagnostic) -> bool {
    match diagnostic.rule {
        Rule::Fp8Format => context.table.may_target(Role::HasOtherFp8),
        Rule::Texture => context.table.may_target(Role::LacksTextures),
        Rule::SoftwareTexture => {
            context.table.target.gpu_names().any(|it| SIGNS.amd.has_texture_units(it))
        }
        Rule::RuntimeCompilation => {
            let call = context
                .hit_at_offset(diagnostic.span.start)
                .and_then(|hit| context.syntax.call_of(hit.at));
            !call
                .and_then(|call| call.arguments().nth(1))
                .is_some_and(|it| context.is_whole_source(it))
        }
        // RCCL answers a test of NCCL's version truly.
        Rule::NewerRccl => !context.branches.around(diagnostic.span.start).any(|branch| {
            let test = context.syntax.directives[branch.directive].tokens.clone();
            context.hits_in(test).iter().any(|hit| hit.entry.has(Role::RcclVersion))
        }),
        _ => true,
    }
}

fn define_at<'a>(context: &Context<'a>, offset: usize) -> Option<&'a Directive> {
    context.syntax.directive_around(offset).filter(|it| it.kind == DirectiveKind::Define)
}

/// The file's macros that its code expands, directly or through others.
fn expanded_macros<'a>(context: &Context<'a>) -> FxHashSet<&'a [u8]> {
    let syntax = context.syntax;
    let mut bodies = FxHashMap::<&[u8], Vec<Range<usize>>>::default();
    for define in context.defines().filter(|define| context.can_build(define.tokens.start)) {
        bodies.entry(syntax.text(define.tokens.start)).or_default().push(syntax.macro_body(define));
    }
    let mut expanded = FxHashSet::default();
    let mut pending = vec![syntax.code()];
    while let Some(tokens) = pending.pop() {
        for at in syntax.of_kinds(tokens, [Kind::Name]) {
            if bodies.contains_key(syntax.text(at)) && is_built(context, syntax.start(at)) {
                pending.extend(bodies.remove(syntax.text(at)).into_iter().flatten());
                expanded.insert(syntax.text(at));
            }
        }
    }
    expanded
}
