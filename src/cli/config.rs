//! `hipify.toml`.

use std::fs;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, Args, CommandFactory};
use serde::Deserialize;
use serde::de::IntoDeserializer;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::args::{Choices, Cli};
use super::filter::Filter;
use super::{Usage, settings};
use crate::project::Selection;
use crate::spelling;
use crate::table::schema::Fault;

const FILE_NAME: &str = "hipify.toml";
const VERSION: u32 = 1;

pub struct Config {
    pub path: PathBuf,
    /// Paths in it are absolute.
    pub choices: Choices,
    text: String,
}

impl Config {
    pub fn nearest(folder: &Path) -> Option<PathBuf> {
        folder.ancestors().map(|above| above.join(FILE_NAME)).find(|path| path.is_file())
    }

    pub fn read(path: &Path) -> Result<Self, Usage> {
        let text = read_text(path)?;
        let mut choices = parse(&text).map_err(|fault| located(&fault, path, &text))?;
        let path = crate::project::root::locate(path)
            .map_err(|error| Usage(format!("{}: {error}", path.display())))?;
        for relative in choices
            .include_dirs
            .iter_mut()
            .chain(&mut choices.map)
            .chain(&mut choices.compile_commands)
            .chain(&mut choices.helpers)
        {
            *relative = path.with_file_name("").join(&relative);
        }
        Ok(Self { path, choices, text })
    }

    /// Each `key = value` in the file's own spelling, on one line.
    pub fn entries(&self) -> Vec<String> {
        let table = DeTable::parse(&self.text).map(Spanned::into_inner).unwrap_or_default();
        let written = |value: &Spanned<DeValue>| &self.text[value.span()];
        let entries = table.iter().filter(|(key, _)| key.get_ref() != "version");
        let entries = entries.map(|(key, value)| match value.get_ref().as_array() {
            Some(list) => {
                format!("{key} = [{}]", Vec::from_iter(list.iter().map(written)).join(", "))
            }
            None => format!("{key} = {}", written(value)),
        });
        entries.collect()
    }

    pub fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }
}

pub fn read_text(path: &Path) -> Result<String, Usage> {
    fs::read_to_string(path).map_err(|error| Usage(format!("{}: {error}", path.display())))
}

/// Reads each key alone first, so that a mistake is told with its key and its line.
fn parse(text: &str) -> Result<Choices, Fault> {
    let choices = |table: Spanned<DeTable>| Choices::deserialize(table.into_deserializer());
    let mut table = DeTable::parse(text)?;
    let options = Choices::augment_args(clap::Command::new(FILE_NAME));
    for (key, value) in table.get_mut().iter_mut() {
        let name = key.get_ref().as_ref();
        let refuse = |cause| Fault { span: key.span(), cause };
        match options.get_arguments().find(|option| key_of(option) == name) {
            Some(option) => loosen(value, option, text),
            None if name == "version" => {}
            None => return Err(refuse(unknown_key(name, &options))),
        }
        let alone = DeTable::from_iter([(key.clone(), value.clone())]);
        let alone = choices(Spanned::new(key.span(), alone))
            .map_err(|error| refuse(format!("`{name}`: {}", with_suggestion(error.message()))))?;
        check(&alone).map_err(|Usage(cause)| refuse(format!("`{name}`: {cause}")))?;
    }
    Ok(choices(table)?)
}

fn key_of(option: &Arg) -> String {
    option.get_id().as_str().replace('_', "-")
}

/// Takes a value as its flag would: `warp = 32`, or `arch = "gfx942,gfx1100"` for a list.
fn loosen(value: &mut Spanned<DeValue>, option: &Arg, text: &str) {
    let span = value.span();
    let string = |text: &str| Spanned::new(span.clone(), DeValue::String(text.to_owned().into()));
    if option.get_action().takes_values()
        && (value.get_ref().is_integer() || value.get_ref().is_float())
    {
        // As it is written, since ROCm 7.10 is not 7.1.
        *value = string(&text[span.clone()]);
    }
    if let (Some(words), ArgAction::Append) = (value.get_ref().as_str(), option.get_action()) {
        let words = words.split(|c| Some(c) == option.get_value_delimiter()).map(str::trim);
        *value.get_mut() = DeValue::Array(words.map(string).collect());
    }
}

fn check(choices: &Choices) -> Result<(), Usage> {
    if let Some(version) = choices.version.filter(|&version| version != VERSION) {
        return Err(Usage(format!("{version} is unknown; this hipify-rs reads version {VERSION}")));
    }
    Filter::default().add(&choices.deny, &choices.allow)?;
    for globs in [&choices.include, &choices.exclude] {
        let added = Selection::default().include.add(globs, &[Path::new("")]);
        added.map_err(|error| Usage(error.to_string()))?;
    }
    settings::options(choices, &Choices::default()).map(drop)
}

fn unknown_key(name: &str, options: &clap::Command) -> String {
    let keys: Vec<_> = options.get_arguments().map(key_of).chain(["version".into()]).collect();
    let flag = name.replace('_', "-");
    let is_flag =
        |command: &clap::Command| command.get_arguments().any(|arg| arg.get_long() == Some(&flag));
    if !keys.contains(&flag) && Cli::command().get_subcommands().any(is_flag) {
        return format!(
            "`{name}` cannot be set in a configuration; pass `--{flag}` on the command line"
        );
    }
    match spelling::nearest(name, keys.iter().map(String::as_str)) {
        Some(nearest) => format!("unknown key `{name}`; did you mean `{nearest}`?"),
        None => format!("unknown key `{name}`; the keys are {}", keys.join(", ")),
    }
}

/// A mistake in a configuration or a mapping file, at its line.
pub fn located(fault: &Fault, path: &Path, text: &str) -> Usage {
    let line = fault.line(text);
    let cause = with_suggestion(&fault.cause).replace("expected u32", "expected a number");
    // Text that was copied from a page looks right, and is not.
    let is_lookalike =
        |&c: &char| !c.is_ascii() && (c.is_whitespace() || "‘’“”\u{200b}".contains(c));
    let hint = (text.lines().nth(line - 1).and_then(|line| line.chars().find(is_lookalike)))
        .map(|c| format!(" (the line has U+{:04X}; use plain spaces and quotes)", u32::from(c)));
    Usage(format!("{}:{line}: {cause}{}", path.display(), hint.unwrap_or_default()))
}

/// Shortens serde's "unknown field `x`, expected one of `a`, `b`" to the nearest right name.
fn with_suggestion(message: &str) -> String {
    let noun = match message.split(" `").next() {
        Some("unknown field") => "key",
        Some("unknown variant") => "value",
        _ => return message.to_owned(),
    };
    let mut quoted = message.split('`').skip(1).step_by(2);
    let (wrong, right) = (quoted.next().unwrap_or_default(), Vec::from_iter(quoted));
    match spelling::nearest(wrong, right.iter().copied()) {
        Some(nearest) => format!("unknown {noun} `{wrong}`; did you mean `{nearest}`?"),
        None => format!("unknown {noun} `{wrong}`; write one of `{}`", right.join("`, `")),
    }
}
