//! Reports loops that do nothing but wait for memory, or for a clock that may be too short.

use bstr::ByteSlice;

use super::guards::is_for_one_thread;
use super::loops::{
    base_of, bodies, calls, condition_of, exit_tests, is_atomic_read, is_open_loop, loop_around,
    target_of, tests_between, uses_libcxx,
};
use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Constness, Context};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

/// A wait is short. This keeps the work for each loop bounded.
const LONGEST_WAIT: usize = 96;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let is_on_device = |at: usize| context.is_cuda(at) && context.may_be_device_code(at);
    for wait in context.syntax.short_loops(LONGEST_WAIT, is_on_device) {
        if let Some(clock) = awaited_clock(context, wait) {
            if context.table.may_target(Role::HasShortClock) {
                fixes.report(Rule::ClockWait, clock.name_span(), clock.name());
            }
        } else if let Some(read) = awaited(context, wait)
            && (is_shared(context, read) || !is_for_one_thread(context, wait))
        {
            fixes.report(Rule::LaneWait, wait.name_span(), read.text());
        }
    }
}

/// The name of a clock that a loop reads. One that has a step may only be timing its own work.
fn awaited_clock<'a>(context: &Context<'a>, wait: Node<'a>) -> Option<Node<'a>> {
    let clock = wait.subtree().find(|&it| calls(context, it, Role::Clock))?;
    let decides = || deciding_parts(context, wait).iter().any(|part| part.contains(clock));
    clock.callee_path().filter(|_| is_open_loop(wait) || decides())
}

/// The read that the end of a loop depends on, if the loop does nothing itself to bring that end.
fn awaited<'a>(context: &Context<'a>, wait: Node<'a>) -> Option<Node<'a>> {
    wait.subtree().find(|&it| is_poll(context, it, true))?;
    let parts = deciding_parts(context, wait);
    let deciding = || {
        wait.subtree().filter(|&it| {
            parts.iter().any(|part| part.contains(it) && it.tokens().end <= part.tokens().end)
        })
    };
    // An index that is made from what it selects, in one step or two, walks along a chain.
    let feeds = |from: Node<'a>, to: Node<'a>| {
        let value = to.last_child().filter(|_| written_name(to).is_some());
        value.zip(written_name(from)).is_some_and(|(value, name)| names(value).any(|it| it == name))
    };
    let walks = parts.iter().any(|&a| parts.iter().any(|&b| feeds(a, b) && feeds(b, a)));
    let ends_itself = walks || deciding().any(|it| makes_progress(context, it));
    deciding().find(|&it| !ends_itself && is_poll(context, it, true))
}

fn names<'a>(node: Node<'a>) -> impl Iterator<Item = &'a [u8]> {
    node.subtree().take(4 * LONGEST_WAIT).filter(|it| it.is(NodeKind::Path)).map(Node::name)
}

fn written_name<'a>(node: Node<'a>) -> Option<&'a [u8]> {
    target_of(node).map(base_of).or(node.of_kind(NodeKind::Declarator)).map(Node::name)
}

/// The tests that end a loop, and all in it that may write what those read.
fn deciding_parts<'a>(context: &Context<'a>, wait: Node<'a>) -> Vec<Node<'a>> {
    let mut parts = exit_tests(wait);
    let condition = condition_of(wait);
    let head = wait.child(NodeKind::Head).into_iter().flat_map(Node::children);
    parts.extend(head.filter(|it| condition.contains(&it.first_token())));
    let runs_once = |it: Node| wait.name() == b"for" && it.first_token() < condition.start;
    loop {
        let read = Vec::from_iter(parts.iter().flat_map(|&it| names(it)));
        let mentions = |code: Node<'a>| names(code).any(|it| read.contains(&it));
        let writes = |node: Node<'a>| match node.kind() {
            NodeKind::Call if calls(context, node, Role::Pause) => false,
            NodeKind::Call | NodeKind::Asm => {
                let is_global = |it: Node<'a>| {
                    context.resolve(it).first().is_some_and(|it| {
                        it.node.function().is_none()
                            && it.node.parent().is_some_and(|it| !it.is(NodeKind::Parameter))
                    })
                };
                let inside = bodies(context, node).into_iter().flat_map(Node::subtree);
                let mut paths = inside.take(16 * LONGEST_WAIT).filter(|it| it.is(NodeKind::Path));
                mentions(node) || paths.any(|it| read.contains(&it.name()) && is_global(it))
            }
            _ => written_name(node).is_some_and(|it| read.contains(&it)),
        };
        let found = Vec::from_iter(
            wait.subtree().filter(|&it| !parts.contains(&it) && !runs_once(it) && writes(it)),
        );
        if found.is_empty() {
            return parts;
        }
        parts.extend(found.iter().flat_map(|&it| tests_between(it, wait).chain([it])));
    }
}

