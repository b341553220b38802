//! Keeps what `__half` and bfloat16 do without a call: comparisons, conversions, and bits in braces.

mod templates;

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Number, Space, Type, Unit};
use crate::syntax::{Node, NodeKind, ScopeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    let roles = [Role::HalfScalar, Role::HalfPair, Role::HalfBits, Role::MakesHalf];
    let is_cuda = |it: Node| !it.is_empty() && context.is_cuda(it.first_token());
    let has_halves = context.nodes_near(&roles).any(is_cuda);
    templates::cast_to_bfloat(context, has_halves, fixes);
    if !has_halves {
        return;
    }
    let named = mentions(context, context.unit(), |at| context.is_cuda(at));
    let mut declared = None;
    context.nodes_near(&roles).for_each(|node| match node.kind() {
        NodeKind::Declarator if named.is_none() && is_cuda(node) && holds_half(context, node) => {
            declared.get_or_insert([node.first_token(); 2])[1] = node.first_token();
        }
        NodeKind::List if is_cuda(node) => name_bits(context, node, fixes),
        _ if node.is_converted() && may_differ(context, node) && is_cuda(node) => {
            convert(context, node, fixes);
            construct(context, node, fixes);
        }
        _ => {}
    });
    let ends = named.or(declared);
    // The compiler finds these operators for each comparison, also in a macro or a template.
    for at in ends.filter(|_| !has_own_comparison(context)).into_iter().flatten() {
        fixes.at(context.syntax.start(at)).need_helper("half_operators");
    }
    templates::convert(context, ends.is_some(), fixes);
}

/// Only a conversion to an integer or to a half can differ. The type of a variable takes one lookup
/// and that of a value one for each operand, while that of a parameter takes all the arguments'.
fn may_differ<'a>(context: &Context<'a>, value: Node<'a>) -> bool {
    if let Some(call) = value.call_around() {
        return call.first_child().is_some_and(|callee| context.may_know_callee(callee));
    }
    let to = target_of(context, value);
    context.is_half(&to) || is_integer(&to) && may_be_half(context, value)
}

/// An operation gives a half only if both of its operands are halves, so one of them tells.
fn may_be_half<'a>(context: &Context<'a>, value: Node<'a>) -> bool {
    let inner = value.unparenthesized();
    match inner.sides().filter(|_| inner.is(NodeKind::Binary)) {
        // The parser takes `(Type)-x` for an operation.
        Some((left, right)) if !left.is(NodeKind::Parenthesized) => may_be_half(context, right),
        _ => match context.type_of(inner) {
            Type::Dependent => true,
            found => found.alternatives().iter().any(|it| is_half_or_pair(context, it)),
        },
    }
}

fn is_integer(asked: &Type) -> bool {
    asked.number().is_some_and(|it| !it.is_floating() && it != Number::BOOL)
}

/// A function that saturates, and the helper that has it.
type Saturation = (&'static str, &'static str);
const CERTAIN: Saturation = ("saturated", "half_integer");
const GENERIC: Saturation = ("saturated_if_half", "half_source");

fn is_half_or_pair(context: &Context, asked: &Type) -> bool {
    context.is_half(asked) || context.type_has_role(asked, Role::HalfPair)
}

/// Of the two 16-bit floats, only bfloat16 has another name in HIP.
fn is_bfloat<'a>(context: &Context<'a>, asked: &Type<'a>) -> bool {
    context.is_half(asked) && context.twin_of(asked).is_some()
}

fn holds_half<'a>(context: &Context<'a>, declarator: Node<'a>) -> bool {
    let found = context.type_of(declarator);
    found.element().unwrap_or(&found).alternatives().iter().any(|it| is_half_or_pair(context, it))
}

/// The first and the last token that name such a type, or a function that makes one.
fn mentions<'a>(
    context: &Context<'a>,
    unit: &'a Unit<'a>,
    counts: impl Fn(usize) -> bool,
) -> Option<[usize; 2]> {
    let roles = [Role::HalfScalar, Role::HalfPair, Role::MakesHalf];
    let mut hits = Vec::from_iter(roles.into_iter().flat_map(|role| unit.hits_with(role)));
    hits.sort_unstable_by_key(|hit| hit.at);
    // Many variables are called `half`.
    let mut real = hits.into_iter().filter(|hit| {
        let is_type = |path| is_half_or_pair(context, &context.named_type(path));
        counts(hit.at)
            && (hit.entry.has(Role::MakesHalf)
                || !unit.syntax.is_member_access(hit.at)
                    && !unit.is_declared_at(hit.at)
                    && unit.syntax.path_at(hit.at).is_some_and(is_type))
    });
    let first = real.next()?.at;
    Some([first, real.next_back().map_or(first, |hit| hit.at)])
}

