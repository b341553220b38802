//! SARIF 2.1.0, for code-scanning services and editors.

use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_encode};
use serde_json::{Value, json};

use super::{Ending, File, Printer};
use crate::catalog::Rule;
use crate::finding::Finding;
use crate::output::json::Stream;
use crate::output::text::path_bytes;

const OPENING: &str = concat!(
    r#"{"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json","#,
    r#""version":"2.1.0","runs":[{"results":["#
);

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

pub struct Sarif {
    results: Stream,
    /// The rules that occurred. Results refer to them by index.
    rules: Vec<Rule>,
    failures: Vec<Value>,
}

impl Sarif {
    pub fn new() -> Self {
        Self { results: Stream::new(OPENING), rules: Vec::new(), failures: Vec::new() }
    }
}

impl Printer for Sarif {
    fn finding(&mut self, file: &File, finding: &Finding) -> String {
        let index = self.rules.iter().position(|&rule| rule == finding.diagnostic.rule);
        let index = index.unwrap_or_else(|| {
            self.rules.push(finding.diagnostic.rule);
            self.rules.len() - 1
        });
        let place = file.place(finding);
        self.results.item(&json!({
            "ruleId": finding.rule(),
            "ruleIndex": index,
            "level": finding.level().name(),
            "message": message(&format!("{}\nhelp: {}", finding.message(), finding.help())),
            "locations": [{ "physicalLocation": {
                "artifactLocation": { "uri": uri(file.path()) },
                "region": {
                    "startLine": place.position.line,
                    "startColumn": place.position.column,
                    "endColumn": place.end_column(),
                },
            }}],
        }))
    }

    fn failure(&mut self, path: &Path, text: &str) -> String {
        self.failures.push(json!({
            "level": "error",
            "message": message(text),
            "locations": [{ "physicalLocation": { "artifactLocation": { "uri": uri(path) } } }],
        }));
        String::new()
    }

    fn finish(&mut self, _: &Ending) -> String {
        let rules: Vec<_> = self.rules.iter().map(|&rule| describe(rule)).collect();
        let run = json!({
            "tool": { "driver": {
                "name": "hipify-rs",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": rules,
            }},
            "columnKind": "unicodeCodePoints",
            "invocations": [{
                "executionSuccessful": self.failures.is_empty(),
                "toolExecutionNotifications": self.failures,
            }],
        });
        self.results.close(&run) + "]}\n"
    }
}

fn describe(rule: Rule) -> Value {
    let info = rule.info();
    json!({
        "id": info.name,
        "shortDescription": message(&info.headline()),
        "fullDescription": message(info.about),
        "help": message(info.help),
        "defaultConfiguration": { "level": info.level.name() },
    })
}

/// Even SARIF's plain text has placeholders in braces, and links.
fn message(text: &str) -> Value {
    let text = text.replace('{', "{{").replace('}', "}}");
    let may_link = text.contains("](");
    let escape = |text: &str| text.replace('\\', r"\\").replace('[', r"\[").replace(']', r"\]");
    json!({ "text": if may_link { escape(&text) } else { text } })
}

fn uri(path: &Path) -> String {
    let bytes = path_bytes(path);
    let scheme = match (path.is_absolute(), bytes.starts_with(b"/")) {
        (true, true) => "file://",
        (true, false) => "file:///",
        (false, _) => "",
    };
    format!("{scheme}{}", percent_encode(&bytes, ESCAPED_IN_PATHS))
}
