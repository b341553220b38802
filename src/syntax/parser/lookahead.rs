//! The choices that a compiler makes by knowing which names are types, made from the tokens ahead.

use super::{Parser, Place};
use crate::syntax::{Keyword, Kind, LONGEST_LOOK, is_macro_like};

impl Parser<'_> {
    pub(super) fn is_ellipsis(&self, at: usize) -> bool {
        (at..at + 3).all(|at| self.is(at, b'.'))
    }

    /// The token is this byte, and so is the next one, with nothing between them.
    pub(super) fn is_doubled(&self, at: usize, byte: u8) -> bool {
        self.is(at, byte) && self.is(at + 1, byte) && self.syntax.touches_next(at)
    }

    pub(super) fn is_macro_like(&self, at: usize) -> bool {
        self.kind(at) == Kind::Name
            && !self.syntax.fingerprint(at).first_byte().is_ascii_lowercase()
            && is_macro_like(self.text(at))
    }

    /// Compilers spell their attributes and qualifiers as `__name__`, and no type is spelled so.
    #[inline]
    pub(super) fn is_reserved(&self, at: usize) -> bool {
        self.syntax.fingerprint(at).may_begin_with(b"__")
            && self.kind(at) == Kind::Name
            && matches!(self.text(at), [b'_', b'_', .., last, b'_', b'_'] if last.is_ascii_lowercase())
    }

    pub(super) fn starts_line(&self, at: usize) -> bool {
        let syntax = self.syntax;
        at < self.limit && syntax.source[syntax.end(at - 1)..syntax.start(at)].contains(&b'\n')
    }

    /// The token after an attribute that no context could make anything else.
    #[inline]
    pub(super) fn attribute_end(&self, at: usize) -> Option<usize> {
        let past_arguments = || if self.is(at + 1, b'(') { self.skip(at + 1) } else { at + 1 };
        match self.kind(at) {
            Kind::Word(Keyword::Attribute) => {
                (!matches!(self.text(at), b"decltype" | b"requires")).then(past_arguments)
            }
            Kind::Punct(b'[') if self.is(at + 1, b'[') => Some(self.skip(at)),
            Kind::Name if self.is_reserved(at) && !self.is_typeof(at) => Some(past_arguments()),
            _ => None,
        }
    }

    pub(super) fn is_typeof(&self, at: usize) -> bool {
        self.is(at + 1, b'(') && matches!(self.text(at), b"decltype" | b"typeof" | b"__typeof__")
    }

    /// The `>` that would close this `<`, and whether a `&&`, `||` or `?` between them makes it
    /// likelier that both are comparisons.
    pub(super) fn closing_angle(&self, open: usize) -> Option<(usize, bool)> {
        let (mut depth, mut has_logic, mut at) = (1, false, open + 1);
        for _ in 0..2 * LONGEST_LOOK {
            match self.kind(at) {
                Kind::Punct(b'<') if self.is_doubled(at, b'<') => at += 1,
                Kind::Punct(b'<') => {
                    let follows_name =
                        matches!(self.kind(at - 1), Kind::Name | Kind::Word(Keyword::Template));
                    depth += usize::from(follows_name && !self.is(at + 1, b'='));
                }
                Kind::Punct(b'>') if self.is(at + 1, b'=') && self.syntax.touches_next(at) => {}
                Kind::Punct(b'>') if depth == 1 => return Some((at, has_logic)),
                Kind::Punct(b'>') => depth -= 1,
                Kind::Punct(b'?') => has_logic |= depth == 1,
                Kind::Punct(byte @ (b'&' | b'|')) if self.is_doubled(at, byte) => {
                    has_logic |= depth == 1 && !self.is_any(at + 2, b">,.");
                    at += 1;
                }
                Kind::Punct(b';' | b')' | b']' | b'}') | Kind::End => return None,
                _ => {}
            }
            at = self.skip(at);
        }
        None
    }

    /// The `>` of the template arguments that open here. In an expression `a < b, c > d` is two
    /// comparisons, since an operand follows the `>`.
    pub(super) fn template_close(&self, open: usize, is_type: bool) -> Option<usize> {
        if !self.is(open, b'<') || self.is_any(open + 1, b"<=") || self.is_preprocessing {
            return None;
        }
        let (close, has_logic) = self.closing_angle(open)?;
        let next = close + 1;
        let fits = match self.kind(next) {
            _ if is_type => true,
            Kind::Scope => self.syntax.touches_next(close) || !self.syntax.touches_next(next),
            Kind::End | Kind::Punct(b')' | b']' | b'}' | b',' | b';' | b'{' | b'?' | b':') => true,
            Kind::Punct(b'(' | b'<' | b'.' | b'=' | b'|' | b'/') => !has_logic,
            Kind::Punct(b'&') => self.is_doubled(next, b'&'),
            _ => false,
        };
        fits.then_some(close)
    }

    /// The token after the `*`, `&` and qualifiers that begin here.
    pub(super) fn pointers_end(&self, start: usize) -> usize {
        let is_part =
            |&at: &usize| self.is_any(at, b"*&") || self.kind(at) == Kind::Word(Keyword::Const);
        start + (start..start + 16).take_while(is_part).count()
    }

    /// The parentheses here belong to a declarator, as in `(*name)(int)` or `(CALL *name)[2]`.
    pub(super) fn is_pointer_group(&self, open: usize) -> bool {
        let star =
            (open + 1..open + 4).find(|&at| !matches!(self.kind(at), Kind::Name | Kind::Scope));
        self.is(open, b'(')
            && star.is_some_and(|star| self.is_any(star, b"*&") && self.skip(open) <= star + 8)
            && self.is_any(self.skip(open), b"([")
    }

    /// A type begins here, and could not be an expression. A bare name could be either.
    pub(super) fn starts_type(&self, at: usize) -> bool {
        match self.kind(at) {
            Kind::Word(Keyword::Type) => {
                !self.is_any(at + 1, b"({") || self.is_pointer_group(at + 1)
            }
            Kind::Word(Keyword::Const | Keyword::Class | Keyword::Enum) => true,
            Kind::Word(Keyword::Typename) => !self.is_any(self.path_end(at + 1, true), b"({"),
            Kind::Name | Kind::Scope if !self.is_preprocessing => {
                let end = self.path_end(at, true);
                let next = self.pointers_end(end);
                let is_pointer =
                    next > end && (self.kind(next) == Kind::End || self.is_any(next, b",)"));
                is_pointer || (self.is_pointer_group(end) && self.is(end + 2, b')'))
            }
            _ => false,
        }
    }

    /// `(name)` is a cast if an operand follows that could not continue an expression.
    pub(super) fn is_cast(&self, open: usize) -> bool {
        let after = self.skip(open);
        if self.is_preprocessing || self.kind(after) == Kind::End || self.is_any(after, b";,)]}") {
            return false;
        }
        let is_name = || match self.kind(open + 1) {
            _ if self.is_typeof(open + 1) => self.skip(open + 2) + 1 == after,
            Kind::Name | Kind::Scope => self.path_end(open + 1, true) + 1 == after,
            _ => false,
        };
        let is_operand = || match self.kind(after) {
            Kind::Punct(b'*' | b'&' | b'-' | b'+') => self.text(after - 2).ends_with(b"_t"),
            Kind::Punct(b'!') => !self.is(after + 1, b'='),
            Kind::Punct(b'(') => !self.is(after + 1, b')'),
            Kind::Punct(byte) => b"{~".contains(&byte),
            Kind::Word(Keyword::Other) => matches!(self.text(after), b"sizeof" | b"new"),
            Kind::Arrow | Kind::Paste => false,
            _ => true,
        };
        self.starts_type(open + 1) || (is_name() && is_operand())
    }

    /// These braces hold statements, and not values.
    pub(super) fn is_block(&self, open: usize) -> bool {
        let (end, _) = self.group_end(open);
        let mut outer = self.syntax.top_level(open + 1..end).take(LONGEST_LOOK);
        outer.any(|at| match self.kind(at) {
            Kind::Word(Keyword::Other) => {
                matches!(self.text(at), b"if" | b"for" | b"while" | b"do")
            }
            kind => matches!(kind, Kind::Punct(b';') | Kind::Word(Keyword::Switch)),
        })
    }

    pub(super) fn starts_declaration(&self, at: usize, place: Place) -> bool {
        match self.kind(at) {
            Kind::Word(Keyword::Type | Keyword::Typename) => {
                self.starts_type(at) || matches!(place, Place::Namespace | Place::Class)
            }
            Kind::Word(Keyword::Attribute) => self.text(at) != b"throw",
            Kind::Word(Keyword::Other | Keyword::Case | Keyword::Switch | Keyword::Asm) => false,
            Kind::Word(_) => true,
            Kind::Punct(b'[') => self.is(at + 1, b'['),
            Kind::Punct(b'~') => place == Place::Class,
            Kind::Name if self.is_reserved(at) => true,
            Kind::Name | Kind::Scope => self.name_starts_declaration(at, place),
            _ => false,
        }
    }

    fn name_starts_declaration(&self, at: usize, place: Place) -> bool {
        let end = self.path_end(at, true);
        let is_outer = matches!(place, Place::Namespace | Place::Class);
        match self.kind(end) {
            Kind::Word(Keyword::Other | Keyword::Case | Keyword::Switch | Keyword::Asm)
            | Kind::Word(Keyword::Namespace | Keyword::Template | Keyword::Using) => false,
            Kind::Word(_) => is_outer || !(self.is_macro_like(at) && self.starts_line(end)),
            Kind::Name | Kind::Punct(b'~') if is_outer => true,
            Kind::Name => self.names_local(at, end, place),
            Kind::Punct(b'*' | b'&') => {
                let name = self.pointers_end(end);
                match self.kind(name) {
                    Kind::End => place == Place::Macro,
                    Kind::Word(Keyword::Operator) => true,
                    Kind::Name if is_outer => true,
                    Kind::Name => self.ends_declarator(self.path_end(name, false), place),
                    _ => false,
                }
            }
            Kind::Punct(b'(') if self.is_pointer_group(end) => {
                is_outer || self.is_any(self.skip(self.skip(end)), b";=[")
            }
            Kind::Punct(b'(') if place == Place::Class => {
                !self.is_macro_like(at) || self.heads_function(end)
            }
            Kind::Punct(b'(') if place == Place::Namespace => {
                end > at + 1 || self.heads_function(end)
            }
            _ => false,
        }
    }

    /// `name(...)` with no type before it is a constructor, or a macro that begins a function.
    fn heads_function(&self, open: usize) -> bool {
        let after = self.skip(open);
        self.is_any(after, b"{:=")
            || (matches!(self.kind(after), Kind::Name | Kind::Word(_)) && !self.starts_line(after))
    }

    /// Two names begin a statement. `CHECK call(x);` declares nothing, and `Type name(x);` does.
    fn names_local(&self, first: usize, second: usize, place: Place) -> bool {
        let end = self.path_end(second, true);
        let may_be_macro = || {
            let name = self.text(first);
            second == first + 1 && (is_macro_like(name) || name.starts_with(b"co_"))
        };
        match self.kind(end) {
            Kind::Punct(b'(') if self.is(self.skip(end), b'{') && place == Place::Macro => true,
            Kind::Punct(b'(') => !may_be_macro() && !self.starts_line(second),
            _ if may_be_macro() && self.starts_line(second) => false,
            Kind::Name | Kind::Word(_) | Kind::End => true,
            Kind::Punct(b'*' | b'&') => self.kind(self.pointers_end(end)) == Kind::Name,
            _ => self.ends_declarator(end, Place::Function),
        }
    }

    /// What follows `a * b` shows that it declares `b`.
    fn ends_declarator(&self, at: usize, place: Place) -> bool {
        match self.kind(at) {
            Kind::Punct(b'=') => !self.is(at + 1, b'='),
            Kind::Punct(b'{') => true,
            _ if place == Place::Condition => false,
            Kind::Punct(b'(' | b'[') if place == Place::Macro => self.is_any(self.skip(at), b"{="),
            Kind::Punct(b',' | b':') => place != Place::Macro,
            Kind::Punct(b'(' | b'[' | b';') | Kind::Word(Keyword::Attribute) => true,
            _ => false,
        }
    }

    /// After a declarator's name, these parentheses hold parameters, and not arguments.
    pub(super) fn is_parameters(&self, open: usize, place: Place) -> bool {
        let (end, after) = self.group_end(open);
        let first = open + 1;
        match place {
            Place::Class | Place::Parameter | Place::Type => true,
            _ if first == end || self.is(after, b'{') && place != Place::Function => true,
            Place::Namespace => {
                let mut depth = 0;
                let outer = self.syntax.top_level(first..end).take(LONGEST_LOOK);
                !outer.take_while(|&at| !self.is(at, b'=')).any(|at| {
                    depth += i32::from(self.is(at, b'<')) - i32::from(self.is(at, b'>'));
                    let is_value = matches!(self.kind(at), Kind::Number | Kind::Text | Kind::Arrow);
                    depth == 0 && (is_value || self.is_any(at, b"+-/%{"))
                })
            }
            _ if matches!(self.kind(first), Kind::Name) => {
                let next = self.path_end(first, true);
                self.kind(next) == Kind::Name || self.kind(after) == Kind::Word(Keyword::Const)
            }
            _ => self.starts_type(first),
        }
    }
}
