//! Reports the uses of an enumeration that can tell that its twin has other numbers.

mod flow;
mod holders;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Number, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;
use flow::Value;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if context.language.is_hip() {
        return;
    }
    let mut typed = Vec::new();
    let nodes = context.nodes_near(&[Role::ShiftedEnum]);
    for node in nodes.filter(|it| !it.is_empty() && context.is_ported(it.first_token())) {
        report_cast(context, node, fixes);
        typed.extend(report_number(context, node, fixes));
    }
    flow::report(context, typed, fixes);
}

fn is_shifted<'a>(context: &Context<'a>, asked: &Type<'a>) -> bool {
    context.type_has_role(asked, Role::ShiftedEnum) && context.twin_of(asked).is_some()
}

fn report_cast<'a>(context: &Context<'a>, cast: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let (written, operand) = (cast.first_child()?, cast.cast_operand()?.unparenthesized());
    let target = Some(context.named_type(written)).filter(|it| is_shifted(context, it))?;
    let is_enumerator = operand.is(NodeKind::Path) && context.use_at(operand.token()).is_some();
    let is_kept = operand.is_zero() && !context.type_has_role(&target, Role::MovedZero);
    if !is_enumerator && !is_kept && !matches!(context.type_of(operand), Type::External(_)) {
        fixes.report(Rule::EnumFromInteger, written.span(), target.toolkit_name()?);
    }
    Some(())
}

/// Returns a value that shows no number here, but may be converted to one that does later.
fn report_number<'a>(
    context: &Context<'a>,
    value: Node<'a>,
    fixes: &mut Fixes,
) -> Option<Value<'a>> {
    let is_value = value.parent()?.kind() != NodeKind::Member || value.next_sibling().is_some();
    let is_empty_list = value.is(NodeKind::List) && value.first_child().is_none();
    // Typing a node costs most, so those that cannot be or tell an enumerator are passed over first.
    let is_operand = matches!(
        value.parent()?.kind(),
        NodeKind::Binary
            | NodeKind::Unary
            | NodeKind::Conditional
            | NodeKind::Subscript
            | NodeKind::Head
    );
    let may_be_named =
        !matches!(value.kind(), NodeKind::Literal | NodeKind::Binary) || value.operator() == b",";
    (is_empty_list || may_be_named && (is_operand || value.is_converted())).then_some(())?;
    let callee = value.call_around().and_then(Node::first_child);
    callee.is_none_or(|it| context.may_know_callee(it)).then_some(())?;
    let found = if is_empty_list { context.expected_type(value) } else { context.type_of(value) };
    (is_value && is_shifted(context, &found)).then_some(())?;
    let has_moved_zero = context.type_has_role(&found, Role::MovedZero);
    let tells = match is_empty_list {
        true => has_moved_zero,
        false => is_taken_as_number(context, value, has_moved_zero)?,
    };
    let name = found.toolkit_name()?;
    if tells {
        fixes.report(Rule::EnumAsNumber, value.span(), name);
    }
    (!tells && value.is_converted()).then(|| Value::new(context, value, name))
}

/// Where zero keeps its meaning, as it does for a status, a truth test is right, and a conversion
/// is most likely for printing.
fn is_taken_as_number<'a>(
    context: &Context<'a>,
    value: Node<'a>,
    has_moved_zero: bool,
) -> Option<bool> {
    let parent = value.parent()?;
    let is_telling = |other: Node<'a>| {
        context.use_at(other.token()).is_none()
            && context.type_of(other).number().is_some()
            && context.constant(other).is_some_and(|it| it != 0 || has_moved_zero)
    };
    Some(match (parent.kind(), parent.operator()) {
        (NodeKind::Binary, b"==" | b"!=" | b"<" | b">" | b"<=" | b">=") => {
            parent.children().any(|other| other != value && is_telling(other))
        }
        (NodeKind::Binary, b"+" | b"-" | b"*" | b"/" | b"%" | b"^") => true,
        (NodeKind::Binary, b"&&" | b"||") | (NodeKind::Unary, b"!") => has_moved_zero,
        (NodeKind::Conditional, _) => has_moved_zero && parent.first_child() == Some(value),
        (NodeKind::Subscript, _) => value.next_sibling().is_none(),
        (NodeKind::Head, _) if parent.parent()?.name() == b"switch" => {
            let labels = parent.next_sibling()?.children_of(NodeKind::Case);
            labels.filter_map(Node::first_child).any(is_telling)
        }
        (NodeKind::Head, _) => has_moved_zero && parent.only_child() == Some(value),
        (NodeKind::Cast, _) => {
            has_moved_zero && value.is_converted() && context.type_of(parent).number().is_some()
        }
        _ => {
            has_moved_zero
                && value.is_converted()
                && context.expected_type(value).number() == Some(Number::BOOL)
        }
    })
}
