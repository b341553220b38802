//! Gathers one file's edits and findings. The first edit to claim a byte keeps it, so the rules
//! that know most run first and edits never overlap.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::edit::{Edit, Edits, Overlap};
use crate::finding::Diagnostic;
use crate::model::Control;
use crate::options::Options;
use crate::syntax::lines;
use crate::table::{Helper, Table};

pub type Span = Range<usize>;

enum Change {
    Text(Vec<u8>),
    /// A word goes, and the blanks that it leaves.
    Erased,
}

/// What a build file's port knows of the run and of the file's place.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub options: &'a Options,
    pub table: &'a Table,
    /// Whether `--rename` leaves the file at a path as it is called.
    pub keeps_name: &'a dyn Fn(&[u8]) -> bool,
    /// From the file's folder to the one that holds the helpers' folder. Text on its own has none.
    pub way_to_helpers: Option<&'a str>,
}

pub struct Draft<'a> {
    pub source: &'a [u8],
    setting: Setting<'a>,
    pub newline: &'static str,
    /// By start and end.
    changes: BTreeMap<(usize, usize), Change>,
    diagnostics: Vec<Diagnostic>,
    /// Where each line begins that has a finding, allowed or not.
    pub reported_lines: FxHashSet<usize>,
    comments: Vec<Span>,
    control: Control,
    has_asked_for_gpus: bool,
}

impl<'a> Deref for Draft<'a> {
    type Target = Setting<'a>;

    fn deref(&self) -> &Setting<'a> {
        &self.setting
    }
}

impl<'a> Draft<'a> {
    pub fn new(source: &'a [u8], setting: Setting<'a>) -> Self {
        let newline = lines::newline_of(source);
        Self {
            source,
            setting,
            newline,
            changes: BTreeMap::new(),
            diagnostics: Vec::new(),
            reported_lines: FxHashSet::default(),
            comments: Vec::new(),
            control: Control::default(),
            has_asked_for_gpus: false,
        }
    }

