//! Reports the uses of an enumeration that can tell that its twin has other numbers.

use rustc_hash::FxHashMap;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, NameSet, Number, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if context.language.is_hip() {
        return;
    }
    let nodes = context.nodes_near(&[Role::ShiftedEnum]);
    for node in nodes.filter(|it| !it.is_empty() && context.is_ported(it.first_token())) {
        report_cast(context, node, fixes);
        report_number(context, node, fixes);
    }
    report_enumerators(context, fixes);
}

/// The model has no type for an enumerator, so each is followed from where it is named: to its
/// operator, or into a variable or a macro, and from there to the uses of that in the file.
fn report_enumerators<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    const MOST_HOLDERS: usize = 256;
    if !context.sees(Role::Renumbered) {
        return;
    }
    let mut values = Vec::new();
    for unit in std::iter::once(context.unit()).chain(context.headers_with_role(Role::Renumbered)) {
        let syntax = &unit.syntax;
        let is_header = !std::ptr::eq(syntax, context.syntax);
        let twins = unit.twins().filter(|it| is_header && it.entry.has(Role::Renumbered));
        let hits = unit.hits_with(Role::Renumbered).copied().chain(twins);
        let hits = hits.filter(|hit| {
            !syntax.is_label_or_argument(hit.at)
                && unit.is_ported(hit.at)
                && (is_header || context.use_at(hit.at).is_some())
        });
        values.extend(hits.filter_map(|hit| {
            let name = syntax.text(hit.at);
            let name = unit
                .table
                .original(name)
                .filter(|_| !unit.has_role(hit.at, Role::Renumbered))
                .map_or(name, |it| it.0);
            Some((syntax.path_at(hit.at)?, name))
        }));
    }
    let (mut holders, mut names) = (FxHashMap::default(), NameSet::default());
    while !values.is_empty() {
        let mut fresh = FxHashMap::default();
        for (path, name) in values.drain(..) {
            let value = passed_on(path);
            let has_moved_zero = context.table.has_role(name, Role::MovedZero);
            if let Some(holder) = holder_of(context, value) {
                if holders.len() < MOST_HOLDERS && holders.insert(holder, name).is_none() {
                    fresh.insert(holder, name);
                    names.insert(holder.name());
                }
            } else if value.is_in(context.syntax) && tells_number(context, value, has_moved_zero) {
                fixes.report(Rule::EnumAsNumber, path.span(), name);
            }
        }
        let syntax = context.syntax;
        if fresh.is_empty() {
            break;
        }
        let uses = names
            .tokens_in(syntax)
            .filter(|&at| !syntax.is_label_or_argument(at) && context.is_ported(at));
        values.extend(uses.filter_map(|at| {
            let path = syntax.path_at(at)?;
            let symbols = context.resolve(path).into_iter().map(|it| it.node);
            let mut meant = context.macros_at(path).into_iter().chain(symbols);
            Some((path, meant.find_map(|it| fresh.get(&it).copied())?))
        }));
    }
}

/// The widest expression that may have the number of this one.
fn passed_on(value: Node) -> Node {
    let passes = |it: &Node| {
        it.parent().is_some_and(|outer| match outer.kind() {
            NodeKind::Parenthesized => true,
            NodeKind::Cast | NodeKind::Member => outer.last_child() == Some(*it),
            NodeKind::Conditional => outer.first_child() != Some(*it),
            _ => false,
        })
    };
    value.and_ancestors().find(|it| !passes(it)).unwrap_or(value)
}

/// The macro, enumerator or variable that gets a value, unless its type gives it away already.
fn holder_of<'a>(context: &Context<'a>, value: Node<'a>) -> Option<Node<'a>> {
    let parent = value.parent()?;
    let variable = match parent.kind() {
        NodeKind::Macro | NodeKind::Enumerator => return Some(parent),
        NodeKind::Initializer => parent.parent()?,
        NodeKind::Assignment if parent.operator() == b"=" && value.next_sibling().is_none() => {
            let target = parent.first_child()?;
            let name = target.of_kind(NodeKind::Member).map_or(Some(target), Node::last_child)?;
            context.resolve(name).first()?.node
        }
        _ => return None,
    };
    (!is_shifted(context, &context.type_of(variable))).then_some(variable)
}

/// A value of a known enumeration has been judged by its type.
fn tells_number<'a>(context: &Context<'a>, value: Node<'a>, has_moved_zero: bool) -> bool {
    let is_operand =
        value.parent().is_some_and(|it| !it.is(NodeKind::Cast)) && !value.is_converted();
    is_operand
        && !is_shifted(context, &context.type_of(value))
        && is_taken_as_number(context, value, has_moved_zero) == Some(true)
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

fn report_number<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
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
    tells.then(|| {
        _ = fixes.report(Rule::EnumAsNumber, value.span(), found.toolkit_name().unwrap_or_default())
    })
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
