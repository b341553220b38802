//! What a piece of code does to locks, through the functions that it calls too.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::guards::is_for_one_thread;
use super::loops::{
    MOST_NODES, bodies, calls, condition_of, exit_tests, is_atomic_read, is_discarded,
    is_open_loop, loop_around, target_of, tests_between,
};
use super::places::{Place, Repeated, argument_for, for_caller, place_of};
use crate::model::{Constness, Context};
use crate::syntax::{LONGEST_LOOK, Node, NodeKind};
use crate::table::Role;

/// How many words one piece of code is followed for.
const MOST_PLACES: usize = 32;

/// An atomic operation that takes a lock if it is free, or a call that leads to one.
#[derive(Clone)]
pub struct Attempt<'a> {
    pub call: Node<'a>,
    place: Place<'a>,
    /// The part of the call that says which word is meant.
    address: Option<Node<'a>>,
    /// What it expects, or else stores, unless that is a constant.
    operand: Option<Node<'a>>,
    compares: bool,
    /// Only the first thread of a block makes it.
    pub is_guarded: bool,
}

impl Attempt<'_> {
    /// Each lane may wait for a value of its own, and so for its turn in an order that is not known.
    pub fn may_be_ordered(&self) -> bool {
        self.compares && self.operand.is_some()
    }
}

#[derive(Clone, Default)]
pub struct Effect<'a> {
    /// Its first attempt that no loop of its own repeats.
    pub attempt: Option<Attempt<'a>>,
    /// Its first attempt that one does.
    pub spin: Option<Attempt<'a>>,
    /// The locks that it takes and still holds at its end.
    pub held: Vec<Place<'a>>,
    /// The words that it stores to without having taken them.
    pub released: Vec<Place<'a>>,
    /// It needs other lanes to run with it.
    pub is_collective: bool,
}

impl<'a> Effect<'a> {
    /// Adds what the code that follows does.
    pub fn extend(&mut self, next: Self) {
        for place in next.released {
            if let Some(nth) = self.held.iter().position(|it| *it == place) {
                self.held.remove(nth);
            } else if self.released.len() < MOST_PLACES && !self.released.contains(&place) {
                self.released.push(place);
            }
        }
        self.held.extend(next.held);
        self.held.truncate(MOST_PLACES);
        self.attempt = self.attempt.take().or(next.attempt);
        self.spin = self.spin.take().or(next.spin);
        self.is_collective |= next.is_collective;
    }
}

pub struct Effects<'c, 'a> {
    context: &'c Context<'a>,
    /// By the body of a function.
    known: RefCell<FxHashMap<Node<'a>, Rc<Effect<'a>>>>,
}

impl<'c, 'a> Effects<'c, 'a> {
    pub fn new(context: &'c Context<'a>) -> Self {
        Self { context, known: RefCell::default() }
    }

    pub fn of_body(&self, body: Node<'a>) -> Rc<Effect<'a>> {
        if let Some(known) = self.known.borrow().get(&body) {
            return known.clone();
        }
        // A function that calls itself adds nothing the second time.
        self.known.borrow_mut().insert(body, Rc::default());
        let mut effect = self.context.guarded(|| self.of(body)).unwrap_or_default();
        effect.attempt.take_if(|attempt| {
            let repeated = || Repeated::new(self.context, body, body.tokens());
            attempt.operand.is_some_and(|it| !repeated().keeps_value(it))
        });
        let effect = Rc::new(effect);
        self.known.borrow_mut().insert(body, effect.clone());
        effect
    }

    pub fn of_call(&self, call: Node<'a>) -> Effect<'a> {
        let (context, name) = (self.context, call.callee_path().map(Node::name));
        if calls(context, call, Role::Lock) {
            return self.of_atomic(call).unwrap_or_default();
        }
        let is_warp_call = name
            .and_then(|it| context.table.name(it))
            .is_some_and(|it| context.table.rows(it).any(|row| row.origin.library == "warp"));
        let is_collective =
            is_warp_call || calls(context, call, Role::Barrier) || name == Some(b"sync");
        let body = bodies(context, call).first().copied();
        let Some((body, function)) = body.zip(body.and_then(Node::parent)) else {
            return Effect { is_collective, ..Effect::default() };
        };
        let inner = self.of_body(body);
        let place = |place: &Place<'a>| for_caller(context, place, function, call);
        let argument = |inner: Node<'a>| {
            let mut names = inner.subtree().take(32).filter(|it| it.is(NodeKind::Path));
            names.find_map(|it| argument_for(it.name(), function, call))
        };
        let attempt = |inner: &Attempt<'a>| Attempt {
            call,
            place: place(&inner.place),
            address: inner.address.and_then(argument).or(call.arguments().next()),
            operand: inner.operand.and_then(|it| self.unless_fixed(argument(it).unwrap_or(it))),
            ..*inner
        };
        let tried = inner.attempt.as_ref().map(|it| &it.place);
        Effect {
            attempt: inner.attempt.as_ref().map(attempt),
            spin: inner.spin.as_ref().filter(|_| !inner.held.is_empty()).map(attempt),
            held: inner.held.iter().map(place).collect(),
            released: inner.released.iter().filter(|&it| Some(it) != tried).map(place).collect(),
            is_collective: is_collective || inner.is_collective,
        }
    }

