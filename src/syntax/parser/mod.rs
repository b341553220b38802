//! A tolerant parser of C++, with CUDA's launches, that knows no name's meaning.
//!
//! It never fails and never goes back. Where the grammar needs to know whether a name is a type,
//! `lookahead.rs` decides by a bounded look at what follows, so time is linear. Brackets are paired
//! already, and whatever goes wrong inside a pair ends at its closer.

mod declarations;
mod declarators;
mod expressions;
mod items;
mod lookahead;
mod paths;

use std::ops::Range;
use std::sync::OnceLock;

use super::tree::{Entry, NONE, Tree};
use super::{Directive, Kind, Node, NodeKind, Syntax};

/// Deeper nesting, and longer chains of operators, are left unread. That bounds the stack here and
/// every walk over a node's ancestors.
const DEEPEST: usize = 200;

/// Where an item stands. The same tokens mean different things in each.
#[derive(Clone, Copy, PartialEq)]
enum Place {
    Namespace,
    Class,
    Function,
    /// The top of a macro's body, which may be used in any of the others.
    Macro,
    /// The parentheses of `if`, `while` or `switch`, where `a & b` is no declaration.
    Condition,
    Parameter,
    /// A type with no name to declare.
    Type,
}

/// Where a node begins. The nodes that are finished after it become its children.
#[derive(Clone, Copy)]
struct Mark {
    token: usize,
    entry: u32,
}

struct Parser<'a> {
    syntax: &'a Syntax<'a>,
    at: usize,
    /// The tokens from here on read as `End`.
    limit: usize,
    depth: usize,
    /// The codes of the tokens before the limit.
    codes: &'a [u8],
    /// Until a node has a parent, it keeps in that place where its subtree begins. So the node
    /// before that is its elder sibling.
    entries: Vec<Entry>,
    deferred: Vec<OnceLock<Box<Tree>>>,
    defers_bodies: bool,
    /// An `#if` has no types, and so no casts and no template arguments.
    is_preprocessing: bool,
}

pub fn file(syntax: &Syntax) -> Tree {
    let mut parser = Parser::new(syntax, syntax.code(), 4);
    parser.defers_bodies = true;
    parser.node(NodeKind::File, 0, |parser| parser.items(Place::Namespace));
    parser.into_tree(NONE).with_landmarks()
}

pub fn deferred(host: Node) -> Tree {
    let mut parser = Parser::new(host.syntax, host.tokens(), 1);
    match host.parent().is_some_and(|parent| parent.is(NodeKind::Initializer)) {
        true => parser.list(),
        false => parser.block(),
    }
    parser.into_tree(host.id)
}

pub fn definition(syntax: &Syntax, define: &Directive) -> Tree {
    let mut parser = Parser::new(syntax, define.tokens.clone(), 1);
    parser.node(NodeKind::Macro, define.tokens.start, |parser| {
        parser.at += 1;
        while parser.at < syntax.macro_body(define).start {
            match parser.peek() {
                Kind::Name | Kind::Word(_) => parser.leaf(NodeKind::MacroParameter),
                _ => parser.at += 1,
            }
        }
        parser.items(Place::Macro);
    });
    parser.into_tree(NONE)
}

pub fn condition(syntax: &Syntax, test: &Directive) -> Tree {
    let mut parser = Parser::new(syntax, test.tokens.clone(), 1);
    parser.is_preprocessing = true;
    parser.node(NodeKind::Condition, 0, |parser| parser.until_limit(Parser::expression));
    parser.into_tree(NONE)
}

impl<'a> Parser<'a> {
    fn new(syntax: &'a Syntax<'a>, tokens: Range<usize>, tokens_per_node: usize) -> Self {
        Self {
            syntax,
            at: tokens.start,
            limit: tokens.end,
            depth: 0,
            entries: Vec::with_capacity(tokens.len() / tokens_per_node + 2),
            codes: &syntax.tokens.codes[..tokens.end],
            deferred: Vec::new(),
            defers_bodies: false,
            is_preprocessing: false,
        }
    }

    fn into_tree(self, host: u32) -> Tree {
        let Self { mut entries, deferred, .. } = self;
        entries.last_mut().into_iter().for_each(|root| root.parent = NONE);
        Tree { entries, deferred, landmarks: Vec::new(), host, index: OnceLock::new() }
    }

    #[inline]
    fn kind(&self, at: usize) -> Kind {
        self.codes.get(at).map_or(Kind::End, |&code| Kind::of_code(code))
    }

    #[inline]
    fn peek(&self) -> Kind {
        self.kind(self.at)
    }

    #[inline]
    fn is(&self, at: usize, punctuation: u8) -> bool {
        self.codes.get(at) == Some(&punctuation)
    }

    #[inline(always)]
    fn is_any<const N: usize>(&self, at: usize, punctuation: &[u8; N]) -> bool {
        self.codes
            .get(at)
            .is_some_and(|code| punctuation.iter().fold(false, |any, it| any | (it == code)))
    }

