//! The command line: arguments and configuration, resolved once.

mod args;
mod completions;
mod config;
mod console;
mod depfile;
mod exec;
mod explain;
mod filter;
mod namesake;
mod out_dir;
mod perl;
mod port;
mod report;
mod reporter;
mod settings;
mod summary;
mod torch;
mod verify;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use args::{Cli, Command};

/// How a run ended. The worst outcome of its parts decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Done = 0,
    /// `--check` found a change, or a denied finding occurred.
    Flagged = 1,
    /// Bad usage, or a file could not be read or written.
    Failed = 2,
}

/// A mistake that keeps a run from starting, as the user is told of it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
struct Usage(String);

/// The `hipify-rs` command. It is public only so that the binary can call it.
pub fn main() -> ExitCode {
    let words = exec::as_folder(std::env::args_os().collect());
    if let Some(hint) = namesake::hint(&words) {
        console::say(hint.as_bytes());
    }
    if let Some(words) = perl::own_arguments() {
        return ExitCode::from(perl::run(words) as u8);
    }
    let matches = Cli::command().get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let result = match cli.command {
        None => port::run(cli.port),
        Some(Command::Port(args)) => port::run(args),
        Some(Command::Report(args)) => {
            report::run(args, matches.subcommand().map_or(&matches, |it| it.1))
        }
        Some(Command::Explain(args)) => explain::run(args),
        Some(Command::Verify(args)) => verify::run(args),
        Some(Command::Exec(args)) => {
            exec::run(args, matches.subcommand().map_or(&matches, |it| it.1))
        }
        Some(Command::Perl { words }) => Ok(perl::run(words)),
        Some(Command::Torch(args)) => torch::run(&args),
        Some(Command::Completions(args)) => completions::run(args),
        Some(Command::CmakeModule) => {
            completions::print(include_bytes!("../../cmake/HipifyRs.cmake"))
        }
    };
    let status = result.unwrap_or_else(|usage| {
        console::complain(&usage.0);
        Status::Failed
    });
    ExitCode::from(status as u8)
}
