//! Lets host code see a function that is `__device__` in one pass, and has a twin for the host.
//!
//! clang checks the calls in host functions in the device pass too, where nvcc does not.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Node, NodeKind, ScopeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if context.branches.stand_ins.is_empty() {
        return;
    }
    let marks = context.names_with(Role::Device).filter(|&at| {
        at < syntax.code().end && context.branch(at).device_pass_only && context.is_cuda(at)
    });
    for at in marks {
        let declaration =
            syntax.outer_node_at(at).parent().and_then(|it| it.of_kind(NodeKind::Declaration));
        let Some(function) = declaration.and_then(|it| it.declarators().next()) else { continue };
        if function.body().is_some()
            && !function.syntax.has_directive_within(at, function.token())
            && !context.qualifiers_of(function).host
            && has_host_twin(context, function)
        {
            let host = format!("{} ", Role::Host.first_name());
            fixes.at(syntax.start(at)).wrap(Layer::Outer, syntax.span(at), host, "");
        }
    }
}

fn has_host_twin<'a>(context: &Context<'a>, function: Node<'a>) -> bool {
    let functions = context.declarations(function.name(), ScopeKind::Namespace);
    let for_host = functions.iter().filter(|&&it| !context.qualifiers_of(it).device);
    function.scope().is_none()
        && for_host.chain(context.definitions(function.name()).iter()).any(|twin| {
            let [own, other] = [function, *twin].map(|it| it.name_span().start);
            twin.is_in(context.syntax)
                && !context.branches.at(other).device_pass_only
                && context.branches.exclude_each_other(own, other)
        })
}
