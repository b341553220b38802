//! Findings for people: each cause once, however many files have it, and the errors last.

use std::ffi::OsString;

use clap::builder::styling::{AnsiColor, Style};
use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::{Ending, File, Printer};
use crate::finding::{Finding, Level, Place, Rule};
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
    index: FxHashMap<(Rule, Level, String), usize>,
    /// The file of the last finding, and its name as it is shown.
    file: (OsString, String),
}

/// The findings that share a rule, a level and a subject.
struct Cause {
    first: Finding,
    path: String,
    place: Place,
    /// The files with the other findings, in order.
    repeats: Vec<Repeats>,
}

struct Repeats {
    path: String,
    count: usize,
    /// Each line once, and one more than are shown.
    lines: Vec<usize>,
}

impl Printer for Human {
    fn finding(&mut self, file: &File, finding: &Finding) -> String {
        if self.file.0 != file.path().as_os_str() {
            self.file = (file.path().into(), printable_path(file.path()));
        }
        let (path, place) = (&self.file.1, file.place(finding));
        let key = (finding.flag.rule, finding.level(), finding.flag.subject.clone());
        let index = *self.index.entry(key).or_insert(self.causes.len());
        match self.causes.get_mut(index) {
            Some(cause) => cause.repeat(path, place.position.line),
            None => self.causes.push(Cause {
                first: finding.clone(),
                path: path.clone(),
                place: place.clone(),
                repeats: Vec::new(),
            }),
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
    fn repeat(&mut self, path: &str, line: usize) {
        match self.repeats.last_mut().filter(|file| file.path == path) {
            Some(file) => {
                file.count += 1;
                if file.lines.len() <= MOST_LINES && file.lines.last() != Some(&line) {
                    file.lines.push(line);
                }
            }
            None => {
                self.repeats.push(Repeats { path: path.to_owned(), count: 1, lines: vec![line] })
            }
        }
    }

    fn repeat_count(&self) -> usize {
        self.repeats.iter().map(|file| file.count).sum()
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
        let mut lines = vec![format!("{} more like it:", self.repeat_count())];
        for file in self.repeats.iter().take(MOST_FILES) {
            let shown: Vec<_> = file.lines.iter().take(MOST_LINES).map(usize::to_string).collect();
            let rest = if file.lines.len() > MOST_LINES { ", ..." } else { "" };
            lines.push(format!("{}:{}{rest}", file.path, shown.join(", ")));
        }
        if self.repeats.len() > MOST_FILES {
            let files = counted(self.repeats.len() - MOST_FILES, "other file");
            lines.push(format!("and in {files}; {SEE_ALL}"));
        }
        lines.join(if self.repeats.len() == 1 { " " } else { "\n" })
    }
}

fn in_brief(causes: &[&Cause]) -> String {
    let mut lines: Vec<_> = (causes.iter().take(MOST_IN_BRIEF))
        .map(|cause| {
            let repeats = match cause.repeat_count() {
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
