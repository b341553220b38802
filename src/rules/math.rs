//! Turns `std::exp` and its like into `::exp`. Only ever in `.cu` and `.cuh` files.

use std::ops::Range;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Space};
use crate::options::Math;
use crate::syntax::{Kind, LONGEST_LOOK};
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let (syntax, mode) = (&context.syntax, context.options.math);
    if !context.kind.is_cuda() || mode == Math::Off {
        return;
    }
    let is_torchs = |at| context.options.torch.is_some_and(|it| it.rewrites_math(syntax.text(at)));
    let min_max =
        context.names_with(Role::MinMax).filter(|&at| mode == Math::File || is_torchs(at));
    for at in context.names_with(Role::ExactMath).chain(min_max) {
        let namespace = at - 2;
        if syntax.path_start(at) != namespace
            || syntax.text(namespace) != b"std"
            || !context.is_cuda(at)
        {
            continue;
        }
        let Some(arguments) = syntax.arguments(at + 1) else { continue };
        if context.declares(syntax.text(at)) || !has_global_form(context, at, &arguments) {
            continue;
        }
        let is_on_host = context.space_at(at) != Space::Device;
        if is_on_host || context.has_role(at, Role::MinMax) {
            if is_on_host && mode != Math::File {
                continue;
            }
            proposals.flag(
                Rule::MathMayDiffer,
                syntax.span_of(&(namespace..at + 1)),
                syntax.text(at),
            );
        }
        let start = syntax.start(namespace);
        match syntax.kind(namespace - 1) {
            Kind::Scope => proposals.replace(start..syntax.end(namespace + 1), ""),
            // `a ? b :std::exp(x)` must not end up with three colons.
            Kind::Punct(b':') if syntax.touches_next(namespace - 1) => {
                proposals.replace(syntax.span(namespace), " ")
            }
            _ => proposals.replace(syntax.span(namespace), ""),
        }
    }
}

fn has_global_form(context: &Context, at: usize, arguments: &[Range<usize>]) -> bool {
    let syntax = &context.syntax;
    if context.has_role(at, Role::MinMax) {
        let statement = syntax.statement_start(at - 2).unwrap_or(at);
        let is_constant = syntax.is(statement - 1, b'[')
            && syntax.declaration_at(statement - 2).is_some()
            || syntax.text(statement - 2) == b"static_assert"
            || (statement..at).any(|at| syntax.text(at) == b"constexpr");
        return arguments.len() == 2
            && !is_constant
            && !arguments.iter().any(|argument| syntax.is(argument.start, b'{'));
    }
    // Any type that cannot be seen may be one of the complex or long double types in sight.
    arguments.iter().all(|argument| {
        let is_long_literal = |at| {
            syntax.kind(at) == Kind::Number
                && syntax.text(at).contains(&b'.')
                && syntax.text(at).last().is_some_and(|last| b"lLi".contains(last))
        };
        !argument.clone().take(LONGEST_LOOK).any(is_long_literal)
            && (!context.has_wide_math()
                || syntax.is(argument.start, b'&')
                || context.number_of(argument.clone()).is_some())
    })
}
