//! What `--allow` keeps out of a report, so that a share is never shown without its conditions.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::{File, Tally};
use crate::catalog::Rule;

#[derive(Serialize)]
pub struct Hidden {
    #[serde(flatten)]
    pub(super) tally: Tally,
    /// How many files have a hidden finding.
    files: usize,
    /// The hardest first.
    pub(super) rules: Vec<HiddenRule>,
    /// How many files would be automatic with nothing hidden, and out of how many.
    #[serde(skip)]
    share: (usize, usize),
}

#[derive(Serialize)]
pub(super) struct HiddenRule {
    pub name: &'static str,
    #[serde(flatten)]
    pub tally: Tally,
}

impl Hidden {
    /// The files include those that have only hidden findings.
    pub(super) fn of(files: &[File], failed: usize) -> Self {
        let (mut tally, mut rules) = (Tally::default(), BTreeMap::<Rule, Tally>::new());
        for &(rule, level) in files.iter().flat_map(|file| &file.hidden) {
            tally.add(level);
            rules.entry(rule).or_default().add(level);
        }
        let row = |(rule, tally): (Rule, Tally)| HiddenRule { name: rule.info().name, tally };
        let mut rules = Vec::from_iter(rules.into_iter().map(row));
        rules.sort_by_key(|row| Reverse(row.tally));
        let automatic = files.iter().filter(|file| !file.has_work() && !file.includes_work).count();
        Self {
            tally,
            files: files.iter().filter(|file| !file.hidden.is_empty()).count(),
            rules,
            share: (automatic, files.len() + failed),
        }
    }

    /// Notes are only advice, so hiding them does not change the share.
    pub(super) fn work(&self) -> Option<String> {
        Tally { notes: 0, ..self.tally }.in_words()
    }

    /// What was hidden, and what the share is without hiding it. `None` if nothing was.
    pub(super) fn notice(&self) -> Option<String> {
        let (findings, files) = (self.tally.in_words()?, super::counted(self.files, "file"));
        let mut notice = format!("`allow` hides {findings} in {files}.");
        if self.work().is_some() {
            notice += &format!(" Counting them, {}.", super::share(self.share.0, self.share.1));
        }
        Some(notice)
    }
}
