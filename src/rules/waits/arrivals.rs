//! Reports a wait at an asynchronous barrier that only some threads reach, or whose barrier depends on
//! the thread. Such a wait spins, so the other warp of the wave may never arrive.

use super::loops::{bodies, depends_on_thread, uses_libcxx};
use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

/// How many calls deep a wait is looked for.
const DEEPEST: usize = 3;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.sees(Role::Waits) || !uses_libcxx(context) {
        return;
    }
    let syntax = context.syntax;
    let marks = context.names_with(Role::Kernel).chain(context.names_with(Role::Device));
    let declarations =
        marks.filter(|&at| context.is_cuda(at)).filter_map(|at| syntax.node_at(at).parent());
    for body in declarations.flat_map(Node::declarators).filter_map(Node::body) {
        for call in body.opened().subtree().filter(|it| it.is(NodeKind::Call)) {
            let is_own_barrier = || {
                let barrier =
                    call.first_child().and_then(|callee| callee.of_kind(NodeKind::Member));
                let barrier = barrier.or(call.arguments().next());
                is_wait(context, call) && barrier.is_some_and(|it| depends_on_thread(context, it))
            };
            if leads_to_wait(context, call, DEEPEST)
                && (is_own_barrier() || diverges(context, call) || follows_leaver(context, call))
            {
                let callee = call.first_child().unwrap_or(call);
                fixes.report(Rule::BarrierWait, callee.span(), callee.text());
            }
        }
    }
}

/// A free function named `wait` is that of cooperative groups, which does not spin.
fn is_wait<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    call.first_child().is_some_and(|callee| {
        let name = callee.syntax.text(callee.tokens().end - 1);
        context.table.has_role(name, Role::Waits)
            && (callee.is(NodeKind::Member) || name.starts_with(b"__"))
            && !is_for_own_thread(context, callee)
    })
}

/// A pipeline that is made with no group belongs to one thread, and never waits.
fn is_for_own_thread<'a>(context: &Context<'a>, callee: Node<'a>) -> bool {
    let object = callee.first_child().filter(|it| it.is(NodeKind::Path));
    let made = object.and_then(|it| context.resolve(it).first()?.node.initializer());
    made.is_some_and(|it| it.text().ends_with(b"make_pipeline()"))
}

fn leads_to_wait<'a>(context: &Context<'a>, call: Node<'a>, depth: usize) -> bool {
    const MOST_CALLS: usize = 16;
    let is_inside = |body: &Node<'a>| {
        let mut calls = body.subtree().filter(|it| it.is(NodeKind::Call)).take(MOST_CALLS);
        calls.any(|inner| leads_to_wait(context, inner, depth - 1))
    };
    is_wait(context, call) || depth > 0 && bodies(context, call).iter().any(is_inside)
}

fn diverges<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    let controls = call.ancestors().take_while(|it| it.body().is_none());
    let mut heads = controls.filter(|it| it.is(NodeKind::Control)).flat_map(Node::children);
    heads.any(|head| head.is(NodeKind::Head) && depends_on_thread(context, head))
}

/// Some threads call something and return, perhaps to arrive for the last time. A wave may leave their
/// branch for later.
fn follows_leaver<'a>(context: &Context<'a>, call: Node<'a>) -> bool {
    const MOST_STATEMENTS: usize = 64;
    let leaves = |test: Node<'a>| {
        let has = |kind| test.children().skip(1).flat_map(Node::subtree).any(|it| it.is(kind));
        test.is(NodeKind::Control)
            && test.tokens().end <= call.first_token()
            && test.child(NodeKind::Head).is_some_and(|head| depends_on_thread(context, head))
            && has(NodeKind::Return)
            && has(NodeKind::Call)
    };
    let blocks = call.ancestors().take_while(|it| it.body().is_none());
    blocks.flat_map(|block| block.children().take(MOST_STATEMENTS)).any(leaves)
}