/// A declaration or a type says `volatile`, itself or through a typedef or a macro.
fn is_volatile<'a>(context: &Context<'a>, declaration: Node<'a>, depth: usize) -> bool {
    let is_behind = |name: Node<'a>| {
        let aliases =
            name.of_kind(NodeKind::Path).map(|it| context.resolve(it)).unwrap_or_default();
        let mut types = aliases.iter().filter_map(|it| match it.node.kind() {
            NodeKind::Alias => it.node.child(NodeKind::TypeId),
            NodeKind::Declarator => it.node.parent(),
            _ => None,
        });
        types.any(|it| is_volatile(context, it, depth - 1))
            || context.macros_at(name).iter().any(|it| it.text().contains_str("volatile"))
    };
    declaration.has_specifier("volatile")
        || depth > 0 && declaration.type_specifier().is_some_and(is_behind)
}

/// An `auto` pointer or reference is as volatile as what it is made from. A copy of a value is not.
fn is_volatile_variable<'a>(context: &Context<'a>, variable: Node<'a>) -> bool {
    let Some(declaration) = variable.parent() else { return false };
    let inherits = |value: Node<'a>| {
        let is_alias = value.is(NodeKind::Cast)
            || variable.child(NodeKind::Pointer).or(variable.child(NodeKind::Reference)).is_some();
        let is_source = |it: Node<'a>| match it.kind() {
            NodeKind::TypeId => is_volatile(context, it, 3),
            NodeKind::Path if it == base_of(value) => context
                .resolve(it)
                .iter()
                .filter_map(|it| it.node.parent())
                .any(|it| is_volatile(context, it, 3)),
            _ => false,
        };
        is_alias && value.subtree().take(LONGEST_WAIT).any(is_source)
    };
    is_volatile(context, declaration, 3)
        || declaration.has_specifier("auto") && variable.initializer().is_some_and(inherits)
}

/// It reads what another thread may change meanwhile.
fn is_poll<'a>(context: &Context<'a>, node: Node<'a>, follows_calls: bool) -> bool {
    let only_polls = |body: &Node<'a>| {
        body.tokens().len() <= LONGEST_WAIT
            && body.subtree().any(|it| is_poll(context, it, false))
            && !body
                .subtree()
                .any(|it| calls(context, it, Role::Lock) && !is_atomic_read(context, it))
    };
    let is_macro = |name: Node<'a>| follows_calls && context.macros_at(name).iter().any(only_polls);
    match node.kind() {
        NodeKind::Path => {
            context.resolve(node).iter().any(|it| is_volatile_variable(context, it.node))
                || node.call().is_none() && is_macro(node)
        }
        NodeKind::TypeId => is_volatile(context, node, 3),
        NodeKind::Asm => [&b"ld.acquire"[..], b"ld.volatile", b"ld.relaxed"]
            .iter()
            .any(|it| memchr::memmem::find(node.text(), it).is_some()),
        NodeKind::Call if calls(context, node, Role::Atomic) => is_atomic_read(context, node),
        NodeKind::Call if reads_atomic_object(context, node) => true,
        NodeKind::Call if follows_calls => {
            node.first_child().is_some_and(is_macro) || bodies(context, node).iter().any(only_polls)
        }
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

/// It changes something by itself, so that the loop may end with no help from another thread.
fn makes_progress<'a>(context: &Context<'a>, node: Node<'a>) -> bool {
    match (node.kind(), node.operator()) {
        (NodeKind::Assignment, b"=") => node.sides().is_some_and(|(target, value)| {
            let is_verdict = matches!(
                value.unparenthesized().operator(),
                b"!" | b"==" | b"!=" | b"<" | b">" | b"<=" | b">="
            );
            let polls = |code: Node<'a>| code.subtree().any(|it| is_poll(context, it, true));
            // A search that raises the flag itself ends with no help.
            let is_under_test =
                || loop_around(node).is_some_and(|it| tests_between(node, it).any(|it| !polls(it)));
            polls(target) && is_under_test()
                || context.constness(value) != Constness::Constant && !is_verdict && !polls(value)
        }),
        (NodeKind::Assignment, _) | (_, b"++" | b"--") => true,
        (NodeKind::Call, _) => {
            !is_poll(context, node, true)
                && !calls(context, node, Role::Pause)
                && !calls(context, node, Role::Vote)
        }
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
