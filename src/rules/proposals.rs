//! What the rules hand in.

use std::ops::Range;

use crate::catalog::Rule;
use crate::edit::Edit;
use crate::finding::Diagnostic;
use crate::syntax::{Kind, Syntax};
use crate::table::{Helper, Mapping, RUNTIME_HEADER, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    Helper(&'static Helper),
    Header(String),
}

#[derive(Default)]
pub struct Proposals {
    pub edits: Vec<Edit>,
    pub flags: Vec<Diagnostic>,
    /// What must be included, each with the offsets from its first use to its last.
    pub wanted: Vec<(Wanted, Range<usize>)>,
    /// Code that a rule has switched off. Nothing in it is worth a finding.
    pub disabled: Vec<Range<usize>>,
}

impl Proposals {
    pub fn replace(&mut self, span: Range<usize>, text: impl Into<Vec<u8>>) {
        self.edits.push(Edit { span, text: text.into() });
    }

    pub fn insert(&mut self, offset: usize, text: impl Into<Vec<u8>>) {
        self.replace(offset..offset, text);
    }

    /// Removes a token with the blanks after it.
    pub fn remove_word(&mut self, syntax: &Syntax, at: usize) {
        let after = &syntax.source[syntax.end(at)..];
        let blanks = after.iter().take_while(|byte| b" \t".contains(byte)).count();
        // The neighbours must not join into one token, or open a comment.
        let could_join = syntax.touches_next(at - 1)
            && syntax.kind(at - 1) != Kind::End
            && !syntax.is_any(at - 1, b"(,;{}");
        self.replace(syntax.start(at)..syntax.end(at) + blanks, if could_join { " " } else { "" });
    }

    pub fn surround(&mut self, span: Range<usize>, before: &str, after: &str) {
        self.insert(span.start, before);
        self.insert(span.end, after);
    }

    /// Returns the flag, so that its level or its help can be changed.
    pub fn flag(
        &mut self,
        rule: Rule,
        span: Range<usize>,
        subject: impl AsRef<[u8]>,
    ) -> &mut Diagnostic {
        self.flags.push_mut(Diagnostic::new(rule, span, subject))
    }

    pub fn need_helper(&mut self, name: &str, offset: usize) {
        self.want(
            Wanted::Helper(Helper::named(name).expect("a helper in mappings/compat")),
            offset,
        );
    }

    pub fn need_runtime(&mut self, offset: usize) {
        self.want(Wanted::Header(RUNTIME_HEADER.to_owned()), offset);
    }

    fn want(&mut self, wanted: Wanted, offset: usize) {
        match self.wanted.iter_mut().find(|(earlier, _)| *earlier == wanted) {
            Some((_, uses)) => *uses = uses.start.min(offset)..uses.end.max(offset),
            None => self.wanted.push((wanted, offset..offset)),
        }
    }

    /// Asks for what a row's target needs.
    pub fn need_row(&mut self, mapping: &Mapping, offset: usize) {
        let header = mapping.header.clone().map(Wanted::Header);
        for wanted in header.into_iter().chain(mapping.helper().map(Wanted::Helper)) {
            self.want(wanted, offset);
        }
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
            let flag = self.flag(rule, span.clone(), subject);
            flag.help = help;
            flag.library = Some(mapping.origin.library.clone());
            if verdict == Verdict::Unsupported {
                flag.level = crate::catalog::Level::Error;
            }
        }
    }
}
