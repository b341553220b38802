//! Ports the macros that tell compilers, passes, GPUs and toolkits apart.

use rustc_hash::FxHashSet;

use super::Proposals;
use crate::model::Context;
use crate::syntax::DirectiveKind;
use crate::table::{Mapping, Role, Section, Verdict};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    in_conditions(context, proposals);
    in_code(context, proposals);
    defined_by_builds(context, proposals);
}

fn is_own(context: &Context, at: usize) -> bool {
    context.is_own(at, |own| own.scope.is_empty() && !own.name.starts_with(b"__"))
}

fn is_in_condition(context: &Context, at: usize) -> bool {
    context.syntax.directive_of(at).is_some_and(|directive| directive.kind != DirectiveKind::Define)
}

fn in_conditions(context: &Context, proposals: &mut Proposals) {
    // One finding says it for all the tests of a kind in one condition.
    let mut reported = FxHashSet::default();
    for choice in context.branches.stand_ins.iter().filter(|choice| !is_own(context, choice.at)) {
        let condition = context.syntax.directive_of(choice.at).map(|it| it.span.start);
        let is_doubtful =
            choice.is_doubtful && reported.insert((condition, &choice.mapping.report));
        port(context, choice.at, choice.mapping, choice.target, is_doubtful, proposals);
    }
}

fn in_code(context: &Context, proposals: &mut Proposals) {
    for at in context.names_with(Role::IsMacro) {
        if !is_in_condition(context, at)
            && context.is_cuda(at)
            && !context.is_pasted(at)
            && !is_own(context, at)
            && let Some(mapping) = context.table.row(Section::Macros, context.syntax.text(at))
            && !mapping.keep
        {
            let target = match context.table.verdict(mapping) {
                Verdict::Rename { target, .. } => Some(target),
                _ => None,
            };
            port(context, at, mapping, target, true, proposals);
        }
    }
}

fn defined_by_builds(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let first = context.names_with(Role::VendorMacro).find_map(|at| {
        let rule = context.table.row(Section::Macros, syntax.text(at))?.rule()?;
        is_in_condition(context, at).then_some((rule, at))
    });
    if let Some((rule, at)) = first.filter(|_| context.options.torch.is_none()) {
        proposals.flag(rule, syntax.span(at), syntax.text(at));
    }
}

fn port(
    context: &Context,
    at: usize,
    mapping: &Mapping,
    target: Option<&str>,
    is_doubtful: bool,
    proposals: &mut Proposals,
) {
    let span = context.syntax.span(at);
    if let Some(rule) = mapping.rule().filter(|_| is_doubtful) {
        proposals.flag(rule, span.clone(), context.syntax.text(at)).help = mapping.help.clone();
    }
    if let Some(target) = target {
        if Some(target) != mapping.defined.as_deref() {
            proposals.need_row(mapping, span.start);
        }
        proposals.replace(span, target);
    }
}
