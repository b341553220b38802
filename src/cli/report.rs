//! `hipify-rs report`.

use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args};

use super::args::{Choices, InputArgs, without_stdin};
use super::console::{self, Console};
use super::settings::{Purpose, Settings};
use super::{Status, Usage};
use crate::file_kind::FileKind;
use crate::output::findings::Format;
use crate::output::text::{path_text, printable_path};
use crate::project::walk::Walked;
use crate::project::{Failure, Ported, Source, parallel};
use crate::report::{self, File, OptionsUsed, Report};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 done; 1 a denied finding occurred; \
    2 bad usage, or a file could not be read or written.",
    mut_arg("format", |arg| {
        arg.help("How the report is printed: human (the default) or json").hide_possible_values(true)
    }),
    mut_args(without_stdin),
    mut_arg("quiet", |arg| arg.help("Show no progress, and with --html no tables"))
)]
pub struct ReportArgs {
    /// Also write one page with a chart, filters and each file's diff
    #[arg(long, value_name = "FILE", help_heading = "Reporting")]
    html: Option<PathBuf>,
    #[command(flatten)]
    input: InputArgs,
}

pub fn run(args: ReportArgs, matches: &ArgMatches) -> Result<Status, Usage> {
    if !matches!(args.input.choices.format, None | Some(Format::Human | Format::Json)) {
        let message = "a report is `human` or `json`; `hipify-rs --format` takes the others";
        return Err(Usage(message.into()));
    }
    args.html.as_deref().map(check_page_path).transpose()?;
    let mut settings =
        Settings::resolve(args.input, Purpose { counts_names: true, ..Purpose::default() })?;
    if settings.reads_stdin {
        return Err(Usage("`report` reads files, and cannot take `-`".into()));
    }
    let mut console = Console::new();
    // A page outlives the message about a mistyped path, and would pass for the whole tree's.
    let page = args.html.as_ref().filter(|_| settings.missing.is_empty());
    let options = options_used(matches, &settings);
    let report = survey(settings.walk(), &settings, options, page.is_some(), &mut console);
    console.close().map_err(Usage)?;

    let Settings { names, project, format, quiet, .. } = &settings;
    match format {
        Format::Json => console.print(report::json::text(&report, names).as_bytes()),
        _ if settings.paths.is_empty() => {}
        _ if *quiet && args.html.is_some() => {}
        _ => console.print_styled(&report::terminal::text(&report, names)),
    }
    console.close().map_err(Usage)?;
    if let Some(path) = &args.html {
        if page.is_none() {
            return Err(Usage(format!(
                "{}: not written, because a path is missing",
                path.display()
            )));
        }
        fs::write(path, report::page::text(&report, names, &project.engine.options))
            .map_err(|error| Usage(format!("{}: cannot write it: {error}", path.display())))?;
        if !quiet {
            console.say(format!("hipify-rs: wrote {}\n", printable_path(path)).as_bytes());
        }
    }
    Ok(match (report.totals.failed, report.totals.denied) {
        (0, 0) => Status::Done,
        (0, _) => Status::Flagged,
        _ => Status::Failed,
    })
}

/// `--html kernel.cu` is what someone types who takes the flag for a switch.
fn check_page_path(path: &Path) -> Result<(), Usage> {
    let is_page =
        |end: &std::ffi::OsStr| ["html", "htm"].iter().any(|page| end.eq_ignore_ascii_case(page));
    let holds_work = path.metadata().is_ok_and(|found| found.is_dir() || found.len() > 0);
    if (holds_work || path.as_os_str() == "-") && !path.extension().is_some_and(is_page) {
        return Err(Usage(format!(
            "{}: a page will not be written there; give --html a name such as report.html",
            path.display()
        )));
    }
    Ok(())
}

/// The options that decide what a report says. Those for its form and its speed are left out.
fn options_used(matches: &ArgMatches, settings: &Settings) -> OptionsUsed {
    let spellings = |option: &Arg| {
        let flag = match option.get_long() {
            Some(long) if !option.get_action().takes_values() => return vec![format!("--{long}")],
            Some(long) => format!("--{long}="),
            None => format!("-{}", option.get_short().unwrap_or_default()),
        };
        let values = matches.get_raw(option.get_id().as_str()).into_iter().flatten();
        values.map(|value| format!("{flag}{}", value.display())).collect()
    };
    let is_given = |option: &&Arg| {
        let id = option.get_id().as_str();
        id != "format" && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let choices = Choices::augment_args(clap::Command::new("report"));
    let config = settings.config.as_ref();
    OptionsUsed {
        flags: choices.get_arguments().filter(is_given).flat_map(spellings).collect(),
        config: config.map(|config| path_text(settings.names.of(&config.path))),
        configured: config.map(|config| config.entries()).unwrap_or_default(),
    }
}

fn survey(
    walked: Walked,
    settings: &Settings,
    options: OptionsUsed,
    keeps_diffs: bool,
    console: &mut Console,
) -> Report {
    let (mut files, mut unchanged) = (Vec::new(), 0);
    let passed_over = settings.cuda_passed_over(&walked);
    let mut failures: Vec<_> = (walked.unreadable.into_iter())
        .map(|(path, error)| (path, Failure::Read(error).to_string()))
        .collect();
    if !settings.quiet {
        console.show_progress(walked.sources.len());
    }
    let assess = |mut ported: Ported| {
        let findings = &mut ported.port.findings;
        let hidden = Vec::from_iter(findings.extract_if(.., |it| settings.filter.allows(it)));
        settings.filter.apply(findings);
        File::of(ported, &hidden, keeps_diffs)
    };
    files.extend(passed_over.into_iter().filter_map(assess));
    let work = |source: &Source| settings.project.port(source, false).map(assess);
    parallel::in_order(&walked.sources, settings.threads(), work, |source, result| {
        console.step();
        match result {
            Ok(Some(file)) => files.push(file),
            Ok(None) => unchanged += 1,
            Err(failure) => failures.push((source.path.clone(), failure.to_string())),
        }
        ControlFlow::Continue(())
    });
    for (path, reason) in &walked.skipped {
        let path = printable_path(settings.names.of(path));
        console.say(format!("note: {path}: skipped: {reason}\n").as_bytes());
    }
    for (path, cause) in &failures {
        let path = settings.names.to_open(path).display();
        console.say(console::error_line(&format!("{path}: {cause}")).as_bytes());
    }
    File::take_in_headers(&mut files, |path| {
        let source = Source { path: path.to_owned(), kind: FileKind::Header };
        settings.project.headers_reached(&[source]).into_iter().map(|header| header.path).collect()
    });
    Report::new(files, unchanged, failures, options)
}
