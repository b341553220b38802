//! Removes the first `Grid::` of `struct Grid { Grid::Grid(); };`. nvcc allows it on a constructor, and
//! leaves it on other members to the host compiler, which may allow it too.

use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Node, NodeKind};

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !context.language.is_cuda() {
        return;
    }
    for member in context.syntax.qualified_members().filter(|it| context.is_cuda(it.token())) {
        let class = member.scope().filter(|it| it.is(NodeKind::Class));
        let is_friend = member.parent().is_some_and(|it| it.has_specifier("friend"));
        if let Some(qualifier) = member.declared_path().and_then(Node::qualifier)
            && class.is_some_and(|it| it.name() == qualifier.name())
            && !is_friend
        {
            let span = qualifier.span().start..context.syntax.end(qualifier.tokens().end);
            fixes.at(span.start).replace(span, "");
        }
    }
}
