//! Tells whoever typed a subcommand and may have meant the folder of that name.

use std::ffi::OsString;
use std::path::Path;

use clap::{CommandFactory, Parser};

use super::args::{Cli, Command};

/// The words are the whole command line, with the program's name.
pub fn hint(words: &[OsString]) -> Option<String> {
    let name = words.get(1)?.to_str().filter(|name| Path::new(name).is_dir())?;
    Cli::command().find_subcommand(name)?;
    let as_folder = words[..1].iter().cloned().chain(["port".into()]).chain(words[1..].to_vec());
    let Command::Port(port) = Cli::try_parse_from(as_folder).ok()?.command? else { return None };
    let fits_subcommand = || port.input.paths.len() > 1 && Cli::try_parse_from(words).is_ok();
    (!port.input.quiet && !fits_subcommand()).then(|| {
        format!("note: `{name}` is taken for the subcommand; the folder of that name is ./{name}\n")
    })
}