    fn text(&self, at: usize) -> &'a [u8] {
        if at < self.limit { self.syntax.text(at) } else { b"" }
    }

    fn eat(&mut self, punctuation: u8) -> bool {
        let is_next = self.is(self.at, punctuation);
        self.at += usize::from(is_next);
        is_next
    }

    fn eat_word(&mut self, word: &[u8]) -> bool {
        let is_next = self.text(self.at) == word;
        self.at += usize::from(is_next);
        is_next
    }

    fn eat_ellipsis(&mut self) -> bool {
        let is_next = self.is_ellipsis(self.at);
        self.at += 3 * usize::from(is_next);
        is_next
    }

    /// The token after this one, or after the brackets that it opens.
    fn skip(&self, at: usize) -> usize {
        self.syntax.skip(at).min(self.limit)
    }

    fn mark(&self) -> Mark {
        Mark { token: self.at, entry: self.entries.len() as u32 }
    }

    #[inline]
    fn finish(&mut self, mark: Mark, kind: NodeKind, token: usize) {
        let id = self.entries.len() as u32;
        let (mut first_child, mut height, mut end) = (NONE, 0, id);
        while end > mark.entry {
            let entry = &mut self.entries[end as usize - 1];
            entry.next_sibling = std::mem::replace(&mut first_child, end - 1);
            (end, height) =
                (std::mem::replace(&mut entry.parent, id), height.max(entry.height + 1));
        }
        self.entries.push(Entry {
            kind,
            height,
            token: token as u32,
            tokens: mark.token as u32..self.at as u32,
            parent: mark.entry,
            first_child,
            next_sibling: NONE,
        });
    }

    fn node(&mut self, kind: NodeKind, token: usize, parse: impl FnOnce(&mut Self)) {
        let mark = self.mark();
        parse(self);
        self.finish(mark, kind, token);
    }

    fn leaf(&mut self, kind: NodeKind) {
        let at = self.at as u32;
        self.entries.push(Entry {
            kind,
            height: 0,
            token: at,
            tokens: at..at + 1,
            parent: self.entries.len() as u32,
            first_child: NONE,
            next_sibling: NONE,
        });
        self.at += 1;
    }

    /// The node that was finished last may become an operand of one more operator.
    fn can_grow(&self) -> bool {
        self.entries.last().is_some_and(|entry| usize::from(entry.height) < DEEPEST)
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self)) {
        if self.depth >= DEEPEST {
            return self.node(NodeKind::Unknown, 0, |parser| parser.at = parser.skip(parser.at));
        }
        self.depth += 1;
        parse(self);
        self.depth -= 1;
    }

    /// Parses the tokens before `end`, and passes over any that are left.
    fn within(&mut self, end: usize, parse: impl FnOnce(&mut Self)) {
        let outer = (self.limit, self.codes);
        (self.limit, self.codes) = (end, &self.syntax.tokens.codes[..end]);
        self.nested(parse);
        ((self.limit, self.codes), self.at) = (outer, end);
    }

    /// The end of the content of a pair of brackets, and the token after the pair.
    fn group_end(&self, open: usize) -> (usize, usize) {
        if let Some(close) = self.syntax.partner(open) {
            return (close.min(self.limit), (close + 1).min(self.limit));
        }
        // Two `#if` branches may each open what one closer ends. The first then ends with its branch.
        let mut at = open + 1;
        while at < self.limit && self.syntax.enclosing(at).is_some_and(|around| around >= open) {
            at = self.skip(at);
        }
        (at, at)
    }

    /// Parses the content of the brackets that open here.
    fn group(&mut self, parse: impl FnOnce(&mut Self)) {
        let (end, after) = self.group_end(self.at);
        self.at += 1;
        self.within(end, parse);
        self.at = after;
    }

    fn group_node(&mut self, kind: NodeKind, parse: impl FnOnce(&mut Self)) {
        self.node(kind, self.at, |parser| parser.group(parse));
    }

    fn defer(&mut self) {
        self.node(NodeKind::Deferred, self.at, |parser| parser.at = parser.group_end(parser.at).1);
        let node = self.entries.last_mut().expect("it was just finished");
        node.first_child = self.deferred.len() as u32;
        self.deferred.push(OnceLock::new());
    }

    /// Parses one thing, or else passes over one token, so that every loop ends.
    fn advance(&mut self, parse: impl FnOnce(&mut Self)) {
        let start = self.at;
        parse(self);
        if self.at == start {
            self.leaf(NodeKind::Unknown);
        }
    }

    /// Leaves one node for all the tokens up to the limit.
    fn until_limit(&mut self, parse: impl FnOnce(&mut Self)) {
        self.until(false, parse);
    }

    /// Leaves one node for all the tokens up to the limit or a comma. It is `Unknown` if `parse` stops early.
    fn until(&mut self, stops_at_comma: bool, parse: impl FnOnce(&mut Self)) {
        let mark = self.mark();
        parse(self);
        let is_done = |parser: &Self| {
            parser.at >= parser.limit || (stops_at_comma && parser.is(parser.at, b','))
        };
        let is_one_node = self.entries.last().is_some_and(|last| last.parent == mark.entry);
        if !is_done(self) || !is_one_node {
            while !is_done(self) {
                self.advance(Self::fragment);
            }
            self.finish(mark, NodeKind::Unknown, 0);
        }
    }

    /// Leaves one node for each item between commas, up to the limit.
    fn separated(&mut self, parse: fn(&mut Self)) {
        while self.at < self.limit {
            self.until(true, parse);
            self.eat(b',');
        }
    }
}
