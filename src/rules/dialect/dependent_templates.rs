//! Writes the `template` of `Sums<N>::template add<M>()`, which nvcc does without.

use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind, ScopeKind};

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !context.language.is_cuda() {
        return;
    }
    for path in context.syntax.member_templates().filter(|it| context.is_cuda(it.token())) {
        if !path.has_template_keyword() && needs_keyword(context, path) {
            fixes.at(path.name_span().start).wrap(Layer::Outer, path.name_span(), "template ", "");
        }
    }
}

fn needs_keyword<'a>(context: &Context<'a>, path: Node<'a>) -> bool {
    let owner = match (path.qualifier(), path.parent()) {
        _ if path
            .and_ancestors()
            .find(|it| !it.is(NodeKind::Path))
            .is_some_and(|it| matches!(it.kind(), NodeKind::Declarator | NodeKind::Class)) =>
        {
            return false;
        }
        (Some(qualifier), _) => context.named_type(qualifier),
        (None, Some(access)) if access.is(NodeKind::Member) => context.object_type(access),
        _ => return false,
    };
    // A compiler looks into the class that it is defining.
    let is_current = || path.ancestors().any(|scope| context.owner(scope).as_ref() == Some(&owner));
    let is_template = |member: Node| member.template().is_some();
    match &owner {
        _ if !owner.is_dependent() => false,
        Type::Parameter(_) | Type::Dependent => {
            let members = context.declarations(path.name(), ScopeKind::Class);
            !members.is_empty() && members.iter().all(|&member| is_template(member))
        }
        _ => context.resolve(path).iter().any(|member| is_template(member.node)) && !is_current(),
    }
}
