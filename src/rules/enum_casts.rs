//! Reports casts from integers to the enumerations whose values differ under HIP.

use super::Proposals;
use crate::catalog::Rule;
use crate::model::Context;
use crate::syntax::Kind;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for at in context.names_with(Role::ShiftedEnum).filter(|&at| context.use_at(at).is_some()) {
        let is_c_cast = syntax.is(at - 1, b'(')
            && syntax.is(at + 1, b')')
            && !syntax.is_name(at - 2)
            && (matches!(syntax.kind(at + 2), Kind::Name | Kind::Number)
                || syntax.is_any(at + 2, b"(!"));
        let is_named_cast = syntax.text(at - 2) == b"static_cast" && syntax.is(at + 1, b'>');
        let is_conversion =
            syntax.is(at + 1, b'(') && !syntax.is(at + 2, b'*') && !syntax.is(at + 2, b')');
        let operand = at + 1 + usize::from(!is_conversion);
        let operand = operand + usize::from(syntax.is(operand, b'('));
        if (is_c_cast || is_named_cast || is_conversion) && context.use_at(operand).is_none() {
            proposals.flag(Rule::EnumFromInteger, syntax.span(at), syntax.text(at));
        }
    }
}
