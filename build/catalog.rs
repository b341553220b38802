//! Turns `mappings/findings/` into the `Rule` enum, so that a misspelt rule does not compile.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

use serde::Deserialize;

use crate::{Result, Source};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Level {
    Error,
    Warning,
    Note,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    level: Level,
    message: String,
    help: String,
    about: String,
    example: String,
    repair: String,
    #[serde(default)]
    args: Vec<String>,
    file: Option<String>,
    beside: Option<String>,
    includer: Option<String>,
}

/// Returns the names of the rules.
pub fn generate(sources: &[Source], out: &Path) -> Result<Vec<String>> {
    let mut entries = BTreeMap::new();
    for source in sources {
        let path = source.path.display();
        let family: BTreeMap<String, Entry> =
            toml::from_str(&source.text).map_err(|error| format!("{path}: {error}"))?;
        for (name, entry) in family {
            if entries.insert(name.clone(), entry).is_some() {
                return Err(format!("{path}: the rule {name} is defined twice").into());
            }
        }
    }

    let (mut variants, mut rows) = (String::new(), String::new());
    for (name, entry) in &entries {
        let variant: String =
            (name.split('-')).map(|word| word[..1].to_uppercase() + &word[1..]).collect();
        let Entry { level, message, help, about, example, repair, args, file, beside, includer } =
            entry;
        let file = file.as_deref().unwrap_or("example.cu");
        writeln!(variants, "{variant},")?;
        writeln!(
            rows,
            "RuleInfo {{ rule: Rule::{variant}, name: {name:?}, level: Level::{level:?}, \
             message: {message:?}, help: {help:?}, about: {about:?}, example: {example:?}, \
             repair: {repair:?}, args: &{args:?}, file: {file:?}, beside: {beside:?}, \
             includer: {includer:?} }},"
        )?;
    }
    let code = format!(
        "#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]\n\
         pub enum Rule {{\n{variants}}}\n\
         pub static CATALOG: &[RuleInfo] = &[\n{rows}];\n"
    );
    fs::write(out.join("catalog.rs"), code)?;
    Ok(entries.into_keys().collect())
}
