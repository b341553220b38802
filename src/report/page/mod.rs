//! The report as one page that needs no other file.
//!
//! Users' text reaches it only as JSON with no `<`, and its script builds only text nodes from it.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::priorities::{self, Repair};
use super::{File, Report, State};
use crate::catalog::Rule;
use crate::finding::{Finding, Place};
use crate::options::Options;
use crate::output::json;
use crate::output::text::path_text;
use crate::project::root::Names;

const TEMPLATE: &str = include_str!("page.html");
/// The scripts share one scope, and the last starts the page.
const SCRIPT: &str = concat!(
    include_str!("dom.js"),
    include_str!("view.js"),
    include_str!("overview.js"),
    include_str!("tables.js"),
    include_str!("diff.js"),
    include_str!("files.js"),
    include_str!("start.js"),
);

pub fn text(report: &Report, names: &Names, options: &Options) -> String {
    let name = |path: &Path| path_text(path.strip_prefix(&names.root).unwrap_or(path));
    let places = BTreeMap::from_iter(report.files.iter().map(|file| file.path.as_path()).zip(0..));
    let place = |path: &Path| -> usize { places[path] };
    let repair = |Repair { headers, frees }: Repair| json!({ "headers": Vec::from_iter(headers.into_iter().map(place)), "frees": frees });
    let file = |file: &File| {
        json!({
            "path": name(&file.path),
            "newPath": name(&file.new_path),
            "state": file.state(),
            "headers": Vec::from_iter(file.hard_headers.iter().map(|path| place(path))),
            "hidden": file.hidden.len(),
            "ported": file.ported,
            "findings": Vec::from_iter(file.findings.iter().map(finding)),
            "diff": String::from_utf8_lossy(&file.hunks),
        })
    };
    let rules = report.rules.iter().filter_map(|row| Rule::named(row.name)).map(Rule::info);
    let data = json!({
        "project": names.root.file_name().unwrap_or_default().to_string_lossy(),
        "made": format!("hipify-rs {}, for ROCm {} and later", env!("CARGO_PKG_VERSION"), options.rocm),
        "headline": report.headline(),
        "summary": report.totals,
        "balance": report.balance(),
        "states": ([State::Automatic, State::Review, State::Manual].map(|it| (it, report.meaning(it)))),
        "hidden": report.hidden,
        "notice": report.hidden.notice(),
        "options": report.options.in_words(),
        "causes": priorities::causes(&report.files),
        "repairs": Vec::from_iter(priorities::repairs(&report.files).into_iter().map(repair)),
        "libraries": report.libraries,
        "rules": report.rules,
        "about": BTreeMap::from_iter(rules.map(|info| (info.name, info.about))),
        "files": Vec::from_iter(report.files.iter().map(file)),
        "failures": report.failures(name),
    });
    // The data goes in last, so that nothing in it is taken for a slot.
    (TEMPLATE.replacen("/* style */", include_str!("page.css"), 1))
        .replacen("/* script */", SCRIPT, 1)
        .replacen("/* data */", &json::line(&data), 1)
}

fn finding(finding: &Finding) -> Value {
    let Place { position, excerpt, mark } = &finding.input;
    json!({
        "rule": finding.rule(),
        "level": finding.level().name(),
        "message": finding.message(),
        "help": finding.help(),
        "library": finding.diagnostic.library,
        "line": position.line,
        "source": [&excerpt[..mark.start], &excerpt[mark.clone()], &excerpt[mark.end..]],
    })
}
