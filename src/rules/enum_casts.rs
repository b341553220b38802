//! Reports casts from integers to the enumerations whose values differ under HIP.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    for cast in context.nodes_near(&[Role::ShiftedEnum]) {
        let (Some(written), Some(operand)) = (cast.first_child(), operand_of(cast)) else {
            continue;
        };
        let target = context.named_type(written);
        if !context.type_has_role(&target, Role::ShiftedEnum) || context.twin_of(&target).is_none()
        {
            continue;
        }
        let is_enumerator = operand.is(NodeKind::Path) && context.use_at(operand.token()).is_some();
        if !is_enumerator
            && !matches!(context.type_of(operand), Type::External(_))
            && context.is_ported(written.first_token())
        {
            fixes.report(
                Rule::EnumFromInteger,
                written.span(),
                target.toolkit_name().unwrap_or_default(),
            );
        }
    }
}

/// The `x` of `(Type)x`, `static_cast<Type>(x)` or `Type(x)`.
fn operand_of(cast: Node) -> Option<Node> {
    let operand = match cast.kind() {
        NodeKind::Cast => cast.last_child(),
        NodeKind::Call => cast.last_child()?.only_child(),
        _ => None,
    };
    operand.map(Node::unparenthesized)
}
