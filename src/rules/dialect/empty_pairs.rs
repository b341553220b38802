//! Names the type in `pair = {}` for a pair of halves, where HIP has several operators to choose from.

use crate::model::Context;
use crate::rules::Proposals;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    if context.names_with(Role::HalfType).next().is_none() {
        return;
    }
    for open in
        syntax.scopes.iter().map(|scope| scope.open).filter(|&open| syntax.is(open + 1, b'}'))
    {
        if syntax.is(open - 1, b'=')
            && let Some(start) = syntax.postfix_start(open - 2)
            && syntax.declaration_at(start).is_none()
            && let Some(pair) = context.type_of_operand(open - 2)
            && pair.indirection == 0
            && context.has_role(pair.name, Role::HalfType)
            && context.is_cuda(open)
        {
            let target = context.use_at(pair.name).and_then(|found| found.target());
            proposals.insert(
                syntax.start(open),
                target.as_deref().map_or(syntax.text(pair.name), str::as_bytes),
            );
        }
    }
}
