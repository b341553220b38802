//! Reports where the claimed compute capability does not hold: a kernel that it leaves empty, and a
//! query that may still give the gfx version.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Reach, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::{Role, Section};

const LIBRARY: &str = "capability";

pub fn check(context: &Context, fixes: &mut Fixes) {
    empty_kernels(context, fixes);
    indirect_attributes(context, fixes);
    members_of_unknown_owners(context, fixes);
}

fn empty_kernels(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let tests = context.hits_with(Role::IsMacro).filter(|hit| context.is_cuda(hit.at));
    let mut last = None;
    for test in tests.filter(|hit| context.table.is_arch_macro(syntax.text(hit.at))) {
        let Some(directive) = syntax.directive_of(test.at) else { continue };
        let group = context.branches.at(directive.span.end).group;
        let leaves_out = |reach| !matches!(reach, Reach::On | Reach::Maybe);
        if !(directive.kind.opens_group() || directive.kind.continues_group())
            || !context.branches.of_group(group).any(|branch| leaves_out(branch.reach))
        {
            continue;
        }
        let function = syntax.outer_node_at(directive.next_code).function();
        let Some(kernel) = function.filter(|&it| {
            last.replace(it) != Some(it)
                && it.head().end < directive.next_code
                && context.qualifiers_of(it).kernel
        }) else {
            continue;
        };
        let is_work =
            |it: &Node| has_effect(*it) && !leaves_out(context.branch(it.first_token()).reach);
        if kernel.body().is_some_and(|body| !body.opened().subtree().any(|it| is_work(&it))) {
            fixes.report(Rule::EmptyKernel, kernel.name_span(), kernel.name());
        }
    }
}

/// A name by itself may be a macro, and what the parser cannot read may be anything.
fn has_effect(node: Node) -> bool {
    use NodeKind::{Asm, Assignment, Call, Launch, Path, Unknown};
    matches!(node.kind(), Assignment | Call | Launch | Asm | Unknown)
        || matches!(node.operator(), b"++" | b"--")
        || node.is(Path) && node.is_statement()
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
