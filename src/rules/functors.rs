//! Lets hipCUB call a functor whose call operator is not const.

use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let classes = context.names_with(Role::GivesStatus).filter(|&at| context.is_cuda(at));
    for call in classes.filter_map(|class| context.syntax.call_of(class + 2)) {
        for argument in call.arguments().filter(|it| !it.is_pack() && !it.has_directive()) {
            if context.type_of(argument).alternatives().iter().any(needs_mutable_object) {
                let fix = fixes.at(argument.span().start).need_helper("cub_functor");
                fix.wrap(Layer::Conversion, argument.span(), "hipify::callable_as_const(", ")");
            }
        }
    }
}

fn needs_mutable_object(asked: &Type) -> bool {
    let Type::Class(class, _) = asked else { return false };
    let is_marked = |function: Node, word: &[u8]| {
        let start = function.parameters().map_or(function.first_token(), |it| it.tokens().end);
        let end = function.body().map_or(function.tokens().end, Node::first_token);
        (start..end).any(|at| function.syntax.text(at) == word)
    };
    if class.is(NodeKind::Lambda) {
        return is_marked(*class, b"mutable");
    }
    let is_call_operator = |member: &Node| {
        member.is(NodeKind::Declarator)
            && member.declared_path().is_some_and(|path| path.spelling() == b"operator()")
            && member.ancestors().find(|it| it.is(NodeKind::Class)) == Some(*class)
    };
    let mut operators = class.descendants().filter(is_call_operator).peekable();
    operators.peek().is_some() && operators.all(|it| !is_marked(it, b"const"))
}
