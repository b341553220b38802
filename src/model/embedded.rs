//! Finds the device code that a program keeps in strings, to compile it while it runs.

use bstr::ByteSlice;

use super::Context;
use crate::syntax::{Kind, Node, NodeKind, StringValue};
use crate::table::Role;

impl<'a> Context<'a> {
    /// The offset of the keyword, if this literal declares device code.
    pub fn device_mark_in(&self, literal: usize) -> Option<usize> {
        let text = self.syntax.text(literal);
        // A kernel's header may be a string of nothing but macros.
        let in_macros = || {
            let found = text.find("#define ")?.min(text.find(Role::WaveWidth.first_name())?);
            self.uses_library("nvrtc").then(|| self.syntax.start(literal) + found)
        };
        let marks = [Role::Kernel, Role::Device];
        let found =
            text.contains(&b'_').then(|| marks.iter().find_map(|it| text.find(it.first_name())));
        let Some(found) = found.flatten() else { return text.contains(&b'#').then(in_macros)? };
        // A message that mentions the keyword declares nothing after it.
        let continues = self.syntax.kind(literal + 1) == Kind::Text && text.len() < found + 24;
        (text[found..].contains(&b'(') || continues).then(|| self.syntax.start(literal) + found)
    }

    /// The literals that begin here, unless more is joined to them or filled into them.
    pub fn whole_source(&self, first: usize) -> Option<StringValue> {
        let syntax = self.syntax;
        let value = syntax.string_value(first)?;
        let is_joined = |at: usize| matches!(syntax.text(at), b"+" | b"+=" | b"<<" | b"<");
        let is_own =
            syntax.text(first - 1).starts_with(crate::table::Helper::TEXT_MACRO.as_bytes());
        let is_appended = syntax.is(first - 1, b'=') && syntax.is(first - 2, b'+');
        let is_format =
            syntax.is(first - 1, b',')
                && syntax.is(value.tokens.end, b',')
                && value.text.contains(&b'%')
                && syntax.node_at(first).ancestors().take(3).any(|it| {
                    it.callee_path().is_some_and(|name| name.name().ends_with(b"printf"))
                });
        let is_balanced = |pair: &[u8; 2]| {
            let [open, close] =
                pair.map(|bracket| value.text.iter().filter(|&&it| it == bracket).count());
            open == close
        };
        let meets_macro = syntax.is_name(value.tokens.end)
            || syntax.is_name(first - 1) && syntax.kind(first - 2) == Kind::Text && !is_own;
        let is_part = is_joined(first - 1)
            || is_joined(value.tokens.end)
            || is_appended
            || is_format
            || meets_macro;
        (!is_part && [b"{}", b"()"].into_iter().all(is_balanced)).then_some(value)
    }

    /// The expression is a whole source in a string, or the name of a variable that starts as one.
    pub fn is_whole_source(&self, expression: Node<'a>) -> bool {
        let syntax = self.syntax;
        let mut tokens = expression.tokens();
        if syntax.kind(tokens.start) != Kind::Text {
            let path = expression
                .subtree()
                .find(|it| it.is(NodeKind::Path) && it.first_token() == tokens.start);
            let found = path.map(|path| self.resolve(path)).unwrap_or_default();
            let Some(initializer) = found.first().and_then(|it| it.node.initializer()) else {
                return false;
            };
            if !initializer.is_in(syntax) {
                return initializer.text().contains_str(Role::Kernel.first_name());
            }
            tokens = initializer.tokens();
        }
        let first = tokens.find(|&at| syntax.kind(at) == Kind::Text);
        first
            .and_then(|at| self.whole_source(at))
            .is_some_and(|it| it.text.contains_str(Role::Kernel.first_name()))
    }
}
