//! Tells a name that is being declared from one that is being used, by its neighbours alone.

use std::ops::Range;

use super::{DirectiveKind, Keyword, Kind, LONGEST_LOOK, ScopeKind, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declared {
    Macro,
    Namespace,
    Type,
    Function,
    /// A variable, a parameter, a field or an enumerator.
    Value,
}

#[derive(Clone, Debug)]
pub struct Declaration {
    pub what: Declared,
    /// The last token of the type's name, before any template arguments; 0 if there is none.
    pub type_name: usize,
    /// How many `*` and `[]` the declarator has.
    pub indirection: usize,
}

impl Syntax<'_> {
    pub fn declaration_at(&self, name: usize) -> Option<Declaration> {
        let untyped = |what| Some(Declaration { what, type_name: 0, indirection: 0 });
        let (before, after) = (name - 1, name + 1);
        match self.kind(before) {
            Kind::End => {
                let defines = self.directive_of(name)?.kind == DirectiveKind::Define;
                return untyped(Declared::Macro).filter(|_| defines);
            }
            Kind::Word(Keyword::Namespace) => {
                return untyped(Declared::Namespace)
                    .filter(|_| !self.is_word(before - 1, Keyword::Using));
            }
            Kind::Word(Keyword::Using) if self.is(after, b'=') => {
                let last = (after..).take(LONGEST_LOOK).find(|&at| self.is_any(at + 1, b";<*"))?;
                let indirection = usize::from(self.is(last + 1, b'*'));
                return Some(Declaration { what: Declared::Type, type_name: last, indirection });
            }
            Kind::Word(Keyword::Class | Keyword::Enum | Keyword::Typename) => {
                let is_template_parameter = self.is_any(before - 1, b"<,")
                    && self.is_any(after, b",>=")
                    && self.enclosing(name).is_none_or(|open| !self.is(open, b'('));
                let is_defined = self.is_any(after, b"{:") || self.text(after) == b"final";
                return untyped(Declared::Type).filter(|_| is_template_parameter || is_defined);
            }
            Kind::Punct(b'{' | b',') if self.scope_at(name).kind == ScopeKind::Enum => {
                return untyped(Declared::Value)
                    .filter(|_| self.enclosing(name) == Some(self.scope_at(name).open));
            }
            _ => {}
        }
        if !self.is_any(after, b"(;=,[){:") || (self.is(after, b'=') && self.is(after + 1, b'=')) {
            return None;
        }
        self.declarator_at(name)
    }

    fn declarator_at(&self, name: usize) -> Option<Declaration> {
        let after = name + 1;
        let first = self.before_pointers(name - 1);
        let pointers = (first + 1..name).filter(|&at| self.is(at, b'*')).count();
        let is_function_pointer = self.is(first, b'(')
            && pointers == 1
            && self.is(after, b')')
            && self.is(after + 1, b'(');
        let type_end = match self.kind(first) {
            Kind::Punct(b',') if !self.is(after, b'(') => self.type_of_list(first)?,
            _ if is_function_pointer => self.before_pointers(first - 1),
            _ => first,
        };
        let type_name = match self.kind(type_end) {
            Kind::Punct(b'>') => self.opening_angle(type_end)? - 1,
            _ => type_end,
        };

        let has_parentheses = self.is(after, b'(');
        let in_function = self.scope_at(name).in_function || name > self.code_end;
        let type_start = match self.kind(type_name) {
            Kind::Word(Keyword::Type) => type_name,
            Kind::Punct(b'}') => {
                let body = self.scope_opened_by(self.partner(type_name)?);
                let ends_type = matches!(body.kind, ScopeKind::Class | ScopeKind::Enum);
                ends_type.then_some(body.statement)?
            }
            Kind::Name
                if has_parentheses && in_function && self.constructs_local(type_name, name) =>
            {
                self.path_start(type_name)
            }
            // `MACRO call(x);` and `MACRO Type (*pointer)()` declare nothing by this name.
            Kind::Name if has_parentheses && (in_function || self.is(after + 1, b'*')) => {
                return None;
            }
            Kind::Name if type_name + 1 == name => self.path_start(type_name),
            Kind::Name => {
                Some(self.path_start(type_name)).filter(|&at| self.can_start_declaration(at))?
            }
            _ => return None,
        };

        let is_typedef = (type_start.saturating_sub(3)..=type_start)
            .rev()
            .take_while(|&at| at == type_start || matches!(self.kind(at), Kind::Word(_)))
            .any(|at| self.is_word(at, Keyword::Typedef));
        let what = match (is_typedef, has_parentheses && !in_function) {
            (true, _) => Declared::Type,
            (false, true) => Declared::Function,
            (false, false) => Declared::Value,
        };
        let bounds = self.top_level(after..self.tokens.len()).take_while(|&at| self.is(at, b'['));
        Some(Declaration { what, type_name, indirection: pointers + bounds.count() })
    }

    /// `Type name(arguments);` on one line, with a type that is not spelled like a macro.
    fn constructs_local(&self, type_name: usize, name: usize) -> bool {
        let text = self.text(type_name);
        name < self.code_end
            && type_name + 1 == name
            && self.source[self.end(type_name)..self.start(name)].iter().all(|&byte| byte == b' ')
            && text.iter().any(u8::is_ascii_lowercase)
            && !text.starts_with(b"_")
            && !text.starts_with(b"co_")
            && self.is_any(self.path_start(type_name) - 1, b";{}")
    }

    fn before_pointers(&self, last: usize) -> usize {
        (0..=last)
            .rev()
            .take(LONGEST_LOOK)
            .find(|&at| !self.is_any(at, b"*&") && !self.is_word(at, Keyword::Const))
            .unwrap_or(0)
    }

    /// For `Type a = 1, b`, the end of `Type`, given the comma.
    fn type_of_list(&self, comma: usize) -> Option<usize> {
        let in_list = match self.enclosing(comma) {
            Some(open) if self.is(open, b'{') => {
                self.scope_at(comma).kind != ScopeKind::Initializer
            }
            Some(open) => self.text(open - 1) == b"for",
            None => true,
        };
        let statement = self.statement_start(comma).filter(|_| in_list)?;
        let mut at = statement;
        while at < comma {
            match self.kind(at) {
                Kind::Punct(b'<') => at = self.closing_angle(at).filter(|&close| close < comma)?,
                Kind::Name if at > statement && self.is_any(at + 1, b"=,[") => {
                    return Some(self.before_pointers(at - 1));
                }
                Kind::Name | Kind::Word(_) | Kind::Scope | Kind::Punct(b'*' | b'&') => {}
                _ => break,
            }
            at += 1;
        }
        None
    }

    /// The first token of the statement, or of the bracketed list, that holds this one.
    pub fn statement_start(&self, token: usize) -> Option<usize> {
        let mut at = token;
        for _ in 0..LONGEST_LOOK {
            match self.kind(at - 1) {
                Kind::Punct(b')' | b']') => at = self.partner(at - 1)?,
                Kind::Punct(b';' | b'{' | b'}' | b'(' | b'[') | Kind::End => return Some(at),
                _ => at -= 1,
            }
        }
        None
    }

    /// Decides between `Type * name` and `value * name`.
    fn can_start_declaration(&self, type_start: usize) -> bool {
        let before = type_start - 1;
        match self.kind(before) {
            Kind::Word(Keyword::Other | Keyword::Case | Keyword::Attribute) => false,
            Kind::Word(_) | Kind::Name | Kind::Punct(b';' | b'}') => true,
            Kind::End => type_start < self.code_end,
            Kind::Punct(b'{') => {
                before < self.code_end
                    && self.scope_opened_by(before).kind != ScopeKind::Initializer
            }
            Kind::Punct(b':') => self.is_word(before - 1, Keyword::Other),
            Kind::Punct(b'>') => self
                .opening_angle(before)
                .is_some_and(|open| self.is_word(open - 1, Keyword::Template)),
            Kind::Punct(b'(' | b',') => (self.enclosing(type_start))
                .is_some_and(|open| self.opens_parameters(open) || self.text(open - 1) == b"for"),
            _ => false,
        }
    }

    /// The `(` belongs to a function's declaration or to a lambda, and not to a call.
    pub fn opens_parameters(&self, open: usize) -> bool {
        if !self.is(open, b'(') || open > self.code_end {
            return false;
        }
        if self.body_after(open).is_some() {
            return true;
        }
        let scope = self.scope_at(open);
        matches!(scope.kind, ScopeKind::Namespace | ScopeKind::Class)
            && self.enclosing(open).unwrap_or(0) == scope.open
            && self.statement_start(open).is_some_and(|start| {
                !self.top_level(start..open).any(|at| self.is(at, b'='))
                    || self.top_level(start..open).any(|at| self.is_word(at, Keyword::Operator))
            })
    }

    /// The `{` of the function or lambda whose parameters this `(` opens.
    pub fn body_after(&self, parameters: usize) -> Option<usize> {
        let close = self.partner(parameters)?;
        let next = self.first_scope_from(close);
        (self.scopes[next..].iter().take(32))
            .find(|scope| scope.kind != ScopeKind::Initializer)
            .filter(|scope| scope.parameters == Some(parameters))
            .map(|scope| scope.open)
    }

    /// The tokens in which a local name is visible, or `None` for a member of a class or namespace.
    pub fn local_extent(&self, name: usize) -> Option<Range<usize>> {
        let until = |open: usize| name..self.partner(open).unwrap_or(self.code_end);
        if let Some(define) = self.directive_of(name) {
            return (name > define.tokens.start).then_some(name..define.tokens.end);
        }
        let scope = self.scope_at(name);
        if let Some(open) = self.enclosing(name).filter(|&open| open != scope.open) {
            let next = self.skip(open);
            return Some(match self.body_after(open) {
                Some(body) => until(body),
                None if self.is(next, b'{') => until(next),
                None if scope.in_function => name..self.statement_end(next),
                None => name..next,
            });
        }
        if self.is_template_parameter(name) {
            return Some(name..self.statement_end(name));
        }
        scope.in_function.then(|| until(scope.open))
    }

    fn is_template_parameter(&self, name: usize) -> bool {
        self.statement_start(name).is_some_and(|start| {
            (self.top_level(start..name).filter(|&at| self.is_word(at, Keyword::Template))).any(
                |at| {
                    self.is(at + 1, b'<')
                        && self.closing_angle(at + 1).is_some_and(|close| close > name)
                },
            )
        })
    }

    /// The token after the `;` or the braces that end a statement.
    fn statement_end(&self, from: usize) -> usize {
        (self.top_level(from..self.code_end).take(LONGEST_LOOK))
            .find(|&at| self.is_any(at, b";{}"))
            .map_or(from, |at| self.skip(at))
    }
}
