//! What holds a number that is handed on: a macro, a variable, a field, a parameter or a function's result.

use super::is_shifted;
use crate::model::{Context, Type, is_toolkit};
use crate::syntax::{Node, NodeKind};

/// What gets a value, unless its type gives it away already.
pub fn holders_of<'a>(context: &Context<'a>, value: Node<'a>) -> Vec<Node<'a>> {
    let Some(parent) = value.parent() else { return Vec::new() };
    let mut holders = match parent.kind() {
        NodeKind::Macro | NodeKind::Enumerator => return vec![parent],
        NodeKind::List | NodeKind::Arguments if holds_numbers(&context.expected_type(parent)) => {
            return holders_of(context, parent);
        }
        NodeKind::List | NodeKind::Designated | NodeKind::MemberInitializer => {
            fields_for(context, value).unwrap_or_default()
        }
        NodeKind::Initializer => Vec::from_iter(parent.parent()),
        NodeKind::Return => Vec::from_iter(value.function().filter(|it| !it.is(NodeKind::Lambda))),
        NodeKind::Assignment if parent.operator() == b"=" && value.next_sibling().is_none() => {
            Vec::from_iter(assigned(context, parent))
        }
        NodeKind::Arguments | NodeKind::TemplateArguments => {
            parameters_for(context, value).unwrap_or_default()
        }
        _ => Vec::new(),
    };
    holders.retain(|&it| {
        !is_toolkit(it)
            && match context.type_of(it) {
                Type::Function(result) => !is_shifted(context, &result),
                declared => !is_shifted(context, &declared),
            }
    });
    holders
}

pub fn is_parameter(holder: Node) -> bool {
    holder.is(NodeKind::MacroParameter)
        || holder.parent().is_some_and(|it| it.is(NodeKind::Parameter))
}

fn holds_numbers(asked: &Type) -> bool {
    match asked {
        Type::Array(element, _) => holds_numbers(element),
        _ => asked.number().is_some(),
    }
}

/// The field that a value initializes. Its position tells that only if no inner braces are left out.
fn fields_for<'a>(context: &Context<'a>, value: Node<'a>) -> Option<Vec<Node<'a>>> {
    let parent = value.parent()?;
    let (class, name) = match parent.kind() {
        NodeKind::List => {
            let class = context.expected_type(parent);
            context.layout(parent).elided.is_empty().then_some(())?;
            let name = context.fields(&class)?.get(value.position()?)?.0;
            (class, name)
        }
        NodeKind::Designated => (context.expected_type(parent.parent()?), parent.name()),
        _ => (parent.ancestors().find_map(|it| context.owner(it))?, parent.first_child()?.name()),
    };
    Some(context.members(&class, name).iter().map(|it| it.node).collect())
}

fn assigned<'a>(context: &Context<'a>, assignment: Node<'a>) -> Option<Node<'a>> {
    let mut arrays = std::iter::successors(assignment.first_child(), |it| it.first_child());
    let target = arrays.find(|it| !it.is(NodeKind::Subscript))?;
    let name = target.of_kind(NodeKind::Member).map_or(Some(target), Node::last_child)?;
    Some(context.resolve(name).first()?.node)
}

/// The parameter for an argument, in each function, template or macro that it may reach.
fn parameters_for<'a>(context: &Context<'a>, argument: Node<'a>) -> Option<Vec<Node<'a>>> {
    let (list, nth) = (argument.parent()?, argument.position()?);
    if list.is(NodeKind::TemplateArguments) {
        let templates = context.resolve(list.parent()?).into_iter();
        return Some(templates.filter_map(|it| it.node.template_parameters().nth(nth)).collect());
    }
    let callees = match argument.call_around() {
        Some(call) => {
            let name = call.callee_path();
            name.is_none_or(|it| !is_api(context, it.name())).then_some(())?;
            let macros = name.map(|it| context.macros_at(it)).unwrap_or_default();
            if !macros.is_empty() {
                let parameter = |it: &Node<'a>| it.children_of(NodeKind::MacroParameter).nth(nth);
                return Some(macros.iter().filter_map(parameter).collect());
            }
            context.callees(call).to_vec()
        }
        None => context.constructors_for(list),
    };
    let defined = callees.iter().filter(|it| it.node.body().is_some());
    Some(defined.filter_map(|it| it.node.parameter_list().nth(nth)?.declarators().next()).collect())
}

/// The function, template or macro outside which a holder has no name.
pub fn scope_of(holder: Node) -> Option<Node> {
    if holder.is(NodeKind::MacroParameter) {
        return holder.parent();
    }
    let list = holder.parent().filter(|it| it.is(NodeKind::Parameter)).and_then(Node::parent);
    list.and_then(Node::parent).or_else(|| holder.function())
}

pub fn is_api(context: &Context, callee: &[u8]) -> bool {
    context.table.name(callee).is_some()
}
