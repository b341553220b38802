//! Declarators: a name with its pointers, bounds and parameters, and its initializer or body.

use super::{Parser, Place};
use crate::syntax::{Keyword, Kind, NodeKind};

/// What the parts of a declarator have shown.
#[derive(Default)]
struct Shape {
    name: usize,
    has_parameters: bool,
}

impl Parser<'_> {
    /// Returns whether it ends with a function's body.
    pub(super) fn declarator(&mut self, place: Place) -> bool {
        let (mark, mut shape) = (self.mark(), Shape::default());
        self.declarator_parts(place, &mut shape);
        let mut has_body = false;
        if place != Place::Type {
            self.trailing_specifiers(shape.has_parameters);
            has_body = self.definition(place, shape.has_parameters);
        }
        self.finish(mark, NodeKind::Declarator, shape.name);
        has_body
    }

    fn declarator_parts(&mut self, place: Place, shape: &mut Shape) {
        self.pointers(place);
        let after_group = self.skip(self.at);
        match self.peek() {
            Kind::Punct(b'(')
                if self.is_any(self.at + 1, b"*&") || self.is_any(after_group, b"([") =>
            {
                self.group_node(NodeKind::Group, |parser| parser.declarator_parts(place, shape));
            }
            _ if place == Place::Type => {}
            Kind::Punct(b'[')
                if self.kind(self.at + 1) == Kind::Name && place != Place::Parameter =>
            {
                self.group_node(NodeKind::Bindings, |it| {
                    it.separated(|it| it.leaf(NodeKind::Binding))
                });
            }
            Kind::Name if self.is(self.at + 1, b'(') && self.is(self.skip(self.at + 1), b'(') => {
                self.node(NodeKind::Pasted, self.at, |it| it.at = it.skip(it.at + 1));
            }
            Kind::Name | Kind::Scope | Kind::Word(Keyword::Operator) | Kind::Punct(b'~') => {
                shape.name = self.path(true);
            }
            _ => {}
        }
        loop {
            match self.peek() {
                Kind::Punct(b'[') if !self.is(self.at + 1, b'[') => {
                    self.group_node(NodeKind::Bound, |parser| parser.separated(Self::assignment));
                }
                Kind::Punct(b'(')
                    if shape.name == 0
                        || self.follows_group()
                        || self.is_parameters(self.at, place) =>
                {
                    shape.has_parameters = true;
                    self.parameters();
                }
                _ => return,
            }
        }
    }

    fn follows_group(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.kind == NodeKind::Group)
    }

    pub(super) fn parameters(&mut self) {
        self.group_node(NodeKind::Parameters, |parser| parser.separated(Self::parameter));
    }

    fn pointers(&mut self, place: Place) {
        loop {
            let next = self.kind(self.at + 1);
            match self.peek() {
                Kind::Punct(b'*') => self.leaf(NodeKind::Pointer),
                Kind::Punct(b'&') => self.leaf(NodeKind::Reference),
                Kind::Word(Keyword::Const) => self.at += 1,
                _ if self.eat_ellipsis() || self.attribute() => {}
                // As in `float* RESTRICT values` and `(CALL *function)`.
                Kind::Name if place != Place::Type && next == Kind::Punct(b'*') => {
                    self.leaf(NodeKind::Attribute)
                }
                Kind::Name
                    if next == Kind::Name
                        && !self.is_macro_like(self.at + 1)
                        && !self.is_reserved(self.at + 1) =>
                {
                    self.leaf(NodeKind::Attribute);
                }
                Kind::Name if next == Kind::Name && self.is_macro_like(self.at) => {
                    self.leaf(NodeKind::Attribute)
                }
                Kind::Name if next == Kind::Scope && self.is(self.at + 2, b'*') => self.at += 2,
                _ => return,
            }
        }
    }

    /// `const`, `noexcept`, attributes and a trailing return type.
    pub(super) fn trailing_specifiers(&mut self, is_function: bool) {
        loop {
            let at = self.at;
            match self.peek() {
                Kind::Word(Keyword::Const) | Kind::Punct(b'&') if is_function => self.at += 1,
                Kind::Arrow if is_function => {
                    self.at += 1;
                    self.nested(Self::type_id);
                }
                Kind::Word(Keyword::Asm) => self.at = self.skip(at + 1),
                Kind::Word(_) if self.text(at) == b"requires" => self.skip_requirement(),
                Kind::Word(_) if matches!(self.text(at), b"try" | b"mutable") && is_function => {
                    self.at += 1
                }
                // What follows a directive may be the head that another branch has for one body.
                Kind::Name
                    if self.syntax.has_directive_within(at - 1, at) && !self.is(at + 1, b'{') =>
                {
                    return;
                }
                _ if self.attribute() => {}
                Kind::Name
                    if self.is_macro_like(at)
                        || matches!(self.text(at), b"override" | b"final") =>
                {
                    let end = if self.is(at + 1, b'(') { self.skip(at + 1) } else { at + 1 };
                    self.node(NodeKind::Attribute, at, |parser| parser.at = end);
                }
                _ => return,
            }
        }
    }

    /// The initializer or the body. Returns whether it is a body.
    fn definition(&mut self, place: Place, is_function: bool) -> bool {
        if self.eat(b':') {
            match is_function {
                true => self.member_initializers(),
                // The width of a bit-field, or the range of a loop.
                false => self.assignment(),
            }
        }
        let starts_initializer = match self.peek() {
            Kind::Punct(b'{') if is_function => {
                self.block();
                return true;
            }
            Kind::Punct(b'{') => !self.is_block(self.at),
            kind => matches!(kind, Kind::Punct(b'=' | b'(')),
        };
        if starts_initializer {
            self.node(NodeKind::Initializer, self.at, |parser| {
                let assigns = parser.eat(b'=');
                match parser.peek() {
                    Kind::Punct(b'{') if parser.defers_bodies && place == Place::Namespace => {
                        parser.defer()
                    }
                    Kind::Punct(b'(') if !assigns => parser.arguments(),
                    _ => parser.assignment(),
                }
            });
        }
        false
    }

    fn member_initializers(&mut self) {
        while matches!(self.peek(), Kind::Name | Kind::Scope) {
            self.node(NodeKind::MemberInitializer, 0, |parser| {
                parser.path(true);
                match parser.peek() {
                    Kind::Punct(b'(') => parser.arguments(),
                    Kind::Punct(b'{') if !parser.is_block(parser.at) => parser.list(),
                    _ => {}
                }
            });
            self.eat_ellipsis();
            // Each `#if` branch may begin the list anew.
            while self.eat(b',') || self.eat(b':') {}
        }
    }
}
