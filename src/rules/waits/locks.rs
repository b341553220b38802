//! Lets the lanes of a wave take turns at a lock, or else reports it.
//!
//! All from the taking of a lock to its release goes into a block that one lane runs at a time. The
//! lane then spins only against other waves, whatever the shape of its loop.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{
    base_of, bodies, calls, is_discarded, is_for_one_thread, is_lock_attempt, is_open_loop,
    loop_around,
};
use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{LONGEST_LOOK, Node, NodeKind, lines};
use crate::table::Role;

const IN_TURNS: &str = "HIPIFY_ONE_LANE_AT_A_TIME";

/// What a piece of code does to locks, through the functions that it calls too.
#[derive(Clone, Copy, Default)]
struct Effect<'a> {
    /// The name in its first attempt that no loop of its own repeats.
    attempt: Option<Node<'a>>,
    /// The name in its first attempt that one does.
    spin: Option<Node<'a>>,
    taken: i32,
    released: i32,
    /// It needs other lanes to run with it.
    is_collective: bool,
}

struct Locks<'c, 'a> {
    context: &'c Context<'a>,
    /// By the body of a function.
    effects: RefCell<FxHashMap<Node<'a>, Effect<'a>>>,
}

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.sees(Role::Lock) {
        return;
    }
    let locks = Locks { context, effects: RefCell::default() };
    let (mut is_served, mut unserved) = (FxHashSet::default(), Vec::new());
    let takes_lock = |function: Node<'a>| {
        let effect = function.body().map(|body| locks.of_body(body.opened())).unwrap_or_default();
        effect.attempt.is_some() || effect.taken > effect.released
    };
    let mut done_until = 0;
    for call in context.calls_reaching(Role::Lock, takes_lock) {
        let Some((statement, name)) = locks.spinning_statement(call) else { continue };
        let is_safe =
            call.first_token() < done_until || is_in_turns(call) || votes(context, statement);
        let last = locks.last_statement(statement);
        match last.filter(|&last| !is_safe && locks.can_take_turns(statement, last)) {
            _ if is_safe => {}
            Some(last) if !is_for_one_thread(statement) => {
                take_turns(context, statement, last, fixes);
                done_until = last.tokens().end;
            }
            _ if is_for_one_thread(statement) => {}
            _ => unserved
                .push((name, statement.function().filter(|&it| last.is_none() && takes_lock(it)))),
        }
        is_served.extend(context.callees(call).iter().map(|callee| callee.node));
    }
    // A function that only takes a lock is judged at each of its calls, if the file has any.
    for (name, _) in
        unserved.iter().filter(|(_, function)| function.is_none_or(|it| !is_served.contains(&it)))
    {
        fixes.report(Rule::SpinLock, name.name_span(), name.name());
    }
}

