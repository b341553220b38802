//! Where to start: the largest causes of findings, and the headers whose repair frees most files.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use serde::Serialize;

use super::{File, State, Tally};
use crate::catalog::{Level, Rule};
use crate::finding::Finding;

const MOST_CAUSES: usize = 3;
const MOST_HEADERS: usize = 5;

/// The errors and warnings of one rule.
#[derive(Serialize)]
pub struct Cause {
    rule: &'static str,
    /// The rule's message for the subject that is in the most files.
    message: String,
    /// The rule's own help, since a subject's need not hold for the others.
    help: &'static str,
    /// The other subjects, the most widespread first.
    others: Vec<String>,
    files: usize,
    #[serde(flatten)]
    tally: Tally,
}

/// The largest cause is the one in the most files, since a macro can repeat one fault many times.
pub fn causes(files: &[File]) -> Vec<Cause> {
    let mut by_rule = BTreeMap::<Rule, Vec<(usize, &Finding)>>::new();
    for (index, file) in files.iter().enumerate() {
        for finding in file.findings.iter().filter(|finding| finding.level() > Level::Note) {
            by_rule.entry(finding.diagnostic.rule).or_default().push((index, finding));
        }
    }
    let mut causes = Vec::from_iter(by_rule.values().map(|findings| cause(findings)));
    causes.sort_by_key(|cause| Reverse((cause.files, cause.tally)));
    causes.truncate(MOST_CAUSES);
    causes
}

/// There is at least one finding, and each comes with the index of its file, in rising order.
fn cause(findings: &[(usize, &Finding)]) -> Cause {
    let count_files = |findings: &[(usize, &Finding)]| findings.chunk_by(|a, b| a.0 == b.0).count();
    let (mut tally, mut subjects) = (Tally::default(), BTreeMap::<&str, Vec<_>>::new());
    for &(file, finding) in findings {
        tally.add(finding.level());
        subjects.entry(&finding.diagnostic.subject).or_default().push((file, finding));
    }
    let mut subjects = Vec::from_iter(subjects);
    subjects.sort_by_cached_key(|(_, findings)| Reverse((count_files(findings), findings.len())));
    let (_, example) = subjects[0].1[0];
    Cause {
        rule: example.rule(),
        message: example.message(),
        help: example.diagnostic.rule.info().help,
        others: subjects[1..].iter().map(|&(name, _)| name.to_owned()).collect(),
        files: count_files(findings),
        tally,
    }
}

/// Headers that free files only when all of them are repaired. Mostly it is one.
pub struct Repair<'a> {
    pub headers: Vec<&'a Path>,
    /// How many more files are automatic after this repair and the earlier ones, headers included.
    pub frees: usize,
}

/// Takes again and again the repair that frees the most files for each header repaired.
pub fn repairs(files: &[File]) -> Vec<Repair<'_>> {
    // How many files wait for each set of files with findings. A set is sorted.
    let mut waiting = BTreeMap::<Vec<&Path>, usize>::new();
    for file in files {
        let own = (file.own_state() != State::Automatic).then_some(&file.path);
        let set = BTreeSet::from_iter(file.hard_headers.iter().chain(own).map(|it| it.as_path()));
        *waiting.entry(Vec::from_iter(set)).or_default() += 1;
    }
    let headers =
        BTreeSet::from_iter(files.iter().flat_map(|it| &it.hard_headers).map(|it| it.as_path()));
    waiting.retain(|set, _| !set.is_empty() && set.iter().all(|path| headers.contains(path)));

    let (mut repairs, mut room) = (Vec::new(), MOST_HEADERS);
    while let Some(repair) = best_repair(&waiting, room) {
        room -= repair.headers.len();
        for (mut set, count) in std::mem::take(&mut waiting) {
            set.retain(|path| !repair.headers.contains(path));
            if !set.is_empty() {
                *waiting.entry(set).or_default() += count;
            }
        }
        repairs.push(repair);
    }
    repairs
}

/// `None` if no repair of at most `room` headers frees more files than it edits.
fn best_repair<'a>(waiting: &BTreeMap<Vec<&'a Path>, usize>, room: usize) -> Option<Repair<'a>> {
    let repair = |headers: &Vec<&'a Path>| {
        let subset = |bits: usize| {
            let chosen = (0..headers.len()).filter(|index| bits & (1 << index) != 0);
            Vec::from_iter(chosen.map(|index| headers[index]))
        };
        let frees = (1..1 << headers.len()).filter_map(|bits| waiting.get(&subset(bits))).sum();
        Repair { headers: headers.clone(), frees }
    };
    (waiting.keys().filter(|set| set.len() <= room).map(repair))
        .filter(|repair| repair.frees > repair.headers.len())
        .min_by(|a, b| (b.frees * a.headers.len()).cmp(&(a.frees * b.headers.len())))
}
