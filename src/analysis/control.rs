//! The comments `hipify: off`, `hipify: on` and `hipify: allow RULE`.

use std::ops::Range;

use bstr::ByteSlice;
use memchr::memmem;

use crate::finding::{Flag, Level, Rule};
use crate::syntax::{Syntax, lines};

const MARK: &str = "hipify:";

#[derive(Default)]
pub struct Control {
    off: Vec<Range<usize>>,
    /// In order of their ends.
    allowed: Vec<(Range<usize>, Rule)>,
    /// Comments that were meant for us and say something unknown.
    pub mistakes: Vec<Flag>,
}

impl Control {
    pub fn read(syntax: &Syntax) -> Self {
        let mut control = Self::default();
        if memmem::find(syntax.source, MARK.as_bytes()).is_none() {
            return control;
        }
        for comment in &syntax.comments {
            let text = &syntax.source[comment.clone()];
            let text =
                text.strip_suffix(b"*/").unwrap_or(text).trim_start_with(|c| "/*! \t".contains(c));
            if let Some(order) =
                text.strip_prefix(MARK.as_bytes()).filter(|rest| !rest.starts_with(b":"))
            {
                control.obey(&order.to_str_lossy(), comment, syntax.source);
            }
        }
        control.allowed.sort_by_key(|(span, _)| span.end);
        control
    }

    fn obey(&mut self, order: &str, comment: &Range<usize>, source: &[u8]) {
        let open = self.off.last_mut().filter(|span| span.end == usize::MAX);
        // What follows ` -- ` or a colon is the author's reason.
        let order =
            order.split(" -- ").next().unwrap_or(order).split([':', '(']).next().unwrap_or(order);
        let mut words = order.split([' ', '\t', ',', '\r', '\n']).filter(|word| !word.is_empty());
        match (words.next(), open) {
            (Some("off"), None) => self.off.push(comment.start..usize::MAX),
            (Some("on"), Some(open)) => open.end = comment.end,
            (Some("off" | "on"), _) => {}
            (Some("allow"), _) => {
                for word in words {
                    match Rule::named(word) {
                        Some(rule) => self.allowed.push((allowed_span(source, comment), rule)),
                        None => self.mistake(comment, word, Rule::names()),
                    }
                }
            }
            (word, _) => self.mistake(comment, word.unwrap_or_default(), ["off", "on", "allow"]),
        }
    }

    fn mistake<'a>(
        &mut self,
        comment: &Range<usize>,
        word: &str,
        right: impl IntoIterator<Item = &'a str>,
    ) {
        let flag = Flag::new(Rule::BadControlComment, comment.clone(), word);
        let nearest = crate::spelling::nearest(word, right);
        let help = nearest.map(|nearest| format!("did you mean `{nearest}`?"));
        self.mistakes.push(Flag { help, level: Level::Warning, ..flag });
    }

    pub fn is_off(&self, offset: usize) -> bool {
        let next = self.off.partition_point(|span| span.end <= offset);
        self.off.get(next).is_some_and(|span| span.start <= offset)
    }

    pub fn allows(&self, flag: &Flag) -> bool {
        let next = self.allowed.partition_point(|(span, _)| span.end <= flag.span.start);
        (self.allowed[next..].iter().take(32))
            .any(|(span, rule)| *rule == flag.rule && span.contains(&flag.span.start))
    }
}

/// The comment's own line if code precedes it there, and otherwise also the next.
fn allowed_span(source: &[u8], comment: &Range<usize>) -> Range<usize> {
    let start = lines::line_start(source, comment.start);
    let end = lines::next_line(source, comment.end);
    let stands_alone = source[start..comment.start].trim_ascii().is_empty();
    start..if stands_alone { lines::next_line(source, end) } else { end }
}
