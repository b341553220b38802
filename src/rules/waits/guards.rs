//! Tests that let only the first thread of a block through. The shape of the block is not known, so
//! such a test may silence a finding, but never stands in for a rewrite.

use super::loops::MOST_NODES;
use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

/// A set of the axes `x`, `y` and `z`, one bit for each.
type Axes = u8;
const X: Axes = 1;

/// The thread's index is zero here along `x`, and along each other axis that the function reads.
pub fn is_for_one_thread<'a>(context: &Context<'a>, node: Node<'a>) -> bool {
    let guard = |inner: Node<'a>| {
        let test = inner.parent().filter(|it| it.name() == b"if")?;
        let mut heads = test.children().take(16).filter(|it| it.is(NodeKind::Head));
        heads.find(|head| head.next_sibling() == Some(inner))?.only_child()
    };
    let zero = node.and_ancestors().filter_map(guard).fold(0, |all, it| all | zeroed(context, it));
    let read = || {
        let body = node.function().and_then(Node::body).map(Node::opened);
        body.into_iter().flat_map(Node::subtree).take(MOST_NODES).fold(0, |all, it| all | axis(it))
    };
    zero & X != 0 && read() & !zero == 0
}

fn axis(node: Node) -> Axes {
    let is_index = |object: Node| object.name() == Role::ThreadIndex.first_name().as_bytes();
    match node.of_kind(NodeKind::Member).and_then(Node::sides) {
        Some((object, member)) if is_index(object) => match member.name() {
            b"x" => X,
            b"y" => 2,
            _ => 4,
        },
        _ => 0,
    }
}

/// The axes along which the index is zero if the test holds.
fn zeroed<'a>(context: &Context<'a>, test: Node<'a>) -> Axes {
    let test = test.unparenthesized();
    let summed = |value| summed(context, value, 6);
    match (test.operator(), test.sides()) {
        (b"&&", Some((left, right))) => {
            context.guarded(|| zeroed(context, left) | zeroed(context, right)).unwrap_or(0)
        }
        (b"==", Some((value, zero))) if zero.is_zero() => summed(value),
        (b"==", Some((zero, value))) if zero.is_zero() => summed(value),
        (b"!", _) => test.last_child().map_or(0, summed),
        _ => 0,
    }
}

/// The axes that a flat index is made of. A remainder or a quotient is zero for many threads.
fn summed<'a>(context: &Context<'a>, value: Node<'a>, depth: usize) -> Axes {
    let value = value.unparenthesized();
    let inner = |it| if depth == 0 { 0 } else { summed(context, it, depth - 1) };
    match (value.kind(), value.operator()) {
        (NodeKind::Binary, b"+" | b"*" | b"|") => {
            value.children().fold(0, |all, it| all | inner(it))
        }
        (NodeKind::Cast, _) => value.last_child().map_or(0, inner),
        (NodeKind::Path, _) => {
            context.resolve(value).first().and_then(|it| it.node.initializer()).map_or(0, inner)
        }
        _ => axis(value),
    }
}
