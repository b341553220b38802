//! What the first argument of a call points to, where the file shows it.

use std::ops::Range;

use super::{Context, Type};
use crate::syntax::Kind;

/// No address is longer than this many tokens. It keeps time linear in nested calls.
const LONGEST_ADDRESS: usize = 256;

impl Context<'_> {
    pub(super) fn is_call_with_pointer_to(&self, name: usize, types: &[String]) -> bool {
        let syntax = &self.syntax;
        let pointee = syntax.call_open(name).and_then(|open| {
            let limit = syntax.partner(open)?.min(open + LONGEST_ADDRESS);
            let end = syntax.top_level(open + 1..limit).find(|&at| syntax.is_any(at, b",+-"));
            self.pointee(open + 1..end.unwrap_or(limit))
        });
        pointee.is_some_and(|pointee| {
            let words = self.type_words(pointee.name).map(|at| syntax.text(at));
            let mut words: Vec<_> =
                words.filter(|word| !matches!(*word, b"const" | b"signed")).collect();
            if words.len() > 1 {
                words.retain(|word| *word != b"int");
            }
            types.iter().any(|wanted| wanted.as_bytes() == words.join(&b' '))
        })
    }

    /// The call compiles under CUDA, so `&`, `*` and subscripts need not be counted.
    fn pointee(&self, address: Range<usize>) -> Option<Type> {
        let syntax = &self.syntax;
        let last = address.clone().last()?;
        let cast_to = |star: usize| self.past_typedefs(Type { name: star - 1, indirection: 1 });
        if let Some(close) =
            syntax.partner(address.start).filter(|_| syntax.is(address.start, b'('))
            && syntax.is(close - 1, b'*')
        {
            return Some(cast_to(close - 1));
        }
        let is_member = |at: usize| syntax.is(at, b'.') || syntax.kind(at) == Kind::Arrow;
        let ends_cast = |at: &usize| syntax.is(*at, b'*') && syntax.is_any(at + 1, b")>");
        self.type_of_operand(last).or_else(|| {
            let is_whole = !syntax.top_level(address.clone()).any(is_member);
            address.clone().find(ends_cast).filter(|_| is_whole).map(cast_to)
        })
    }
}
