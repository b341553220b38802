//! Clears an array whose length is a variable with `memset`, since clang takes no `= {0}` there.

use crate::model::Context;
use crate::rules::Proposals;
use crate::syntax::{Declared, ScopeKind};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let is_variable = |at: usize| {
        context.declaration_of(at).is_some_and(|(site, declaration)| {
            let is_parameter = || syntax.enclosing(*site).is_some_and(|open| syntax.is(open, b'('));
            declaration.what == Declared::Value
                && syntax.enclosing(*site).is_some()
                && declaration.type_name != 0
                && (is_parameter() || !context.is_read_only(declaration.type_name))
        })
    };
    for list in syntax.scopes.iter().filter(|scope| scope.kind == ScopeKind::Initializer) {
        let last_bound = list.open - 1 - usize::from(syntax.is(list.open - 1, b'='));
        let close = list.open + 1 + usize::from(syntax.is_zero(list.open + 1));
        if list.in_function
            && syntax.is(last_bound, b']')
            && syntax.is(close, b'}')
            && syntax.is(close + 1, b';')
            && let Some(name) = syntax.postfix_start(last_bound).filter(|name| close - name < 64)
            && syntax.enclosing(name).is_some_and(|open| syntax.is(open, b'{'))
            // An element has no constructor.
&& (syntax.declaration_at(name))
                .is_some_and(|array| {
 context.number_type(array.type_name).is_some() || context.use_at(array.type_name).is_some_and(|found| found.first == found.name) || syntax.is(name - 1, b'*') })
            && (name..last_bound).all(|at| syntax.text(at) != b"sizeof")
            && (name + 1..last_bound).any(|at| syntax.is_name(at) && is_variable(at))
            && !syntax.has_directive_within(name, close)
            && context.is_cuda(name)
        {
            let name = String::from_utf8_lossy(syntax.text(name));
            proposals.replace(
                syntax.end(last_bound)..syntax.end(close),
                format!("; __builtin_memset({name}, 0, sizeof {name})"),
            );
        }
    }
}
