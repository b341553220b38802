//! Reports loops that do nothing but wait for memory, or for a clock that may be too short.

use bstr::ByteSlice;

use super::loops::{base_of, bodies, calls, is_for_one_thread, is_open_loop, uses_libcxx};
use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Constness, Context};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

/// A wait is short. This keeps the work for each loop bounded.
const LONGEST_WAIT: usize = 96;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let is_on_device = |at: usize| context.is_cuda(at) && context.may_be_device_code(at);
    for wait in
        context.syntax.short_loops(LONGEST_WAIT, is_on_device).filter(|&it| is_open_loop(it))
    {
        if let Some(clock) =
            wait.subtree().find(|&it| calls(context, it, Role::Clock)).and_then(Node::callee_path)
        {
            if context.table.may_target(Role::HasShortClock) {
                fixes.report(Rule::ClockWait, clock.name_span(), clock.name());
            }
        } else if !wait.subtree().any(|it| makes_progress(context, it))
            && let Some(read) = wait.subtree().find(|&it| is_poll(context, it, true))
            && (is_shared(context, read) || !is_for_one_thread(wait))
        {
            fixes.report(Rule::LaneWait, wait.name_span(), read.text());
        }
    }
}

/// It reads what another thread may change meanwhile.
fn is_poll<'a>(context: &Context<'a>, node: Node<'a>, follows_calls: bool) -> bool {
    let is_volatile = |declaration: Node<'a>| declaration.has_specifier("volatile");
    match node.kind() {
        NodeKind::Path => {
            context.resolve(node).iter().filter_map(|it| it.node.parent()).any(is_volatile)
        }
        NodeKind::TypeId => is_volatile(node),
        NodeKind::Asm => [&b"ld.acquire"[..], b"ld.volatile", b"ld.relaxed"]
            .iter()
            .any(|it| memchr::memmem::find(node.text(), it).is_some()),
        NodeKind::Call if calls(context, node, Role::Atomic) => is_atomic_read(context, node),
        NodeKind::Call if reads_atomic_object(context, node) => true,
        NodeKind::Call if follows_calls => bodies(context, node).iter().any(|body| {
            body.tokens().len() <= LONGEST_WAIT
                && body.subtree().any(|it| is_poll(context, it, false))
                && !body
                    .subtree()
                    .any(|it| calls(context, it, Role::Lock) && !is_atomic_read(context, it))
        }),
        _ => false,
    }
}

/// As in `flag.load()`, `atomic_load(flag)` or `lock.exchange(1)`. One that stores what it has computed only tries again.
fn reads_atomic_object<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    let name = call.callee_path().map(Node::name).unwrap_or_default();
    let is_member = call.first_child().is_some_and(|it| it.is(NodeKind::Member));
    let nth = if is_member { 1 } else { 2 };
    let stored = || call.arguments().nth(nth).filter(|_| name.contains_str("compare"));
    context.table.has_role(name, Role::Polls)
        && is_member != name.starts_with(b"atomic_")
        && stored().is_none_or(|it| context.constness(it) == Constness::Constant)
        && uses_libcxx(context)
}

/// As in `atomicAdd(p, 0)` or `atomicCAS(p, 1, 1)`, which change nothing.
fn is_atomic_read<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    match Vec::from_iter(call.arguments().skip(1).take(3))[..] {
        [operand] => !calls(context, call, Role::Lock) && context.constant(operand) == Some(0),
        [expected, desired] => expected.spelling() == desired.spelling(),
        _ => false,
    }
}

/// It changes something by itself, so that the loop may end with no help from another thread.
fn makes_progress<'a>(context: &Context<'a>, node: Node<'a>) -> bool {
    match (node.kind(), node.operator()) {
        (NodeKind::Assignment, b"=") => node.last_child().is_some_and(|value| {
            context.constness(value) != Constness::Constant
                && !value.subtree().any(|it| is_poll(context, it, true))
        }),
        (NodeKind::Assignment, _) | (_, b"++" | b"--") => true,
        (NodeKind::Call, _) => !is_poll(context, node, true) && !calls(context, node, Role::Pause),
        _ => false,
    }
}

/// Shared memory is changed only by the same block, so perhaps by the same wave.
fn is_shared<'a>(context: &Context<'a>, read: Node<'a>) -> bool {
    let variable = base_of(read.arguments().next().unwrap_or(read));
    context
        .resolve(variable)
        .iter()
        .filter_map(|it| it.node.parent())
        .any(|it| it.has_specifier(Role::SharedMemory.first_name()))
}
