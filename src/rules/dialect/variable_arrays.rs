//! Clears an array whose length is a variable with `memset`, since clang takes no `= {0}` there.
//! Any other initializer is reported.

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Constness, Context, Type, is_toolkit};
use crate::syntax::{Kind, Node, NodeKind};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let is_wanted = |at| syntax.follows_named_bound(at) && context.is_cuda(at);
    let strings = syntax
        .of_kinds(syntax.all(), [Kind::Text])
        .filter(|&at| syntax.is(at - 1, b'=') && is_wanted(at))
        .map(|at| syntax.node_at(at));
    for value in syntax.lists(|tokens| is_wanted(tokens.start)).chain(strings) {
        if let Some(array) = value.ancestors().nth(1).filter(|it| it.initializer() == Some(value))
            && array.function().is_some()
            && array.child(NodeKind::Group).is_none()
            && array
                .children_of(NodeKind::Bound)
                .any(|it| context.constness(it) == Constness::Variable)
            && clear(context, array, value, fixes).is_none()
        {
            fixes.report(Rule::VariableArray, array.name_span(), array.name());
        }
    }
}

fn clear<'a>(
    context: &Context<'a>,
    array: Node<'a>,
    value: Node<'a>,
    fixes: &mut Fixes,
) -> Option<()> {
    let (last_bound, declaration) = (array.children_of(NodeKind::Bound).last()?, array.parent()?);
    let element = context.type_of(array).innermost().clone();
    // An empty string is zeros only as characters, and not as a pointer.
    let is_empty_string = value.text() == b"\"\"" && element.is_arithmetic();
    let can_clear = (is_empty_string || is_zeros(value))
        && declaration.parent()?.is(NodeKind::Block)
        && !declaration.has_directive()
        && is_plain_data(context, &element, &mut { MOST_FIELDS });
    let last = declaration.last_child().filter(|_| can_clear)?;
    let name = String::from_utf8_lossy(array.name());
    let clearing = format!("; __builtin_memset({name}, 0, sizeof {name})");
    let fix = fixes.at(value.span().start);
    fix.overwrite(last_bound.span().end..value.span().end, "");
    fix.wrap(Layer::Outer, last.span(), "", clearing);
    Some(())
}

fn is_zeros(value: Node) -> bool {
    value.is_zero() || value.is(NodeKind::List) && value.children().all(is_zeros)
}

/// How many fields of an element are looked at. It keeps time linear.
const MOST_FIELDS: usize = 64;

/// It has no constructor, default value or virtual function that zeros would pass over.
fn is_plain_data<'a>(context: &Context<'a>, element: &Type<'a>, budget: &mut usize) -> bool {
    element.innermost().alternatives().iter().all(|element| match element {
        Type::Number(..) | Type::Pointer(_) | Type::Enum(_) | Type::External(_) => true,
        Type::Class(class, bindings) if is_toolkit(*class) => {
            bindings.is_empty() && class.declarations_of(class.name()).next().is_none()
        }
        Type::Class(class, _) => {
            let mut members = class.children_of(NodeKind::Declaration).take(MOST_FIELDS + 1);
            let is_bare = |it: Node| {
                !it.has_specifier("virtual") && !it.declarators().any(Node::has_initializer)
            };
            members.all(is_bare)
                && context.fields(element).is_some_and(|fields| {
                    fields.iter().all(|(_, field)| {
                        *budget = budget.saturating_sub(1);
                        *budget > 0 && is_plain_data(context, field, budget)
                    })
                })
        }
        _ => false,
    })
}
