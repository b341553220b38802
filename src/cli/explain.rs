//! `hipify-rs explain`.

use std::path::PathBuf;

use clap::{Args, ColorChoice};

use super::args::{Choices, InputArgs, show_only};
use super::console::{self, Console};
use super::settings::{Purpose, Settings};
use super::{Status, Usage};
use crate::explain;

#[derive(Args)]
#[command(mut_args(show_only(&["words", "config", "no_config", "color", "math", "warp", "rocm", "libs", "map", "torch"])))]
pub struct ExplainArgs {
    /// A CUDA name, a header or a rule [default: list the rules]
    #[arg(value_name = "NAME|RULE")]
    words: Vec<String>,
    /// The configuration [default: the nearest hipify.toml]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no hipify.toml
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
    /// When to use colour
    #[arg(long, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    #[command(flatten)]
    choices: Choices,
}

pub fn run(args: ExplainArgs) -> Result<Status, Usage> {
    let ExplainArgs { words, config, no_config, color, choices } = args;
    let input = InputArgs { config, no_config, color, choices, ..InputArgs::default() };
    let engine = Settings::resolve(input, Purpose::default())?.project.engine;
    let mut status = Status::Done;
    let mut texts = Vec::from_iter(words.is_empty().then(explain::list_rules));
    for word in &words {
        match explain::explain(word, engine) {
            Ok(text) => texts.push(text),
            Err(message) => {
                console::complain(&message);
                status = Status::Failed;
            }
        }
    }
    let mut console = Console::new();
    console.print_styled(&texts.join("\n"));
    console.close().map(|()| status).map_err(Usage)
}
