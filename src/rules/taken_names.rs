//! Reports the project's names that HIP's runtime header uses for something else.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Hit};
use crate::syntax::{Declared, Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let taken = context.hits_with(Role::TakenMacro).chain(context.hits_with(Role::TakenGlobal));
    for &Hit { at, entry } in
        taken.filter(|hit| hit.at < syntax.code().end && context.is_declared_at(hit.at))
    {
        let is_global_value = |declaration: Node| {
            declaration.scope().is_none()
                && declaration.ancestors().all(|it| !it.is(NodeKind::Namespace))
                && declaration.declares() != Some(Declared::Type)
        };
        if context.is_cuda(at)
            && (entry.has(Role::TakenMacro)
                || syntax.declaration_at(at).is_some_and(is_global_value))
        {
            fixes.report(Rule::NameTaken, syntax.span(at), syntax.text(at));
        }
    }
}
