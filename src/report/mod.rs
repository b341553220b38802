//! How much of a tree ports by itself, and what is left. Does no I/O.

mod hidden;
pub mod json;
pub mod page;
mod priorities;
pub mod terminal;

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::catalog::{Level, Rule};
use crate::finding::Finding;
use crate::output::diff;
use crate::output::findings::json::Failure;
use crate::output::text::counted;
use crate::project::Ported;
use hidden::Hidden;

/// What a person must do about a file. The hardest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    Manual,
    Review,
    Automatic,
}

/// Findings by level. The greater of two is the harder.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Tally {
    errors: usize,
    warnings: usize,
    notes: usize,
}

impl Tally {
    fn add(&mut self, level: Level) {
        *match level {
            Level::Error => &mut self.errors,
            Level::Warning => &mut self.warnings,
            Level::Note => &mut self.notes,
        } += 1;
    }

    /// As in "3 errors and 1 note". `None` if there is no finding.
    fn in_words(self) -> Option<String> {
        let counts = [(self.errors, "error"), (self.warnings, "warning"), (self.notes, "note")];
        let counts = counts.into_iter().filter(|&(count, _)| count > 0);
        let words = Vec::from_iter(counts.map(|(count, noun)| counted(count, noun)));
        Some(match words.split_last()? {
            (only, []) => only.clone(),
            (last, rest) => format!("{} and {last}", rest.join(", ")),
        })
    }
}

/// A file that changes, or has a finding.
pub struct File {
    path: PathBuf,
    new_path: PathBuf,
    /// How many names are ported, by library.
    ported: BTreeMap<String, usize>,
    tally: Tally,
    findings: Vec<Finding>,
    /// The findings that `--allow` took out.
    hidden: Vec<(Rule, Level)>,
    changes: bool,
    hunks: Vec<u8>,
    /// The hardest state among the project's headers that it includes.
    of_headers: State,
    /// Those of them that have errors or warnings of their own.
    hard_headers: Vec<PathBuf>,
    /// One of its headers has an error or a warning, hidden or not.
    includes_work: bool,
}

impl File {
    /// `None` for a file with nothing to port.
    pub fn of(file: Ported, hidden: &[Finding], keeps_diff: bool) -> Option<Self> {
        let changes = file.changes();
        if !changes && file.port.findings.is_empty() && hidden.is_empty() {
            return None;
        }
        let Ported { path, new_path, original, port, .. } = file;
        let (mut ported, mut tally, mut hunks) = (BTreeMap::new(), Tally::default(), Vec::new());
        for ((library, _), count) in port.counts.into_iter().filter(|(_, count)| count.ported > 0) {
            *ported.entry(library).or_default() += count.ported;
        }
        port.findings.iter().for_each(|finding| tally.add(finding.level()));
        if keeps_diff {
            diff::write_hunks(&original, port.edits.as_slice(), &mut hunks);
        }
        Some(Self {
            path,
            new_path,
            ported,
            tally,
            findings: port.findings,
            hidden: hidden.iter().map(|it| (it.diagnostic.rule, it.level())).collect(),
            changes,
            hunks,
            of_headers: State::Automatic,
            hard_headers: Vec::new(),
            includes_work: false,
        })
    }

    /// A file is automatic only if all that it includes is.
    pub fn take_in_headers(files: &mut [Self], headers_of: impl Fn(&Path) -> Vec<PathBuf>) {
        let hard = files.iter().filter(|file| file.has_work());
        let hard = BTreeMap::from_iter(hard.map(|file| (file.path.clone(), file.own_state())));
        for file in files.iter_mut().filter(|_| !hard.is_empty()) {
            for path in headers_of(&file.path).into_iter().filter(|path| *path != file.path) {
                let Some(&state) = hard.get(&path) else { continue };
                file.includes_work = true;
                file.of_headers = file.of_headers.min(state);
                file.hard_headers.extend((state != State::Automatic).then_some(path));
            }
        }
    }

