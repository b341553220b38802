//! `hipify-rs perl`: hipify-perl's files, streams and exit codes.

mod args;

use std::ffi::OsString;
use std::path::Path;
use std::{env, fs, io};

use bstr::ByteSlice;

use super::Status;
use super::console::{self, Console};
use crate::engine::Refusal;
use crate::options::{Launch, Options};
use crate::output::in_place;
use crate::output::text::{printable, printable_path};
use crate::output::write::overwrite;
use crate::peers::full::{Full, FullPort};
use crate::peers::perl::{Profile, Statistics, Warning};
use crate::table::Libs;
use crate::table::schema::is_identifier;
use args::Args;

/// The arguments, if the command was called as `hipify-perl` or as `hipify-rs perl`.
pub fn own_arguments() -> Option<Vec<OsString>> {
    let mut words = env::args_os();
    let is_called = Path::new(&words.next()?).file_stem()? == "hipify-perl";
    (is_called || words.next()? == "perl").then(|| words.collect())
}

pub fn run(words: Vec<OsString>) -> Status {
    let args = Args::parse(words);
    let mut run = Run {
        full: args.full.then(|| Full::new(full_options(args.profile), Path::new("."), &[])),
        args: &args,
        console: Console::new(),
        total: Statistics::default(),
    };
    for complaint in &args.complaints {
        run.say(complaint);
    }
    if args.help {
        run.console.say(args::help().as_bytes());
    }
    if args.version {
        run.say("HIP version 7.0.0");
    }
    let status = run.translate_all();
    run.console.close().map_or_else(
        |message| {
            console::complain(&message);
            Status::Failed
        },
        |()| status,
    )
}

fn full_options(profile: Profile) -> Options {
    Options {
        libs: if profile.roc { Libs::Roc } else { Libs::Hip },
        launch: if profile.writes_launch_macro { Launch::Macro } else { Launch::Keep },
        ..Options::default()
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("could not open {0}: {1}")]
    Open(String, io::Error),
    #[error("could not translate {0}: {1}")]
    Refused(String, Refusal),
}

fn opening(path: &Path) -> impl Fn(io::Error) -> Fault {
    |error| Fault::Open(path.display().to_string(), error)
}

struct Run<'a> {
    args: &'a Args,
    full: Option<Full>,
    console: Console,
    total: Statistics,
}

impl Run<'_> {
    fn translate_all(&mut self) -> Status {
        let args = self.args;
        let mut taken = args.files.iter().filter(|path| exclusion(args, path).is_none());
        if args.output.is_some() && !args.in_place && !args.no_output && taken.nth(1).is_some() {
            self.say("error: -o takes one input; give each input its own, or redirect stdout");
            return Status::Failed;
        }
        let mut status = Status::Done;
        for path in &args.files {
            if let Some(notice) = exclusion(args, path) {
                self.say(&notice);
            } else if !path.is_dir()
                && let Err(fault) = self.translate_file(path)
            {
                self.say(&format!("error: {fault}"));
                status = Status::Failed;
                if let Fault::Open(..) = fault {
                    return status;
                }
            }
        }
        if args.prints_stats && args.files.len() > 1 {
            self.console.say((self.total.text("GLOBAL") + "\n").as_bytes());
        }
        status
    }

    fn translate_file(&mut self, path: &Path) -> Result<(), Fault> {
        let args = self.args;
        let backup = crate::output::in_place::backup_path(path);
        let current = fs::read(path).map_err(opening(path))?;
        // The backup is the input, as for hipify-perl, unless the file was edited since.
        let original = args.in_place.then(|| fs::read(&backup).ok()).flatten().filter(|original| {
            Profile::all().any(|any| any.translate(original).is_ok_and(|it| it.text == current))
        });
        let text = self
            .translate(path, original.as_ref().unwrap_or(&current))
            .map_err(|refusal| Fault::Refused(path.display().to_string(), refusal))?;

        if args.no_output {
        } else if args.in_place {
            let metadata = fs::metadata(path).map_err(opening(path))?;
            in_place::back_up(path, &current, &metadata).map_err(opening(&backup))?;
            if text != current {
                overwrite(path, &text).map_err(opening(path))?;
            }
        } else if let Some(output) = &args.output {
            overwrite(output, &text).map_err(opening(output))?;
        } else {
            self.console.print(&text);
        }
        Ok(())
    }

    /// Also gives the file's warnings and statistics.
    fn translate(&mut self, path: &Path, source: &[u8]) -> Result<Vec<u8>, Refusal> {
        let (args, name) = (self.args, printable_path(path));
        let mut statistics = Statistics::default();
        let (text, warnings) = if let Some(full) = &self.full {
            let FullPort { port, findings } = full.port(path, source)?;
            for edit in port.edits.as_slice() {
                let [from, to] =
                    [&source[edit.span.clone()], &edit.text].map(|it| it.to_str_lossy());
                if is_identifier(&from) && !to.is_empty() {
                    *statistics.conversions.entry((from.into(), to.into())).or_default() += 1;
                }
            }
            (port.edits.apply(source), findings.lines().map(String::from).collect())
        } else {
            let translation = args.profile.translate(source)?;
            if args.prints_stats {
                statistics.conversions = translation.conversions();
                statistics.unlisted = translation.unlisted_conversions();
            }
            let warnings = if args.quiet { vec![] } else { translation.warnings(&args.whitelist) };
            let lines = warnings.into_iter().map(|warning| match warning {
                Warning::Listed { line, message } => format!("  {name}:{line}: warning: {message}"),
                Warning::Leftover { line, text } => format!("  warning: {name}:#{line} : {text}"),
            });
            (translation.text, Vec::from_iter(lines))
        };
        for warning in warnings.iter().filter(|_| !args.quiet) {
            statistics.warnings += 1;
            self.say(warning);
        }
        if args.prints_stats {
            statistics.lines = source.find_iter("\n").count();
            if !statistics.is_empty() {
                self.console.say(statistics.text(&name).as_bytes());
            }
            self.total.add(statistics);
        }
        Ok(text)
    }

    fn say(&mut self, line: &str) {
        let cells: Vec<_> = line.split('\t').map(printable).collect();
        self.console.say((cells.join("\t") + "\n").as_bytes());
    }
}

/// The notice for a file that the flags leave out.
fn exclusion(args: &Args, path: &Path) -> Option<String> {
    let name = path.display();
    let holds_file = |folder: &&String| {
        let [folder, file] = [folder.as_ref(), path].map(Path::canonicalize);
        folder.is_ok_and(|folder| file.is_ok_and(|file| file.parent() == Some(&folder)))
    };
    if let Some(folder) = args.excluded_folders.iter().find(holds_file) {
        return Some(format!("Skipping the file: {name} in the excluded directory: {folder} "));
    }
    let is_excluded = args.excluded_files.iter().any(|file| path.as_os_str() == file.as_str());
    is_excluded.then(|| format!("Skipping the excluded file: {name} "))
}