    pub fn text(&self, span: &Span) -> &'a [u8] {
        &self.source[span.clone()]
    }

    /// The way from this file's folder to one in the helpers' folder.
    pub fn support_path(&self, name: &str) -> Option<String> {
        Some(format!("{}{}/{name}", self.way_to_helpers?, Helper::FOLDER))
    }

    /// Reads `# hipify: off` and its like.
    pub fn obey(&mut self, comments: &[Span]) {
        self.comments = comments.into();
        self.control = Control::read(self.source, comments);
        self.diagnostics.append(&mut self.control.mistakes);
    }

    pub fn is_protected(&self, offset: usize) -> bool {
        self.control.is_off(offset)
    }

    /// The text is in no comment, and no edit has claimed any of it.
    pub fn is_left(&self, span: &Span) -> bool {
        let comment = self.comments.get(self.comments.partition_point(|it| it.end <= span.start));
        let before = self.changes.range(..(span.end, 0)).next_back();
        comment.is_none_or(|it| span.start < it.start)
            && before.is_none_or(|(&(_, end), _)| end <= span.start)
    }

    fn claim(&mut self, span: Span, change: Change) -> bool {
        let before = self.changes.range(..(span.end, 0)).next_back();
        let is_free = before.is_none_or(|(&(_, end), _)| end <= span.start)
            && (span.is_empty() || !self.is_protected(span.start));
        if is_free {
            match (self.changes.get_mut(&(span.start, span.end)), change) {
                (Some(Change::Text(earlier)), Change::Text(text)) => earlier.extend(text),
                (_, change) => drop(self.changes.insert((span.start, span.end), change)),
            }
        }
        is_free
    }

    /// Returns whether the bytes were still free.
    pub fn replace(&mut self, span: Span, text: impl AsRef<[u8]>) -> bool {
        self.claim(span, Change::Text(text.as_ref().into()))
    }

    pub fn insert(&mut self, offset: usize, text: impl AsRef<[u8]>) {
        self.replace(offset..offset, text);
    }

    pub fn erase(&mut self, span: Span) {
        self.claim(span, Change::Erased);
    }

    /// The blanks before this offset, if it is the first thing on its line.
    pub fn indent(&self, offset: usize) -> Option<&'a [u8]> {
        let start = blanks_before(self.source, offset);
        starts_line(self.source, start).then(|| &self.source[start..offset])
    }

    /// Adds lines before the statement that starts here, indented like it.
    pub fn lines_before(&mut self, offset: usize, lines: &str) {
        let indent = self.indent(offset).unwrap_or_default();
        let text = lines.lines().map(|line| [line.as_bytes(), self.newline.as_bytes(), indent]);
        self.insert(offset, text.flatten().collect::<Vec<_>>().concat());
    }

    /// Adds lines after the statement, indented like it. The span holds any comment behind it.
    pub fn lines_after(&mut self, statement: &Span, lines: impl AsRef<[u8]>) {
        let indent = self.indent(statement.start).unwrap_or_default();
        let text = lines.as_ref().lines().map(|line| {
            [self.newline.as_bytes(), if line.is_empty() { b"" } else { indent }, line]
        });
        self.insert(statement.end, text.flatten().collect::<Vec<_>>().concat());
    }

    pub fn report(&mut self, rule: Rule, span: Span) {
        self.raise(Diagnostic::new(rule, span.clone(), self.text(&span)));
    }

    pub fn raise(&mut self, diagnostic: Diagnostic) {
        if diagnostic.rule != Rule::NoTargetGpu {
            self.reported_lines.insert(lines::line_start(self.source, diagnostic.span.start));
        }
        if !self.is_protected(diagnostic.span.start) && !self.control.allows(&diagnostic) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// The target GPUs, as the default of this variable. It is a finding if the user named none.
    pub fn gpus(&mut self, separator: &str, variable: &[u8], at: Span) -> String {
        if !self.options.arch.is_empty() {
            return self.options.arch.join(separator);
        }
        if !std::mem::replace(&mut self.has_asked_for_gpus, true) {
            self.raise(Diagnostic::new(Rule::NoTargetGpu, at, variable));
        }
        "native".into()
    }

    /// Reports the line on which an earlier port set other GPUs than are asked for now.
    pub fn check_gpus(&mut self) {
        for (start, variable) in [("", "HIP_ARCH ?= "), ("set(", "CMAKE_HIP_ARCHITECTURES \"")] {
            let Some(at) = self.source.find([start, variable].concat()) else { continue };
            let line = &self.source[at..lines::next_line(self.source, at)];
            if !self.options.arch.iter().all(|gpu| line.contains_str(gpu)) {
                let name = variable
                    .find(' ')
                    .map_or(0..0, |length| at + start.len()..at + start.len() + length);
                self.report(Rule::GpusSetAlready, name);
            }
        }
    }

    pub fn finish(self) -> Result<(Edits, Vec<Diagnostic>), Overlap> {
        let source = self.source;
        let mut edits: Vec<Edit> = Vec::new();
        let mut changes = self.changes.into_iter().peekable();
        while let Some(((mut start, mut end), change)) = changes.next() {
            match change {
                Change::Text(text) => edits.push(Edit { span: start..end, text }),
                Change::Erased => {
                    while let Some(((_, next_end), _)) = changes.next_if(|((next, _), change)| {
                        matches!(change, Change::Erased) && blanks_after(source, end) >= *next
                    }) {
                        end = next_end;
                    }
                    // A statement's last line takes the backslash above, whose line may go too.
                    let mut wide = with_blanks(source, start..end);
                    while let Some(last) =
                        edits.pop_if(|last| last.text.is_empty() && last.span.end > wide.start)
                    {
                        start = last.span.start;
                        wide = with_blanks(source, start..end);
                    }
                    let floor = edits.last().map_or(0, |edit| edit.span.end);
                    let ceiling = changes.peek().map_or(source.len(), |((next, _), _)| *next);
                    let fits = floor <= wide.start && wide.end <= ceiling;
                    let span = if fits { wide } else { start..end };
                    edits.push(Edit { span, text: Vec::new() });
                }
            }
        }
        Ok((Edits::new(source, edits)?, self.diagnostics))
    }
}

fn is_blank(byte: &&u8) -> bool {
    matches!(byte, b' ' | b'\t')
}

fn blanks_before(source: &[u8], offset: usize) -> usize {
    offset - source[..offset].iter().rev().take_while(is_blank).count()
}

fn blanks_after(source: &[u8], offset: usize) -> usize {
    offset + source[offset..].iter().take_while(is_blank).count()
}

fn starts_line(source: &[u8], offset: usize) -> bool {
    offset <= lines::text_start(source) || source[offset - 1] == b'\n'
}

/// What goes with an erased word: its line if that is left empty, or else the blanks on one side.
fn with_blanks(source: &[u8], word: Span) -> Span {
    let (start, end) = (blanks_before(source, word.start), blanks_after(source, word.end));
    if !starts_line(source, start) {
        return if start < word.start { start..word.end } else { word.start..end };
    }
    let ends = |endings: [&str; 2]| {
        endings.into_iter().find(|it| source[end..].starts_with_str(it)).map(str::len)
    };
    if let Some(length) = ends(["\\\n", "\\\r\n"]) {
        // A recipe's first line keeps its tab.
        let is_continued = ["\\\n", "\\\r\n"].iter().any(|it| source[..start].ends_with_str(it));
        return if is_continued { start..end + length } else { word.start..end };
    }
    let Some(length) = ends(["\n", "\r\n"]).or((end == source.len()).then_some(0)) else {
        return word.start..end;
    };
    match ["\\\n", "\\\r\n"].iter().find(|it| source[..start].ends_with_str(it)) {
        Some(continuation) => blanks_before(source, start - continuation.len())..end,
        None => start..end + length,
    }
}
