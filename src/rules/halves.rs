//! Keeps what `__half` and bfloat16 do without a call: comparisons, conversions to integers, and bits
//! in braces.

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Number, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    let roles = [Role::HalfScalar, Role::HalfPair, Role::HalfBits, Role::MakesHalf];
    let mut nodes = context
        .nodes_near(&roles)
        .filter(|it| !it.is_empty() && context.is_cuda(it.first_token()))
        .peekable();
    if nodes.peek().is_none() {
        return;
    }
    let instances = context.instances(|it| {
        context.type_has_role(it, Role::HalfScalar) || context.type_has_role(it, Role::HalfPair)
    });
    for node in nodes {
        compare(context, node, |it| Some(it.clone()), node, fixes);
        convert(context, node, fixes);
        name_bits(context, node, fixes);
    }
    // The helper's operators are found where a template is instantiated, wherever it stands.
    for instance in instances.iter().filter(|it| context.is_cuda(it.site.token())) {
        let actual = |it: &Type<'a>| {
            (*it == Type::Parameter(instance.parameter)).then(|| instance.argument.clone())
        };
        instance
            .template()
            .descendants()
            .for_each(|node| compare(context, node, actual, instance.site, fixes));
    }
}

/// Asks for the operators that replace HIP's, if a node may call one of those.
fn compare<'a>(
    context: &Context<'a>,
    node: Node<'a>,
    actual: impl Fn(&Type<'a>) -> Option<Type<'a>>,
    place: Node,
    fixes: &mut Fixes,
) {
    let operator = node.operator();
    if !node.is(NodeKind::Binary) || !matches!(operator, b"<" | b">" | b"<=" | b">=" | b"!=") {
        return;
    }
    for operand in node.children().map(|it| context.type_of(it)) {
        for found in operand.alternatives().iter().filter_map(&actual) {
            let is_bfloat = context.twin_of(&found).is_some();
            let helper = match context.type_has_role(&found, Role::HalfPair) {
                true if is_bfloat => "bf16_operators",
                true if operator.len() == 2 => "half_operators",
                _ if !is_bfloat
                    && operator.len() == 2
                    && operator != b"!="
                    && context.type_has_role(&found, Role::HalfScalar) =>
                {
                    "half_operators"
                }
                _ => continue,
            };
            fixes.at(place.name_span().start).need_helper(helper);
        }
    }
}

fn convert<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    if !value.is_converted() || value.is_argument_of_helper("saturated") || value.has_directive() {
        return None;
    }
    let written = value
        .parent()
        .filter(|it| it.is(NodeKind::Cast) && matches!(it.name(), b"(" | b"static_cast"));
    let written = written.or_else(|| {
        value
            .call_around()
            .filter(|call| call.first_child().is_some_and(|it| context.names_type(it)))
    });
    context.type_has_role(&context.type_of(value), Role::HalfScalar).then_some(())?;
    let to = written.map_or_else(|| context.expected_type(value), |cast| context.type_of(cast));
    to.number().filter(|&it| !it.is_floating() && it != Number::BOOL)?;
    let before = [b"hipify::saturated<", to.spelling()?, b">("].concat();
    let fix = fixes.at(context.syntax.start(value.parent()?.token()));
    fix.wrap(Layer::Conversion, value.span(), before, ")").need_helper("half_integer");
    Some(())
}

/// The first member of HIP's `__half_raw` is the number, and that of CUDA's its bits.
fn name_bits<'a>(context: &Context<'a>, list: Node<'a>, fixes: &mut Fixes) {
    if let Some(item) = list.of_kind(NodeKind::List).and_then(Node::only_child)
        && context.type_has_role(&context.expected_type(list), Role::HalfBits)
        && !matches!(item.kind(), NodeKind::Designated | NodeKind::List)
        && !item.is_zero()
        && !matches!(context.type_of(item), Type::External(_))
    {
        fixes.at(list.span().start).wrap(Layer::Outer, item.span(), ".x = ", "");
    }
}
