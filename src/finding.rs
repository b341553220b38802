//! What a port leaves for a person, and where it stands.

use std::ops::Range;

use bstr::ByteSlice;

use crate::catalog::{Level, Rule};
use crate::edit::Edits;
use crate::syntax::lines::{self, Locator, Position};

/// A finding as a rule raises it, at bytes of the input.
#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: Rule,
    pub level: Level,
    pub span: Range<usize>,
    /// What the finding is about: mostly a name.
    pub subject: String,
    /// Replaces the rule's own help line.
    pub help: Option<String>,
    pub library: Option<String>,
}

impl Diagnostic {
    pub fn new(rule: Rule, span: Range<usize>, subject: impl AsRef<[u8]>) -> Self {
        const LONGEST_SUBJECT: usize = 120;
        let subject = subject.as_ref();
        let end = subject
            .get(LONGEST_SUBJECT..)
            .and_then(|_| subject.char_indices().nth(LONGEST_SUBJECT));
        let subject =
            String::from_utf8_lossy(&subject[..end.map_or(subject.len(), |(end, ..)| end)])
                .into_owned();
        Self { rule, level: rule.info().level, span, subject, help: None, library: None }
    }
}

/// A place in a file, with the text around it.
#[derive(Clone, Debug, Default)]
pub struct Place {
    pub position: Position,
    /// The line; a long one is cut around the mark.
    pub excerpt: String,
    /// The bytes of the excerpt that the finding is about.
    pub mark: Range<usize>,
}

impl Place {
    fn at(text: &[u8], position: Position, span: Range<usize>) -> Self {
        const REACH: usize = 120;
        let line = lines::line_around(text, span.start, REACH);
        let end = span.end.clamp(span.start, line.end);
        let mark = span.start - line.start..end - line.start;
        if let Ok(excerpt) = str::from_utf8(&text[line.clone()])
            && excerpt.get(mark.clone()).is_some()
        {
            return Self { position, excerpt: excerpt.to_owned(), mark };
        }
        let [before, marked, after] = [line.start..span.start, span.start..end, end..line.end]
            .map(|part| text[part].to_str_lossy());
        let mark = before.len()..before.len() + marked.len();
        Self { position, excerpt: [before, marked, after].concat(), mark }
    }

    /// The column after the mark, which ends within its line.
    pub fn end_column(&self) -> usize {
        self.position.column + self.excerpt[self.mark.clone()].chars().count()
    }
}

/// Something that a port leaves for a person.
#[derive(Clone, Debug)]
pub struct Finding {
    pub(crate) diagnostic: Diagnostic,
    pub(crate) input: Place,
    pub(crate) output: Place,
    pub(crate) is_denied: bool,
}

impl Finding {
    /// Sorts diagnostics, drops repeats, and places each in the input.
    pub(crate) fn locate_in_input(mut diagnostics: Vec<Diagnostic>, source: &[u8]) -> Vec<Self> {
        diagnostics.sort_by_key(|diagnostic| (diagnostic.span.start, diagnostic.rule));
        diagnostics.dedup_by(|a, b| {
            (a.span.start, a.rule, &a.subject) == (b.span.start, b.rule, &b.subject)
        });
        let mut locator = Locator::new(source);
        let place = |diagnostic: Diagnostic| Self {
            input: Place::at(
                source,
                locator.locate(diagnostic.span.start),
                diagnostic.span.clone(),
            ),
            output: Place::default(),
            diagnostic,
            is_denied: false,
        };
        diagnostics.into_iter().map(place).collect()
    }

    /// The same, and places each in the output too.
    pub(crate) fn locate(diagnostics: Vec<Diagnostic>, source: &[u8], edits: &Edits) -> Vec<Self> {
        let mut findings = Self::locate_in_input(diagnostics, source);
        if findings.is_empty() {
            return findings;
        }
        let ported = edits.apply(source);
        let (mut locator, mut follow) = (Locator::new(&ported), edits.follower());
        let edits = edits.as_slice();
        for Self { diagnostic, output, .. } in &mut findings {
            let start = follow(diagnostic.span.start);
            let renamed =
                edits.get(edits.partition_point(|edit| edit.span.end <= diagnostic.span.start));
            let length = renamed
                .filter(|edit| edit.span == diagnostic.span)
                .map_or(diagnostic.span.len(), |edit| edit.text.len());
            *output = Place::at(&ported, locator.locate(start), start..start + length);
        }
        findings
    }

    /// A finding in a text that is not being ported.
    pub(crate) fn in_text(diagnostic: Diagnostic, text: &[u8]) -> Self {
        let place = Place::at(
            text,
            Locator::new(text).locate(diagnostic.span.start),
            diagnostic.span.clone(),
        );
        Self { diagnostic, input: place.clone(), output: place, is_denied: false }
    }

    /// The rule's stable name, as `hipify-rs explain` takes it.
    pub fn rule(&self) -> &'static str {
        self.diagnostic.rule.info().name
    }

    /// How much it matters.
    pub fn level(&self) -> Level {
        self.diagnostic.level
    }

    /// What was found.
    pub fn message(&self) -> String {
        self.diagnostic.rule.info().message.replace("{name}", &self.diagnostic.subject)
    }

    /// What to try.
    pub fn help(&self) -> &str {
        self.diagnostic.help.as_deref().unwrap_or(self.diagnostic.rule.info().help)
    }

    /// The line and the column in the input, counted from 1; the column in characters.
    pub fn input_position(&self) -> (usize, usize) {
        (self.input.position.line, self.input.position.column)
    }

    /// The line and the column in the ported text.
    pub fn output_position(&self) -> (usize, usize) {
        (self.output.position.line, self.output.position.column)
    }
}
