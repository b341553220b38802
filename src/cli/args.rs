//! The definition of the command line. `--help`, the man page and the completions come from it.

use std::num::NonZero;
use std::path::PathBuf;

use clap::builder::NonEmptyStringValueParser;
use clap::{Arg, Args, ColorChoice, Parser, Subcommand};
use serde::Deserialize;

use crate::options::{Launch, Math};
use crate::output::findings::Format;
use crate::table::Release;
use crate::table::torch::TorchRelease;
use crate::table::{Capability, Libs, Warp};

/// Ports CUDA source trees to HIP.
///
/// With no other option it prints the port as a diff, and writes nothing.
#[derive(Parser)]
#[command(
    name = "hipify-rs",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    args_override_self = true
)]
#[command(
    after_help = "Exit status: 0 done; 1 --check found a change, or a denied finding occurred; \
    2 bad usage, or a file could not be read or written."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub port: PortArgs,
}

#[derive(Subcommand)]
pub enum Command {
    /// Port files or trees (the default)
    Port(PortArgs),
    /// Say how much ports by itself, and what is left
    Report(super::report::ReportArgs),
    /// Say what a CUDA name becomes, or what a finding means
    Explain(super::explain::ExplainArgs),
    /// Compile a ported tree with your HIP compiler
    Verify(super::verify::VerifyArgs),
    /// Run an unchanged CUDA build so that it builds for AMD
    Exec(super::exec::ExecArgs),
    /// Stand in for hipify-perl; `hipify-rs perl -help` lists its flags
    Perl {
        /// hipify-perl's flags and files
        #[arg(value_name = "ARG", allow_hyphen_values = true, value_hint = clap::ValueHint::FilePath)]
        words: Vec<std::ffi::OsString>,
    },
    /// Stand in for PyTorch's hipify, with the flags of hipify_torch
    Torch(super::torch::TorchArgs),
    /// Print a shell's completions, or the manual page
    Completions(super::completions::CompletionsArgs),
    /// Print the CMake module that ports at build time
    CmakeModule,
}

#[derive(Args)]
pub struct PortArgs {
    /// Print a unified diff and write nothing (the default)
    #[arg(long, visible_alias = "diff", conflicts_with = "write", help_heading = "Output")]
    pub dry_run: bool,
    /// The same, and exit 1 if anything would change
    #[arg(long, conflicts_with = "write", help_heading = "Output")]
    pub check: bool,
    /// Rewrite the files in place
    #[arg(short, long, help_heading = "Output")]
    pub write: bool,
    /// Keep each original as NAME.prehip; a backup is never replaced
    #[arg(long, requires = "write", help_heading = "Output")]
    pub backup: bool,
    /// Mirror the tree into DIR: sources ported, other files copied
    #[arg(short, long, value_name = "DIR", conflicts_with = "write", help_heading = "Output")]
    pub out_dir: Option<PathBuf>,
    /// Overwrite files in DIR that were edited, or that hipify-rs did not write
    #[arg(long, requires = "out_dir", conflicts_with = "write", help_heading = "Output")]
    pub force: bool,
    /// For build tools: write the files that the ports in DIR depend on, as a Make rule
    #[arg(long, value_name = "FILE", requires = "out_dir", help_heading = "Output")]
    #[arg(conflicts_with_all = ["write", "dry_run", "check"])]
    pub depfile: Option<PathBuf>,
    /// The name that decides how stdin is treated
    #[arg(long, value_name = "NAME", default_value = "stdin.cu", help_heading = "Files")]
    pub stdin_name: PathBuf,
    /// Count the names by library
    #[arg(long, help_heading = "Reporting")]
    pub stats: bool,
    #[command(flatten)]
    pub input: InputArgs,
}

/// For a command that takes all the shared options, and is changed by only some of them.
pub fn show_only(ids: &[&str]) -> impl FnMut(Arg) -> Arg {
    |arg| if ids.contains(&arg.get_id().as_str()) { arg } else { arg.hide(true) }
}

pub fn without_stdin(arg: Arg) -> Arg {
    if arg.get_id() == "paths" { arg.help("Files or folders [default: .]") } else { arg }
}

/// What every command that reads a tree takes.
#[derive(Args, Clone, Default)]
pub struct InputArgs {
    /// Files or folders; `-` is stdin [default: .]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The project's root, where helpers go and the search for headers ends
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    pub root: Option<PathBuf>,
    /// The configuration [default: the nearest hipify.toml at or above PATH]
    #[arg(long, value_name = "FILE", help_heading = "Files")]
    pub config: Option<PathBuf>,
    /// Read no hipify.toml
    #[arg(long, conflicts_with = "config", help_heading = "Files")]
    pub no_config: bool,
    #[command(flatten)]
    pub choices: Choices,
    /// How many jobs to run at once; a port uses 8 at most [default: one per core]
    #[arg(short, long, value_name = "N", help_heading = "Reporting")]
    pub jobs: Option<NonZero<usize>>,
    /// Show only errors, and no progress or summary
    #[arg(short, long, help_heading = "Reporting")]
    pub quiet: bool,
    /// When to use colour; NO_COLOR turns `auto` off
    #[arg(long, value_name = "WHEN", default_value = "auto", help_heading = "Reporting")]
    pub color: ColorChoice,
}

