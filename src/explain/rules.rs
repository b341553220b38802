//! The catalog of rules.

use super::{BOLD, wrapped};
use crate::catalog::{CATALOG, Level, Rule, RuleInfo};
use crate::output::findings::level_style;

pub fn describe(rule: Rule) -> String {
    let info = rule.info();
    let RuleInfo { name, level, file, .. } = info;
    let style = level_style(*level);
    let command = [&["hipify-rs"], info.args, &[file]].concat().join(" ");
    let includer = info.includer.map(|_| ", beside a HIP source that includes it".to_owned());
    let beside = info.beside.map(|path| format!(", in a project that has {path}")).or(includer);
    format!(
        "{style}{level}[{name}]{style:#}{BOLD}: {}{BOLD:#}\n\n{}\n{BOLD}help{BOLD:#}: {}\n\
         {BOLD}Example{BOLD:#} (`{command}`{}):\n\n{}\n{BOLD}Repair{BOLD:#}:\n\n{}\n\
         Hide it with `--allow {name}`, or fail on it with `--deny {name}`.\n",
        info.headline(),
        wrapped(info.about, 0),
        wrapped(info.help, "help: ".len()),
        beside.unwrap_or_default(),
        indented(info.example),
        indented(info.repair),
    )
}

pub fn list() -> String {
    let width = Rule::names().map(str::len).max().unwrap_or_default();
    let section = |(level, meaning): (Level, &str)| {
        let style = level_style(level);
        let rules = CATALOG.iter().filter(|info| info.level == level);
        let lines: String =
            rules.map(|info| format!("  {:width$}  {}\n", info.name, info.headline())).collect();
        format!("{style}{level}{style:#}: {meaning}\n{lines}")
    };
    let levels = [
        (Level::Error, "the port will not compile"),
        (Level::Warning, "it may behave differently, or may not compile"),
        (Level::Note, "advice"),
    ];
    levels.map(section).join("\n")
}

fn indented(code: &str) -> String {
    code.lines().map(|line| format!("    {line}\n")).collect()
}
