//! Ports a snippet, and checks the result against the marks in it.
//!
//! `«old|new»` says that the port changes a text, and `‹rule›` that a finding begins at the next
//! character. All else must stay, apart from added includes. A second port must change nothing, and
//! it must not matter whether the header was ported first.

use regex::{Captures, Regex};

use crate::engine::Engine;
use crate::file_kind::FileKind;
use crate::model::{Context, Facts, Included, Shelf, Unit};
use crate::options::Options;
use crate::rules::HelperPlace;

/// A file in memory. Whatever it includes in quotes is its one header.
struct File<'a> {
    unit: Unit<'a>,
    facts: Facts,
    header: Option<&'a dyn Included>,
}

impl<'a> File<'a> {
    fn new(
        engine: &'a Engine,
        text: &'a str,
        kind: FileKind,
        header: Option<&'a dyn Included>,
    ) -> Self {
        let unit = engine.parse(text.as_bytes(), kind).unwrap();
        let facts = Facts::of(&unit);
        facts.complete(&unit);
        Self { facts, unit, header }
    }
}

impl Included for File<'_> {
    fn facts(&self) -> &Facts {
        &self.facts
    }

    fn header(&self, nth: usize) -> Option<&dyn Included> {
        self.header.filter(|_| *self.facts.includes[nth].path == *b"header.h")
    }

    fn unit<'s>(&'s self, _: &'s Shelf) -> Option<&'s Unit<'s>> {
        Some(&self.unit)
    }
}

#[derive(Default)]
pub struct Snippet {
    header: &'static str,
    options: Options,
}

/// A source that includes a header with this text.
pub fn with_header(header: &'static str) -> Snippet {
    Snippet { header, ..Snippet::default() }
}

pub fn with_options(change: impl FnOnce(&mut Options)) -> Snippet {
    let mut snippet = Snippet::default();
    change(&mut snippet.options);
    snippet
}

#[track_caller]
pub fn check(marked: &str) {
    Snippet::default().check(marked);
}

impl Snippet {
    fn source(&self, text: &str) -> String {
        format!(
            "#include <cuda_runtime.h>\n{}{text}",
            if self.header.is_empty() { "" } else { "#include \"header.h\"\n" }
        )
    }

    /// Gives a function the model of a source.
    pub fn ask<T>(&self, source: &str, question: impl FnOnce(&Context) -> T) -> T {
        let (engine, source) = (Engine::new(self.options.clone()), self.source(source));
        let header = File::new(&engine, self.header, FileKind::Header, None);
        let file = File::new(&engine, &source, FileKind::CudaSource, Some(&header));
        question(&Context::new(&file.unit, &file, &engine.options, &Shelf::new()))
    }

    /// The ported header and source, each with the offsets and rules of its findings.
    fn port(&self, [header, source]: [&str; 2]) -> [(String, Vec<(usize, &'static str)>); 2] {
        let engine = Engine::new(self.options.clone());
        let header = File::new(&engine, header, FileKind::Header, None);
        let source = File::new(&engine, source, FileKind::CudaSource, Some(&header));
        [&header, &source].map(|file| {
            let port = engine.port(&file.unit, file, HelperPlace::Beneath(""));
            let text = String::from_utf8(port.edits.apply(file.unit.syntax.source)).unwrap();
            (
                text,
                port.findings
                    .iter()
                    .map(|found| (found.diagnostic.span.start, found.rule()))
                    .collect(),
            )
        })
    }

    #[track_caller]
    pub fn check(&self, marked: &str) {
        let marked = [self.header.to_owned(), self.source(marked)];
        let (change, finding) =
            (Regex::new("«([^|«]*)\\|([^»]*)»").unwrap(), Regex::new("‹[a-z-]+›").unwrap());
        let side = |text: &str, nth: usize| {
            change.replace_all(text, |found: &Captures| found[nth].to_owned()).into_owned()
        };
        let inputs =
            marked.each_ref().map(|text| finding.replace_all(&side(text, 1), "").into_owned());
        let ports = self.port(inputs.each_ref().map(String::as_str));

        let includes = Regex::new(r"(?m)^#include.*\n*").unwrap();
        let without_includes = |text: &str| includes.replace_all(text, "").into_owned();
        for ((marked, input), (port, findings)) in marked.iter().zip(&inputs).zip(&ports) {
            assert_eq!(
                without_includes(port),
                without_includes(&finding.replace_all(&side(marked, 2), ""))
            );
            let mut reported = input.clone();
            findings
                .iter()
                .rev()
                .for_each(|(offset, rule)| reported.insert_str(*offset, &format!("‹{rule}›")));
            assert_eq!(reported, side(marked, 1));
        }
        let first = ports.each_ref().map(|(text, _)| text.as_str());
        assert_eq!(self.port(first).map(|(text, _)| text), first, "a second port changes it");
        let [_, (late, _)] = self.port([first[0], &inputs[1]]);
        assert_eq!(late, first[1], "it differs if the header was ported first");
    }

    /// The file names of the helpers that the port of a source includes.
    pub fn helpers(&self, source: &str) -> Vec<String> {
        let [_, (port, _)] = self.port([self.header, &self.source(source)]);
        let paths = port.lines().filter_map(|line| line.strip_prefix("#include \"hipify_compat/"));
        paths.map(|path| path.trim_end_matches('"').to_owned()).collect()
    }
}