/// What both a flag and `hipify.toml` can choose. None of it writes a file or runs a program.
#[derive(Args, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Choices {
    /// The version of the format of `hipify.toml`.
    #[arg(skip)]
    pub version: Option<u32>,

    /// Port only the files that match; the syntax is that of .gitignore
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub include: Vec<String>,
    /// Leave out the files and folders that match
    #[arg(long, value_name = "GLOB", help_heading = "Files")]
    pub exclude: Vec<String>,
    /// Also port what git ignores
    #[arg(long, help_heading = "Files")]
    pub no_ignore: bool,
    /// A folder of the project's headers
    #[arg(short = 'I', value_name = "DIR", help_heading = "Files")]
    pub include_dirs: Vec<PathBuf>,
    /// Also port the headers that the files reach, inside the root
    #[arg(long, help_heading = "Files")]
    pub follow_includes: bool,
    /// The folder that gets hipify_compat/, for a library that installs its headers [default: the root]
    #[arg(long, value_name = "DIR", help_heading = "Files")]
    pub helpers: Option<PathBuf>,

    /// Port for a build that defines this macro; branches that it rules out are left alone
    #[arg(short = 'D', value_name = "NAME[=VALUE]", help_heading = "Configuration")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub define: Vec<String>,
    /// Port for a build that leaves this macro undefined
    #[arg(short = 'U', value_name = "NAME", help_heading = "Configuration")]
    #[arg(value_parser = NonEmptyStringValueParser::new())]
    pub undefine: Vec<String>,
    /// Take each file's -D, -U and -I from a compile_commands.json, or the folder that holds one
    #[arg(short = 'p', value_name = "FILE", help_heading = "Configuration")]
    pub compile_commands: Option<PathBuf>,

    /// Keep the CUDA source, and add what makes it build for AMD too
    #[arg(long, help_heading = "Translation")]
    pub keep_cuda: bool,
    /// Also port CMake files and Makefiles
    #[arg(long, help_heading = "Translation")]
    pub build_files: bool,
    /// Rename .cu files to .hip, and follow them in includes
    #[arg(long, help_heading = "Translation")]
    pub rename: bool,
    /// Where std::exp and its like become ::exp, in .cu and .cuh files [default: device]
    #[arg(long, value_name = "WHERE", help_heading = "Translation")]
    pub math: Option<Math>,
    /// How kernel launches are written [default: keep]
    #[arg(long, value_name = "FORM", help_heading = "Translation")]
    pub launch: Option<Launch>,
    /// How many lanes a warp has [default: 32]
    #[arg(long, value_name = "LANES", help_heading = "Translation")]
    pub warp: Option<Warp>,
    /// The oldest ROCm that the port must build on [default: 6.4]
    #[arg(long, value_name = "VERSION", help_heading = "Translation")]
    pub rocm: Option<Release>,
    /// Which of AMD's math libraries to use [default: hip]
    #[arg(long, value_name = "FAMILY", help_heading = "Translation")]
    pub libs: Option<Libs>,
    /// The target GPUs, such as gfx942,gfx1100
    #[arg(long, value_name = "GFX", value_delimiter = ',', help_heading = "Translation")]
    pub arch: Vec<String>,
    /// The compute capability that kernels and the host are told of [default: 8.0]
    #[arg(long, value_name = "X.Y", help_heading = "Translation")]
    pub capability: Option<Capability>,
    /// Also rename inside comments
    #[arg(long, help_heading = "Translation")]
    pub comments: bool,
    /// Also rename inside string literals
    #[arg(long, help_heading = "Translation")]
    pub strings: bool,
    /// Your own mappings, which outrank the built-in ones
    #[arg(long, value_name = "FILE", help_heading = "Translation")]
    pub map: Vec<PathBuf>,
    /// Add PyTorch's own names and headers, as its release 2.9 to 2.16 translates them
    #[arg(long, value_name = "VERSION", help_heading = "Translation")]
    pub torch: Option<TorchRelease>,

    /// How findings are shown [default: human]
    #[arg(long, help_heading = "Reporting")]
    pub format: Option<Format>,
    /// Exit 1 on findings of this rule, or of this level and above
    #[arg(long, value_name = "RULE|LEVEL", value_delimiter = ',', help_heading = "Reporting")]
    pub deny: Vec<String>,
    /// Hide findings of this rule, or of this level and below
    #[arg(long, value_name = "RULE|LEVEL", value_delimiter = ',', help_heading = "Reporting")]
    pub allow: Vec<String>,
}
