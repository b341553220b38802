//! Expressions, by precedence climbing.

use super::{Mark, Parser, Place};
use crate::syntax::{Chevrons, Keyword, Kind, NodeKind};

const COMMA: u8 = 1;
const ASSIGNMENT: u8 = 2;

impl Parser<'_> {
    pub(super) fn expression(&mut self) {
        self.binary(COMMA);
    }

    /// An expression that a comma ends.
    pub(super) fn assignment(&mut self) {
        self.binary(ASSIGNMENT);
    }

    /// An argument of a template or of a call, which may be a macro's and so a type.
    pub(super) fn argument(&mut self) {
        if self.starts_type(self.at) { self.type_id() } else { self.assignment() }
    }

    /// A piece of text that has no place in the grammar, such as a statement in a macro's argument.
    pub(super) fn fragment(&mut self) {
        match self.peek() {
            Kind::Word(Keyword::Type) => self.builtin_node(),
            _ => self.assignment(),
        }
    }

    pub(super) fn arguments(&mut self) {
        self.group_node(NodeKind::Arguments, |parser| parser.separated(Self::argument));
    }

    pub(super) fn list(&mut self) {
        self.group_node(NodeKind::List, |parser| parser.separated(Self::list_item));
    }

    fn list_item(&mut self) {
        let name = self.at + 1;
        if !self.is(self.at, b'.') || self.kind(name) != Kind::Name || !self.is_any(name + 1, b"={")
        {
            return self.assignment();
        }
        self.node(NodeKind::Designated, name, |parser| {
            parser.at += 2;
            parser.eat(b'=');
            parser.assignment();
        });
    }

    /// The precedence of the operator that stands here, and its length in tokens.
    fn operator(&self) -> Option<(u8, usize)> {
        let at = self.at;
        let byte = match self.peek() {
            Kind::Punct(b')' | b';' | b']' | b'}') => return None,
            Kind::Punct(byte) => byte,
            Kind::Word(Keyword::Other) if self.text(at) == b"or" => return Some((3, 1)),
            Kind::Word(Keyword::Other) if self.text(at) == b"and" => return Some((4, 1)),
            _ => return None,
        };
        let length = 1 + usize::from(b"<>&|".contains(&byte) && self.is_doubled(at, byte));
        let has_equals = self.is(at + length, b'=') && self.syntax.touches_next(at + length - 1);
        let precedence = match (byte, length, has_equals) {
            (b',', ..) => return Some((COMMA, 1)),
            (b'?', ..) => return Some((ASSIGNMENT, 1)),
            (b'=' | b'!', _, true) => 8,
            (b'<' | b'>', 1, _) => 9,
            (b'=', ..)
            | (b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|' | b'<' | b'>', _, true) => {
                ASSIGNMENT
            }
            (b'|', 2, _) => 3,
            (b'&', 2, _) => 4,
            (b'|', ..) => 5,
            (b'^', ..) => 6,
            (b'&', ..) => 7,
            (b'<' | b'>', ..) => 10,
            (b'+' | b'-', ..) => 11,
            (b'*' | b'/' | b'%', ..) => 12,
            _ => return None,
        };
        Some((precedence, length + usize::from(has_equals)))
    }

    fn binary(&mut self, lowest: u8) {
        let mark = self.mark();
        self.unary();
        while let Some((precedence, length)) = self.operator()
            && precedence >= lowest
            && self.can_grow()
            && self.at > mark.token
        {
            let operator = self.at;
            self.at += length;
            let kind = if self.is(operator, b'?') {
                self.nested(Self::expression);
                self.eat(b':');
                self.nested(Self::assignment);
                NodeKind::Conditional
            } else if precedence == ASSIGNMENT {
                self.nested(Self::assignment);
                NodeKind::Assignment
            } else {
                self.nested(|parser| parser.binary(precedence + 1));
                NodeKind::Binary
            };
            self.finish(mark, kind, operator);
        }
    }

    fn unary(&mut self) {
        let (mark, at) = (self.mark(), self.at);
        // Most operands are a lone name or number.
        if let kind @ (Kind::Name | Kind::Number) = self.peek()
            && self.is_any(at + 1, b",);]=*/")
        {
            return self.leaf(if kind == Kind::Name { NodeKind::Path } else { NodeKind::Literal });
        }
        let length = match self.peek() {
            Kind::Name if !self.is_preprocessing => 0,
            Kind::Punct(sign @ (b'+' | b'-')) if self.is_doubled(at, sign) => 2,
            Kind::Punct(b'+' | b'-' | b'!' | b'~' | b'*' | b'&' | b'#') => 1,
            Kind::Punct(b'(') if self.is_cast(at) => {
                self.group(|parser| parser.until_limit(Self::type_id));
                self.nested(Self::unary);
                return self.finish(mark, NodeKind::Cast, at);
            }
            Kind::Name | Kind::Word(_) => match self.text(at) {
                b"new" => return self.new_expression(),
                b"sizeof" => 1 + 3 * usize::from(self.is_ellipsis(at + 1)),
                b"delete" if self.is(at + 1, b'[') => self.skip(at + 1) - at,
                b"delete" | b"not" | b"throw" | b"defined" => 1,
                _ => 0,
            },
            _ => 0,
        };
        if length == 0 {
            self.primary();
            return self.postfix(mark);
        }
        self.at += length;
        // `sizeof (T) * n` and `defined (A)` take just the parentheses.
        match self.is(self.at, b'(') && !matches!(self.kind(at), Kind::Punct(_)) {
            true => self.group_node(NodeKind::Parenthesized, |it| it.until_limit(Self::argument)),
            false => self.nested(Self::unary),
        }
        self.finish(mark, NodeKind::Unary, at);
    }

    fn new_expression(&mut self) {
        self.node(NodeKind::New, self.at, |parser| {
            parser.at += 1;
            if parser.is(parser.at, b'(') {
                parser.node(NodeKind::Unknown, 0, Self::arguments);
            }
            parser.node(NodeKind::TypeId, 0, |parser| {
                parser.nested(|parser| parser.specifiers(Place::Type));
                parser.node(NodeKind::Declarator, 0, |parser| {
                    while parser.is(parser.at, b'*') {
                        parser.leaf(NodeKind::Pointer);
                    }
                    while parser.is(parser.at, b'[') {
                        parser.group_node(NodeKind::Bound, |it| it.separated(Self::assignment));
                    }
                });
            });
            match parser.peek() {
                Kind::Punct(b'(') => parser.arguments(),
                Kind::Punct(b'{') => parser.list(),
                _ => {}
            }
        });
    }

    /// Leaves one node, which is empty if no operand begins here.
    fn primary(&mut self) {
        let at = self.at;
        match self.peek() {
            Kind::Name if self.is(at + 1, b'<') && self.text(at).ends_with(b"_cast") => {
                self.named_cast()
            }
            Kind::Name | Kind::Scope | Kind::Word(Keyword::Operator) => _ = self.path(false),
            Kind::Number | Kind::Word(_) if self.kind(at + 1) == Kind::Paste => {
                _ = self.path(false)
            }
            Kind::Number | Kind::Character | Kind::HeaderName => self.leaf(NodeKind::Literal),
            Kind::Text => self.node(NodeKind::Literal, at, |parser| {
                while parser.peek() == Kind::Text {
                    parser.at += 1;
                }
            }),
            Kind::Punct(b'(') => {
                self.group_node(NodeKind::Parenthesized, |it| it.until_limit(Self::expression));
            }
            Kind::Punct(b'{') if self.is_block(at) => self.block(),
            Kind::Punct(b'{') => self.list(),
            Kind::Punct(b'[') => self.lambda(),
            Kind::Word(Keyword::Type) => self.builtin_node(),
            Kind::Word(Keyword::Asm) => self.asm(),
            Kind::Word(Keyword::Typename) => {
                self.at += 1;
                self.path(true);
            }
            Kind::Word(_) if self.is_typeof(at) => self.decltype_node(),
            _ => self.node(NodeKind::Unknown, 0, |_| {}),
        }
    }

    fn named_cast(&mut self) {
        let (mark, keyword) = (self.mark(), self.at);
        let is_keyword = matches!(
            self.text(keyword),
            b"static_cast" | b"reinterpret_cast" | b"const_cast" | b"dynamic_cast"
        );
        let close = self.template_close(keyword + 1, true);
        let Some(close) = close.filter(|close| is_keyword && self.is(close + 1, b'(')) else {
            self.path(false);
            return;
        };
        self.at += 2;
        self.within(close, |parser| parser.until_limit(Self::type_id));
        self.at += 1;
        self.group(|parser| parser.until_limit(Self::expression));
        self.finish(mark, NodeKind::Cast, keyword);
    }

    fn lambda(&mut self) {
        let mark = self.mark();
        self.group_node(NodeKind::Arguments, |parser| parser.separated(Self::assignment));
        self.template_parameters();
        loop {
            let start = self.at;
            match self.peek() {
                Kind::Punct(b'(') => self.parameters(),
                Kind::Word(Keyword::Specifier) => self.at += 1,
                Kind::Name => self.leaf(NodeKind::Attribute),
                _ => self.trailing_specifiers(true),
            }
            if self.at == start {
                break;
            }
        }
        let has_body = self.is(self.at, b'{');
        if has_body {
            self.block();
        }
        self.finish(mark, if has_body { NodeKind::Lambda } else { NodeKind::Unknown }, mark.token);
    }

    fn asm(&mut self) {
        self.node(NodeKind::Asm, self.at, |parser| {
            parser.at += 1;
            while matches!(
                parser.peek(),
                Kind::Name | Kind::Word(Keyword::Const | Keyword::Specifier)
            ) {
                parser.at += 1;
            }
            if parser.is(parser.at, b'(') {
                parser.group(|parser| {
                    while parser.at < parser.limit {
                        match parser.peek() {
                            Kind::Punct(b':' | b',') | Kind::Scope => parser.at += 1,
                            _ => parser.advance(Self::primary),
                        }
                    }
                });
            }
        });
    }

    fn postfix(&mut self, mark: Mark) {
        while self.at > mark.token && self.can_grow() {
            let at = self.at;
            let kind = match self.peek() {
                Kind::Punct(b'(') => {
                    self.arguments();
                    NodeKind::Call
                }
                Kind::Punct(b'[') if !self.is(at + 1, b'[') => {
                    self.group(|parser| parser.until_limit(Self::expression));
                    NodeKind::Subscript
                }
                Kind::Punct(b'.') if self.eat_ellipsis() => NodeKind::Postfix,
                Kind::Punct(b'.') | Kind::Arrow => {
                    self.at += 1;
                    self.path(false);
                    NodeKind::Member
                }
                Kind::Punct(sign @ (b'+' | b'-')) if self.is_doubled(at, sign) => {
                    self.at += 2;
                    NodeKind::Postfix
                }
                Kind::Punct(b'{') if self.may_be_type() && !self.is_block(at) => {
                    self.list();
                    NodeKind::Construct
                }
                Kind::Punct(b'<') => {
                    let Some(chevrons) = self.chevrons() else { return };
                    self.launch(chevrons);
                    NodeKind::Launch
                }
                _ => return,
            };
            self.finish(mark, kind, at);
        }
    }

    fn may_be_type(&self) -> bool {
        let kind = self.entries.last().map(|entry| entry.kind);
        matches!(
            kind,
            Some(NodeKind::Path | NodeKind::Pasted | NodeKind::Builtin | NodeKind::Decltype)
        )
    }

    fn chevrons(&self) -> Option<Chevrons> {
        Chevrons::at(self.syntax, self.at).filter(|chevrons| chevrons.close + 3 <= self.limit)
    }

    fn launch(&mut self, chevrons: Chevrons) {
        self.node(NodeKind::Configuration, self.at, |parser| {
            parser.at += 3;
            parser.within(chevrons.close, |parser| parser.separated(Self::assignment));
            parser.at += 3;
        });
        if self.is(self.at, b'(') {
            self.arguments();
        }
    }
}
