//! The report as tables for a terminal.

use clap::builder::styling::{AnsiColor, Style};

use super::{Report, RuleRow, State, Tally};
use crate::catalog::Level;
use crate::output::findings::level_style;
use crate::output::text::{BOLD, counted, printable, printable_path};
use crate::project::root::Names;

const DIM: Style = Style::new().dimmed();
const MOST_FILES: usize = 20;
const BAR: usize = 30;

pub fn text(report: &Report, names: &Names) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", report.headline());
    text += &hidden(report).unwrap_or_default();
    if report.totals.files == report.totals.unchanged {
        return text;
    }
    text += &states(report);

    let libraries = report.libraries.iter().map(|row| {
        let name = printable(row.name.as_deref().unwrap_or("(no library)"));
        (row.tally, row.ported, name.into_owned())
    });
    text += &table(["ported", "library"], libraries);

    let width = report.rules.iter().map(|row| row.name.len()).max().unwrap_or_default();
    let rules = report.rules.iter().map(|row| {
        (row.tally, row.files, format!("{:width$}  {DIM}{}{DIM:#}", row.name, subjects(row)))
    });
    text += &table(["files", "rule"], rules);

    let left = report.totals.manual + report.totals.review;
    let files = (report.files.iter().take(left.min(MOST_FILES)))
        .map(|file| (file.tally, file.ported_names(), printable_path(names.of(&file.path))));
    text += &table(["ported", "file"], files);
    if left > MOST_FILES {
        let rest = counted(left - MOST_FILES, "easier file");
        text += &format!("{:38}and {rest}; `--html FILE` and `--format json` list all\n", "");
    }
    text
}

fn hidden(report: &Report) -> Option<String> {
    let (notice, options) = (report.hidden.notice()?, report.options.in_words());
    Some(format!("{notice}\nOptions: {}\n", printable(&options)))
}

fn states(report: &Report) -> String {
    let totals = &report.totals;
    let [automatic, review, manual] =
        [State::Automatic, State::Review, State::Manual].map(|state| report.meaning(state));
    let all = totals.files - totals.unchanged;
    let rows = [
        (totals.automatic, "automatic", automatic, AnsiColor::Green.on_default()),
        (totals.review, "review", review, level_style(Level::Warning)),
        (totals.manual, "manual", manual, level_style(Level::Error)),
        (totals.failed, "failed", "could not be read or ported", level_style(Level::Error)),
    ];
    let mut text = String::from("\n");
    for (count, name, meaning, style) in rows.into_iter().filter(|row| row.0 > 0) {
        let bar = "#".repeat((BAR * count).div_ceil(all));
        text += &format!("{count:8}  {name:9}  {style}{bar:BAR$}{style:#}  {meaning}\n");
    }
    if totals.unchanged > 0 {
        text += &format!("{:8}  unchanged\n", totals.unchanged);
    }
    text + &format!("\n{}\n", report.balance())
}

/// The numbers come first, so that a long or a wide name moves no column.
fn table(heads: [&str; 2], rows: impl Iterator<Item = (Tally, usize, String)>) -> String {
    let cell = |count: usize, style: Style| match count {
        0 => format!("{DIM}{:>9}{DIM:#}", "-"),
        _ => format!("{style}{count:9}{style:#}"),
    };
    let line = |(tally, count, name): (Tally, usize, String)| {
        let errors = cell(tally.errors, level_style(Level::Error));
        let warnings = cell(tally.warnings, level_style(Level::Warning));
        let [notes, count] = [tally.notes, count].map(|count| cell(count, Style::new()));
        format!("{errors}{warnings}{notes}{count}  {name}\n")
    };
    let (lines, [count, name]): (String, _) = (rows.map(line).collect(), heads);
    match lines.is_empty() {
        true => lines,
        false => format!("\n{BOLD}   errors warnings    notes{count:>9}  {name}{BOLD:#}\n{lines}"),
    }
}

/// The commonest, as many as fit the rest of a line.
fn subjects(rule: &RuleRow) -> String {
    const ROOM: usize = 40;
    let mut shown: Vec<String> = Vec::new();
    for subject in &rule.subjects {
        let used: usize = shown.iter().map(|name| name.len() + 2).sum();
        if !shown.is_empty() && used + subject.name.len() > ROOM {
            shown.push(format!("+{}", rule.subjects.len() - shown.len()));
            break;
        }
        shown.push(printable(&subject.name).into_owned());
    }
    shown.join(", ")
}
