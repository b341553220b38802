//! Ports the macros that tell compilers, passes, GPUs and toolkits apart.

use rustc_hash::FxHashSet;

use super::Proposals;
use crate::analysis::Context;
use crate::syntax::DirectiveKind;
use crate::table::{Mapping, Role, Section, Verdict};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let is_own =
        |at| context.is_own(at, |own| own.scope.is_empty() && !own.name.starts_with(b"__"));
    // One finding says it for all the tests of a kind in one condition.
    let mut reported = FxHashSet::default();
    for choice in context.branches.stand_ins.iter().filter(|choice| !is_own(choice.at)) {
        let condition = syntax.directive_of(choice.at).map(|directive| directive.span.start);
        let is_doubtful =
            choice.is_doubtful && reported.insert((condition, &choice.mapping.report));
        port(context, choice.at, choice.mapping, choice.target, is_doubtful, proposals);
    }

    let in_condition = |at| {
        syntax.directive_of(at).is_some_and(|directive| directive.kind != DirectiveKind::Define)
    };
    let build_macro = context.names_with(Role::VendorMacro).find_map(|at| {
        let rule = context.table.row(Section::Macros, syntax.text(at))?.rule()?;
        (in_condition(at) && context.options.torch.is_none()).then_some((rule, at))
    });
    if let Some((rule, at)) = build_macro {
        proposals.flag(rule, syntax.span(at), syntax.text(at));
    }
    for at in context.names_with(Role::IsMacro) {
        if in_condition(at) || !context.is_cuda(at) || context.is_pasted(at) || is_own(at) {
            continue;
        }
        let Some(mapping) =
            context.table.row(Section::Macros, syntax.text(at)).filter(|row| !row.keep)
        else {
            continue;
        };
        let target = match context.table.verdict(mapping) {
            Verdict::Rename { target, .. } => Some(target),
            _ => None,
        };
        port(context, at, mapping, target, true, proposals);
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
