//! Names the type in `pair = {}` for a pair of halves, where HIP has several operators to choose from.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::NodeKind;
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !context.language.is_cuda() || !context.sees(Role::HalfPair) {
        return;
    }
    for list in context.syntax.lists(|tokens| tokens.len() == 2) {
        if list.parent().is_some_and(|parent| parent.is(NodeKind::Assignment))
            && let pair = context.expected_type(list)
            && context.type_has_role(&pair, Role::HalfPair)
            && let Some(name) = context.twin_of(&pair).map(str::as_bytes).or(pair.toolkit_name())
            && context.is_cuda(list.token())
        {
            fixes.at(list.span().start).wrap(Layer::Value, list.span(), name, "");
        }
    }
}
