//! Lets the lanes of a wave take turns at a lock, or else reports it.
//!
//! All from the taking of a lock to its release goes into a block that one lane runs at a time. The
//! lane then spins only against other waves, whatever the shape of its loop.

use rustc_hash::FxHashSet;

use super::effects::{Attempt, Effects};
use super::guards::is_for_one_thread;
use super::loops::{calls, loop_around};
use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{LONGEST_LOOK, Node, NodeKind, lines};
use crate::table::Role;

const IN_TURNS: &str = "HIPIFY_ONE_LANE_AT_A_TIME";

/// How far past a release another release of the same lock is looked for.
const MOST_LATER_STATEMENTS: usize = 32;

struct Locks<'c, 'a> {
    effects: Effects<'c, 'a>,
}

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.sees(Role::Lock) {
        return;
    }
    let locks = Locks { effects: Effects::new(context) };
    let (mut is_served, mut unserved) = (FxHashSet::default(), Vec::new());
    let takes_lock = |function: Node<'a>| {
        let effect = function.body().map(|body| locks.effects.of_body(body.opened()));
        effect.is_some_and(|it| it.attempt.is_some() || !it.held.is_empty())
    };
    let mut done_until = 0;
    for call in context.calls_reaching(Role::Lock, takes_lock) {
        let Some((statement, attempt)) = locks.spinning_statement(call) else { continue };
        is_served.extend(context.callees(call).iter().map(|callee| callee.node));
        if call.first_token() < done_until
            || is_in_turns(call)
            || statement.is_some_and(|it| votes(context, it))
        {
            continue;
        }
        let section = statement.and_then(|first| Some((first, locks.last_statement(first)?)));
        match section {
            Some((first, last))
                if !attempt.may_be_ordered() && locks.can_take_turns(first, last) =>
            {
                take_turns(context, first, last, fixes);
                done_until = last.tokens().end;
            }
            _ if attempt.is_guarded || is_for_one_thread(context, call) => {}
            _ => {
                let is_left_held = statement.is_some() && section.is_none();
                let function = call.function().filter(|&it| is_left_held && takes_lock(it));
                unserved.extend(call.callee_path().map(|name| (name, function)));
            }
        }
    }
    // A function that only takes a lock is judged at each of its calls, if the file has any.
    for (name, _) in
        unserved.iter().filter(|(_, function)| function.is_none_or(|it| !is_served.contains(&it)))
    {
        fixes.report(Rule::SpinLock, name.name_span(), name.name());
    }
}

impl<'a> Locks<'_, 'a> {
    /// The loop that repeats this call until it has a lock, or the call itself if it does that. A
    /// retry by `goto` has no such statement.
    fn spinning_statement(&self, call: Node<'a>) -> Option<(Option<Node<'a>>, Attempt<'a>)> {
        let effect = self.effects.of_call(call);
        let repeated = effect.attempt.and_then(|attempt| {
            let around = loop_around(call).filter(|&it| self.effects.spins(it, &attempt));
            (around.is_some() || self.effects.retries_by_goto(&attempt))
                .then_some((around, attempt))
        });
        repeated.or(effect.spin.map(|attempt| (Some(call), attempt)))
    }

    /// The statement of the same block after which every lock that was taken is released.
    fn last_statement(&self, first: Node<'a>) -> Option<Node<'a>> {
        let is_in_block = first.parent().is_some_and(|it| it.is(NodeKind::Block));
        let next = |it: &Node<'a>| it.next_sibling().filter(|_| is_in_block);
        let mut all = self.effects.of(first);
        let (taken, mut last) = (all.held.clone(), first);
        let mut following = std::iter::successors(next(&first), next).take(LONGEST_LOOK);
        while !all.held.is_empty() {
            last = following.next()?;
            all.extend(self.effects.of(last));
        }
        // If the lock is released again, the first release was on one path only, or set another state.
        for statement in following.take(if taken.is_empty() { 0 } else { MOST_LATER_STATEMENTS }) {
            let effect = self.effects.of(statement);
            if effect.spin.is_some() || effect.attempt.is_some() || effect.is_collective {
                break;
            }
            if effect.released.iter().any(|it| taken.contains(it)) {
                last = statement;
            }
        }
        Some(last)
    }

    /// Braces around these statements, and a loop around those, change nothing but the order of lanes.
    fn can_take_turns(&self, first: Node<'a>, last: Node<'a>) -> bool {
        let tokens = first.first_token()..last.tokens().end;
        let section = std::iter::successors(Some(first), |it| it.next_sibling())
            .take_while(|it| tokens.contains(&it.first_token()));
        let later =
            std::iter::successors(last.next_sibling(), |it| it.next_sibling()).take(LONGEST_LOOK);
        let declared: Vec<_> =
            section.clone().flat_map(Node::declarators).map(Node::name).collect();
        // The compiler may run a way out of the section only after every lane has had its turn.
        let leaves = |it: Node<'a>| match (it.kind(), it.name()) {
            (NodeKind::Return | NodeKind::Case, _) => true,
            (NodeKind::Path, b"break" | b"continue") => {
                loop_around(it).is_none_or(|around| !tokens.contains(&around.first_token()))
            }
            _ => false,
        };
        first.is_statement()
            && !first.syntax.has_directive_within(tokens.start, tokens.end - 1)
            && tokens.clone().all(|at| first.syntax.text(at) != b"goto")
            && section
                .clone()
                .all(|it| !self.effects.of(it).is_collective && !it.subtree().any(leaves))
            && (declared.is_empty()
                || !later
                    .flat_map(Node::subtree)
                    .any(|it| it.is(NodeKind::Path) && declared.contains(&it.name())))
    }
}

fn is_in_turns(node: Node) -> bool {
    node.ancestors().any(|it| {
        it.is(NodeKind::Block) && it.syntax.text(it.first_token() - 1) == IN_TURNS.as_bytes()
    })
}

/// The loop goes on until all its lanes are done, so the winner's work stays inside it.
fn votes<'a>(context: &Context<'a>, statement: Node<'a>) -> bool {
    let head = statement.child(NodeKind::Head);
    head.is_some_and(|head| head.subtree().any(|it| calls(context, it, Role::Vote)))
}

fn take_turns(context: &Context, first: Node, last: Node, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let end = last.tokens().end + usize::from(syntax.is(last.tokens().end, b';'));
    let span = syntax.span_of(&(first.first_token()..end));
    let indent = lines::indent_start(syntax.source, span.start)
        .filter(|_| !syntax.is_in_directive(span.start));
    let gap = indent.map_or(b" ".to_vec(), |line| {
        [context.newline().as_bytes(), &syntax.source[line..span.start]].concat()
    });
    // The macro is an `if`, which must not take an `else` that follows.
    let (open, close) = if first.parent().is_some_and(|it| it.is(NodeKind::Control)) {
        ("{ ", " }")
    } else {
        ("", "")
    };
    let before = [open.as_bytes(), IN_TURNS.as_bytes(), b" {", &gap].concat();
    let after = [&gap[..], b"}", close.as_bytes()].concat();
    fixes
        .at(span.start)
        .wrap(Layer::Lines, span, before, after)
        .need_helper("lane_turns")
        .is_general = true;
}