impl<'a> Locks<'_, 'a> {
    fn of_body(&self, body: Node<'a>) -> Effect<'a> {
        if let Some(&known) = self.effects.borrow().get(&body) {
            return known;
        }
        // A function that calls itself adds nothing the second time.
        self.effects.borrow_mut().insert(body, Effect::default());
        let effect = self.context.guarded(|| self.of(body)).unwrap_or_default();
        self.effects.borrow_mut().insert(body, effect);
        effect
    }

    fn of_call(&self, call: Node<'a>) -> Effect<'a> {
        let (context, name) = (self.context, call.callee_path());
        if calls(context, call, Role::Lock) {
            let attempt = name.filter(|_| is_lock_attempt(context, call));
            return Effect { attempt, released: is_discarded(call).into(), ..Effect::default() };
        }
        let is_warp_call = name
            .and_then(|it| context.table.name(it.name()))
            .is_some_and(|it| context.table.rows(it).any(|row| row.origin.library == "warp"));
        let effect =
            bodies(context, call).first().map(|&body| self.of_body(body)).unwrap_or_default();
        Effect {
            attempt: effect.attempt.and(name),
            spin: effect.spin.filter(|_| effect.taken > effect.released).and(name),
            taken: (effect.taken - effect.released).max(0),
            released: if effect.attempt.is_some() {
                0
            } else {
                (effect.released - effect.taken).max(0)
            },
            is_collective: effect.is_collective
                || is_warp_call
                || calls(context, call, Role::Barrier)
                || name.is_some_and(|it| it.name() == b"sync"),
        }
    }

    fn of(&self, code: Node<'a>) -> Effect<'a> {
        let mut all = Effect::default();
        for call in code.subtree().filter(|it| it.is(NodeKind::Call)) {
            let mut effect = self.of_call(call);
            if let Some(around) =
                loop_around(call).filter(|&it| effect.attempt.is_some() && code.contains(it))
            {
                effect.spin = effect.attempt.take().filter(|_| self.spins(around, call));
                effect.taken += i32::from(effect.spin.is_some());
            }
            all = Effect {
                attempt: all.attempt.or(effect.attempt),
                spin: all.spin.or(effect.spin),
                taken: all.taken.saturating_add(effect.taken),
                released: all.released.saturating_add(effect.released),
                is_collective: all.is_collective || effect.is_collective,
            };
        }
        all
    }

    /// The loop repeats the attempt on one address. One that probes a table moves on to another.
    fn spins(&self, around: Node<'a>, attempt: Node<'a>) -> bool {
        let is_changed = |name: Node<'a>| {
            around.subtree().take(8 * LONGEST_LOOK).any(|it| match it.kind() {
                NodeKind::Declarator => it.name() == name.name(),
                _ => {
                    (it.is(NodeKind::Assignment) || matches!(it.operator(), b"++" | b"--"))
                        && it.first_child().is_some_and(|it| it.text() == name.name())
                }
            })
        };
        let address = attempt.arguments().next().into_iter().flat_map(Node::subtree);
        let is_tight = around.child(NodeKind::Head).is_some_and(|head| head.contains(attempt))
            || around.subtree().all(|it| {
                !matches!(it.operator(), b"++" | b"--" | b"+=")
                    || it.first_token() > attempt.first_token()
                        && it.ancestors().any(|it| it.name() == b"if" && it.contains(attempt))
            });
        is_open_loop(around)
            && is_tight
            && !address.take(16).any(|it| it.is(NodeKind::Path) && is_changed(it))
    }

    /// The loop that repeats this call until it has a lock, or the call itself if it does that.
    fn spinning_statement(&self, call: Node<'a>) -> Option<(Node<'a>, Node<'a>)> {
        let effect = self.of_call(call);
        match effect.attempt {
            Some(name) => Some((loop_around(call).filter(|&it| self.spins(it, call))?, name)),
            None => Some((call, effect.spin?)),
        }
    }

    /// The statement of the same block after which every lock that was taken is released.
    fn last_statement(&self, first: Node<'a>) -> Option<Node<'a>> {
        let addresses = first
            .subtree()
            .filter(|&it| calls(self.context, it, Role::Lock))
            .filter_map(|it| it.arguments().next());
        let words: Vec<_> = addresses.map(|it| it.spelling()).take(4).collect();
        let stores_to_lock = |it: &Node<'a>| {
            let target = it.first_child().filter(|_| it.operator() == b"=");
            target.is_some_and(|it| {
                words.iter().any(|word| {
                    word.strip_prefix(b"&") == Some(&it.spelling())
                        || it.operator() == b"*" && *word == base_of(it).spelling()
                })
            })
        };
        let is_in_block = first.parent().is_some_and(|it| it.is(NodeKind::Block));
        let mut held = 0;
        let following =
            std::iter::successors(Some(first), |it| it.next_sibling().filter(|_| is_in_block));
        following.take(LONGEST_LOOK).find(|&statement| {
            let effect = self.of(statement);
            held += effect.taken
                - effect.released
                - statement.subtree().filter(stores_to_lock).count() as i32;
            held <= 0
        })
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
            && section.clone().all(|it| !self.of(it).is_collective && !it.subtree().any(leaves))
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
