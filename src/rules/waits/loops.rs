//! What the rules about waits ask of loops and calls.

use std::ops::Range;

use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::{Helper, Role};

/// How much of one loop or function is looked at. It keeps time linear.
pub const MOST_NODES: usize = 2048;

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

/// The tokens of a loop's condition.
pub fn condition_of(around: Node) -> Range<usize> {
    let (syntax, head) = (around.syntax, around.child(NodeKind::Head));
    let inside = head.map_or(0..0, |it| it.first_token() + 1..it.tokens().end);
    let mut ends = syntax.top_level(inside.clone()).filter(|&at| syntax.is(at, b';'));
    ends.next().zip(ends.next()).map_or(inside, |(first, second)| first + 1..second)
}

/// The heads of the `if`s and inner loops that decide whether a part of a loop runs.
pub fn tests_between<'a>(node: Node<'a>, around: Node<'a>) -> impl Iterator<Item = Node<'a>> {
    let controls = node.ancestors().take_while(move |&it| it != around);
    controls.flat_map(|it| it.children().take(16)).filter(|it| it.is(NodeKind::Head))
}

/// The heads of the tests under which a jump leaves a loop.
pub fn exit_tests(around: Node) -> Vec<Node> {
    let jumps = around.subtree().take(MOST_NODES).filter(|&it| {
        it.is(NodeKind::Return)
            || it.is(NodeKind::Path)
                && (it.name() == b"break" && loop_around(it) == Some(around)
                    || it.syntax.text(it.first_token() - 1) == b"goto")
    });
    jumps.take(16).flat_map(|it| tests_between(it, around)).collect()
}

/// What an assignment, an increment or a decrement writes to.
pub fn target_of(node: Node) -> Option<Node> {
    let writes = node.is(NodeKind::Assignment) || matches!(node.operator(), b"++" | b"--");
    node.first_child().filter(|_| writes).map(Node::unparenthesized)
}

/// As in `atomicAdd(p, 0)` or `atomicCAS(p, 1, 1)`, which change nothing.
pub fn is_atomic_read<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    calls(context, call, Role::Atomic)
        && match Vec::from_iter(call.arguments().skip(1).take(3))[..] {
            [] => true,
            [operand] => context.constant(operand) == Some(0),
            [expected, desired] => expected.spelling() == desired.spelling(),
            _ => false,
        }
}

pub fn is_discarded(call: Node) -> bool {
    call.is_statement()
        || call.parent().is_some_and(|it| it.is(NodeKind::Cast) && it.is_statement())
}

/// The definitions of the project's functions that a call may reach.
pub fn bodies<'a>(context: &Context<'a>, call: Node<'a>) -> Vec<Node<'a>> {
    let is_projects = call.is(NodeKind::Call)
        && call.callee_path().is_some_and(|it| !context.table.has_role(it.name(), Role::Lock));
    let callees = if is_projects { context.callees(call) } else { Default::default() };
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

/// It names the thread's index or rank, or a variable that was initialized from that.
pub fn depends_on_thread<'a>(context: &Context<'a>, node: Node<'a>) -> bool {
    follows_to_thread(context, node, 3)
}

fn follows_to_thread<'a>(context: &Context<'a>, node: Node<'a>, depth: usize) -> bool {
    // A barrier that counts or votes gives every thread of the block the same answer.
    !calls(context, node.only_child().unwrap_or(node), Role::Barrier)
        && !calls(context, node, Role::Barrier)
        && node.subtree().take(32).filter(|it| it.is(NodeKind::Path)).any(|path| {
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
