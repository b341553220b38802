//! Version 1 of our own JSON. Its types are its own, so that no inner name becomes a promise.

use std::path::Path;

use serde::Serialize;

use super::{Ending, File, Printer};
use crate::finding::{Finding, Place};
use crate::output::json::Stream;
use crate::output::text::path_text;

#[derive(Serialize)]
pub struct Entry {
    rule: &'static str,
    level: &'static str,
    message: String,
    help: String,
    subject: String,
    library: Option<String>,
    denied: bool,
    #[serde(flatten)]
    opened: Location,
    input: Location,
    output: Location,
}

#[derive(Serialize)]
struct Location {
    path: String,
    line: usize,
    column: usize,
    end_column: usize,
}

#[derive(Serialize)]
pub struct Failure {
    pub path: String,
    pub message: String,
}

impl Entry {
    pub fn new(file: &File, finding: &Finding) -> Self {
        let location = |path: &Path, place: &Place| Location {
            path: path_text(path),
            line: place.position.line,
            column: place.position.column,
            end_column: place.end_column(),
        };
        Self {
            rule: finding.rule(),
            level: finding.level().name(),
            message: finding.message(),
            help: finding.help().to_owned(),
            subject: finding.diagnostic.subject.clone(),
            library: finding.diagnostic.library.clone(),
            denied: finding.is_denied,
            opened: location(file.path(), file.place(finding)),
            input: location(file.input, &finding.input),
            output: location(file.output, &finding.output),
        }
    }
}

pub struct Json {
    findings: Stream,
    failures: Vec<Failure>,
}

impl Json {
    pub fn new() -> Self {
        Self { findings: Stream::new(r#"{"version":1,"findings":["#), failures: Vec::new() }
    }
}

impl Printer for Json {
    fn finding(&mut self, file: &File, finding: &Finding) -> String {
        self.findings.item(&Entry::new(file, finding))
    }

    fn failure(&mut self, path: &Path, message: &str) -> String {
        self.failures.push(Failure { path: path_text(path), message: message.to_owned() });
        String::new()
    }

    fn finish(&mut self, ending: &Ending) -> String {
        #[derive(Serialize)]
        struct Rest<'a> {
            failures: &'a [Failure],
            #[serde(flatten)]
            ending: &'a Ending<'a>,
        }
        self.findings.close(&Rest { failures: &self.failures, ending }) + "\n"
    }
}
