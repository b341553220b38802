//! The type of a simple arithmetic expression, where the file proves it.

use std::ops::Range;

use super::Context;
use super::types::Type;
use crate::syntax::{Declared, Keyword, Kind, LONGEST_LOOK, condition};
pub use crate::table::schema::Number;
use crate::table::{Role, Section, Table};

impl Number {
    /// The number that a type such as `size_t` is.
    pub fn named(name: &[u8], table: &Table) -> Option<Self> {
        table.row(Section::Numbers, name).filter(|_| table.has_role(name, Role::NumberType))?.number
    }

    pub fn is_floating(self) -> bool {
        self >= Self::Float
    }
}

impl Context<'_> {
    /// Small integers count as `int`, as they do in any operation.
    pub fn number_of(&self, tokens: Range<usize>) -> Option<Number> {
        self.sum(tokens, 0)
    }

    fn sum(&self, tokens: Range<usize>, depth: usize) -> Option<Number> {
        const DEEPEST: usize = 6;
        if depth > DEEPEST || tokens.len() > LONGEST_LOOK {
            return None;
        }
        let syntax = &self.syntax;
        let (mut widest, mut at) = (None, tokens.start);
        loop {
            let (number, next) = self.operand(at, tokens.end, depth)?;
            widest = widest.max(Some(number));
            if next >= tokens.end {
                return widest;
            }
            let is_arithmetic = syntax.is_any(next, b"+-*/%^")
                || (syntax.is_any(next, b"&|") && !syntax.is_any(next + 1, b"&|"));
            at = is_arithmetic.then_some(next + 1)?;
        }
    }

    /// An operand's type, and the token after it.
    fn operand(&self, start: usize, end: usize, depth: usize) -> Option<(Number, usize)> {
        let syntax = &self.syntax;
        let at = (start..end).find(|&at| !syntax.is_any(at, b"+-~"))?;
        let past_postfix = |from: usize| {
            let continues = |at| {
                syntax.is_any(at, b"([.")
                    || matches!(
                        syntax.kind(at),
                        Kind::Arrow | Kind::Scope | Kind::Name | Kind::Number
                    )
            };
            syntax.top_level(from..end).find(|&at| !continues(at)).unwrap_or(end)
        };
        match syntax.kind(at) {
            Kind::Number => Some((literal(syntax.text(at))?, at + 1)),
            Kind::Punct(b'(') => {
                let close = syntax.partner(at)?;
                match self
                    .number_type(close - 1)
                    .filter(|_| self.type_words(close - 1).start == at + 1)
                {
                    Some(cast) => Some((
                        cast,
                        past_postfix(close + 1 + usize::from(syntax.is_any(close + 1, b"+-*"))),
                    )),
                    None => Some((self.sum(at + 1..close, depth + 1)?, close + 1)),
                }
            }
            Kind::Punct(b'*') if syntax.is_name(at + 1) && past_postfix(at + 1) == at + 2 => {
                let pointer = self.type_of_name(at + 1).filter(|found| found.indirection == 1)?;
                Some((self.number_type(pointer.name)?, at + 2))
            }
            Kind::Word(Keyword::Type) if syntax.is(at + 1, b'(') => {
                Some((self.number_type(at)?, syntax.skip(at + 1)))
            }
            Kind::Name if syntax.text(at) == b"static_cast" => {
                let close = syntax.closing_angle(at + 1)?;
                Some((self.number_type(close - 1)?, syntax.skip(close + 1)))
            }
            Kind::Name => {
                let next = past_postfix(at + 1);
                Some((self.postfix(at..next, depth)?, next))
            }
            _ => None,
        }
    }

    fn postfix(&self, tokens: Range<usize>, depth: usize) -> Option<Number> {
        let syntax = &self.syntax;
        let (first, last) = (tokens.start, tokens.end - 1);
        let known =
            |at| self.table.row(Section::Numbers, syntax.text(at)).and_then(|row| row.number);
        let value = |found: Type| self.number_type(found.name).filter(|_| found.indirection == 0);
        if syntax.is(last, b')') {
            let arguments =
                syntax.arguments(first + 1).filter(|_| syntax.partner(last) == Some(first + 1))?;
            return match &arguments[..] {
                _ if self.declares(syntax.text(first)) => None,
                [a, b] if self.has_role(first, Role::MinMax) => {
                    Some(self.sum(a.clone(), depth + 1)?.max(self.sum(b.clone(), depth + 1)?))
                }
                _ => known(first),
            };
        }
        if syntax.is_name(last) && syntax.is_member_access(last) && syntax.text(last).len() == 1 {
            // `threadIdx.x`, or a field of a vector.
            let object = self.type_of_operand(last - 2).map_or(last - 2, |found| found.name);
            return known(object);
        }
        if syntax.path_start(last) != last
            || tokens.clone().any(|at| syntax.is(at, b'.') || syntax.kind(at) == Kind::Arrow)
        {
            return None;
        }
        match self.declaration_of(first) {
            Some(&(site, ref declaration))
                if declaration.what == Declared::Macro && first == last =>
            {
                self.sum(syntax.macro_body(syntax.directive_of(site)?), depth + 1)
            }
            Some(_) => value(self.type_of_operand(last)?),
            None => {
                known(first).filter(|_| first == last && !self.has_role(first, Role::NumberType))
            }
        }
    }

    /// The number that a type is, given its last word.
    pub fn number_type(&self, last: usize) -> Option<Number> {
        let syntax = &self.syntax;
        let last = self.past_typedefs(Type { name: last, indirection: 0 });
        if last.indirection > 0 || syntax.is_name(last.name) {
            return Number::named(syntax.text(last.name), self.table)
                .filter(|_| last.indirection == 0);
        }
        let has = |word: &[u8]| self.type_words(last.name).any(|at| syntax.text(at) == word);
        Some(match (has(b"unsigned"), has(b"long")) {
            _ if !syntax.is_word(last.name, Keyword::Type) || has(b"auto") || has(b"void") => {
                return None;
            }
            (_, true) if has(b"double") => return None,
            _ if has(b"double") => Number::Double,
            _ if has(b"float") => Number::Float,
            _ if has(b"char") || has(b"short") || has(b"bool") => Number::Int,
            (false, false) => Number::Int,
            (true, false) => Number::Unsigned,
            // `long` and `long long` are distinct types, so neither proves that two are the same.
            (_, true) => Number::Wide,
        })
    }

    /// The value of a product of literals and of the file's own constants.
    pub fn constant(&self, tokens: Range<usize>) -> Option<i64> {
        self.constant_within(tokens, 4)
    }

    fn constant_within(&self, tokens: Range<usize>, depth: usize) -> Option<i64> {
        let syntax = &self.syntax;
        let depth = depth.checked_sub(1).filter(|_| tokens.len() <= 32)?;
        condition::number(syntax, tokens, &mut |at| {
            let definition =
                self.declaration_of(at).and_then(|(site, declaration)| match declaration.what {
                    Declared::Macro => Some(syntax.macro_body(syntax.directive_of(*site)?)),
                    _ if syntax.is(site + 1, b'=') => {
                        Some(site + 2..(site + 2..site + 34).find(|&at| syntax.is(at, b';'))?)
                    }
                    _ => None,
                });
            let value = definition.and_then(|tokens| self.constant_within(tokens, depth));
            value.map_or(condition::Macro::Unknown, condition::Macro::Number)
        })
    }
}

fn literal(text: &[u8]) -> Option<Number> {
    let has = |letters: &[u8]| text.iter().any(|byte| letters.contains(byte));
    Some(match condition::integer(text) {
        Some(value) if has(b"lL") || value > i64::from(u32::MAX) => Number::Wide,
        Some(_) if has(b"uU") => Number::Unsigned,
        Some(value) if value <= i64::from(i32::MAX) => Number::Int,
        Some(_) => return None,
        None if !has(b".eEpP") || has(b"_lLiI") => return None,
        None if matches!(text.last(), Some(b'f' | b'F')) => Number::Float,
        None => Number::Double,
    })
}
