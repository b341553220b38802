//! Keeps the meaning of CUDA's unqualified `min` and `max`.
//!
//! HIP's cut every number to `int` on the host, and turn mixed integers into `double` on the device.

use std::ops::Range;

use super::Proposals;
use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::model::{Context, Number, Space};
use crate::options::Math;
use crate::syntax::{Declared, DirectiveKind, Kind};
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let (syntax, mode) = (&context.syntax, context.options.math);
    let rewrites = context.kind.is_cuda() && mode != Math::Off;
    let has_gpu_code = || context.hits.iter().any(|hit| hit.entry.has(Role::DeviceMarker));
    if !(context.kind.is_cuda() || (context.kind == FileKind::Header && has_gpu_code())) {
        return;
    }
    for at in context.names_with(Role::MinMax) {
        let is_global = syntax.kind(at - 1) == Kind::Scope;
        if syntax.path_start(at) != at
            || !context.is_cuda(at)
            || context.is_pasted(at)
            || (is_global && mode == Math::File)
        {
            continue;
        }
        let Some([left, right]) =
            syntax.arguments(at + 1).and_then(|list| <[_; 2]>::try_from(list).ok())
        else {
            continue;
        };
        let in_condition = syntax
            .directive_of(at)
            .is_some_and(|directive| directive.kind != DirectiveKind::Define);
        // The helper finds a project's overloads for classes by itself.
        let is_own = context.is_own(at, |own| {
            own.what != Declared::Function || !own.takes_class || !own.scope.is_empty()
        });
        if in_condition
            || is_own
            || syntax.is(left.start, b'{')
            || means_the_same(context, at, left, right)
        {
            continue;
        }
        if rewrites {
            proposals.replace(syntax.span(at), [b"hipify::", syntax.text(at)].concat());
            proposals.need_helper("minmax", syntax.start(at));
        } else {
            proposals.flag(Rule::UnqualifiedMinMax, syntax.span(at), syntax.text(at));
        }
    }
}

fn means_the_same(context: &Context, at: usize, left: Range<usize>, right: Range<usize>) -> bool {
    let on_device = context.space_at(at) == Space::Device;
    let is_floating = |number: Option<Number>| number.is_some_and(Number::is_floating);
    match (context.number_of(left.clone()), context.number_of(right.clone())) {
        (Some(Number::Int), Some(Number::Int)) => true,
        (Some(Number::Unsigned), Some(Number::Unsigned)) => on_device,
        (a, b) if is_floating(a) || is_floating(b) => on_device,
        _ => {
            on_device
                && declared_type(context, left)
                    .is_some_and(|name| Some(name) == declared_type(context, right))
        }
    }
}

/// The name of the type of `x` or `x[i]`, where that is one word such as `T` or `size_t`.
fn declared_type<'a>(context: &'a Context, tokens: Range<usize>) -> Option<&'a [u8]> {
    let syntax = &context.syntax;
    let last = tokens
        .end
        .checked_sub(1)
        .filter(|&last| syntax.postfix_start(last) == Some(tokens.start))?;
    let found = context
        .type_of_operand(last)
        .filter(|found| found.indirection == 0 && syntax.is_name(found.name))?;
    Some(syntax.text(found.name))
}
