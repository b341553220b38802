//! Keeps what `__half` and bfloat16 do without a call: comparisons, conversions, and bits in braces.

use rustc_hash::FxHashSet;

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Instance, Number, Space, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::{Role, SIGNS};

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    let is_narrow_float =
        |path: &[u8]| SIGNS.nvidia.bfloat_headers.iter().any(|it| path == it.as_bytes());
    // A header cannot know its includers' types, so one that includes bfloat16 itself expects it.
    let expects_bfloat = context.kind.is_header()
        && context.file.facts().includes.iter().any(|it| is_narrow_float(&it.path));
    if expects_bfloat {
        cast_to_parameters(context, |_| true, fixes);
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
        construct(context, node, fixes);
        name_bits(context, node, fixes);
    }
    let is_bfloat = |it: &&Instance<'a>| {
        context.type_has_role(&it.argument, Role::HalfScalar)
            && context.twin_of(&it.argument).is_some()
    };
    let bfloats = Vec::from_iter(instances.iter().filter(is_bfloat).map(|it| it.parameter));
    if !bfloats.is_empty() && !expects_bfloat {
        cast_to_parameters(context, |it| bfloats.contains(&it), fixes);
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

/// The type that a cast, a constructor or its place converts a value to.
fn target_of<'a>(context: &Context<'a>, value: Node<'a>) -> Type<'a> {
    let cast = value
        .parent()
        .filter(|it| it.is(NodeKind::Cast) && matches!(it.name(), b"(" | b"static_cast"));
    let written = cast.or_else(|| {
        value
            .call_around()
            .filter(|call| call.first_child().is_some_and(|it| context.names_type(it)))
    });
    written.map_or_else(|| context.expected_type(value), |cast| context.type_of(cast))
}

/// HIP cannot make either type from the other, or a bfloat16 from 64 bits. Its host code cannot
/// assign an integer to a `__half`.
fn construct<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    if !value.is_converted() || value.has_directive() {
        return None;
    }
    let from = context.type_of(value);
    let integer = from.number().filter(|it| !it.is_floating());
    let is_assigned = value.parent()?.operator() == b"=";
    let is_half = context.type_has_role(&from, Role::HalfScalar);
    (is_half || integer.is_some_and(|it| is_assigned || it.bytes() == 8)).then_some(())?;
    let to =
        Some(target_of(context, value)).filter(|it| context.type_has_role(it, Role::HalfScalar))?;
    let is_bfloat = |asked: &Type<'a>| context.twin_of(asked).is_some();
    let (before, helper) = match integer {
        None if is_bfloat(&from) != is_bfloat(&to) => ("float(", None),
        Some(number) if is_bfloat(&to) && number.bytes() == 8 => {
            let is_unsigned = number.keywords().starts_with("unsigned");
            let call =
                if is_unsigned { "hipify::ull2bfloat16_rn(" } else { "hipify::ll2bfloat16_rn(" };
            (call, Some("bf16_convert"))
        }
        // A float holds every integer that does not overflow a `__half`.
        Some(_)
            if is_assigned
                && !is_bfloat(&to)
                && context.space_at(value.token()) != Space::Device =>
        {
            ("float(", None)
        }
        _ => return None,
    };
    let fix = fixes.at(context.syntax.start(value.parent()?.token()));
    fix.wrap(Layer::Conversion, value.span(), before, ")");
    helper.map(|helper| _ = fix.need_helper(helper))
}

/// Lets a template cast an integer of 64 bits to a parameter that may stand for bfloat16.
fn cast_to_parameters<'a>(
    context: &Context<'a>,
    is_wanted: impl Fn(Node<'a>) -> bool,
    fixes: &mut Fixes,
) {
    let syntax = context.syntax;
    let parameters =
        syntax.root().subtree().filter(|&it| it.is(NodeKind::TypeParameter) && is_wanted(it));
    let names = FxHashSet::from_iter(parameters.map(Node::name));
    for at in syntax.cast_types(|it| names.contains(it)).filter(|&at| context.is_cuda(at)) {
        let mut around = syntax.node_at(at).ancestors().take(2);
        let value = around.find_map(Node::cast_operand).filter(|it| it.first_token() > at);
        if let Some(value) = value.filter(|it| !it.has_directive())
            && matches!(target_of(context, value), Type::Parameter(it) if it.name() == syntax.text(at) && is_wanted(it))
            && context
                .type_of(value)
                .number()
                .is_some_and(|it| !it.is_floating() && it.bytes() == 8)
        {
            let before = [b"hipify::source_for<", syntax.text(at), b">("].concat();
            let fix = fixes.at(syntax.start(at));
            fix.wrap(Layer::Conversion, value.span(), before, ")").need_helper("bf16_source");
        }
    }
}

fn convert<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    if !value.is_converted() || value.is_argument_of_helper("saturated") || value.has_directive() {
        return None;
    }
    context.type_has_role(&context.type_of(value), Role::HalfScalar).then_some(())?;
    let to = target_of(context, value);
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