    fn of_atomic(&self, call: Node<'a>) -> Option<Effect<'a>> {
        let (address, operand) = call.arguments().next().zip(call.arguments().nth(1))?;
        let place = place_of(self.context, address);
        if is_discarded(call) {
            return Some(Effect { released: vec![place], ..Effect::default() });
        }
        let attempt = (!is_atomic_read(self.context, call)).then(|| Attempt {
            call,
            place,
            address: Some(address),
            operand: self.unless_fixed(operand),
            compares: call.arguments().nth(2).is_some(),
            is_guarded: false,
        });
        Some(Effect { attempt, ..Effect::default() })
    }

    /// A local that begins as a constant and is never written is as good as one.
    fn unless_fixed(&self, operand: Node<'a>) -> Option<Node<'a>> {
        let context = self.context;
        let is_constant = |it| context.constness(it) == Constness::Constant;
        let stays = || {
            let variable = context.resolve(operand.of_kind(NodeKind::Path)?).first()?.node;
            variable.initializer().filter(|&it| is_constant(it))?;
            let body = variable.function()?.body()?.opened();
            Some(Repeated::new(context, body, body.tokens()).keeps_value(operand))
        };
        (!is_constant(operand) && stays() != Some(true)).then_some(operand)
    }

    pub fn of(&self, code: Node<'a>) -> Effect<'a> {
        let mut all = Effect::default();
        for node in code.subtree() {
            if let Some(target) = self.stored_to(node) {
                let released = vec![place_of(self.context, target)];
                all.extend(Effect { released, ..Effect::default() });
            } else if node.is(NodeKind::Call) {
                let mut effect = self.of_call(node);
                let around = effect.attempt.as_ref().and_then(|_| loop_around(node));
                if let Some(around) = around.filter(|&it| code.contains(it))
                    && let Some(mut attempt) = effect.attempt.take()
                    && self.spins(around, &attempt)
                {
                    attempt.is_guarded |= is_for_one_thread(self.context, around);
                    // A lock that is tried in two places of one loop is still taken once.
                    if !all.held.contains(&attempt.place) {
                        effect.held.push(attempt.place.clone());
                    }
                    effect.spin = Some(attempt);
                }
                all.extend(effect);
            }
        }
        all
    }

    /// A plain store may release a lock. One to a bare name may as well move a pointer.
    fn stored_to(&self, node: Node<'a>) -> Option<Node<'a>> {
        let (target, value) = node.sides().filter(|_| node.operator() == b"=")?;
        (!target.is(NodeKind::Path) || self.context.constness(value) == Constness::Constant)
            .then_some(target)
    }

    /// The loop repeats the same attempt until it succeeds.
    pub fn spins(&self, around: Node<'a>, attempt: &Attempt<'a>) -> bool {
        let context = self.context;
        let others = |code: Node<'a>| {
            let atomics = code
                .subtree()
                .take(MOST_NODES)
                .filter(move |&it| it != attempt.call && calls(context, it, Role::Lock));
            atomics.filter(move |it| {
                it.arguments().next().is_some_and(|it| place_of(context, it) == attempt.place)
            })
        };
        // A loop that gives up after some tries is still a lock's if the word is released.
        let is_released =
            || is_open_loop(around) && others(around.parent().unwrap_or(around)).any(is_discarded);
        // A sum by exchange takes the value out and puts a new one back, and waits for nobody.
        let puts_back = |it: Node<'a>| {
            let operands = Vec::from_iter(it.arguments().skip(1).take(2));
            !is_discarded(it)
                && matches!(operands[..], [value] if self.unless_fixed(value).is_some())
                && !attempt.compares
        };
        let is_endless = || {
            condition_of(around).contains(&attempt.call.first_token())
                || !counts(around)
                || is_released()
        };
        is_open_loop(around) && attempt.operand.is_none() && self.frees(around, attempt)
            || is_endless()
                && self.is_same_each_time(attempt, around, around.tokens())
                && !others(around).any(puts_back)
    }

    /// The loop gives the word its free value back, so it is a lock even if its address moves on.
    fn frees(&self, around: Node<'a>, attempt: &Attempt<'a>) -> bool {
        let context = self.context;
        let expected = attempt.call.arguments().nth(1).filter(|_| attempt.compares);
        let free = expected.and_then(|it| context.constant(it)).unwrap_or(0);
        let stores = around.subtree().take(MOST_NODES).filter_map(|it| match self.stored_to(it) {
            Some(_) => it.sides(),
            None if calls(context, it, Role::Lock) && is_discarded(it) => {
                it.arguments().next().zip(it.arguments().last())
            }
            None => None,
        });
        stores.filter(|&(_, value)| context.constant(value) == Some(free)).any(|(word, _)| {
            word.first_token() > attempt.call.first_token()
                && place_of(context, word) == attempt.place
        })
    }

    /// A `goto` after the attempt jumps back to a label before it.
    pub fn retries_by_goto(&self, attempt: &Attempt<'a>) -> bool {
        let (syntax, at) = (attempt.call.syntax, attempt.call.first_token());
        let Some(body) = attempt.call.function().and_then(Node::body) else { return false };
        let before = body.first_token().max(at.saturating_sub(LONGEST_LOOK))..at;
        let after = at..body.tokens().end.min(at + LONGEST_LOOK);
        after.filter(|&it| syntax.text(it) == b"goto").any(|jump| {
            let is_label =
                |&it: &usize| syntax.is(it + 1, b':') && syntax.text(it) == syntax.text(jump + 1);
            let label = before.clone().find(is_label);
            label.is_some_and(|label| self.is_same_each_time(attempt, body.opened(), label..jump))
        })
    }

    fn is_same_each_time(
        &self,
        attempt: &Attempt<'a>,
        code: Node<'a>,
        tokens: Range<usize>,
    ) -> bool {
        let repeated = Repeated::new(self.context, code, tokens);
        attempt.address.is_none_or(|it| repeated.keeps_address(it))
            && attempt.operand.is_none_or(|it| repeated.keeps_value(it))
    }
}

/// Each round steps something that a test for the end reads, so the loop ends with no help.
fn counts(around: Node) -> bool {
    let syntax = around.syntax;
    let Some(head) = around.child(NodeKind::Head) else { return true };
    let condition = condition_of(around);
    let is_over_range = around.name() == b"for" && condition.start == head.first_token() + 1;
    let tests = exit_tests(around).into_iter().flat_map(Node::tokens).chain(condition.clone());
    let read = Vec::from_iter(tests.take(LONGEST_LOOK).map(|at| syntax.text(at)));
    let mut nodes = around.subtree().take(MOST_NODES);
    let skipped = nodes.find(|it| it.name() == b"continue").map_or(usize::MAX, Node::first_token);
    let steps = |node: Node| {
        let is_last_clause = head.contains(node) && node.first_token() > condition.end;
        let is_sure = || {
            (head.contains(node) || node.first_token() < skipped)
                && tests_between(node, around).all(|test| test.contains(node) || test == head)
        };
        target_of(node).is_some_and(|target| read.contains(&syntax.text(target.tokens().end - 1)))
            && (is_last_clause || !matches!(node.operator(), b"=" | b"|=" | b"&=") && is_sure())
    };
    is_over_range || around.subtree().take(MOST_NODES).any(steps)
}
