//! What stands in a file, a class or a block: declarations and statements alike, since a macro or
//! an included fragment can put either anywhere.

use super::{Parser, Place};
use crate::syntax::{Keyword, Kind, NodeKind};

impl Parser<'_> {
    pub(super) fn items(&mut self, place: Place) {
        while self.at < self.limit {
            self.advance(|parser| parser.item(place));
        }
    }

    fn item(&mut self, place: Place) {
        let next = self.kind(self.at + 1);
        match self.peek() {
            Kind::End => {}
            Kind::Punct(b';') => self.at += 1,
            Kind::Punct(b'{') if place == Place::Macro && !self.is_block(self.at) => self.list(),
            Kind::Punct(b'{') => self.block(),
            Kind::Word(Keyword::Namespace) => self.namespace(),
            Kind::Word(Keyword::Specifier) if next == Kind::Word(Keyword::Namespace) => {
                self.namespace()
            }
            Kind::Word(Keyword::Extern) if next == Kind::Text && self.is(self.at + 2, b'{') => {
                self.node(NodeKind::Linkage, self.at, |parser| {
                    parser.at += 2;
                    parser.group(|parser| parser.items(Place::Namespace));
                });
            }
            Kind::Word(Keyword::Extern) if next == Kind::Word(Keyword::Template) => {
                self.template(place)
            }
            Kind::Word(Keyword::Template) => self.template(place),
            Kind::Word(Keyword::Using) => self.using(),
            Kind::Word(Keyword::Case) => self.node(NodeKind::Case, self.at, |parser| {
                parser.at += 1;
                parser.assignment();
                parser.eat(b':');
            }),
            Kind::Word(Keyword::Switch) => self.control(),
            Kind::Word(Keyword::Other) => self.keyword_statement(),
            Kind::Name if next == Kind::Punct(b':') && place == Place::Function => self.at += 2,
            _ if self.starts_declaration(self.at, place) => self.declaration(place),
            _ => self.expression_statement(),
        }
    }

    fn expression_statement(&mut self) {
        self.expression();
        self.eat(b';');
    }

    fn keyword_statement(&mut self) {
        match self.text(self.at) {
            b"if" | b"else" | b"for" | b"while" | b"do" | b"try" | b"catch" => self.control(),
            b"return" => self.node(NodeKind::Return, self.at, |parser| {
                parser.at += 1;
                if parser.peek() != Kind::End && !parser.is(parser.at, b';') {
                    parser.expression();
                }
                parser.eat(b';');
            }),
            b"default" | b"goto" | b"public" | b"protected" | b"private" => {
                self.at += 1;
                self.eat(b':');
            }
            _ => self.expression_statement(),
        }
    }

    pub(super) fn block(&mut self) {
        match self.defers_bodies {
            true => self.defer(),
            false => self.group_node(NodeKind::Block, |parser| parser.items(Place::Function)),
        }
    }

    /// A chain of `else if` is one node, so that its length is no depth.
    fn control(&mut self) {
        let is_if = self.text(self.at) == b"if";
        self.node(NodeKind::Control, self.at, |parser| {
            parser.branch();
            while is_if && parser.text(parser.at) == b"else" {
                parser.at += usize::from(parser.text(parser.at + 1) == b"if");
                parser.branch();
            }
        });
    }

    /// A keyword, its parentheses if it takes any, and a statement.
    fn branch(&mut self) {
        let keyword = self.text(self.at);
        self.at += 1;
        if !matches!(keyword, b"else" | b"do" | b"try") {
            let is_constexpr =
                self.kind(self.at + 1) == Kind::Punct(b'(') && !self.is(self.at, b'(');
            self.at += usize::from(is_constexpr);
            self.head(keyword);
        }
        self.nested(|parser| parser.item(Place::Function));
        if keyword == b"do" && self.eat_word(b"while") {
            self.head(b"while");
        }
    }

    fn head(&mut self, keyword: &[u8]) {
        if !self.is(self.at, b'(') {
            return;
        }
        self.group_node(NodeKind::Head, |parser| {
            let mut place = if keyword == b"for" { Place::Function } else { Place::Condition };
            while parser.at < parser.limit {
                parser.advance(|parser| match parser.peek() {
                    _ if keyword == b"catch" => parser.parameter(),
                    Kind::Punct(b';') => parser.at += 1,
                    _ if parser.starts_declaration(parser.at, place) => parser.declaration(place),
                    _ => parser.expression(),
                });
                place = Place::Condition;
            }
        });
    }

    fn namespace(&mut self) {
        let mark = self.mark();
        self.eat_word(b"inline");
        self.at += 1;
        let name = if self.peek() == Kind::Name && !self.is(self.at + 1, b'=') {
            self.path(false)
        } else if self.peek() == Kind::Name {
            let name = self.at;
            self.at += 2;
            self.path(false);
            return self.finish(mark, NodeKind::NamespaceAlias, name);
        } else {
            0
        };
        while matches!(self.peek(), Kind::Name | Kind::Word(Keyword::Attribute) | Kind::Punct(b'('))
        {
            self.at = self.skip(self.at);
        }
        if self.is(self.at, b'{') {
            self.group(|parser| parser.items(Place::Namespace));
        }
        self.finish(mark, NodeKind::Namespace, name);
    }

    fn using(&mut self) {
        let mark = self.mark();
        self.at += 1;
        let (kind, name) = if self.eat_word(b"namespace") {
            self.path(false);
            (NodeKind::UsingDirective, 0)
        } else if self.peek() == Kind::Name && self.is(self.at + 1, b'=') {
            let name = self.at;
            self.at += 2;
            self.nested(Self::type_id);
            (NodeKind::Alias, name)
        } else {
            self.eat_word(b"typename");
            (NodeKind::UsingDeclaration, self.path(true))
        };
        self.eat(b';');
        self.finish(mark, kind, name);
    }

    fn template(&mut self, place: Place) {
        self.node(NodeKind::Template, self.at, |parser| {
            parser.eat_word(b"extern");
            parser.at += 1;
            parser.template_parameters();
            parser.skip_requirement();
            // What follows is a declaration, even where its first tokens could begin a call.
            parser.nested(|parser| match parser.peek() {
                Kind::Name => parser.declaration(place),
                _ => parser.item(place),
            });
        });
    }

    pub(super) fn template_parameters(&mut self) {
        let open = self.at;
        if let Some((close, _)) = self.is(open, b'<').then(|| self.closing_angle(open)).flatten() {
            self.node(NodeKind::TemplateParameters, open, |parser| {
                parser.at += 1;
                parser.within(close, |parser| parser.separated(Self::template_parameter));
                parser.at += 1;
            });
        }
    }

    fn template_parameter(&mut self) {
        let mark = self.mark();
        let mut keyword = self.at;
        if self.peek() == Kind::Word(Keyword::Template) {
            keyword = self.closing_angle(self.at + 1).map_or(keyword, |(close, _)| close + 1);
        }
        let name = keyword + 1 + 3 * usize::from(self.is_ellipsis(keyword + 1));
        let end = name + usize::from(self.kind(name) == Kind::Name);
        if !matches!(self.kind(keyword), Kind::Word(Keyword::Typename | Keyword::Class))
            || !(self.kind(end) == Kind::End || self.is_any(end, b",="))
        {
            return self.parameter();
        }
        self.at = end;
        if self.eat(b'=') {
            self.type_id();
        }
        self.finish(mark, NodeKind::TypeParameter, if end > name { name } else { 0 });
    }

    /// Passes over `requires A<T> && (B)`.
    pub(super) fn skip_requirement(&mut self) {
        let mut goes_on = self.eat_word(b"requires");
        while goes_on {
            self.at = match self.peek() {
                Kind::Punct(b'(') => self.skip(self.at),
                _ => self.path_end(self.at, true),
            };
            goes_on = self.is_doubled(self.at, b'&') || self.is_doubled(self.at, b'|');
            self.at += 2 * usize::from(goes_on);
        }
    }
}
