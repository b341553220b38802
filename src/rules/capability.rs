//! Reports a query of the compute capability that may give the gfx version in place of the claim.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::{Role, Section};

const LIBRARY: &str = "capability";

pub fn check(context: &Context, fixes: &mut Fixes) {
    indirect_attributes(context, fixes);
    members_of_unknown_owners(context, fixes);
}

/// The helper that answers with the claim takes the place of calls in this file only.
fn indirect_attributes(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let is_ours = |at| context.use_at(at).is_some_and(|it| it.mapping.origin.library == LIBRARY);
    let attributes = context.uses.iter().filter(|it| it.mapping.helper.is_none());
    for found in attributes.filter(|it| it.mapping.origin.library == LIBRARY) {
        let call = syntax.path_at(found.name).and_then(Node::call_around);
        if !call.and_then(Node::callee_path).is_some_and(|callee| is_ours(callee.token())) {
            fixes.report(Rule::ComputeCapability, syntax.span(found.name), syntax.text(found.name));
        }
    }
}

fn members_of_unknown_owners(context: &Context, fixes: &mut Fixes) {
    let (syntax, table) = (context.syntax, context.table);
    if !context.sees(Role::HasMembers) && table.target.torch.is_none() {
        return;
    }
    for at in context.hits_with(Role::IsMember).map(|hit| hit.at) {
        let name = syntax.text(at);
        let is_claimed = || {
            let keys = table.keys_starting(Section::Members.prefix());
            let rows = keys.filter(|key| key.rsplit(|&byte| byte == b'.').next() == Some(name));
            rows.filter_map(|key| table.rows(table.name(key)?).next())
                .any(|row| row.origin.library == LIBRARY)
        };
        let is_unknown = |access| {
            matches!(
                context.object_type(access),
                Type::Unknown | Type::Dependent | Type::Parameter(_)
            )
        };
        if syntax.is_member_access(at)
            && !syntax.is_called(at)
            && context.is_cuda(at)
            && is_claimed()
            && !context.is_declared_anywhere(name)
            && syntax
                .node_at(at)
                .parent()
                .and_then(|it| it.of_kind(NodeKind::Member))
                .is_some_and(is_unknown)
        {
            fixes.report(Rule::ComputeCapability, syntax.span(at), name);
        }
    }
}
