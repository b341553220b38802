//! Writes the `template` of `Sums<N>::template add<M>()`, which nvcc does without, and removes the
//! one of `Sums<N>::template add(x)`, which clang refuses.

use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Keyword, Kind, Node, NodeKind, ScopeKind, is_macro_like};

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !context.language.is_cuda() {
        return;
    }
    let paths = context.syntax.member_templates(|name| context.has_member_template(name));
    for path in paths.filter(|it| context.is_cuda(it.token())) {
        if !path.has_template_keyword() && needs_keyword(context, path) {
            fixes.at(path.name_span().start).wrap(Layer::Outer, path.name_span(), "template ", "");
        }
    }
    for at in context.rare_tokens(Kind::Word(Keyword::Template)) {
        if is_needless(context, at) && context.is_cuda(at) {
            fixes.at(context.syntax.start(at)).remove_word(context.syntax, at);
        }
    }
}

/// No template arguments follow the member's name, and no macro can bring any.
fn is_needless(context: &Context, keyword: usize) -> bool {
    let (syntax, name) = (context.syntax, keyword + 1);
    let is_member = syntax.is(keyword - 1, b'.')
        || matches!(syntax.kind(keyword - 1), Kind::Scope | Kind::Arrow);
    let is_parameter = || {
        let root = syntax.outer_node_at(name).ancestors().last();
        let mut parameters = root.into_iter().flat_map(Node::children).take(64);
        parameters.any(|it| it.is(NodeKind::MacroParameter) && it.name() == syntax.text(name))
    };
    is_member
        && syntax.is_name(name)
        && syntax.is(name + 1, b'(')
        && !is_macro_like(syntax.text(name))
        && context.definitions(syntax.text(name)).is_empty()
        && !is_parameter()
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