    /// It has an error or a warning of its own, hidden or not.
    fn has_work(&self) -> bool {
        self.own_state() != State::Automatic
            || self.hidden.iter().any(|&(_, level)| level > Level::Note)
    }

    fn state(&self) -> State {
        self.own_state().min(self.of_headers)
    }

    fn own_state(&self) -> State {
        match self.tally {
            Tally { errors: 1.., .. } => State::Manual,
            Tally { warnings: 1.., .. } => State::Review,
            _ => State::Automatic,
        }
    }

    fn ported_names(&self) -> usize {
        self.ported.values().sum()
    }
}

#[derive(Default, Serialize)]
pub struct Totals {
    /// Every source that was looked at: the sum of the next five.
    files: usize,
    automatic: usize,
    review: usize,
    manual: usize,
    unchanged: usize,
    pub failed: usize,
    ported: usize,
    #[serde(flatten)]
    tally: Tally,
    pub denied: usize,
}

#[derive(Default, Serialize)]
struct LibraryRow {
    /// `None` holds the findings that are about no library's name, such as PTX.
    name: Option<String>,
    ported: usize,
    #[serde(flatten)]
    tally: Tally,
}

#[derive(Serialize)]
struct RuleRow {
    name: &'static str,
    files: usize,
    #[serde(flatten)]
    tally: Tally,
    /// The commonest first.
    subjects: Vec<Subject>,
}

#[derive(Serialize)]
struct Subject {
    name: String,
    count: usize,
}

/// The options that a report was made with, as the user wrote them.
#[derive(Serialize)]
pub struct OptionsUsed {
    /// Each as `--allow=error`.
    pub flags: Vec<String>,
    /// The path of the configuration, if one was read.
    pub config: Option<String>,
    /// What it sets, each as `allow = ["error"]`.
    pub configured: Vec<String>,
}

impl OptionsUsed {
    fn in_words(&self) -> String {
        let flags = (!self.flags.is_empty()).then(|| self.flags.join(" "));
        let config = self.config.as_ref().filter(|_| !self.configured.is_empty());
        let configured = config.map(|path| format!("{path} sets {}", self.configured.join(", ")));
        match Vec::from_iter(flags.into_iter().chain(configured)).as_slice() {
            [] => "the defaults".to_owned(),
            parts => parts.join("; "),
        }
    }
}

/// Each list has the hardest first.
pub struct Report {
    pub totals: Totals,
    hidden: Hidden,
    options: OptionsUsed,
    libraries: Vec<LibraryRow>,
    rules: Vec<RuleRow>,
    files: Vec<File>,
    failures: Vec<(PathBuf, String)>,
}

impl Report {
    pub fn new(
        mut files: Vec<File>,
        mut unchanged: usize,
        failures: Vec<(PathBuf, String)>,
        options: OptionsUsed,
    ) -> Self {
        let hidden = Hidden::of(&files, failures.len());
        unchanged += files.extract_if(.., |file| !file.changes && file.findings.is_empty()).count();
        files.sort_by_key(|file| (file.state(), Reverse((file.tally, file.ported_names()))));
        let count = |state| files.iter().filter(|file| file.state() == state).count();
        let mut totals = Totals {
            files: files.len() + unchanged + failures.len(),
            automatic: count(State::Automatic),
            review: count(State::Review),
            manual: count(State::Manual),
            unchanged,
            failed: failures.len(),
            ported: files.iter().map(File::ported_names).sum(),
            ..Totals::default()
        };
        for finding in files.iter().flat_map(|file| &file.findings) {
            totals.tally.add(finding.level());
            totals.denied += usize::from(finding.is_denied);
        }
        let (libraries, rules) = (by_library(&files), by_rule(&files));
        Self { totals, hidden, options, libraries, rules, files, failures }
    }

