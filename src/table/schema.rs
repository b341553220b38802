//! The format of mapping files. `build.rs` and `--map` read them through the same types.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};
use toml::Spanned;

pub use super::role::Role;

const FORMAT: u32 = 1;

/// The tag of our own profile.
pub const OWN_PROFILE: &str = "hipify";

/// All sections share one hash table; a key's first byte tells them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Names,
    Headers,
    Members,
    Macros,
    Unasked,
    Structs,
    /// From what a port writes to the name that it stands for.
    Twins,
}

impl Section {
    pub fn key(self, name: &[u8]) -> Vec<u8> {
        [self.prefix(), name].concat()
    }

    pub fn prefix(self) -> &'static [u8] {
        match self {
            Self::Names => b"",
            Self::Headers => b"<",
            Self::Members => b".",
            Self::Macros => b"#",
            Self::Unasked => b"?",
            Self::Structs => b"{",
            Self::Twins => b"=",
        }
    }
}

/// A ROCm release.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize, Serialize)]
#[serde(try_from = "String", into = "String")]
pub struct Release {
    pub major: u32,
    pub minor: u32,
}

impl FromStr for Release {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers: Result<Vec<u32>, _> = text.split('.').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[major]) => Ok(Self { major, minor: 0 }),
            Ok(&[major, minor] | &[major, minor, _]) => Ok(Self { major, minor }),
            _ => Err(format!("{text:?} is no ROCm version; write one like 6.4")),
        }
    }
}

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Release {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}.{}", self.major, self.minor)
    }
}

impl From<Release> for String {
    fn from(release: Release) -> Self {
        release.to_string()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Only {
    Call,
    Namespace,
}

/// A macro under one vendor's compiler: `false` if undefined, `true` if set, or its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(untagged)]
pub enum MacroValue {
    Defined(bool),
    Number(i64),
}

/// `docs/mappings.md` explains each field.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Row {
    pub hip: Option<String>,
    pub roc: Option<String>,
    pub c: Option<String>,
    pub keep: bool,
    pub unsupported: bool,
    pub differs: bool,
    pub roc_differs: bool,
    pub since: Option<Release>,
    pub until: Option<Release>,
    pub report: Option<String>,
    pub help: Option<String>,
    pub header: Option<String>,
    pub helper: Option<String>,
    pub c_helper: Option<String>,
    pub host_helper: Option<String>,
    pub only: Option<Only>,
    pub with: Vec<String>,
    pub points_to: Vec<String>,
    pub arity: BTreeMap<usize, String>,
    pub arguments: BTreeMap<usize, String>,
    pub wrap: BTreeMap<usize, String>,
    pub swap: BTreeMap<usize, BTreeMap<String, String>>,
    pub defines: Vec<String>,
    pub roc_defines: Vec<String>,
    pub when: Vec<String>,
    pub defined: Option<String>,
    pub amd: Option<MacroValue>,
    pub nvidia: Option<MacroValue>,
    pub device_pass: bool,
    pub both_passes: Option<String>,
    pub or_dependent: bool,
    pub or_variable: Option<usize>,
    pub fields: Vec<String>,
    pub fields_in_place: usize,
    /// Does nothing. Version 1 of the format has the field, so a user's file may.
    pub number: Option<String>,
}

/// A row as it is written: a table, or just the HIP spelling.
#[derive(Debug)]
pub struct WrittenRow(pub Row);

impl<'de> Deserialize<'de> for WrittenRow {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct Either;

        impl<'de> Visitor<'de> for Either {
            type Value = Row;

            fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str("the HIP spelling in quotes, or a table such as { hip = \"name\" }")
            }

            fn visit_str<E>(self, hip: &str) -> Result<Row, E> {
                Ok(Row { hip: Some(hip.to_owned()), ..Row::default() })
            }

            fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Row, A::Error> {
                Row::deserialize(MapAccessDeserializer::new(map))
            }
        }

