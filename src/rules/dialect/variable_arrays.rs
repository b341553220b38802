//! Clears an array whose length is a variable with `memset`, since clang takes no `= {0}` there.

use crate::fix::{Fixes, Layer};
use crate::model::{Constness, Context, Type, is_toolkit};
use crate::syntax::{Node, NodeKind};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for list in syntax.lists(|tokens| {
        tokens.len() <= 3
            && syntax.follows_named_bound(tokens.start)
            && context.is_cuda(tokens.start)
    }) {
        if list.children().all(Node::is_zero)
            && let Some(array) = list.ancestors().nth(1).filter(|it| it.initializer() == Some(list))
            && let Some(last_bound) = array.children_of(NodeKind::Bound).last()
            && let Some(declaration) = array.parent()
            && let Some(last) = declaration.last_child()
            && declaration.parent().is_some_and(|it| it.is(NodeKind::Block))
            && !declaration.has_directive()
            && array
                .children_of(NodeKind::Bound)
                .any(|it| context.constness(it) == Constness::Variable)
            && context.type_of(array).innermost().alternatives().iter().all(is_plain_data)
        {
            let name = String::from_utf8_lossy(array.name());
            let clearing = format!("; __builtin_memset({name}, 0, sizeof {name})");
            let fix = fixes.at(list.span().start);
            fix.overwrite(last_bound.span().end..list.span().end, "");
            fix.wrap(Layer::Outer, last.span(), "", clearing);
        }
    }
}

/// It has no constructor that zeros would pass over.
fn is_plain_data(element: &Type) -> bool {
    match element {
        Type::Number(..) | Type::Pointer(_) | Type::Enum(_) | Type::External(_) => true,
        Type::Class(class, bindings) => {
            is_toolkit(*class)
                && bindings.is_empty()
                && class.declarations_of(class.name()).next().is_none()
        }
        _ => false,
    }
}
