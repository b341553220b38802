//! What a run adds up to, and what to do next.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;

use crate::build_files::{CMAKE_SWITCH, MAKE_SWITCH};
use crate::catalog::Level;
use crate::engine::{Count, Counts};
use crate::finding::Finding;
use crate::model::Switch;
use crate::output::findings::Totals;
use crate::output::text::{counted, printable};

#[derive(Default)]
pub struct Summary {
    pub files: usize,
    pub changed: usize,
    pub helpers: usize,
    /// In a mirror.
    pub copied: usize,
    pub removed: usize,
    pub has_mirror: bool,
    pub keeps_cuda: bool,
    /// The files beside the helpers that the build files include.
    pub build_files: BTreeSet<&'static str>,
    pub ignored: usize,
    pub failed: usize,
    pub denied: usize,
    levels: BTreeMap<Level, usize>,
    /// The rule of the first finding of the highest level.
    worst: Option<(Level, &'static str)>,
    counts: Counts,
    /// How many files are left to the project's own HIP layer, and the option that turns it off.
    layer: Option<(usize, String)>,
}

impl Summary {
    pub fn add_finding(&mut self, finding: &Finding) {
        *self.levels.entry(finding.level()).or_default() += 1;
        self.denied += usize::from(finding.is_denied);
        if self.worst.is_none_or(|(level, _)| level < finding.level()) {
            self.worst = Some((finding.level(), finding.rule()));
        }
    }

    pub fn add_counts(&mut self, counts: Counts) {
        for (key, count) in counts {
            let total = self.counts.entry(key).or_default();
            total.ported += count.ported;
            total.left += count.left;
        }
    }

    pub fn add_to_layer(&mut self, switch: &Switch) {
        self.layer.get_or_insert_with(|| (0, switch.flag())).0 += 1;
    }

    pub fn has_changes(&self) -> bool {
        self.changed + self.helpers + self.copied + self.removed > 0
    }

    pub fn has_findings(&self) -> bool {
        self.worst.is_some()
    }

    pub fn totals(&self) -> Totals {
        let [errors, warnings, notes] = [Level::Error, Level::Warning, Level::Note]
            .map(|level| self.levels.get(&level).copied().unwrap_or(0));
        let Self { files, changed, denied, .. } = *self;
        Totals { files, changed, errors, warnings, notes, denied }
    }

    /// For `--stats`: each library, and its names with the commonest first.
    pub fn statistics(&self) -> String {
        let mut libraries = BTreeMap::<&str, Vec<(&str, Count)>>::new();
        for ((library, name), count) in &self.counts {
            libraries.entry(library).or_default().push((name, *count));
        }
        let mut text = String::new();
        for (library, mut names) in libraries {
            names.sort_by_key(|(_, count)| std::cmp::Reverse(count.ported + count.left));
            let (ported, left) = names
                .iter()
                .fold((0, 0), |sum, (_, count)| (sum.0 + count.ported, sum.1 + count.left));
            let _ = writeln!(text, "{}: {ported} ported, {left} left", printable(library));
            for (name, count) in names {
                let _ = writeln!(
                    text,
                    "{:8} {}{}",
                    count.ported + count.left,
                    printable(name),
                    if count.left > 0 { " (left)" } else { "" }
                );
            }
        }
        text
    }

    pub fn closing_lines(&self, has_written: bool) -> String {
        let files = counted(self.files, "file");
        let mut parts = vec![match (self.changed, has_written) {
            (0, true) if self.failed > 0 => "nothing was ported".to_owned(),
            (0, false) if self.failed > 0 => "no change was found".to_owned(),
            _ if self.files == 0 => "no C, C++ or CUDA file was found".to_owned(),
            (0, _) => format!("nothing to change in {files}"),
            (changed, true) => format!("ported {changed} of {files}"),
            (changed, false) => format!("{changed} of {files} would change"),
        }];
        let helpers = counted(self.helpers, "helper");
        parts.extend((self.helpers > 0).then(|| match (self.changed, has_written) {
            (0, true) => format!("{helpers} written"),
            (0, false) => format!("{helpers} to write"),
            _ => helpers,
        }));
        for (count, done, to_do) in
            [(self.copied, "copied", "to copy"), (self.removed, "removed", "to remove")]
        {
            parts.extend(
                (count > 0).then(|| format!("{count} {}", if has_written { done } else { to_do })),
            );
        }
        parts.extend(
            self.levels.iter().rev().map(|(level, &count)| counted(count, &level.to_string())),
        );
        parts.extend((self.denied > 0).then(|| format!("{} denied", self.denied)));
        parts.extend(
            (self.failed > 0).then(|| format!("{} not done", counted(self.failed, "file"))),
        );
        parts.extend(
            (self.ignored > 0)
                .then(|| format!("{} left out by .gitignore", counted(self.ignored, "path"))),
        );

        parts.extend(
            self.layer
                .iter()
                .map(|(count, _)| format!("{count} left to the project's own HIP layer")),
        );

        let mut next = Vec::from_iter(
            self.layer
                .iter()
                .map(|(_, flag)| format!("`{}` ports the CUDA path anyway", printable(flag))),
        );
        if self.failed > 0 {
            next.push("mend what kept a file from being done, and run again".to_owned());
        } else if self.files == 0 && self.ignored > 0 {
            next.push("--no-ignore takes what .gitignore leaves out".to_owned());
        } else if self.has_changes() {
            next.push(
                if has_written && self.keeps_cuda {
                    match [MAKE_SWITCH, CMAKE_SWITCH].map(|it| self.build_files.contains(it)) {
                        [true, true] => "build with `make USE_HIP=1` or `cmake -DUSE_HIP=ON`",
                        [true, false] => "build with `make USE_HIP=1`",
                        [false, true] => "build with `cmake -DUSE_HIP=ON`",
                        [false, false] => "build with `USE_HIP` on, which --build-files adds",
                    }
                } else if has_written {
                    "build with hipcc, or run `hipify-rs verify`"
                } else if self.has_mirror {
                    "update the mirror with --out-dir alone"
                } else {
                    "apply it with --write, or port into a copy with --out-dir"
                }
                .to_owned(),
            );
        }
        next.extend(
            self.worst
                .map(|(_, rule)| format!("`hipify-rs explain {rule}` says more about a finding")),
        );
        let next =
            if next.is_empty() { String::new() } else { format!("next: {}\n", next.join("; ")) };
        format!("hipify-rs: {}\n{next}", parts.join(", "))
    }
}