/// The project has switched the toolkit's operators off, and the helper's would win over its own.
fn has_own_comparison(context: &Context) -> bool {
    context.declarations(b"operator", ScopeKind::Namespace).iter().any(|&function| {
        let name = function.declared_path().map(Node::last_name).unwrap_or_default();
        matches!(&name[..], b"operator<=" | b"operator>=" | b"operator!=")
            && function.parameter_list().all(|it| is_half_or_pair(context, &context.named_type(it)))
            && context.is_built(function)
    })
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
    let from = &context.type_of(value);
    let integer = from.number().filter(|it| !it.is_floating());
    let is_assigned = value.parent()?.operator() == b"=";
    let is_half = context.is_half(from);
    (is_half || integer.is_some_and(|it| is_assigned || it.bytes() == 8)).then_some(())?;
    (!value.has_directive()).then_some(())?;
    let to = Some(target_of(context, value)).filter(|it| context.is_half(it))?;
    let is_bfloat = |asked| is_bfloat(context, asked);
    let (before, helper) = match integer {
        None if is_bfloat(from) != is_bfloat(&to) => ("float(", None),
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

fn integer_target<'a>(context: &Context<'a>, value: Node<'a>) -> Option<Type<'a>> {
    Some(target_of(context, value)).filter(is_integer)
}

fn convert<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let from = &context.type_of(value);
    let is_done = || value.is_argument_of_helper(CERTAIN.0);
    match from {
        _ if context.is_half(from) && !is_done() => saturate(context, value, CERTAIN, fixes),
        Type::Dependent if is_cast_of_auto(context, value) && !is_done() => {
            saturate(context, value, GENERIC, fixes)
        }
        _ => None,
    }
}

/// The value is cast, and is the `auto` parameter of a lambda or an element of it.
fn is_cast_of_auto<'a>(context: &Context<'a>, value: Node<'a>) -> bool {
    let inner = value.unparenthesized();
    let is_element = inner.is(NodeKind::Subscript) || inner.is(NodeKind::Unary);
    let name = inner.first_child().filter(|_| is_element).unwrap_or(inner);
    let is_auto = |it: Node| it.is(NodeKind::Parameter) && it.has_specifier("auto");
    name.is(NodeKind::Path)
        && value.ancestors().take(2).any(|it| it.cast_operand() == Some(value))
        && context.resolve(name).iter().any(|it| it.node.parent().is_some_and(is_auto))
}

fn saturate<'a>(
    context: &Context<'a>,
    value: Node<'a>,
    how: Saturation,
    fixes: &mut Fixes,
) -> Option<()> {
    wrap(context, value, integer_target(context, value)?.spelling()?, how, fixes)
}

fn wrap<'a>(
    context: &Context<'a>,
    value: Node<'a>,
    to: &[u8],
    (function, helper): Saturation,
    fixes: &mut Fixes,
) -> Option<()> {
    (!value.has_directive()).then_some(())?;
    let before = [b"hipify::", function.as_bytes(), b"<", to, b">("].concat();
    let fix = fixes.at(context.syntax.start(value.parent()?.token()));
    // Inside a macro's parentheses, the edit changes only the argument, so the use need not be written out.
    let inner = Some(value.unparenthesized()).filter(|it| it.operator() != b",").unwrap_or(value);
    fix.wrap(Layer::Conversion, inner.span(), before, ")").need_helper(helper);
    Some(())
}

/// The first member of HIP's `__half_raw` is the number, and that of CUDA's its bits.
fn name_bits<'a>(context: &Context<'a>, list: Node<'a>, fixes: &mut Fixes) {
    if !context.sees(Role::HalfBits) {
        return;
    }
    let is_raw = |node| context.type_has_role(&context.expected_type(node), Role::HalfBits);
    let (before, after) = if is_raw(list) { (".x = ", "") } else { ("{.x = ", "}") };
    for item in list.children().filter(|&it| is_raw(it)) {
        if !matches!(item.kind(), NodeKind::Designated | NodeKind::List)
            && !item.is_zero()
            && match context.type_of(item) {
                Type::External(_) => false,
                given => after.is_empty() || given.is_arithmetic(),
            }
        {
            fixes.at(list.span().start).wrap(Layer::Outer, item.span(), before, after);
        }
    }
}
