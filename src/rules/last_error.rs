//! Notes where a failure is read after another call has succeeded. CUDA keeps the failure until it
//! is read, and HIP before ROCm 7 forgets it at that call.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::table::Role;

/// How many of the toolkit's names before the read are looked at.
const REACH: usize = 16;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if context.options.rocm.major >= 7 {
        return;
    }
    for read in
        context.names_with(Role::LastError).filter(|&at| syntax.call_statement(at).is_none())
    {
        let Some(block) = std::iter::successors(Some(read), |&at| syntax.enclosing(at))
            .find(|&at| syntax.is(at, b'{'))
        else {
            continue;
        };
        let earlier = &context.uses[..context.uses.partition_point(|it| it.name < read)];
        let mut calls = (earlier.iter().rev().take(REACH).map(|it| it.name))
            .take_while(|&at| at > block && !context.has_role(at, Role::LastError))
            .filter(|&at| syntax.is(at + 1, b'(') && context.is_runtime_function(at));
        let Some(last) = calls.next() else { continue };
        let since = earlier
            .iter()
            .rev()
            .take(REACH)
            .map(|it| it.name)
            .find(|&at| context.has_role(at, Role::LastError));
        let launches = &context.launches[..context.launches.partition_point(|it| it.open < last)];
        let has_launch = launches.last().is_some_and(|it| it.open > block.max(since.unwrap_or(0)));
        if has_launch || calls.any(|at| syntax.call_statement(at).is_some()) {
            fixes.report(Rule::LastErrorForgotten, syntax.span(read), syntax.text(read));
        }
    }
}
