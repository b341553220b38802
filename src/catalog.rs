//! The kinds of finding, from `mappings/findings/`, and their levels.

use std::fmt;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Advice.
    Note,
    /// The port may behave differently here, or may not compile.
    Warning,
    /// The port will not compile here.
    Error,
}

impl Level {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name())
    }
}

pub struct RuleInfo {
    pub rule: Rule,
    pub name: &'static str,
    pub level: Level,
    /// `{name}` stands for the finding's subject.
    pub message: &'static str,
    pub help: &'static str,
    pub about: &'static str,
    pub example: &'static str,
    pub repair: &'static str,
    /// The flags and the file name with which the example fires.
    pub args: &'static [&'static str],
    pub file: &'static str,
    /// An empty file that must exist beside the example.
    pub beside: Option<&'static str>,
    /// A source that must include the example.
    pub includer: Option<&'static str>,
}

impl RuleInfo {
    /// The message, about no subject in particular.
    pub fn headline(&self) -> String {
        self.message.replace("{name}", "NAME")
    }
}

include!(concat!(env!("OUT_DIR"), "/catalog.rs"));

impl Rule {
    pub fn named(name: &str) -> Option<Self> {
        let index = CATALOG.binary_search_by_key(&name, |info| info.name).ok()?;
        Some(CATALOG[index].rule)
    }

    pub fn names() -> impl Iterator<Item = &'static str> {
        CATALOG.iter().map(|info| info.name)
    }

    pub fn info(self) -> &'static RuleInfo {
        &CATALOG[self as usize]
    }
}
