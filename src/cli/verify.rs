//! `hipify-rs verify`.

use std::ffi::OsString;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use clap::Args;
use rustc_hash::FxHashSet;

use super::args::{InputArgs, show_only, without_stdin};
use super::console::Console;
use super::filter::Filter;
use super::reporter::Reporter;
use super::settings::{Purpose, Settings};
use super::summary::Summary;
use super::{Status, Usage};
use crate::finding::Finding;
use crate::output::findings::{Compiled, Verdict};
use crate::output::text::{counted, path_text, printable_path};
use crate::project::{Failure, parallel};
use crate::verify::{self, Build, Compiler, Job, Verifier};

#[derive(Args)]
#[command(
    after_help = "Exit status: 0 every file compiles; 1 one does not; 2 bad usage, no compiler, or no source.",
    mut_args(without_stdin),
    mut_args(show_only(&[
        "compiler", "define", "undefine", "compile_commands", "flags", "paths", "root", "config", "no_config", "include", "exclude",
        "no_ignore", "include_dirs", "arch", "format", "jobs", "quiet", "color",
    ]))
)]
pub struct VerifyArgs {
    /// The HIP compiler [default: $HIPCC, $HIPCXX, or hipcc on the PATH or in $ROCM_PATH]
    #[arg(long, visible_alias = "hipcc", value_name = "PROGRAM")]
    compiler: Option<OsString>,
    #[command(flatten)]
    input: InputArgs,
    /// More flags for the compiler, such as -std=c++20
    #[arg(last = true, value_name = "FLAG", help_heading = None)]
    flags: Vec<OsString>,
}

pub fn run(args: VerifyArgs) -> Result<Status, Usage> {
    let mut settings = Settings::resolve(args.input, Purpose::default())?;
    if settings.reads_stdin {
        return Err(Usage("`verify` compiles files, and cannot take `-`".into()));
    }
    // A compiler's error is neither allowed nor denied.
    settings.filter = Filter::default();
    let compiler = Compiler::find(args.compiler).map_err(Usage)?;
    let walked = settings.walk();
    let Settings { project, names, paths, .. } = &settings;
    let jobs = verify::jobs(walked.sources, paths, project);
    let build = Build {
        gpus: project.engine.options.arch.clone(),
        include_folders: project.include_folders()[..settings.named_folders].to_vec(),
        defines: settings.defines.clone(),
        flags: args.flags,
    };
    let verifier = Verifier { compiler, build, project, names };

    let mut run = Run {
        settings: &settings,
        console: Console::new(),
        summary: Summary::default(),
        reporter: Reporter::new(&settings),
        compiled: Vec::new(),
        switched_off: 0,
        covered: FxHashSet::default(),
        told: FxHashSet::default(),
    };
    run.summary.files = jobs.len();
    for (path, error) in walked.unreadable {
        run.fail(&path, &Failure::Read(error).to_string());
    }
    if !settings.quiet {
        run.console.show_progress(jobs.len());
    }
    let compile = |job: &Job| verifier.errors(&job.source);
    parallel::in_order(&jobs, settings.jobs, compile, |job, result| {
        run.console.step();
        match result {
            Ok(errors) => run.take(job, errors),
            Err(error) => run.fail(&job.source.path, &format!("not compiled: {error}")),
        }
        if run.console.has_lost_stdout() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    run.finish()
}

struct Run<'a> {
    settings: &'a Settings,
    console: Console,
    summary: Summary,
    reporter: Reporter<'a>,
    compiled: Vec<Compiled>,
    switched_off: usize,
    /// The files that a source which compiles includes.
    covered: FxHashSet<PathBuf>,
    /// An error in a header is told once, however many sources meet it.
    told: FxHashSet<(PathBuf, (usize, usize), String)>,
}

impl Run<'_> {
    fn take(&mut self, job: &Job, errors: Vec<(PathBuf, Finding)>) {
        let (result, word) = match errors.is_empty() {
            true => (Verdict::Passed, "ok"),
            false if self.covered.contains(&job.source.path) => (Verdict::Included, "included"),
            false => (Verdict::Failed, "FAILED"),
        };
        let path = self.settings.names.to_open(&job.source.path);
        self.compiled.push(Compiled { path: path_text(path), result });
        if !self.settings.quiet {
            let (done, all) = (self.compiled.len(), self.summary.files.to_string());
            let (width, path) = (all.len(), printable_path(path));
            self.console.say(format!("[{done:width$}/{all}] {word:8} {path}\n").as_bytes());
        }
        if result == Verdict::Passed && self.settings.project.has_kernels_switched_off(&job.source)
        {
            self.switched_off += 1;
            if !self.settings.quiet {
                let remark = "its kernels are switched off; give the build's macros with -D or -p";
                self.console.say(format!("note: {}: {remark}\n", printable_path(path)).as_bytes());
            }
        }
        if result != Verdict::Failed {
            return self.covered.extend(job.includes.iter().cloned());
        }
        for (path, finding) in errors {
            if self.told.insert((path.clone(), finding.input_position(), finding.message())) {
                let paths = (&*path, Some(&*path));
                self.reporter.tell(paths, vec![finding], &mut self.console, &mut self.summary);
            }
        }
    }

    fn fail(&mut self, path: &Path, cause: &str) {
        self.reporter.fail(path, cause, &mut self.console, &mut self.summary);
    }

    fn finish(self) -> Result<Status, Usage> {
        let Self { settings, mut console, summary, reporter, compiled, switched_off, .. } = self;
        reporter.finish(Some(&compiled), &mut console, &summary);
        console.close().map_err(Usage)?;
        let count = |verdict| compiled.iter().filter(|file| file.result == verdict).count();
        let [passed, failed, included] =
            [Verdict::Passed, Verdict::Failed, Verdict::Included].map(count);
        let mut parts = vec![match summary.files {
            0 => "no HIP or CUDA source was found".to_owned(),
            files => format!("compiled {passed} of {}", counted(files - included, "file")),
        }];
        let errors = summary.totals().errors;
        parts.extend((errors > 0).then(|| counted(errors, "error")));
        parts.extend((included > 0).then(|| format!("and {included} more as part of another")));
        parts.extend((switched_off > 0).then(|| format!("{switched_off} without their kernels")));
        if !settings.quiet || summary.files == 0 {
            console.say(format!("hipify-rs: {}\n", parts.join(", ")).as_bytes());
        }
        Ok(match (summary.failed, failed) {
            _ if summary.files == 0 => Status::Failed,
            (0, 0) => Status::Done,
            (0, _) => Status::Flagged,
            _ => Status::Failed,
        })
    }
}
