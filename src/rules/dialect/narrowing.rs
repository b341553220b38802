//! Writes out the conversions in braces that narrow, which nvcc allows and clang does not.

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Constness, Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    // A table of numbers is common, large, and in need of nothing, unless it has fractions for integers.
    for list in context
        .lists(|tokens| {
            syntax.has_name(tokens.clone()) || syntax.may_give_fraction_to_integer(tokens)
        })
        .filter(|it| context.is_cuda(it.token()))
    {
        let initialized = context.expected_type(list);
        // HIP's vectors have constructors that take any number.
        if initialized == Type::Unknown || context.type_has_role(&initialized, Role::VectorType) {
            continue;
        }
        let is_grid = context.type_has_role(&initialized, Role::GridType);
        let in_vectors: Vec<_> = (context.layout(list).elided.iter())
            .filter(|(aggregate, _)| context.type_has_role(aggregate, Role::VectorType))
            .filter_map(|(_, items)| Some(items.first()?.first_token()..items.last()?.tokens().end))
            .collect();
        let is_in_vector = |item: Node| {
            in_vectors
                .get(in_vectors.partition_point(|it| it.end <= item.first_token()))
                .is_some_and(|it| it.start <= item.first_token())
        };
        let values = list
            .children()
            .map(|it| it.of_kind(NodeKind::Designated).and_then(Node::first_child).unwrap_or(it));
        for value in values.filter(|&it| {
            !it.is(NodeKind::List) && !it.is_pack() && !it.is_empty() && !is_in_vector(it)
        }) {
            let to = context.expected_type(value);
            // One item of an unknown type may be another grid.
            if let Some(name) = to
                .spelling()
                .filter(|_| narrows(context, value, &to, is_grid && list.only_child().is_none()))
            {
                let cast = [b"static_cast<", name, b">("].concat();
                fixes.at(list.span().start).wrap(Layer::Conversion, value.span(), cast, ")");
            }
        }
    }
}

fn narrows<'a>(
    context: &Context<'a>,
    value: Node<'a>,
    to: &Type<'a>,
    doubts_unknown: bool,
) -> bool {
    let from = context.type_of(value);
    let is_cast = value.is(NodeKind::Cast)
        && value.name() == b"static_cast"
        && from.spelling() == to.spelling();
    let numbers = |of: &Type<'a>| Vec::from_iter(of.alternatives().iter().filter_map(Type::number));
    let (sources, targets) = (numbers(&from), numbers(to));
    let may_narrow = match &sources[..] {
        _ if matches!(from, Type::OneOf(..)) && from.spelling() == to.spelling() => false,
        [] => doubts_unknown && !targets.is_empty() && !matches!(from, Type::Enum(_)),
        _ => sources.iter().any(|source| targets.iter().any(|&target| source.narrows_to(target))),
    };
    // A constant narrows only if it does not fit.
    let fits = || {
        let loses_fraction =
            sources.iter().any(|it| it.is_floating()) && targets.iter().any(|it| !it.is_floating());
        let loses_sign = targets.iter().any(|it| it.is_unsigned)
            && context.constant(value).is_some_and(|it| it < 0);
        context.constness(value) == Constness::Constant && !loses_fraction && !loses_sign
    };
    may_narrow && !is_cast && !value.is(NodeKind::Unknown) && !fits()
}
