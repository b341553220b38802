//! Names, with their qualifiers and template arguments.

use super::Parser;
use crate::syntax::{Keyword, Kind, NodeKind};

const MOST_SEGMENTS: usize = 32;

/// One name of a path, such as `b<T>` in `a::b<T>::c`.
struct Segment {
    kind: NodeKind,
    name: usize,
    /// The token after the name. Template arguments may begin there.
    name_end: usize,
    end: usize,
}

impl Parser<'_> {
    fn segment(&self, start: usize, is_type: bool) -> Option<Segment> {
        let is_template = self.kind(start) == Kind::Word(Keyword::Template);
        let name = start + usize::from(is_template || self.is(start, b'~'));
        let (mut kind, mut name_end) = (NodeKind::Path, name + 1);
        match self.kind(name) {
            Kind::Word(Keyword::Operator) => name_end = self.operator_name_end(name),
            Kind::Name if self.kind(name_end) != Kind::Paste => {}
            _ if self.kind(name_end) == Kind::Paste => {
                kind = NodeKind::Pasted;
                while self.kind(name_end) == Kind::Paste {
                    let is_part = matches!(
                        self.kind(name_end + 1),
                        Kind::Name | Kind::Number | Kind::Word(_)
                    );
                    name_end += 1 + usize::from(is_part);
                }
            }
            _ => return None,
        }
        let close = self.template_close(name_end, is_type || is_template);
        Some(Segment { kind, name, name_end, end: close.map_or(name_end, |close| close + 1) })
    }

    /// The parameters end the name of an operator, except that `()` may be the name itself.
    fn operator_name_end(&self, keyword: usize) -> usize {
        let start = keyword + 1 + usize::from(self.is(keyword + 1, b'('));
        let ends_name = |&at: &usize| self.is_any(at, b"(;{}") || self.kind(at) == Kind::End;
        (start..start + 32).find(ends_name).unwrap_or(start)
    }

    /// The segment after the `::` here. `Type ::name` is two paths, of which the second is global.
    fn next_segment(&self, scope: usize, is_type: bool) -> Option<Segment> {
        let syntax = self.syntax;
        let joins = self.kind(scope) == Kind::Scope
            && (syntax.touches_next(scope - 1) || !syntax.touches_next(scope));
        self.segment(joins.then_some(scope + 1)?, is_type)
    }

    /// The token after the path that begins here.
    #[inline]
    pub(super) fn path_end(&self, start: usize, is_type: bool) -> usize {
        if self.is_lone_name(start) { start + 1 } else { self.long_path_end(start, is_type) }
    }

    #[inline]
    fn is_lone_name(&self, at: usize) -> bool {
        self.kind(at) == Kind::Name
            && !matches!(self.kind(at + 1), Kind::Punct(b'<') | Kind::Scope | Kind::Paste)
    }

    fn long_path_end(&self, start: usize, is_type: bool) -> usize {
        let start = start + usize::from(self.kind(start) == Kind::Scope);
        let segments = std::iter::successors(self.segment(start, is_type), |segment| {
            self.next_segment(segment.end, is_type)
        });
        segments.take(MOST_SEGMENTS).last().map_or(start, |segment| segment.end)
    }

    /// Returns the token of the last name, or zero if the path has none that can be looked up.
    pub(super) fn path(&mut self, is_type: bool) -> usize {
        if self.is_lone_name(self.at) {
            self.leaf(NodeKind::Path);
            return self.at - 1;
        }
        let mark = self.mark();
        self.at += usize::from(self.peek() == Kind::Scope);
        let mut next = self.segment(self.at, is_type);
        if next.is_none() {
            self.finish(mark, NodeKind::Unknown, 0);
        }
        let mut name = 0;
        for _ in 0..MOST_SEGMENTS {
            let Some(segment) = next else { break };
            self.at = segment.name_end;
            if segment.end > segment.name_end {
                self.node(NodeKind::TemplateArguments, self.at, |parser| {
                    parser.at += 1;
                    parser.within(segment.end - 1, |parser| parser.separated(Self::argument));
                    parser.at = segment.end;
                });
            }
            self.finish(mark, segment.kind, segment.name);
            name = if segment.kind == NodeKind::Path { segment.name } else { 0 };
            next = self.next_segment(self.at, is_type);
        }
        name
    }
}