        deserializer.deserialize_any(Either).map(Self)
    }
}

/// What all rows of a file have in common.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Origin {
    pub library: String,
    pub roc: bool,
    pub cuda_only: bool,
    pub when: Vec<String>,
    pub rank: i32,
    /// The row comes from `--map`.
    pub user: bool,
}

type Rows = BTreeMap<Spanned<String>, WrittenRow>;

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct MappingFile {
    format: Option<Spanned<u32>>,
    library: Option<String>,
    roc: bool,
    cuda_only: bool,
    when: Option<Vec<String>>,
    rank: i32,
    names: Rows,
    headers: Rows,
    members: Rows,
    macros: Rows,
    pub structs: Rows,
    pub patterns: BTreeMap<Spanned<String>, String>,
    pub roles: BTreeMap<Role, Vec<String>>,
    pub unasked: BTreeMap<String, Vec<String>>,
}

/// What is wrong with a mapping file, and at which bytes.
#[derive(Debug)]
pub struct Fault {
    pub span: Range<usize>,
    pub cause: String,
}

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self { span: error.span().unwrap_or_default(), cause: error.message().to_owned() }
    }
}

impl Fault {
    pub fn line(&self, text: &str) -> usize {
        text.bytes().take(self.span.start).filter(|&byte| byte == b'\n').count() + 1
    }
}

/// The rules and helpers that a row may name.
pub struct Known<'a> {
    pub is_rule: &'a dyn Fn(&str) -> bool,
    pub nearest_rule: &'a dyn Fn(&str) -> Option<&'static str>,
    pub is_helper: &'a dyn Fn(&str) -> bool,
}

impl MappingFile {
    pub fn parse(text: &str, known: &Known) -> Result<Self, Fault> {
        let file: Self = toml::from_str(text)?;
        if let Some(format) = file.format.as_ref().filter(|format| *format.get_ref() != FORMAT) {
            let cause = format!("format {format} is unknown; this hipify-rs reads format {FORMAT}");
            return Err(Fault { span: format.span(), cause });
        }
        for (section, key, row) in file.rows() {
            if let Some(cause) = fault_of(section, key.get_ref(), row, known) {
                return Err(Fault {
                    span: key.span(),
                    cause: format!("{:?} {cause}", key.get_ref()),
                });
            }
        }
        Ok(file)
    }

    pub fn origin(&self, default_library: &str) -> Origin {
        Origin {
            library: self.library.as_deref().unwrap_or(default_library).to_owned(),
            roc: self.roc,
            cuda_only: self.cuda_only,
            when: self.when.clone().unwrap_or_else(|| vec![OWN_PROFILE.to_owned()]),
            rank: self.rank,
            user: false,
        }
    }

    pub fn rows(&self) -> impl Iterator<Item = (Section, &Spanned<String>, &Row)> {
        [
            (Section::Names, &self.names),
            (Section::Headers, &self.headers),
            (Section::Members, &self.members),
            (Section::Macros, &self.macros),
            (Section::Structs, &self.structs),
        ]
        .into_iter()
        .flat_map(|(section, rows)| rows.iter().map(move |(key, row)| (section, key, &row.0)))
    }
}

/// The roles that a row gives to the identifiers in its key.
pub fn implied_roles(section: Section, key: &str) -> Vec<(&str, Role)> {
    let first_word = key.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(key);
    // A namespace such as `at` is a word that most files have.
    let last_word = key.rsplit_once("::").map(|(_, last)| last).filter(|_| first_word.len() < 3);
    let first_word = last_word.unwrap_or(first_word);
    let mut roles = vec![(first_word, Role::Trigger)];
    match (section, key.rsplit_once("::"), key.split_once('.')) {
        (Section::Names, Some((_, last)), _) => roles.push((last, Role::EndsPath)),
        (Section::Names, None, _) => roles.push((key, Role::HasRows)),
        (Section::Members, _, Some((owner, field))) => {
            roles.extend([(owner, Role::HasMembers), (field, Role::IsMember)]);
        }
        (Section::Macros, ..) => roles.push((key, Role::IsMacro)),
        (Section::Structs, ..) => roles.push((key, Role::HasOtherOrder)),
        _ => {}
    }
    roles
}

pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|c: char| !c.is_ascii_digit())
        && text.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '$'))
}

/// The text before the first `$` of a row's `arguments`, and each position with the text after it.
pub fn split_arguments(template: &str) -> (&str, Vec<(usize, &str)>) {
    let mut parts = template.split('$');
    let first = parts.next().unwrap_or_default();
    let numbered = parts.map(|part| {
        let rest = part.trim_start_matches(|c: char| c.is_ascii_digit());
        (part[..part.len() - rest.len()].parse().unwrap_or(0), rest)
    });
    (first, numbered.collect())
}

/// An argument that stood twice would be evaluated twice.
fn miscounted((&count, template): (&usize, &String)) -> Option<usize> {
    let mut seen = BTreeSet::new();
    let is_fit =
        |&(position, _): &(usize, &str)| (1..=count).contains(&position) && seen.insert(position);
    (!split_arguments(template).1.iter().all(is_fit)).then_some(count)
}

fn fault_of(section: Section, key: &str, row: &Row, known: &Known) -> Option<String> {
    let key_fault = match section {
        Section::Headers if key.is_empty() || key.contains(['<', '>', '"']) => {
            Some("is no header path; leave out the angle brackets and inner quotes")
        }
        Section::Members if key.split('.').count() != 2 || !key.split('.').all(is_identifier) => {
            Some("is not of the form Type.field")
        }
        Section::Names | Section::Macros if !key.split("::").all(is_identifier) => Some(
            "is no identifier or qualified name; paths go in [headers], expressions in [patterns]",
        ),
        _ => None,
    };
    let renames = row.hip.is_some() || (section == Section::Headers && row.helper.is_some());
    let verdicts = [renames, row.keep, row.unsupported].into_iter().filter(|&set| set).count();
    let does_something = row.roc.is_some()
        || row.report.is_some()
        || matches!(section, Section::Macros | Section::Structs);
    let mut positions = row.wrap.keys().chain(row.swap.keys());
    Some(if let Some(cause) = key_fault {
        cause.to_owned()
    } else if verdicts > 1 {
        "may have only one of `hip`, `keep` and `unsupported`".to_owned()
    } else if verdicts == 0 && !does_something {
        "needs one of `hip`, `keep = true` and `unsupported = true`".to_owned()
    } else if row.hip.iter().chain(&row.roc).any(|target| target.contains(['\n', '\r'])) {
        "has a line break in its target".to_owned()
    } else if positions.any(|&position| position == 0) {
        "counts arguments from 0; the first is 1".to_owned()
    } else if row.wrap.values().any(|text| text.matches('$').count() != 1) {
        "needs exactly one `$` in each `wrap`".to_owned()
    } else if !row.arguments.is_empty() && !row.wrap.is_empty() {
        "may have only one of `arguments` and `wrap`".to_owned()
    } else if let Some(count) = row.arguments.iter().find_map(miscounted) {
        format!("needs each `$` in its `arguments` to be followed by another of 1 to {count}")
    } else if let Some(rule) = row.report.as_ref().filter(|rule| !(known.is_rule)(rule)) {
        let hint = (known.nearest_rule)(rule).map(|name| format!("; did you mean `{name}`?"));
        format!("reports the unknown rule {rule:?}{}", hint.unwrap_or_default())
    } else {
        let mut helpers = [&row.helper, &row.c_helper, &row.host_helper].into_iter().flatten();
        let helper = helpers.find(|helper| !(known.is_helper)(helper))?;
        format!("names the unknown helper {helper:?}")
    })
}
