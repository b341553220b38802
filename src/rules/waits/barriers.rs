//! Reports a barrier in each branch of a test of the thread's index. On NVIDIA two warps meet there
//! from their own branches. A wave runs one branch after the other, and passes each barrier alone.

use std::cell::RefCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{MOST_NODES, bodies, calls, depends_on_thread};
use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, NameSet};
use crate::syntax::{Kind, LONGEST_LOOK, Node, NodeKind, Syntax};
use crate::table::Role;

/// How many calls deep a barrier is looked for.
const DEEPEST: usize = 2;

struct Barriers<'c, 'a> {
    context: &'c Context<'a>,
    /// The functions and macros that may have a barrier, as far as tokens tell.
    holders: NameSet<'a>,
    known: RefCell<FxHashMap<Node<'a>, bool>>,
}

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let (tokens, holders) = candidates(context);
    let barriers = Barriers { context, holders, known: RefCell::default() };
    let (mut judged, mut by_thread) = (FxHashSet::default(), FxHashMap::default());
    for at in tokens.into_iter().filter(|&at| may_be_in_branch(syntax, at) && context.is_cuda(at)) {
        // To tell a barrier takes the types of a call, so the tests around it are looked at first.
        let controls = syntax.node_at(at).ancestors().filter(|it| it.is(NodeKind::Control));
        let is_by_thread = |test| {
            *by_thread.entry(test).or_insert_with(|| head_by_thread(context, test).is_some())
        };
        if !controls.take(4).any(is_by_thread) {
            continue;
        }
        let mut around = syntax.node_at(at).and_ancestors().take(3);
        let Some(barrier) = around.find(|&it| barriers.is_barrier(it)) else { continue };
        let mut tests = barrier.ancestors().filter(|it| it.is(NodeKind::Control)).take(4);
        if tests.any(|test| judged.insert(test) && barriers.diverges(test)) {
            judged.extend(barrier.ancestors().filter(|it| it.is(NodeKind::Control)));
            let name =
                barrier.callee_path().filter(|_| barrier.is(NodeKind::Call)).unwrap_or(barrier);
            fixes.report(Rule::BarrierInBranches, name.name_span(), name.name());
        }
    }
}

/// The whole block goes one way at the tests of a chain that come before this one.
fn head_by_thread<'a>(context: &Context<'a>, test: Node<'a>) -> Option<Node<'a>> {
    let mut heads = test.children().take(16).filter(|it| it.is(NodeKind::Head));
    heads.find(|&it| depends_on_thread(context, it))
}

/// The tokens that may be a barrier or lead to one, and the names of what holds them. No function's
/// body is parsed for this.
fn candidates<'a>(context: &Context<'a>) -> (Vec<usize>, NameSet<'a>) {
    let syntax = context.syntax;
    let holder = |syntax: &'a Syntax<'a>, at: usize| {
        let node = syntax.outer_node_at(at);
        node.function()
            .or_else(|| node.ancestors().last()?.of_kind(NodeKind::Macro))
            .map(Node::name)
    };
    let mut own = Vec::from_iter(context.names_with(Role::Barrier));
    let callees = syntax.of_kinds(syntax.all(), [Kind::Punct(b'(')]).map(|open| open - 1);
    let is_sync = |at| syntax.fingerprint(at).may_begin_with(b"sy") && syntax.text(at) == b"sync";
    own.extend(callees.filter(|&at| is_sync(at)));
    own.extend(context.rare_tokens(Kind::Text).filter(|&at| has_ptx_barrier(syntax.text(at))));
    let mut holders = NameSet::default();
    for unit in context.headers_with_role(Role::Barrier) {
        let hits = unit.hits_with(Role::Barrier).take(LONGEST_LOOK);
        holders.extend(hits.filter_map(|hit| holder(&unit.syntax, hit.at)));
    }
    let (mut tokens, mut searched) = (own.clone(), 0);
    for _ in 0..DEEPEST {
        holders.extend(tokens.iter().filter_map(|&at| holder(syntax, at)));
        if std::mem::replace(&mut searched, holders.len()) == holders.len() {
            break;
        }
        tokens = holders.tokens_in(syntax).chain(own.iter().copied()).collect();
    }
    tokens.sort_unstable();
    tokens.dedup();
    (tokens, holders)
}

/// The token follows `else`, or a block a few levels around it is a `switch` or ends with `return`.
fn may_be_in_branch(syntax: &Syntax, at: usize) -> bool {
    let is_switch_or_leaves = |open: usize| {
        let head = syntax.partner(open - 1).filter(|_| syntax.is(open - 1, b')'));
        head.is_some_and(|head| match syntax.text(head - 1) {
            b"if" => ends_with_jump(syntax, syntax.skip(open), &[b"return"]),
            keyword => keyword == b"switch",
        })
    };
    let mut blocks =
        std::iter::successors(syntax.enclosing(at), |&it| syntax.enclosing(it)).take(4);
    syntax.may_be_in_else(at)
        || (at.saturating_sub(6)..at).any(|it| syntax.text(it) == b"else")
        || blocks.any(is_switch_or_leaves)
}

