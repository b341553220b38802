//! Keeps the conversions between `dim3`, `uint3`, `threadIdx` and `blockIdx`. In HIP the first two
//! do not convert, and the others convert only to `dim3`.

use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind, is_macro_like};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let is_builtin = |value: Node| {
        value.is(NodeKind::Path) && context.has_role(value.token(), Role::ThreadIndex)
    };
    let whole = context
        .names_with(Role::ThreadIndex)
        .filter(|&at| !syntax.is_object(at) && context.is_cuda(at));
    let builtins = whole.filter(|&at| !context.is_user_declared(at, |user| !user.mimics_toolkit));
    let mut values: Vec<_> = builtins
        .filter_map(|at| syntax.path_at(at))
        .filter(|&it| may_become_vector(context, it))
        .collect();
    if context.language.is_cuda() && context.sees(Role::IndexType) {
        let configurations = context
            .launches
            .iter()
            .filter_map(|it| syntax.node_of(it.open, NodeKind::Configuration));
        let nodes = context
            .nodes_near_both(Role::IndexType, Role::GridType)
            .chain(configurations.flat_map(Node::children));
        values.extend(
            nodes.filter(|&it| it.is_converted() && !is_builtin(it) && crosses_over(context, it)),
        );
    }
    for value in values.into_iter().filter(|value| context.is_cuda(value.first_token())) {
        fixes
            .at(value.span().start)
            .wrap(Layer::Conversion, value.span(), "hipify::index(", ")")
            .need_helper("index");
    }
}

fn may_become_vector<'a>(context: &Context<'a>, builtin: Node<'a>) -> bool {
    let callee = builtin.call_around().and_then(Node::callee_path);
    // A macro may go on to write `index.x`, or to paste it, and needs no conversion for either.
    let is_macro =
        callee.is_some_and(|it| is_macro_like(it.name()) || !context.macros_at(it).is_empty());
    let declaration = builtin.ancestors().take(3).find(|it| it.is(NodeKind::Declaration));
    let is_deduced =
        builtin.call_around().is_none() && declaration.is_some_and(|it| it.has_specifier("auto"));
    let receiver =
        builtin.parent().filter(|it| matches!(it.kind(), NodeKind::Arguments | NodeKind::List));
    let constructed = receiver.map(|it| {
        builtin
            .call_around()
            .map_or_else(|| context.expected_type(it), |call| context.type_of(call))
    });
    let is_grid = |asked: &Type| context.type_has_role(asked, Role::GridType);
    let becomes_grid = || {
        builtin.parent().is_some_and(|it| it.is(NodeKind::Cast) && is_grid(&context.type_of(it)))
            || is_grid(&context.expected_type(builtin))
            || (constructed.is_some_and(|it| is_grid(&it))
                && callee.is_none_or(|it| context.names_type(it)))
    };
    builtin.is_converted()
        && !(is_macro || is_deduced || builtin.is_argument_of_helper("index") || becomes_grid())
}

/// It is a `dim3` where a `uint3` is asked for, or the other way round.
fn crosses_over<'a>(context: &Context<'a>, value: Node<'a>) -> bool {
    let has = |asked: &Type, role| context.type_has_role(asked, role);
    let from = context.type_of(value);
    let is_built_from = |role| {
        value.call_around().is_some_and(|call| {
            call.callee_path().is_some_and(|it| context.names_type(it))
                && has(&context.type_of(call), role)
        })
    };
    match (has(&from, Role::GridType), has(&from, Role::IndexType)) {
        (true, _) => {
            has(&context.expected_type(value), Role::IndexType) && !is_built_from(Role::GridType)
        }
        (_, true) => {
            has(&context.expected_type(value), Role::GridType) || is_built_from(Role::GridType)
        }
        _ => false,
    }
}
