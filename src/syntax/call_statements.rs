//! Finds calls that are whole statements. Nearly every function has one, so these read only the
//! neighbouring tokens, and say no where those do not settle it.

use std::ops::Range;

use super::{Directive, DirectiveKind, Kind, LONGEST_LOOK, Syntax};

impl Syntax<'_> {
    /// The tokens of the callee that ends with this name, if nothing can use the value of the call.
    pub fn call_statement(&self, name: usize) -> Option<Range<usize>> {
        let close =
            self.partner(name + 1).filter(|_| self.is_name(name) && self.is(name + 1, b'('))?;
        let ends_macro = self.kind(close + 1) == Kind::End && self.directive_of(close).is_some();
        if !self.is(close + 1, b';') && !ends_macro {
            return None;
        }
        let mut first = name;
        while name - first < LONGEST_LOOK {
            let joins = self.is(first - 1, b'.')
                || matches!(self.kind(first - 1), Kind::Scope | Kind::Arrow);
            if !joins || !(self.is_name(first - 2) || self.kind(first - 1) == Kind::Scope) {
                break;
            }
            first -= 1 + usize::from(self.is_name(first - 2));
        }
        // The last statement of `({ ... })` is its value.
        let is_value = self.enclosing(first).is_some_and(|open| {
            !self.is(open, b'{') || self.is(open - 1, b'(') && self.is(close + 2, b'}')
        });
        (!is_value && self.begins_statement(first) && !self.has_directive_within(first, close))
            .then_some(first..name + 1)
    }

    fn begins_statement(&self, first: usize) -> bool {
        let Some(before) = self.token_before(first) else { return false };
        match self.kind(before) {
            Kind::Punct(b';' | b'{' | b'}') => true,
            Kind::Punct(b')') => self.partner(before).is_some_and(|open| {
                matches!(self.text(open - 1), b"if" | b"for" | b"while" | b"constexpr")
            }),
            Kind::Punct(b':') => {
                let ahead = (0..before).rev().take(8).take_while(|&at| !self.is_any(at, b";{}?"));
                ahead.into_iter().any(|at| matches!(self.text(at), b"case" | b"default"))
            }
            _ => matches!(self.text(before), b"else" | b"do"),
        }
    }

    /// The token that a compiler reads before this one. After an `#else`, it stands before the `#if`.
    fn token_before(&self, at: usize) -> Option<usize> {
        let (mut next, mut depth) = (at, 0);
        let earlier = match at < self.code().end {
            true => &self.directives[..self.directives.partition_point(|it| it.next_code <= at)],
            false => &[],
        };
        for (count, directive) in earlier.iter().rev().enumerate() {
            if depth == 0 && directive.next_code < next {
                break;
            } else if count == LONGEST_LOOK {
                return None;
            }
            if depth > 0 && directive.kind.opens_group() {
                (next, depth) = (directive.next_code, depth - 1);
            } else if depth == 0 && directive.kind.continues_group()
                || depth > 0 && directive.kind == DirectiveKind::Endif
            {
                depth += 1;
            }
        }
        Some(next - 1)
    }

    /// The name of the function, if this type's name is followed by one.
    pub fn function_after(&self, type_name: usize) -> Option<usize> {
        let is_path = |&at: &usize| self.is_name(at) || self.kind(at) == Kind::Scope;
        let last = (type_name + 1..type_name + 8).take_while(is_path).last()?;
        self.is(last + 1, b'(').then_some(last)
    }

    /// The name of the function, if these tokens are one call and no more.
    pub fn lone_call(&self, tokens: Range<usize>) -> Option<usize> {
        let Range { start, end } = self.inside_parentheses(tokens);
        (self.is_name(start) && self.is(start + 1, b'(') && self.skip(start + 1) == end)
            .then_some(start)
    }

    /// The macro has one parameter, which is all of its body.
    pub fn passes_argument_on(&self, define: &Directive) -> bool {
        let (parameter, body) = (define.tokens.start + 2, self.macro_body(define));
        let value = self.inside_parentheses(body.clone());
        body.start == parameter + 2
            && value.len() == 1
            && self.text(value.start) == self.text(parameter)
    }

    fn inside_parentheses(&self, tokens: Range<usize>) -> Range<usize> {
        match self.is(tokens.start, b'(') && self.skip(tokens.start) == tokens.end {
            true => tokens.start + 1..tokens.end - 1,
            false => tokens,
        }
    }
}
