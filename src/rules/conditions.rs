//! Ports the macros that tell compilers, passes, GPUs and toolkits apart.

use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::DirectiveKind;
use crate::table::{Mapping, Role, Section, Verdict};

pub fn check(context: &Context, fixes: &mut Fixes) {
    in_conditions(context, fixes);
    in_code(context, fixes);
    defined_by_builds(context, fixes);
    left_undefined(context, fixes);
}

fn is_users(context: &Context, at: usize) -> bool {
    context.is_user_declared(at, |user| user.is_global && !user.node.name().starts_with(b"__"))
}

fn is_in_condition(context: &Context, at: usize) -> bool {
    context.syntax.directive_of(at).is_some_and(|directive| directive.kind != DirectiveKind::Define)
}

fn in_conditions(context: &Context, fixes: &mut Fixes) {
    // One finding says it for all the tests of a kind in one condition.
    let mut reported = FxHashSet::default();
    for choice in context.branches.stand_ins.iter().filter(|choice| !is_users(context, choice.at)) {
        let condition = context.syntax.directive_of(choice.at).map(|it| it.span.start);
        let is_doubtful =
            choice.is_doubtful && reported.insert((condition, &choice.mapping.report));
        port(context, choice.at, choice.mapping, choice.target, is_doubtful, fixes);
    }
}

fn in_code(context: &Context, fixes: &mut Fixes) {
    for at in context.names_with(Role::IsMacro) {
        if !is_in_condition(context, at)
            && context.is_cuda(at)
            && !context.is_pasted(at)
            && !is_users(context, at)
            && let Some(mapping) = context.table.row(Section::Macros, context.syntax.text(at))
            && !mapping.keep
        {
            let target = match context.table.verdict(mapping) {
                Verdict::Rename { target, .. } => Some(target),
                _ => None,
            };
            let is_claimed =
                mapping.both_passes.is_some() && context.table.target.capability.is_some();
            port(context, at, mapping, target, !is_claimed, fixes);
        }
    }
}

fn defined_by_builds(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let first = context.names_with(Role::VendorMacro).find_map(|at| {
        let rule = context.table.row(Section::Macros, syntax.text(at))?.rule()?;
        is_in_condition(context, at).then_some((rule, at))
    });
    if let Some((rule, at)) = first.filter(|_| context.options.torch.is_none()) {
        fixes.report(rule, syntax.span(at), syntax.text(at));
    }
}

/// `#ifndef NAME` before a `#define NAME` only supplies what an old toolkit lacks.
fn left_undefined(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for at in context.names_with(Role::CudaMacro).filter(|&at| is_in_condition(context, at)) {
        if context.is_cuda(at) && context.definitions(syntax.text(at)).is_empty() {
            fixes.report(Rule::MacroUndefined, syntax.span(at), syntax.text(at));
        }
    }
}

fn port(
    context: &Context,
    at: usize,
    mapping: &Mapping,
    target: Option<&str>,
    is_doubtful: bool,
    fixes: &mut Fixes,
) {
    let span = context.syntax.span(at);
    let fix = fixes.at(span.start);
    if let Some(rule) = mapping.rule().filter(|_| is_doubtful) {
        fix.report(rule, span.clone(), context.syntax.text(at)).help = mapping.help.clone();
    }
    if let Some(target) = target {
        if Some(target) != mapping.defined.as_deref() {
            fix.need_row(mapping);
        }
        fix.replace(span, target);
    }
}
