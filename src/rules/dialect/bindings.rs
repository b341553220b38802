//! Reports `auto [x, y] = vector`, which HIP's vector types do not allow.

use crate::catalog::Rule;
use crate::model::Context;
use crate::rules::Proposals;
use crate::syntax::Kind;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    if context.hits_with(Role::VectorType).next().is_none() {
        return;
    }
    for open in syntax.of_kinds(syntax.code(), [Kind::Punct(b'[')]) {
        let value = syntax.skip(open) + 1;
        if syntax.is(open + 2, b',')
            && syntax.text(open - 1 - usize::from(syntax.is(open - 1, b'&'))) == b"auto"
            && syntax.is(value - 1, b'=')
            && let Some(end) =
                syntax.top_level(value..usize::MAX).take(16).find(|&at| syntax.is(at, b';'))
            && syntax.postfix_start(end - 1) == Some(value)
            && let Some(found) = context.type_of_operand(end - 1)
            && found.indirection == 0
            && context.has_role(found.name, Role::VectorType)
            && !context.declares(syntax.text(found.name))
            && context.is_cuda(open)
        {
            proposals.flag(
                Rule::VectorBinding,
                syntax.span_of(&(open..value - 1)),
                syntax.text(found.name),
            );
        }
    }
}
