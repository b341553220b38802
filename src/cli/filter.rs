//! `--deny` and `--allow`.

use super::Usage;
use crate::catalog::{Level, Rule};
use crate::finding::Finding;
use crate::spelling;

const LEVELS: [(&str, Level); 3] =
    [("error", Level::Error), ("warning", Level::Warning), ("note", Level::Note)];

#[derive(Clone, Copy, PartialEq)]
enum Treatment {
    Show,
    Deny,
    Allow,
}

#[derive(Clone, Copy)]
enum Subject {
    Rule(Rule),
    Level(Level),
}

/// Orders, the strongest first: flags before the configuration, rules before levels, then denials.
#[derive(Default)]
pub struct Filter(Vec<(Subject, Treatment)>);

impl Filter {
    /// What is added first outranks what is added later.
    pub fn add(&mut self, deny: &[String], allow: &[String]) -> Result<(), Usage> {
        let mut orders = Vec::new();
        for (names, treatment) in [(deny, Treatment::Deny), (allow, Treatment::Allow)] {
            for name in names {
                orders.push((subject(name)?, treatment));
            }
        }
        orders.sort_by_key(|(subject, _)| matches!(subject, Subject::Level(_)));
        self.0.append(&mut orders);
        Ok(())
    }

    pub fn denies_any(&self) -> bool {
        self.0.iter().any(|&(_, treatment)| treatment == Treatment::Deny)
    }

    pub fn allows(&self, finding: &Finding) -> bool {
        self.treatment(finding) == Treatment::Allow
    }

    /// Drops what is allowed, and marks what is denied.
    pub fn apply(&self, findings: &mut Vec<Finding>) {
        findings.retain_mut(|finding| {
            let treatment = self.treatment(finding);
            finding.is_denied = treatment == Treatment::Deny;
            treatment != Treatment::Allow
        });
    }

    fn treatment(&self, finding: &Finding) -> Treatment {
        let applies = |&&(subject, treatment): &&(Subject, Treatment)| match (subject, treatment) {
            (Subject::Rule(rule), _) => rule == finding.diagnostic.rule,
            (Subject::Level(level), Treatment::Deny) => finding.level() >= level,
            (Subject::Level(level), _) => finding.level() <= level,
        };
        self.0.iter().find(applies).map_or(Treatment::Show, |&(_, treatment)| treatment)
    }
}

fn subject(name: &str) -> Result<Subject, Usage> {
    let level = LEVELS.iter().find(|(word, _)| name.strip_suffix('s').unwrap_or(name) == *word);
    level
        .map(|&(_, level)| Subject::Level(level))
        .or(Rule::named(name).map(Subject::Rule))
        .ok_or_else(|| {
            let nearest =
                spelling::nearest(name, Rule::names().chain(LEVELS.map(|(word, _)| word)));
            let hint =
                nearest.map_or(String::new(), |nearest| format!("; did you mean `{nearest}`?"));
            Usage(format!("`{name}` is no rule or level{hint}"))
        })
}
