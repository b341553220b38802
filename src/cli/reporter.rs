//! Takes findings through `--deny` and `--allow` to their format and its stream.

use std::path::Path;

use super::console::{self, Console};
use super::settings::Settings;
use super::summary::Summary;
use crate::catalog::Level;
use crate::finding::Finding;
use crate::output::findings::{Compiled, Ending, File, Printer};

pub struct Reporter<'a> {
    settings: &'a Settings,
    printer: Box<dyn Printer>,
}

impl<'a> Reporter<'a> {
    pub fn new(settings: &'a Settings) -> Self {
        Self { settings, printer: settings.format.printer() }
    }

    /// The paths are absolute. With no file written, the findings point into the input.
    pub fn tell(
        &mut self,
        (path, written): (&Path, Option<&Path>),
        mut findings: Vec<Finding>,
        console: &mut Console,
        summary: &mut Summary,
    ) {
        const FINDINGS_PER_WRITE: usize = 1000;
        let Settings { names, filter, format, quiet, project, .. } = self.settings;
        filter.apply(&mut findings);
        if findings.is_empty() {
            return;
        }
        findings.iter().for_each(|finding| summary.add_finding(finding));
        if *quiet && !format.takes_stdout() {
            findings.retain(|finding| finding.is_denied || finding.level() == Level::Error);
        }
        let new_path = project.new_path(path);
        let file = File {
            input: names.to_open(path),
            output: names.to_open(written.unwrap_or(&new_path)),
            is_written: written.is_some(),
        };
        for some in findings.chunks(FINDINGS_PER_WRITE) {
            let text: String = some.iter().map(|one| self.printer.finding(&file, one)).collect();
            self.show(&text, console);
        }
    }

    pub fn fail(&mut self, path: &Path, cause: &str, console: &mut Console, summary: &mut Summary) {
        summary.failed += 1;
        let path = self.settings.names.to_open(path);
        console.say(console::error_line(&format!("{}: {cause}", path.display())).as_bytes());
        let text = self.printer.failure(path, cause);
        self.show(&text, console);
    }

    pub fn finish(
        mut self,
        compiled: Option<&[Compiled]>,
        console: &mut Console,
        summary: &Summary,
    ) {
        let text = self.printer.finish(&Ending { summary: summary.totals(), compiled });
        self.show(&text, console);
    }

    pub fn show_diff(&self, diff: &[u8], console: &mut Console) {
        if !self.settings.format.takes_stdout() {
            console.print_diff(diff);
        }
    }

    fn show(&self, text: &str, console: &mut Console) {
        match self.settings.format.takes_stdout() {
            true => console.print(text.as_bytes()),
            false => console.say(text.as_bytes()),
        }
    }
}
