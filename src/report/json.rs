//! Version 1 of the report as JSON. `docs/findings.md` describes it.

use std::path::Path;

use serde::Serialize;

use super::{File, Hidden, LibraryRow, OptionsUsed, Report, RuleRow, State, Tally, Totals};
use crate::output::findings::json::{Entry, Failure};
use crate::output::text::path_text;
use crate::output::{findings, json};
use crate::project::root::Names;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    summary: &'a Totals,
    hidden: &'a Hidden,
    options: &'a OptionsUsed,
    libraries: &'a [LibraryRow],
    rules: &'a [RuleRow],
    files: Vec<FileRow>,
    findings: Vec<Entry>,
    failures: Vec<Failure>,
}

#[derive(Serialize)]
struct FileRow {
    path: String,
    state: State,
    ported: usize,
    #[serde(flatten)]
    tally: Tally,
}

pub fn text(report: &Report, names: &Names) -> String {
    let name = |path: &Path| path_text(names.to_open(path));
    let row = |file: &File| FileRow {
        path: name(&file.path),
        state: file.state(),
        ported: file.ported_names(),
        tally: file.tally,
    };
    let entries = report.files.iter().flat_map(|file| {
        let [input, output] = [&file.path, &file.new_path].map(|path| names.to_open(path));
        let paths = findings::File { input, output, is_written: false };
        file.findings.iter().map(move |finding| Entry::new(&paths, finding))
    });
    let document = Document {
        version: 1,
        summary: &report.totals,
        hidden: &report.hidden,
        options: &report.options,
        libraries: &report.libraries,
        rules: &report.rules,
        files: report.files.iter().map(row).collect(),
        findings: entries.collect(),
        failures: report.failures(name),
    };
    json::line(&document) + "\n"
}
