//! Turns `std::exp` and its like into `::exp`. Only ever in `.cu` and `.cuh` files.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Rank, Space};
use crate::options::Math;
use crate::syntax::{LONGEST_LOOK, Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let (syntax, mode) = (context.syntax, context.options.math);
    if !context.kind.is_cuda() || !context.language.is_cuda() || mode == Math::Off {
        return;
    }
    let is_torchs = |at| context.options.torch.is_some_and(|it| it.rewrites_math(syntax.text(at)));
    let min_max =
        context.names_with(Role::MinMax).filter(|&at| mode == Math::File || is_torchs(at));
    for at in
        context.names_with(Role::ExactMath).chain(min_max).filter(|&at| syntax.may_be_qualified(at))
    {
        let is_on_host = context.space_at(at) != Space::Device;
        if (is_on_host && mode != Math::File)
            || !context.is_cuda(at)
            || context.declares(syntax.text(at))
        {
            continue;
        }
        let namespace = syntax.qualifier_of(at).filter(|it| it.is_standard_namespace());
        let call = syntax.call_of(at).filter(|call| {
            call.callee_path().is_some_and(|it| it.template_arguments().next().is_none())
        });
        let Some((namespace, _)) =
            namespace.zip(call).filter(|&(_, call)| has_global_form(context, at, call))
        else {
            continue;
        };
        let fix = fixes.at(syntax.start(at)).make_global(namespace);
        if is_on_host || context.has_role(at, Role::MinMax) {
            fix.report(
                Rule::MathMayDiffer,
                namespace.name_span().start..syntax.end(at),
                syntax.text(at),
            );
        }
    }
}

fn has_global_form<'a>(context: &Context<'a>, at: usize, call: Node<'a>) -> bool {
    if context.has_role(at, Role::MinMax) {
        return call.arguments().count() == 2
            && !call.must_be_constant()
            && !call.arguments().any(|argument| argument.is(NodeKind::List));
    }
    call.arguments().all(|argument| match context.type_of(argument) {
        found if found.number().is_some() || found.element().is_some() => {
            found.number().is_none_or(|number| number.rank != Rank::LongDouble)
        }
        // Any type that cannot be seen may be one of the complex or long double types in sight.
        _ => {
            let is_wide = |it: Node| {
                it.is_number()
                    && it.name().contains(&b'.')
                    && it.name().last().is_some_and(|last| b"lLi".contains(last))
            };
            !context.has_wide_math() && !argument.subtree().take(LONGEST_LOOK).any(is_wide)
        }
    })
}
