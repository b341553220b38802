//! Which word of memory an expression means, and whether its value stays while code repeats.

use std::ops::Range;

use super::loops::{MOST_NODES, target_of};
use crate::model::{Constness, Context};
use crate::syntax::{Node, NodeKind};

/// The names and indices that lead to a word. An address and its lvalue have the same.
pub type Place<'a> = Vec<&'a [u8]>;

const LONGEST_PLACE: usize = 32;

pub fn place_of<'a>(context: &Context<'a>, node: Node<'a>) -> Place<'a> {
    let mut place = Place::new();
    add_steps(context, node, 12, &mut place);
    place
}

fn add_steps<'a>(context: &Context<'a>, node: Node<'a>, depth: usize, place: &mut Place<'a>) {
    let tokens =
        |node: Node<'a>| node.tokens().take(LONGEST_PLACE).map(move |at| node.syntax.text(at));
    let (inner, step) = match (node.kind(), node.operator()) {
        _ if depth == 0 => (None, None),
        (NodeKind::Cast | NodeKind::Parenthesized, _) | (NodeKind::Unary, b"&" | b"*") => {
            (node.last_child(), None)
        }
        (NodeKind::Member | NodeKind::Subscript, _) | (NodeKind::Binary, b"+") => {
            (node.first_child(), node.last_child().filter(|it| !it.is_zero()))
        }
        (NodeKind::Path, _) => (alias_of(context, node), None),
        _ => (None, None),
    };
    match inner {
        Some(inner) => add_steps(context, inner, depth - 1, place),
        None if node.text() == b"this" => {}
        None => place.extend(tokens(node)),
    }
    place.extend(step.into_iter().flat_map(tokens));
}

/// What a local pointer or reference was made from.
fn alias_of<'a>(context: &Context<'a>, path: Node<'a>) -> Option<Node<'a>> {
    let variable = context.resolve(path).first()?.node;
    let is_alias =
        variable.child(NodeKind::Pointer).or(variable.child(NodeKind::Reference)).is_some()
            || variable.parent()?.has_specifier("auto");
    variable.initializer().filter(|it| is_alias && !it.is(NodeKind::Call))
}

/// The argument that a call gives for the parameter of this name.
pub fn argument_for<'a>(name: &[u8], function: Node<'a>, call: Node<'a>) -> Option<Node<'a>> {
    let is_named = |parameter: Node| parameter.declarators().any(|it| it.name() == name);
    call.arguments().nth(function.parameter_list().position(is_named)?)
}

/// A place inside a function, as its caller would write it.
pub fn for_caller<'a>(
    context: &Context<'a>,
    place: &Place<'a>,
    function: Node<'a>,
    call: Node<'a>,
) -> Place<'a> {
    let argument = |name| argument_for(name, function, call);
    let member = call.first_child().and_then(|it| it.of_kind(NodeKind::Member));
    let object = member.filter(|_| place.first().is_none_or(|&it| argument(it).is_none()));
    let mut outer =
        object.and_then(Node::first_child).map_or(Vec::new(), |it| place_of(context, it));
    for &name in place {
        outer.extend(argument(name).map_or(vec![name], |it| place_of(context, it)));
    }
    outer.truncate(LONGEST_PLACE);
    outer
}

/// Code that runs again and again: a loop, what a `goto` jumps back over, or a function's body.
pub struct Repeated<'c, 'a> {
    context: &'c Context<'a>,
    tokens: Range<usize>,
    code: Node<'a>,
    written: Vec<Vec<u8>>,
}

impl<'c, 'a> Repeated<'c, 'a> {
    pub fn new(context: &'c Context<'a>, code: Node<'a>, tokens: Range<usize>) -> Self {
        let nodes = code.subtree().take(MOST_NODES).filter(|it| tokens.contains(&it.first_token()));
        let written = nodes.filter_map(target_of).map(Node::spelling).collect();
        Self { context, tokens, code, written }
    }

    /// It means the same word each time. A probe of a table moves on to another.
    pub fn keeps_address(&self, address: Node<'a>) -> bool {
        self.keeps(address, false, 2)
    }

    /// It has the same value each time. An update that only tries again expects what it last read.
    pub fn keeps_value(&self, value: Node<'a>) -> bool {
        self.context.constness(value) == Constness::Constant || self.keeps(value, true, 2)
    }

    fn keeps(&self, value: Node<'a>, is_operand: bool, depth: usize) -> bool {
        let context = self.context;
        let is_read = |it: &Node<'a>| {
            let parent = it.with_parentheses().parent();
            !parent.is_some_and(|parent| {
                parent.is(NodeKind::Unary) && parent.operator() == b"&"
                    || parent.is(NodeKind::Member) && it.next_sibling().is_none()
            })
        };
        let keeps_variable = |variable: Node<'a>| {
            let is_parameter = variable.parent().is_some_and(|it| it.is(NodeKind::Parameter));
            if self.code.contains(variable) && self.tokens.contains(&variable.first_token()) {
                let keeps = |it| depth > 0 && self.keeps(it, is_operand, depth - 1);
                variable.initializer().is_some_and(keeps)
            } else {
                // Another thread may change what is not the function's own.
                !is_operand || is_parameter || variable.function().is_some()
            }
        };
        // A variable that is made anew from memory, or from a call, may differ each time.
        let may_load = !is_operand && depth == 2;
        value.subtree().take(32).filter(is_read).all(|it| {
            let is_fixed = || context.constness(it) != Constness::Variable;
            !self.written.contains(&it.spelling())
                && match (it.kind(), it.operator()) {
                    (NodeKind::Path, _) => {
                        is_fixed()
                            || context.resolve(it).first().is_none_or(|it| keeps_variable(it.node))
                    }
                    (NodeKind::Call | NodeKind::Subscript, _) | (NodeKind::Unary, b"*") => {
                        may_load || context.constness(it) == Constness::Constant
                    }
                    (NodeKind::Member, _) => may_load || it.name() == b".",
                    _ => true,
                }
        })
    }
}
