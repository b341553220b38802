//! Findings for people: each cause once, however many files have it, and the errors last.

use std::ffi::OsString;
use std::sync::Arc;

use clap::builder::styling::{AnsiColor, Style};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{Ending, File, Printer};
use crate::catalog::{Level, Rule};
use crate::finding::{Finding, Place};
use crate::output::text::{BOLD, counted, printable, printable_path};

/// Of the causes that share a rule and a help line, so many get their source line, ...
const MOST_IN_FULL: usize = 3;
/// ... and so many more get one line each.
const MOST_IN_BRIEF: usize = 20;
const MOST_FILES: usize = 5;
const MOST_LINES: usize = 8;
const SEE_ALL: &str = "`--format short` lists all";

const GUTTER: Style = AnsiColor::BrightBlue.on_default().bold();

#[derive(Default)]
pub struct Human {
    causes: Vec<Cause>,
    index: FxHashMap<(Rule, Level), FxHashMap<String, usize>>,
    /// The file of the last finding, and its name as it is shown.
    file: (OsString, Arc<str>),
}

/// The findings that share a rule, a level and a subject.
struct Cause {
    first: Finding,
    path: Arc<str>,
    place: Place,
    repeat_count: usize,
    /// The first files with the other findings, in order.
    repeats: Vec<Repeats>,
    /// How many more such files there are, and the last of them.
    other_files: (usize, Option<Arc<str>>),
}

struct Repeats {
    path: Arc<str>,
    /// Each line once, and one more than are shown.
    lines: Vec<usize>,
}

impl Printer for Human {
    fn finding(&mut self, file: &File, finding: &Finding) -> String {
        if self.file.0 != file.path().as_os_str() {
            self.file = (file.path().into(), printable_path(file.path()).into());
        }
        let (path, place) = (&self.file.1, file.place(finding));
        let subjects = self.index.entry((finding.diagnostic.rule, finding.level())).or_default();
        match subjects.get(&finding.diagnostic.subject) {
            Some(&index) => self.causes[index].repeat(path, place.position.line),
            None => {
                subjects.insert(finding.diagnostic.subject.clone(), self.causes.len());
                self.causes.push(Cause {
                    first: finding.clone(),
                    path: path.clone(),
                    place: place.clone(),
                    repeat_count: 0,
                    repeats: Vec::new(),
                    other_files: (0, None),
                });
            }
        }
        String::new()
    }

    fn finish(&mut self, _: &Ending) -> String {
        let mut order = FxHashMap::default();
        let mut causes: Vec<_> = (self.causes.iter())
            .map(|cause| {
                let (first, next) = (&cause.first, order.len());
                let family = order.entry((first.rule(), first.level(), first.help()));
                ((first.level(), *family.or_insert(next)), cause)
            })
            .collect();
        causes.sort_by_key(|&(family, _)| family);

        let mut text = String::new();
        for family in causes.chunk_by(|a, b| a.0 == b.0) {
            let family: Vec<_> = family.iter().map(|&(_, cause)| cause).collect();
            let in_full = if family.len() > MOST_IN_FULL + 1 { MOST_IN_FULL } else { family.len() };
            let (whole, brief) = family.split_at(in_full);
            text.extend(whole.iter().map(|cause| cause.in_full()));
            text.extend((!brief.is_empty()).then(|| in_brief(brief)));
        }
        text
    }
}

impl Cause {
    fn repeat(&mut self, path: &Arc<str>, line: usize) {
        self.repeat_count += 1;
        if let Some(file) = self.repeats.last_mut().filter(|file| file.path == *path) {
            if file.lines.len() <= MOST_LINES && file.lines.last() != Some(&line) {
                file.lines.push(line);
            }
        } else if self.repeats.len() < MOST_FILES {
            self.repeats.push(Repeats { path: path.clone(), lines: vec![line] });
        } else if self.other_files.1.as_ref() != Some(path) {
            self.other_files = (self.other_files.0 + 1, Some(path.clone()));
        }
    }

    fn in_full(&self) -> String {
        let Place { position, excerpt, mark } = &self.place;
        let [lead, through_mark, line] = [mark.start, mark.end, excerpt.len()]
            .map(|end| printable(excerpt[..end].replace('\t', " ").trim_start()).into_owned());
        let (number, column, style) = (position.line, position.column, style(self.first.level()));
        let margin = " ".repeat(number.to_string().len());
        let indent = " ".repeat(lead.width());
        let carets = "^".repeat(through_mark.width().saturating_sub(lead.width()).max(1));

        let mut text = title(&self.first, &self.first.message());
        text += &format!(
            "{margin}{GUTTER}-->{GUTTER:#} {}:{number}:{column}\n\
             {GUTTER}{number} |{GUTTER:#} {line}\n\
             {GUTTER}{margin} |{GUTTER:#} {indent}{style}{carets}{style:#}\n",
            self.path
        );
        text += &aside(&margin, "help", &printable(self.first.help()));
        if self.first.is_denied {
            text += &aside(&margin, "note", "this finding is denied, so the run fails");
        }
        if !self.repeats.is_empty() {
            text += &aside(&margin, "note", &self.other_places());
        }
        text + "\n"
    }

    fn other_places(&self) -> String {
        let mut lines = vec![format!("{} more like it:", self.repeat_count)];
        for file in &self.repeats {
            let shown: Vec<_> = file.lines.iter().take(MOST_LINES).map(usize::to_string).collect();
            let rest = if file.lines.len() > MOST_LINES { ", ..." } else { "" };
            lines.push(format!("{}:{}{rest}", file.path, shown.join(", ")));
        }
        if let (count @ 1.., _) = self.other_files {
            let files = counted(count, "other file");
            lines.push(format!("and in {files}; {SEE_ALL}"));
        }
        lines.join(if self.repeats.len() == 1 { " " } else { "\n" })
    }
}

fn in_brief(causes: &[&Cause]) -> String {
    let mut lines: Vec<_> = (causes.iter().take(MOST_IN_BRIEF))
        .map(|cause| {
            let repeats = match cause.repeat_count {
                0 => String::new(),
                count => format!(" ({count} more like it)"),
            };
            let (line, message) = (cause.place.position.line, cause.first.message());
            format!("{}:{line}: {}{repeats}", cause.path, printable(&message))
        })
        .collect();
    if causes.len() > MOST_IN_BRIEF {
        lines.push(format!("and {}; {SEE_ALL}", counted(causes.len() - MOST_IN_BRIEF, "other")));
    }
    let heading = format!("{} more causes, with the same help", causes.len());
    format!("{}  {}\n\n", title(&causes[0].first, &heading), lines.join("\n  "))
}

pub fn style(level: Level) -> Style {
    let color = match level {
        Level::Error => AnsiColor::Red,
        Level::Warning => AnsiColor::Yellow,
        Level::Note => AnsiColor::Cyan,
    };
    color.on_default().bold()
}

fn title(finding: &Finding, text: &str) -> String {
    let (level, rule, style) = (finding.level(), finding.rule(), style(finding.level()));
    format!("{style}{level}[{rule}]{style:#}{BOLD}: {}{BOLD:#}\n", printable(text))
}

fn aside(margin: &str, label: &str, text: &str) -> String {
    let text = text.replace('\n', &format!("\n{margin}         "));
    format!("{margin} {GUTTER}={GUTTER:#} {BOLD}{label}{BOLD:#}: {text}\n")
}
