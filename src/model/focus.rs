//! Narrows the costly searches to the code whose fixes will be kept.
//!
//! Where rules run again on a file's expansion, the first run counts only in directives and in the
//! uses of macros. The same holds for a header whose macros an includer asks about.

use std::ops::Range;

use super::Context;
use crate::syntax::Node;

impl<'a> Context<'a> {
    /// From now on, searches may leave out the code that has none of these tokens. They are in order.
    pub fn focus_on(&self, tokens: Vec<Range<usize>>) {
        self.caches.focus.get_or_init(|| tokens);
    }

    pub(super) fn is_in_focus(&self, tokens: &Range<usize>) -> bool {
        self.caches.focus.get().is_none_or(|focus| {
            let next = focus.get(focus.partition_point(|it| it.end <= tokens.start));
            tokens.start > self.syntax.code().end || next.is_some_and(|it| it.start < tokens.end)
        })
    }

    /// Each `List` in focus whose tokens pass a test, the outer ones first.
    pub fn lists(
        &self,
        is_wanted: impl Fn(Range<usize>) -> bool,
    ) -> impl Iterator<Item = Node<'a>> {
        self.syntax.lists(move |tokens| self.is_in_focus(&tokens) && is_wanted(tokens))
    }
}
