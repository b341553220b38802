//! Hints for a subcommand that may be meant as a folder, for the reverse, and for a
//! long option with one dash.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser, Subcommand};

use super::args::{Cli, Command};
use crate::spelling;

/// The words are the whole command line, with the program's name.
pub fn hint(words: &[OsString]) -> Option<String> {
    let name = words.get(1)?.to_str()?;
    if name == "exec" {
        return None;
    } else if name != "perl"
        && let Some(hint) = dash_hint(words)
    {
        return Some(hint);
    }
    match Path::new(name).metadata() {
        _ if !name.bytes().all(|byte| byte.is_ascii_lowercase()) => None,
        Ok(there) if there.is_dir() => folder_hint(name, words),
        Ok(_) => None,
        Err(_) => spelling_hint(name),
    }
}

/// `-check` is read as `-c -h -e -c -k`.
fn dash_hint(words: &[OsString]) -> Option<String> {
    let before_flags =
        words[1..].iter().filter_map(|word| word.to_str()).take_while(|&word| word != "--");
    let mut names = before_flags.filter_map(|word| word.strip_prefix('-')?.split('=').next());
    let is_long = |name: &&str| {
        let is_like = name.len() > 2 && name.starts_with(|c: char| c.is_ascii_lowercase());
        is_like && Cli::command().get_arguments().any(|arg| arg.get_long() == Some(name))
    };
    names
        .find(is_long)
        .map(|name| format!("note: `-{name}` has one dash; did you mean `--{name}`?\n"))
}

fn spelling_hint(name: &str) -> Option<String> {
    let command = (!Command::has_subcommand(name)).then(Cli::command)?;
    let names = command.get_subcommands().map(clap::Command::get_name).chain(["--help"]);
    let meant = *spelling::similar(name, names).first().filter(|meant| **meant != name)?;
    Some(format!("note: `{name}` is taken for a path; did you mean `hipify-rs {meant}`?\n"))
}

fn folder_hint(name: &str, words: &[OsString]) -> Option<String> {
    Command::has_subcommand(name).then_some(())?;
    let as_folder = words[..1].iter().cloned().chain(["port".into()]).chain(words[1..].to_vec());
    let Command::Port(port) = Cli::try_parse_from(as_folder).ok()?.command? else { return None };
    let fits_subcommand = || port.input.paths.len() > 1 && Cli::try_parse_from(words).is_ok();
    (!port.input.quiet && !fits_subcommand()).then(|| {
        format!("note: `{name}` is taken for the subcommand; the folder of that name is ./{name}\n")
    })
}
