//! Declarations and their specifiers, with classes and enumerations.

use super::{Parser, Place};
use crate::syntax::{Keyword, Kind, NodeKind, is_macro_like};

/// How surely a specifier is the type. Of `API result_t CALL f()`, the surest is, and the others
/// are taken for macros.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Likelihood {
    MacroLike,
    Underscored,
    Name,
    Certain,
}

/// The specifier that is the type so far, by the index of its node.
type Candidate = Option<(Likelihood, usize)>;

impl Parser<'_> {
    pub(super) fn declaration(&mut self, place: Place) {
        self.node(NodeKind::Declaration, 0, |parser| {
            parser.specifiers(place);
            while !parser.is(parser.at, b';') {
                let has_body = parser.declarator(place);
                if has_body || !parser.eat(b',') {
                    break;
                }
            }
            parser.eat(b';');
        });
    }

    pub(super) fn parameter(&mut self) {
        self.node(NodeKind::Parameter, 0, |parser| {
            parser.specifiers(Place::Parameter);
            parser.declarator(Place::Parameter);
        });
    }

    pub(super) fn type_id(&mut self) {
        self.node(NodeKind::TypeId, 0, |parser| {
            parser.specifiers(Place::Type);
            parser.declarator(Place::Type);
        });
    }

    pub(super) fn specifiers(&mut self, place: Place) {
        let mut candidate = None;
        loop {
            let likelihood = match self.peek() {
                Kind::Word(Keyword::Type) => self.builtin(),
                Kind::Word(Keyword::Class | Keyword::Enum) => self.class_or_enum(),
                Kind::Word(Keyword::Const | Keyword::Specifier | Keyword::Register)
                | Kind::Word(Keyword::Typedef | Keyword::Typename | Keyword::Extern) => {
                    let names_linkage = self.kind(self.at + 1) == Kind::Text;
                    self.at += 1 + usize::from(names_linkage);
                    continue;
                }
                _ if self.is_typeof(self.at) => self.decltype(),
                _ if self.attribute() => continue,
                Kind::Name | Kind::Scope if self.is_macro_with_arguments(candidate, place) => {
                    self.node(NodeKind::Attribute, self.at, |it| it.at = it.skip(it.at + 1));
                    continue;
                }
                Kind::Name | Kind::Scope if !self.is_declarator_name(candidate, place) => {
                    self.type_name()
                }
                _ => return,
            };
            let newest = (likelihood, self.entries.len() - 1);
            let loser = match candidate {
                Some((earlier, _)) if earlier > likelihood => Some(newest),
                _ => candidate.replace(newest),
            };
            if let Some((_, loser)) = loser.filter(|&(loser, _)| loser != Likelihood::Certain) {
                self.entries[loser].kind = NodeKind::Attribute;
            }
        }
    }

    /// Returns whether there was one.
    pub(super) fn attribute(&mut self) -> bool {
        let Some(end) = self.attribute_end(self.at) else { return false };
        self.node(NodeKind::Attribute, self.at, |parser| {
            parser.at += 1;
            if parser.is(parser.at, b'(') && end > parser.at {
                parser.arguments();
            }
            parser.at = parser.at.max(end);
        });
        true
    }

    pub(super) fn builtin_node(&mut self) {
        self.node(NodeKind::Builtin, self.at, |parser| {
            while parser.peek() == Kind::Word(Keyword::Type) {
                let is_split = parser.kind(parser.at + 1) == Kind::Word(Keyword::Const)
                    && parser.kind(parser.at + 2) == Kind::Word(Keyword::Type);
                parser.at += 1 + usize::from(is_split);
            }
        });
    }

    fn builtin(&mut self) -> Likelihood {
        self.builtin_node();
        Likelihood::Certain
    }

    fn decltype(&mut self) -> Likelihood {
        self.decltype_node();
        Likelihood::Certain
    }

    pub(super) fn decltype_node(&mut self) {
        let mark = self.mark();
        self.at += 1;
        self.group(|parser| parser.until_limit(Self::expression));
        self.finish(mark, NodeKind::Decltype, mark.token);
        if self.peek() == Kind::Scope && self.syntax.touches_next(self.at - 1) {
            self.at = self.path_end(self.at, true);
            self.finish(mark, NodeKind::Pasted, 0);
        }
    }

    fn type_name(&mut self) -> Likelihood {
        let start = self.at;
        self.path(true);
        match self.text(start) {
            _ if self.at > start + 1 => Likelihood::Name,
            name if is_macro_like(name) => Likelihood::MacroLike,
            [b'_', b'_', ..] => Likelihood::Underscored,
            _ => Likelihood::Name,
        }
    }

    /// As in `void BOUNDS(256) kernel()` or `ALIGN(16) float values[4]`.
    fn is_macro_with_arguments(&self, candidate: Candidate, place: Place) -> bool {
        if !self.is(self.at + 1, b'(') || !self.is_macro_like(self.at) || place == Place::Type {
            return false;
        }
        let after = self.skip(self.at + 1);
        match self.kind(after) {
            Kind::Name => !matches!(self.text(after), b"override" | b"final"),
            Kind::Word(Keyword::Const | Keyword::Attribute) | Kind::Punct(b'*' | b'&') => {
                candidate.is_none()
            }
            Kind::Word(keyword) => keyword != Keyword::Other,
            _ => false,
        }
    }

    fn is_declarator_name(&self, candidate: Candidate, place: Place) -> bool {
        let end = self.path_end(self.at, true);
        if place == Place::Type || end == self.at + usize::from(self.peek() == Kind::Scope) {
            return candidate.is_some() || self.peek() == Kind::Scope && end == self.at + 1;
        }
        let has_type = candidate.is_some_and(|(likelihood, _)| likelihood >= Likelihood::Name);
        let is_plain =
            || has_type && !self.is_macro_like(self.at) && !self.text(self.at).starts_with(b"__");
        match self.kind(end) {
            Kind::Punct(b'(') if self.is_pointer_group(end) => false,
            Kind::Punct(b'(') => candidate.is_some() || place != Place::Parameter,
            Kind::Punct(b'*' | b'&' | b'~' | b'.') | Kind::Scope => false,
            // In `int count UNUSED`, the name comes before an attribute.
            Kind::Name => is_plain() && (self.is_macro_like(end) || self.is_reserved(end)),
            Kind::Word(Keyword::Attribute | Keyword::Asm) => is_plain(),
            Kind::Word(_) => false,
            _ => candidate.is_some(),
        }
    }

    fn class_or_enum(&mut self) -> Likelihood {
        let (mark, is_enum) = (self.mark(), self.peek() == Kind::Word(Keyword::Enum));
        self.at += 1;
        self.at += usize::from(is_enum && self.peek() == Kind::Word(Keyword::Class));
        while self.attribute() || self.class_macro() {}
        let name =
            if matches!(self.peek(), Kind::Name | Kind::Scope) { self.path(true) } else { 0 };
        if self.is_any(self.at + 1, b"{:") {
            self.eat_word(b"final");
        }
        let has_bases = self.eat(b':');
        if has_bases {
            self.bases();
        }
        let kind = match (self.is(self.at, b'{'), is_enum) {
            (true, true) => {
                self.group(|parser| parser.separated(Self::enumerator));
                NodeKind::Enum
            }
            (true, false) => {
                self.group(|parser| parser.items(Place::Class));
                NodeKind::Class
            }
            (false, _) => NodeKind::Elaborated,
        };
        self.finish(mark, kind, if kind == NodeKind::Elaborated { mark.token } else { name });
        Likelihood::Certain
    }

    /// As in `class EXPORT Name {` or `struct ALIGN(16) {`. Returns whether there was one.
    fn class_macro(&mut self) -> bool {
        let end = if self.is(self.at + 1, b'(') { self.skip(self.at + 1) } else { self.at + 1 };
        let is_macro = match self.kind(end) {
            _ if self.peek() != Kind::Name => false,
            Kind::Punct(b'{') | Kind::Name if end > self.at + 1 => true,
            Kind::Name if self.text(end) != b"final" => {
                let next = self.path_end(end, true);
                let has_members = || self.is_macro_like(self.at) || self.is_block(next);
                self.is(next, b':')
                    || self.text(next) == b"final"
                    || self.is(next, b'{') && has_members()
            }
            _ => false,
        };
        if is_macro {
            self.node(NodeKind::Attribute, self.at, |parser| parser.at = end);
        }
        is_macro
    }

    fn bases(&mut self) {
        loop {
            match self.peek() {
                Kind::Name | Kind::Scope => self.node(NodeKind::Base, 0, |it| _ = it.path(true)),
                Kind::Word(
                    Keyword::Other | Keyword::Specifier | Keyword::Type | Keyword::Attribute,
                )
                | Kind::Punct(b',' | b'.' | b'(' | b':') => self.at = self.skip(self.at),
                _ => return,
            }
        }
    }

    fn enumerator(&mut self) {
        if self.peek() != Kind::Name
            || self.is(self.at + 1, b'(')
            || self.kind(self.at + 1) == Kind::Paste
        {
            return self.assignment();
        }
        self.node(NodeKind::Enumerator, self.at, |parser| {
            parser.at += 1;
            if parser.eat(b'=') {
                parser.assignment();
            }
        });
    }
}
