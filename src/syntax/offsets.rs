//! What stands at a byte of the source.

use std::ops::Range;

use super::{Directive, DirectiveKind, Syntax};

impl Syntax<'_> {
    pub fn directive_around(&self, offset: usize) -> Option<&Directive> {
        let next = self.directives.partition_point(|directive| directive.span.end <= offset);
        self.directives.get(next).filter(|directive| directive.span.start <= offset)
    }

    /// The first token of the code that ends after this byte, or the end of the code.
    pub fn code_token_from(&self, offset: usize) -> usize {
        let Range { mut start, mut end } = self.code();
        while start < end {
            let middle = start.midpoint(end);
            if self.end(middle) <= offset { start = middle + 1 } else { end = middle }
        }
        start
    }

    /// The line that starts here does not go on with a comment, a token or another line.
    pub fn can_begin_directive(&self, line: usize) -> bool {
        let comment = self.comments.get(self.comments.partition_point(|it| it.end <= line));
        let token = Some(self.code_token_from(line)).filter(|&at| at < self.code().end);
        let before = &self.source[..line];
        comment.is_none_or(|comment| line <= comment.start)
            && token.is_none_or(|at| line <= self.start(at))
            && self.directive_around(line).is_none_or(|directive| line == directive.span.start)
            && !(before.ends_with(b"\\\n") || before.ends_with(b"\\\r\n"))
            && !(before.ends_with(b"\r") && self.source.get(line) == Some(&b'\n'))
    }

    /// An `#if`, `#else` or `#endif` begins in these bytes.
    pub fn has_condition_in(&self, span: &Range<usize>) -> bool {
        let first = self.directives.partition_point(|it| it.span.start < span.start);
        let mut inside = self.directives[first..].iter().take_while(|it| it.span.start < span.end);
        inside.any(|it| {
            it.kind.opens_group() || it.kind.continues_group() || it.kind == DirectiveKind::Endif
        })
    }
}