    fn headline(&self) -> String {
        let Totals { files, unchanged, automatic, .. } = self.totals;
        let headline = match files - unchanged {
            0 if files == 0 => "No C, C++ or CUDA file was found".to_owned(),
            0 if self.hidden.work().is_some() => format!("No change in {}", counted(files, "file")),
            0 => format!("Nothing to port in {}", counted(files, "file")),
            all => share(automatic, all),
        };
        match self.hidden.work() {
            Some(work) => format!("{headline}, with {work} hidden"),
            None => headline,
        }
    }

    /// What is left to do in a file of this state.
    fn meaning(&self, state: State) -> &'static str {
        match state {
            State::Automatic if self.hidden.work().is_some() => "no error or warning is shown",
            State::Automatic => "nothing is left to do",
            State::Review => "warnings to check",
            State::Manual => "errors to mend by hand",
        }
    }

    /// The names that are ported and the findings that remain, in one line.
    fn balance(&self) -> String {
        let Totals { ported, tally: Tally { errors, warnings, notes }, .. } = self.totals;
        let [ported, errors, warnings, notes] =
            [(ported, "name"), (errors, "error"), (warnings, "warning"), (notes, "note")]
                .map(|(count, noun)| counted(count, noun));
        let verb = if self.hidden.rules.is_empty() { "left" } else { "shown" };
        format!("{ported} ported; {errors}, {warnings} and {notes} {verb}")
    }

    fn failures(&self, name: impl Fn(&Path) -> String) -> Vec<Failure> {
        let failure = |(path, message): &(PathBuf, String)| Failure {
            path: name(path),
            message: message.clone(),
        };
        self.failures.iter().map(failure).collect()
    }
}

fn share(automatic: usize, all: usize) -> String {
    format!(
        "{automatic} of {} with CUDA {} ({}%)",
        counted(all, "file"),
        if automatic == 1 || all == 1 { "ports by itself" } else { "port by themselves" },
        // Rounded down, so that 100% means all.
        100 * automatic / all
    )
}

fn by_library(files: &[File]) -> Vec<LibraryRow> {
    let mut sums = BTreeMap::<Option<&String>, (Tally, usize)>::new();
    for file in files {
        for (library, count) in &file.ported {
            sums.entry(Some(library)).or_default().1 += count;
        }
        for finding in &file.findings {
            sums.entry(finding.diagnostic.library.as_ref()).or_default().0.add(finding.level());
        }
    }
    let mut sums = Vec::from_iter(sums);
    sums.sort_by_key(|&(_, sum)| Reverse(sum));
    (sums.into_iter())
        .map(|(name, (tally, ported))| LibraryRow { name: name.cloned(), ported, tally })
        .collect()
}

fn by_rule(files: &[File]) -> Vec<RuleRow> {
    let mut findings = BTreeMap::<Rule, Vec<(usize, &Finding)>>::new();
    for (index, file) in files.iter().enumerate() {
        for finding in &file.findings {
            findings.entry(finding.diagnostic.rule).or_default().push((index, finding));
        }
    }
    let row = |(rule, findings): (Rule, Vec<(usize, &Finding)>)| {
        let (mut tally, mut counts) = (Tally::default(), BTreeMap::<&str, usize>::new());
        for (_, finding) in &findings {
            tally.add(finding.level());
            *counts.entry(&finding.diagnostic.subject).or_default() += 1;
        }
        let mut subjects: Vec<_> = (counts.into_iter().filter(|(name, _)| !name.is_empty()))
            .map(|(name, count)| Subject { name: name.to_owned(), count })
            .collect();
        subjects.sort_by_key(|subject| Reverse(subject.count));
        let files = findings.chunk_by(|a, b| a.0 == b.0).count();
        RuleRow { name: rule.info().name, files, tally, subjects }
    };
    let mut rows: Vec<_> = findings.into_iter().map(row).collect();
    rows.sort_by_key(|row| Reverse(row.tally));
    rows
}