/// The last statement before this token begins with one of these keywords.
fn ends_with_jump(syntax: &Syntax, end: usize, keywords: &[&[u8]]) -> bool {
    let before = (end.saturating_sub(16)..end).rev().skip_while(|&at| syntax.is_any(at, b";}"));
    before
        .take_while(|&at| !syntax.is_any(at, b";{}"))
        .any(|at| keywords.contains(&syntax.text(at)))
}

/// A barrier that counts its threads has a finding of its own.
fn has_ptx_barrier(text: &[u8]) -> bool {
    const NAMES: [&str; 4] = ["bar.sync", "barrier.sync", "bar.cta.sync", "barrier.cta.sync"];
    memchr::memchr_iter(b'b', text).any(|at| {
        NAMES.iter().any(|name| text[at..].starts_with(name.as_bytes()))
            && !text[at..].iter().take_while(|&&it| it != b';').take(64).any(|&it| it == b',')
    })
}

impl<'a> Barriers<'_, 'a> {
    fn is_barrier(&self, node: Node<'a>) -> bool {
        let context = self.context;
        let is_holder = |name: Node<'a>| self.holders.contains(name.name());
        let is_macro = |name| context.macros_at(name).into_iter().any(|it| self.has_barrier(it));
        match node.kind() {
            NodeKind::Asm => has_ptx_barrier(node.text()),
            NodeKind::Path => is_holder(node) && is_macro(node),
            NodeKind::Call => {
                calls(context, node, Role::Barrier)
                    || self.syncs_block(node)
                    || node.callee_path().is_some_and(is_holder)
                        && bodies(context, node).into_iter().any(|it| self.has_barrier(it))
            }
            _ => false,
        }
    }

    /// As in `block.sync()` or `sync(block)`. A tile's `sync` stays within one warp.
    fn syncs_block(&self, call: Node<'a>) -> bool {
        let is_block = |it: Node| {
            it.text().ends_with(b"thread_block") || it.text().ends_with(b"this_thread_block()")
        };
        let declares_block = |variable: Node<'a>| {
            variable.initializer().is_some_and(is_block)
                || variable.parent().and_then(Node::type_specifier).is_some_and(is_block)
        };
        let member = call.first_child().and_then(|it| it.of_kind(NodeKind::Member));
        let group = member.and_then(Node::first_child).or(call.arguments().next());
        call.callee_path().is_some_and(|it| it.name() == b"sync")
            && group.is_some_and(|group| match group.kind() {
                NodeKind::Path => {
                    self.context.resolve(group).iter().any(|it| declares_block(it.node))
                }
                _ => is_block(group),
            })
    }

    fn has_barrier(&self, code: Node<'a>) -> bool {
        if let Some(&known) = self.known.borrow().get(&code) {
            return known;
        }
        // A function that calls itself adds nothing the second time.
        self.known.borrow_mut().insert(code, false);
        let search = || code.subtree().take(4 * MOST_NODES).any(|it| self.is_barrier(it));
        let found = self.context.guarded(search).unwrap_or(false);
        self.known.borrow_mut().insert(code, found);
        found
    }

    /// Threads that this test sends different ways each come to a barrier.
    fn diverges(&self, test: Node<'a>) -> bool {
        let ends_with =
            |it: Node<'a>, keywords: &[&[u8]]| ends_with_jump(it.syntax, it.tokens().end, keywords);
        let following = |it: Node<'a>| {
            std::iter::successors(it.next_sibling(), |it| it.next_sibling()).take(LONGEST_LOOK)
        };
        let Some(head) = head_by_thread(self.context, test) else { return false };
        let branches =
            following(head).take(16).filter(|&it| !it.is(NodeKind::Head) && self.has_barrier(it));
        match (test.name(), &Vec::from_iter(branches)[..]) {
            (b"if", [_, _, ..]) => true,
            (b"if", &[only]) => {
                ends_with(only, &[b"return"])
                    && test.parent().is_some_and(|it| it.is(NodeKind::Block))
                    && following(test).any(|it| self.has_barrier(it))
            }
            (b"switch", &[cases]) => {
                let rest =
                    cases.children().take(LONGEST_LOOK).skip_while(|&it| !self.has_barrier(it));
                let other_cases = rest.skip_while(|&it| !ends_with(it, &[b"break", b"return"]));
                other_cases.skip(1).any(|it| self.has_barrier(it))
            }
            _ => false,
        }
    }
}
