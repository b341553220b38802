//! Shell completions and the manual page, from the same definition as `--help`.

use std::io;

use bstr::ByteSlice;
use clap::{Arg, Args, Command, CommandFactory, ValueEnum};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use super::args::Cli;
use super::{Status, Usage, console};

#[derive(Args)]
pub struct CompletionsArgs {
    /// The shell, or `man` for the manual page
    #[arg(value_name = "SHELL")]
    reader: Reader,
}

#[derive(Clone, Copy, ValueEnum)]
enum Reader {
    Bash,
    Elvish,
    Fish,
    Powershell,
    Zsh,
    Man,
}

pub fn run(args: CompletionsArgs) -> Result<Status, Usage> {
    let text = match args.reader {
        // clap_complete spells the hyphen of our name in two ways, so no subcommand would match.
        Reader::Bash => script(Shell::Bash).replace("hipify__subcmd__rs", "hipify__rs"),
        Reader::Elvish => script(Shell::Elvish),
        Reader::Fish => script(Shell::Fish),
        Reader::Powershell => script(Shell::PowerShell),
        Reader::Zsh => script(Shell::Zsh),
        Reader::Man => manual_page().expect("a Vec takes all"),
    };
    print(&text)
}

/// The whole work of a command that prints a fixed text.
pub fn print(text: &[u8]) -> Result<Status, Usage> {
    let mut console = console::Console::new();
    console.print(text);
    console.close().map(|()| Status::Done).map_err(Usage)
}

fn script(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "hipify-rs", &mut script);
    script
}

/// One page for every command, so that there is one file to install.
fn manual_page() -> io::Result<Vec<u8>> {
    let mut main = Cli::command();
    main.build();
    let (man, mut page) = (Man::new(main.clone()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    Roff::new().control("SH", ["SYNOPSIS"]).text([roman(usage(&main))]).to_writer(&mut page)?;
    man.render_description_section(&mut page)?;
    man.render_options_section(&mut page)?;
    Roff::new().control("SH", ["COMMANDS"]).to_writer(&mut page)?;
    for command in main.get_subcommands().filter(|command| !command.is_hide_set()) {
        describe(command, &main, &mut page)?;
    }
    Roff::new()
        .control("SH", ["NOTES"])
        .text([roman(main.get_after_help().unwrap_or_default().to_string())])
        .to_writer(&mut page)?;
    Ok(page)
}

/// A command's own options are described. Those that it shares with the main command are named.
fn describe(command: &Command, main: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let is_shared = |arg: &Arg| {
        let is_same = |other: &Arg| other == arg && other.get_help() == arg.get_help();
        arg.get_long() == Some("help") || main.get_arguments().any(is_same)
    };
    let shared: Vec<_> = (command.get_arguments())
        .filter(|arg| is_shared(arg) && !arg.is_hide_set() && arg.get_long() != Some("help"))
        .map(Arg::to_string)
        .collect();
    let about = command.get_long_about().or(command.get_about()).unwrap_or_default();

    let mut roff = Roff::new();
    roff.control("SS", [command.get_name()]).text([bold(usage(command))]);
    roff.control("PP", []).text([roman(about.to_string())]);
    if !shared.is_empty() {
        roff.control("PP", []).text([roman(format!("As above: {}.", shared.join(", ")))]);
    }
    roff.to_writer(page)?;

    let own = command.clone().mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
    let mut options = Vec::new();
    Man::new(own).render_options_section(&mut options)?;
    let lines = options.split_inclusive(|&byte| byte == b'\n');
    page.extend(lines.filter(|line| !line.starts_with(b".SH")).flatten());
    Ok(())
}

fn usage(command: &Command) -> String {
    let usage = command.clone().render_usage().to_string();
    usage.trim_start_matches("Usage:").lines().map(str::trim).collect::<Vec<_>>().join("\n\n")
}
