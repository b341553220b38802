//! The comments `hipify: off`, `hipify: on` and `hipify: allow RULE`.

use std::ops::Range;

use bstr::ByteSlice;

use crate::catalog::{Level, Rule};
use crate::finding::Diagnostic;
use crate::syntax::{lines, runs};

const NAME: &[u8] = b"hipify";
const VERBS: [&str; 3] = ["off", "on", "allow"];

#[derive(Default)]
pub struct Control {
    off: Vec<Range<usize>>,
    /// In order of their rules, and then of their places.
    allowed: Vec<(Rule, Range<usize>)>,
    /// The lines of the last `allow`, which a long line may share with many more.
    last_lines: Range<usize>,
    /// Comments that were meant for us and say something unknown.
    pub mistakes: Vec<Diagnostic>,
}

impl Control {
    pub fn read(source: &[u8], comments: &[Range<usize>]) -> Self {
        let mut control = Self::default();
        for (index, comment) in comments.iter().enumerate() {
            let first_letter = source.get(runs::ornament_end(source, comment.clone()));
            if matches!(first_letter, Some(b'h' | b'H'))
                && let Some(order) = order_in(&source[comment.clone()])
            {
                control.obey(&order, &comments[index..], source);
            }
        }
        control.allowed.sort_by_key(|(rule, span)| (*rule, span.end, span.start));
        control.allowed.dedup_by_key(|(rule, span)| (*rule, span.end));
        control
    }

    /// The order stands in the first of the comments.
    fn obey(&mut self, order: &str, comments: &[Range<usize>], source: &[u8]) {
        let comment = &comments[0];
        let open = self.off.last_mut().filter(|span| span.end == usize::MAX);
        let mut words = words_of(order).into_iter();
        match (words.next(), open) {
            (Some("off"), None) => self.off.push(comment.start..usize::MAX),
            (Some("on"), Some(open)) => open.end = comment.end,
            (Some("off" | "on"), _) => {}
            (Some("allow"), _) if words.len() == 0 => {
                let diagnostic = Diagnostic::new(Rule::BadControlComment, comment.clone(), "allow");
                let help = Some("name a rule, as in `hipify: allow inline-ptx`".to_owned());
                self.mistakes.push(Diagnostic { help, ..diagnostic });
            }
            (Some("allow"), _) => {
                if comment.end > self.last_lines.end {
                    self.last_lines = allowed_lines(source, comments);
                }
                for word in words {
                    match Rule::named(word) {
                        Some(rule) => self.allowed.push((rule, self.last_lines.clone())),
                        None => self.mistake(comment, word, Rule::names()),
                    }
                }
            }
            (word, _) => self.mistake(comment, word.unwrap_or_default(), VERBS),
        }
    }

    fn mistake<'a>(
        &mut self,
        comment: &Range<usize>,
        word: &str,
        right: impl IntoIterator<Item = &'a str>,
    ) {
        let diagnostic = Diagnostic::new(Rule::BadControlComment, comment.clone(), word);
        let nearest = crate::spelling::nearest(word, right);
        let help = nearest.map(|nearest| format!("did you mean `{nearest}`?"));
        self.mistakes.push(Diagnostic { help, level: Level::Warning, ..diagnostic });
    }

    pub fn is_off(&self, offset: usize) -> bool {
        let next = self.off.partition_point(|span| span.end <= offset);
        self.off.get(next).is_some_and(|span| span.start <= offset)
    }

    pub fn allows(&self, diagnostic: &Diagnostic) -> bool {
        let place = (diagnostic.rule, diagnostic.span.start);
        let next = self.allowed.partition_point(|(rule, span)| (*rule, span.end) <= place);
        self.allowed.get(next).is_some_and(|(rule, span)| (*rule, span.start) <= place)
    }
}

/// What a comment says to us, in lower case.
fn order_in(comment: &[u8]) -> Option<String> {
    let text = comment.strip_suffix(b"*/").unwrap_or(comment);
    let text = &text[text.find_not_byteset(b"#/*!< \t\r\n")?..];
    let (_, rest) =
        text.split_at_checked(NAME.len()).filter(|(name, _)| name.eq_ignore_ascii_case(NAME))?;
    let rest = rest.to_str_lossy().to_lowercase();
    let rest = rest.strip_prefix("-rs").unwrap_or(&rest).trim();
    match rest.strip_prefix(':') {
        Some(order) => (!order.starts_with(':')).then(|| order.to_owned()),
        // With no colon it may be prose, unless it is as short as `clang-format off`.
        None => matches!(rest, "off" | "on").then(|| rest.to_owned()),
    }
}

/// The verb and its rules, as in `allow a, b` or `allow(a, b)`, without the reason that may follow.
fn words_of(order: &str) -> Vec<&str> {
    let order = order.trim_start();
    let (verb, rest) = order
        .split_at(order.find([' ', '\t', '\r', '\n', '(', ':', ',', '.']).unwrap_or(order.len()));
    let rules = rest.trim_start_matches([' ', '\t', '(', ':']).split([':', '(', ')', ';', '.']);
    let rules = rules.take(1).flat_map(|rules| rules.split([' ', '\t', ',', '\r', '\n']));
    let rules = rules.filter(|word| !word.is_empty());
    let rules = rules.take_while(|word| word.starts_with(char::is_alphanumeric));
    std::iter::once(verb).chain(rules).collect()
}

/// From the line of the first comment to the end of the first line that has code.
fn allowed_lines(source: &[u8], comments: &[Range<usize>]) -> Range<usize> {
    let start = lines::line_start(source, comments[0].start);
    let is_blank = |part: Range<usize>| source[part].trim_ascii_start().is_empty();
    let mut end = comments[0].end;
    if is_blank(start..comments[0].start) {
        let run = comments.windows(2).take_while(|pair| is_blank(pair[0].end..pair[1].start));
        let last = run.last().map_or(end, |pair| pair[1].end);
        end = source.len() - source[last..].trim_ascii_start().len();
    }
    start..lines::next_line(source, end)
}
