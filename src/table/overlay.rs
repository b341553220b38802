//! The user's own rows, from `--map`.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use regex::bytes::{Regex, RegexBuilder};
use rustc_hash::FxHashMap;

use super::schema::{Fault, Known, MappingFile, Origin, Row, Section, implied_roles};
use super::target::Tags;
use super::{Helper, Mapping};
use crate::catalog::Rule;
use crate::spelling;

#[derive(Default)]
pub struct OverlayKey {
    pub roles: u128,
    /// The one that wins comes first.
    pub rows: Vec<Mapping>,
}

pub struct Pattern {
    /// For names in ASCII, where it is a hundred times smaller than the one for Unicode.
    regex: Regex,
    for_unicode: OnceLock<Option<Regex>>,
    /// What each name that matches begins with.
    prefix: Vec<u8>,
    pub mapping: Mapping,
}

impl Pattern {
    pub fn rewrite(&self, name: &[u8]) -> Option<String> {
        name.starts_with(&self.prefix).then_some(())?;
        let regex = match name.is_ascii() {
            true => &self.regex,
            false => {
                self.for_unicode.get_or_init(|| Regex::new(self.regex.as_str()).ok()).as_ref()?
            }
        };
        let mut target = Vec::new();
        let template = self.mapping.hip.as_deref().unwrap_or_default();
        regex.captures(name)?.expand(template.as_bytes(), &mut target);
        Some(String::from_utf8_lossy(&target).into_owned())
    }
}

#[derive(Default)]
pub struct Overlay {
    pub keys: FxHashMap<Vec<u8>, OverlayKey>,
    pub patterns: Vec<Pattern>,
    pub has_user_rows: bool,
}

impl Overlay {
    /// At equal rank, a later file outranks an earlier one.
    pub fn add(&mut self, text: &str, default_library: &str) -> Result<Vec<String>, Fault> {
        let known = Known {
            is_rule: &|name| Rule::named(name).is_some(),
            nearest_rule: &|name| spelling::nearest(name, Rule::names()),
            is_helper: &|name| Helper::named(name).is_some(),
        };
        let file = MappingFile::parse(text, &known)?;
        let origin = Origin { user: true, ..file.origin(default_library) };
        for (section, name, row) in file.rows() {
            self.insert(section, name.get_ref(), row.clone(), &origin);
        }
        let reserved = [
            ("roles", file.roles.len()),
            ("unasked", file.unasked.len()),
            ("structs", file.structs.len()),
        ];
        if let Some((section, _)) = reserved.iter().find(|(_, rows)| *rows > 0) {
            let start = text.find(&format!("[{section}")).unwrap_or(0);
            return Err(Fault {
                span: start..start,
                cause: format!("[{section}] is only for the built-in table"),
            });
        }

        let mut patterns = Vec::from_iter(&file.patterns);
        patterns.sort_by_key(|(pattern, _)| std::cmp::Reverse(pattern.span().start));
        for (pattern, target) in patterns {
            let whole = format!("^(?:{pattern})$");
            let regex = RegexBuilder::new(&whole)
                .unicode(false)
                .build()
                .or_else(|_| Regex::new(&whole))
                .map_err(|error| Fault {
                    span: pattern.span(),
                    cause: error
                        .to_string()
                        .lines()
                        .last()
                        .unwrap_or_default()
                        .replace("error: ", "bad pattern: "),
                })?;
            let target = brace_group_numbers(target);
            if let Some(cause) = fault_of_target(&target, &regex) {
                return Err(Fault { span: pattern.span(), cause });
            }
            let row = Row { hip: Some(target), ..Row::default() };
            self.patterns.insert(
                0,
                Pattern {
                    regex,
                    for_unicode: OnceLock::new(),
                    prefix: prefix_of(pattern.get_ref()),
                    mapping: Mapping::new(row, origin.clone()),
                },
            );
        }
        let words = origin.when.iter().chain(file.rows().flat_map(|(_, _, row)| &row.when));
        Ok(Vec::from_iter(BTreeSet::from_iter(words.filter(|word| !Tags::is_known(word)).cloned())))
    }

    pub fn insert(&mut self, section: Section, name: &str, row: Row, origin: &Origin) {
        self.has_user_rows |= origin.user;
        let rows = &mut self.keys.entry(section.key(name.as_bytes())).or_default().rows;
        let place = rows.partition_point(|earlier| earlier.origin.rank > origin.rank);
        rows.insert(place, Mapping::new(row, origin.clone()));
        for (word, role) in implied_roles(section, name) {
            self.keys.entry(word.into()).or_default().roles |= role.bit();
        }
    }
}

/// The letters that a pattern begins with, less the last, which may be optional.
fn prefix_of(pattern: &str) -> Vec<u8> {
    let letters =
        pattern.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    let length = if pattern.contains('|') { 0 } else { letters.saturating_sub(1) };
    pattern.as_bytes()[..length].to_vec()
}

/// The regex crate would put nothing in the place of a group that the pattern lacks.
fn fault_of_target(target: &str, pattern: &Regex) -> Option<String> {
    if target.contains(['\n', '\r']) {
        return Some("the pattern has a line break in its target".into());
    }
    if target.contains('\\') {
        return Some("the pattern's target has a backslash; write a group as `$1`".into());
    }
    let exists = |group: &str| match group.parse::<usize>() {
        Ok(number) => number < pattern.captures_len(),
        Err(_) => pattern.capture_names().any(|name| name == Some(group)),
    };
    static REFERENCES: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new(r"\$\$|\$\{?([0-9A-Za-z_]+)").expect("a fixed pattern"));
    let groups = REFERENCES.captures_iter(target).filter_map(|found| found.get(1));
    let missing = groups.map(|group| group.as_str()).find(|group| !exists(group))?;
    Some(format!("the pattern has no group `{missing}`, which its target uses"))
}

/// The regex crate would read `$1_async` as a group named `1_async`, and put nothing there.
fn brace_group_numbers(target: &str) -> String {
    static NUMBERS: LazyLock<regex::Regex> =
        LazyLock::new(|| regex::Regex::new(r"\$([0-9]+)").expect("a fixed pattern"));
    NUMBERS.replace_all(target, "$${$1}").into_owned()
}
