//! A fix is what one rule does at one place: its changes, its findings and what it needs included.
//! They are kept or dropped together.

mod resolve;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub use resolve::resolve;

use crate::catalog::{Level, Rule};
use crate::finding::Diagnostic;
use crate::syntax::{Kind, Node, Syntax};
use crate::table::{Helper, Mapping, RUNTIME_HEADER, Verdict};

/// Of two wraps around the very same text, the one of the earlier layer goes inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Layer {
    /// It stands for the expression itself.
    Value,
    /// It converts the value to the type that its place asks for.
    Conversion,
    /// It belongs to the list or the statement around, as a further argument does.
    Outer,
    /// It has lines of its own.
    Lines,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Action {
    /// Another fix inside is a conflict.
    Replace(Vec<u8>),
    /// Other fixes inside go with the old text.
    Overwrite(Vec<u8>),
    /// Other fixes may change the text inside.
    Wrap(Layer, Vec<u8>, Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Change {
    pub span: Range<usize>,
    pub action: Action,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Helper(&'static Helper),
    Header(String),
}

#[derive(Clone, Debug, Default)]
pub struct Fix {
    /// The offset of the token that called for it: a name, an operator or a bracket.
    pub offset: usize,
    /// The rule's place in the list of rules.
    pub author: usize,
    pub changes: Vec<Change>,
    pub diagnostics: Vec<Diagnostic>,
    pub wanted: Vec<Wanted>,
    /// Code that it switches off. Nothing in there is worth a finding.
    pub disabled: Option<Range<usize>>,
    /// In a macro's body, it is right whatever the arguments are.
    pub is_general: bool,
}

/// What the rules hand in.
#[derive(Default)]
pub struct Fixes {
    pub list: Vec<Fix>,
    /// The rule that is running.
    pub author: usize,
}

fn pushed<T>(list: &mut Vec<T>, item: T) -> &mut T {
    list.push(item);
    list.last_mut().expect("it has an item now")
}

impl Fixes {
    /// Begins a fix for the token at this offset.
    pub fn at(&mut self, offset: usize) -> &mut Fix {
        pushed(&mut self.list, Fix { offset, author: self.author, ..Fix::default() })
    }

    /// A fix that only reports.
    pub fn report(
        &mut self,
        rule: Rule,
        span: Range<usize>,
        subject: impl AsRef<[u8]>,
    ) -> &mut Diagnostic {
        self.at(span.start).report(rule, span, subject)
    }
}

impl Change {
    /// Each piece of text that it puts in.
    pub fn texts(&self) -> impl Iterator<Item = &[u8]> {
        let (first, second) = match &self.action {
            Action::Replace(text) | Action::Overwrite(text) => (text, None),
            Action::Wrap(_, before, after) => (before, Some(after.as_slice())),
        };
        std::iter::once(first.as_slice()).chain(second)
    }
}

impl Fix {
    pub fn change(&mut self, span: Range<usize>, action: Action) -> &mut Self {
        // Most fixes have one change, and a large file has very many.
        self.changes.reserve_exact(usize::from(self.changes.is_empty()));
        self.changes.push(Change { span, action });
        self
    }

    pub fn replace(&mut self, span: Range<usize>, text: impl Into<Vec<u8>>) -> &mut Self {
        self.change(span, Action::Replace(text.into()))
    }

    pub fn overwrite(&mut self, span: Range<usize>, text: impl Into<Vec<u8>>) -> &mut Self {
        self.change(span, Action::Overwrite(text.into()))
    }

    pub fn wrap(
        &mut self,
        layer: Layer,
        span: Range<usize>,
        before: impl Into<Vec<u8>>,
        after: impl Into<Vec<u8>>,
    ) -> &mut Self {
        self.change(span, Action::Wrap(layer, before.into(), after.into()))
    }

    /// Makes one replacement of those that follow each other with nothing in between.
    pub fn join_touching(&mut self) {
        self.changes.dedup_by(|next, last| match (&mut last.action, &next.action) {
            (Action::Replace(text), Action::Replace(more)) if last.span.end == next.span.start => {
                text.extend(more);
                last.span.end = next.span.end;
                true
            }
            _ => false,
        });
    }

    /// Removes a token with the blanks after it.
    pub fn remove_word(&mut self, syntax: &Syntax, at: usize) -> &mut Self {
        let after = &syntax.source[syntax.end(at)..];
        let blanks = after.iter().take_while(|byte| b" \t".contains(byte)).count();
        // The neighbours must not join into one token, or open a comment.
        let could_join = syntax.touches_next(at - 1)
            && !matches!(syntax.kind(at - 1), Kind::End | Kind::Scope | Kind::Arrow)
            && !syntax.is_any(at - 1, b"(,;{}.");
        self.replace(syntax.start(at)..syntax.end(at) + blanks, if could_join { " " } else { "" })
    }

    /// Turns `std::name` into `::name`, given the `std`.
    pub fn make_global(&mut self, namespace: Node) -> &mut Self {
        let span = namespace.span();
        // `a ? b :std::exp(x)` must not end up with three colons.
        let follows_colon = namespace.syntax.source[..span.start].ends_with(b":");
        self.replace(span, if follows_colon { " " } else { "" })
    }

    /// Returns the diagnostic, so that its level or its help can be changed.
    pub fn report(
        &mut self,
        rule: Rule,
        span: Range<usize>,
        subject: impl AsRef<[u8]>,
    ) -> &mut Diagnostic {
        pushed(&mut self.diagnostics, Diagnostic::new(rule, span, subject))
    }

    pub fn need_helper(&mut self, name: &str) -> &mut Self {
        self.wanted.push(Wanted::Helper(Helper::named(name).expect("a helper in mappings/compat")));
        self
    }

    pub fn need_runtime(&mut self) -> &mut Self {
        self.wanted.push(Wanted::Header(RUNTIME_HEADER.to_owned()));
        self
    }

    /// Asks for what a row's target needs.
    pub fn need_row(&mut self, mapping: &Mapping) -> &mut Self {
        self.wanted.extend(mapping.header.clone().map(Wanted::Header));
        self.wanted.extend(mapping.helper().map(Wanted::Helper));
        self
    }

    /// Gives the findings that a row calls for. `missing` is the rule for a row with no twin.
    pub fn report_row(
        &mut self,
        mapping: &Mapping,
        verdict: Verdict,
        missing: Rule,
        span: Range<usize>,
        subject: &[u8],
    ) {
        let own_help = mapping.help.clone();
        let general = match verdict {
            Verdict::Unsupported if mapping.rule().is_none() => Some((missing, own_help.clone())),
            Verdict::NeedsRocm(release) => Some((
                Rule::NeedsNewerRocm,
                Some(format!(
                    "pass `--rocm {release}` if the port need not build on an older ROCm"
                )),
            )),
            Verdict::Rename { target, differs: true } => Some((
                Rule::SignatureDiffers,
                own_help
                    .clone()
                    .or(Some(format!("compare the call with the declaration of `{target}`"))),
            )),
            _ => None,
        };
        for (rule, help) in general.into_iter().chain(mapping.rule().map(|rule| (rule, own_help))) {
            let diagnostic = self.report(rule, span.clone(), subject);
            diagnostic.help = help;
            diagnostic.library = Some(mapping.origin.library.clone());
            if verdict == Verdict::Unsupported {
                diagnostic.level = Level::Error;
            }
        }
    }
}
