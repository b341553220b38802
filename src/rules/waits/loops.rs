//! What the rules about waits ask of loops and calls.

use crate::model::{Constness, Context};
use crate::syntax::{Node, NodeKind};
use crate::table::{Helper, Role};

/// It counts nothing, so only what it reads can end it.
pub fn is_open_loop(node: Node) -> bool {
    let counts = || {
        node.child(NodeKind::Head).is_some_and(|head| {
            !head
                .text()
                .trim_ascii_end()
                .strip_suffix(b")")
                .is_some_and(|it| it.trim_ascii_end().ends_with(b";"))
        })
    };
    node.is(NodeKind::Control)
        && (matches!(node.name(), b"while" | b"do") || node.name() == b"for" && !counts())
}

pub fn is_loop(node: Node) -> bool {
    node.is(NodeKind::Control) && matches!(node.name(), b"while" | b"do" | b"for")
}

/// The innermost loop around a node, inside its function.
pub fn loop_around(node: Node) -> Option<Node> {
    node.ancestors().take_while(|it| it.body().is_none()).find(|&it| is_loop(it))
}

pub fn calls<'a>(context: &Context<'a>, call: Node<'a>, role: Role) -> bool {
    call.is(NodeKind::Call)
        && call.callee_path().is_some_and(|it| context.table.has_role(it.name(), role))
}

/// An atomic call that takes a lock if it is free: it expects, or else stores, a constant.
pub fn is_lock_attempt<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    let is_constant = |operand: Node<'a>| context.constness(operand) == Constness::Constant;
    calls(context, call, Role::Lock)
        && !is_discarded(call)
        && call.arguments().nth(1).is_some_and(is_constant)
}

pub fn is_discarded(call: Node) -> bool {
    call.is_statement()
        || call.parent().is_some_and(|it| it.is(NodeKind::Cast) && it.is_statement())
}

/// The definitions of the project's functions that a call may reach.
pub fn bodies<'a>(context: &Context<'a>, call: Node<'a>) -> Vec<Node<'a>> {
    let is_projects = call.is(NodeKind::Call)
        && call.callee_path().is_some_and(|it| !context.table.has_role(it.name(), Role::Lock));
    let callees = if is_projects { context.callees(call) } else { Vec::new() };
    callees.iter().filter_map(|it| it.node.body()).take(2).map(Node::opened).collect()
}

/// The variable that an address or an lvalue is made from, as `a` is in `&a[i].b`.
pub fn base_of(mut node: Node) -> Node {
    loop {
        node = match (node.kind(), node.first_child(), node.last_child()) {
            (NodeKind::Cast | NodeKind::Unary, _, Some(inner)) => inner,
            (NodeKind::Path, ..) | (_, None, _) => return node,
            (_, Some(inner), _) => inner,
        };
    }
}

/// Only the first thread of a block gets here, so no other lane of its wave can be in its way.
pub fn is_for_one_thread<'a>(node: Node<'a>) -> bool {
    let tests_thread = |head: Node<'a>| {
        let is_index = |it: Node<'a>| {
            it.is(NodeKind::Member)
                && it
                    .first_child()
                    .is_some_and(|it| it.name() == Role::ThreadIndex.first_name().as_bytes())
        };
        let test = head.only_child().map(Node::unparenthesized).filter(|it| it.operator() == b"==");
        test.and_then(Node::sides).is_some_and(|(left, right)| is_index(left) && right.is_zero())
    };
    let is_guarded = |inner: Node<'a>| {
        let head = inner.parent().filter(|it| it.name() == b"if").and_then(Node::first_child);
        head.is_some_and(|head| head.next_sibling() == Some(inner) && tests_thread(head))
    };
    node.and_ancestors().any(is_guarded)
}

/// It names the thread's index or rank, or a variable that was initialized from that.
pub fn depends_on_thread<'a>(context: &Context<'a>, node: Node<'a>) -> bool {
    follows_to_thread(context, node, 3)
}

fn follows_to_thread<'a>(context: &Context<'a>, node: Node<'a>, depth: usize) -> bool {
    node.subtree().take(32).filter(|it| it.is(NodeKind::Path)).any(|path| {
        let initializer = || context.resolve(path).first().and_then(|it| it.node.initializer());
        context.table.has_role(path.name(), Role::ThreadRank)
            || depth > 0
                && initializer().is_some_and(|it| follows_to_thread(context, it, depth - 1))
    })
}

/// The file or a header includes libcu++'s atomics or barriers, or what a port has in their place.
pub fn uses_libcxx(context: &Context) -> bool {
    let spins = |helper: &Helper| {
        Helper::closure([helper.name])
            .iter()
            .any(|it| matches!(it.name, "arrivals" | "libcxx_atomic"))
    };
    context.includes_any(|path| {
        Helper::included_by(path)
            .or_else(|| context.table.header(path)?.helper())
            .is_some_and(spins)
    })
}
