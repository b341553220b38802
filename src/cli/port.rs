//! The main command: walk, port each file, deliver it, and tell the user.

use std::collections::BTreeSet;
use std::io::{self, IsTerminal, Read};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::args::PortArgs;
use super::console::{self, Console};
use super::depfile::Depfile;
use super::reporter::Reporter;
use super::settings::{Purpose, Settings};
use super::summary::Summary;
use super::{Status, Usage, out_dir};
use crate::engine::{MAX_SEARCHED, Port};
use crate::file_kind::BuildKind;
use crate::file_kind::FileKind;
use crate::options::Style;
use crate::output::in_place::InPlace;
use crate::output::patch::{self, Patch};
use crate::output::text::printable_path;
use crate::output::{Delivery, Destination, Extra, ExtraKind};
use crate::project::walk::Walked;
use crate::project::{Failure, Ported, Source, parallel};
use crate::rules::HelperPlace;
use crate::table::{Helper, Needs, SupportFile};
use crate::toolkit;

/// Fewer files than this take no time worth a progress bar.
const MANY_FILES: usize = 500;

pub fn run(mut args: PortArgs) -> Result<Status, Usage> {
    if let (None, Some(folder)) = (&args.input.root, &args.out_dir) {
        args.input.root = out_dir::earlier_root(folder, &args.input.paths);
    }
    let only_reads = !args.write && args.out_dir.is_none();
    let mut settings = Settings::resolve(
        args.input,
        Purpose {
            counts_names: args.stats,
            only_reads,
            replaces_files: args.write,
            compiles: None,
        },
    )?;
    if settings.reads_stdin && args.write {
        return Err(Usage("`-` goes to stdout, so it cannot be given with --write".into()));
    }
    let patch = Patch::new(settings.names.clone(), settings.project.engine.options.rename);
    let in_place = InPlace { keeps_backups: args.backup };
    settings.selection.mirror = args
        .out_dir
        .as_ref()
        .map(|folder| out_dir::locate(folder, &settings, args.force))
        .transpose()?;
    let mut walked = settings.walk();
    let depfile = (args.depfile.zip(args.out_dir.as_ref()))
        .map(|(path, out_dir)| Depfile::plan(path, out_dir, &settings, &mut walked));
    if depfile.is_some() && !settings.paths.is_empty() {
        // Prune everywhere: the old copy of a header that has moved would hide the new one.
        settings.paths = vec![settings.project.root.clone()];
    }
    let mirror = out_dir::open(&settings, args.dry_run || args.check, args.force)?;
    let destination: &dyn Destination = match &mirror {
        Some(mirror) => mirror,
        None if args.write => &in_place,
        None => &patch,
    };

    let mut run = Run {
        settings: &settings,
        console: Console::new(),
        summary: Summary::default(),
        reporter: Reporter::new(&settings),
    };
    let is_filter =
        settings.reads_stdin && !args.dry_run && !args.check && !settings.format.takes_stdout();
    run.summary.has_mirror = mirror.is_some();
    run.summary.keeps_cuda = settings.project.engine.options.style == Style::Both;
    if settings.reads_stdin {
        run.port_stdin(&args.stdin_name, (!is_filter).then_some(&patch));
    } else {
        run.port_files(walked, destination);
    }
    if let Some(depfile) = depfile.as_ref().filter(|_| mirror.is_some())
        && let Err(error) = depfile.finish()
    {
        run.fail(&depfile.path, &Failure::Write(error));
    }

    let Run { mut console, mut summary, reporter, .. } = run;
    reporter.finish(None, &mut console, &summary);
    if let Err(message) = console.close() {
        console::complain(&message);
        summary.failed += 1;
    }
    if args.stats {
        console.say(summary.statistics().as_bytes());
    }
    let sums_up = depfile.is_none() && (!is_filter || summary.has_findings());
    if !settings.quiet && !console.has_lost_stdout() && sums_up {
        console.say(summary.closing_lines(destination.writes() || is_filter).as_bytes());
    }
    Ok(match summary {
        Summary { failed: 1.., .. } => Status::Failed,
        _ if summary.denied > 0 || (args.check && summary.has_changes()) => Status::Flagged,
        _ => Status::Done,
    })
}

struct Run<'a> {
    settings: &'a Settings,
    console: Console,
    summary: Summary,
    reporter: Reporter<'a>,
}

impl Run<'_> {
    fn port_files(&mut self, mut walked: Walked, destination: &dyn Destination) {
        let (settings, project) = (self.settings, &self.settings.project);
        for (path, error) in walked.unreadable.drain(..) {
            self.fail(&path, &Failure::Read(error));
        }
        for (path, reason) in walked.skipped.drain(..) {
            self.remark(&path, &format!("skipped: {reason}"));
        }
        for (path, remark) in walked.remarks.drain(..) {
            self.remark(&path, remark);
        }
        for file in settings.cuda_passed_over(&walked) {
            self.tell(&file.path, file.port, Delivery::default());
        }
        self.summary.ignored = walked.ignored;
        self.tell_extras(destination.prepare(&walked));
        if walked.sources.len() >= MANY_FILES && !settings.quiet {
            self.console.show_progress(walked.sources.len());
        }

        let deliver = |source: &Source| {
            let ported = project.port(source, destination.replaces_inputs())?;
            let delivery =
                destination.deliver(&ported).inspect_err(|_| project.note_unwritten(&ported));
            let delivery = delivery.map_err(Failure::Write)?;
            Ok((ported.port, delivery))
        };
        // A header may take its language from the sources that include it, so a run that is killed
        // must not leave those ported before it.
        let is_early = |source: &&Source| destination.replaces_inputs() && source.kind.is_header();
        let mut early = FxHashMap::default();
        parallel::in_order(
            &Vec::from_iter(walked.sources.iter().filter(is_early)),
            settings.threads(),
            |it| deliver(it),
            |source, result| {
                early.insert(source.path.clone(), result);
                ControlFlow::Continue(())
            },
        );
        let early = Mutex::new(early);
        let work = |source: &Source| {
            let take = || early.lock().expect("no holder panics").remove(&source.path);
            is_early(&source).then(take).flatten().unwrap_or_else(|| deliver(source))
        };
        let is_renamed_meanwhile = |path: &Path| {
            destination.replaces_inputs() && !path.exists() && project.new_path(path).exists()
        };
        let (mut helpers, mut needs) = (BTreeSet::new(), Needs::default());
        parallel::in_order(
            &walked.sources,
            settings.threads(),
            work,
            |source, result: Result<(Port, Delivery), Failure>| {
                self.console.step();
                self.summary.files += 1;
                match result {
                    Ok((mut port, delivery)) => {
                        needs.add(std::mem::take(&mut port.needs));
                        let links =
                            walked.linked.iter().filter(|(target, _)| *target == source.path);
                        for (_, link) in links.filter(|_| !port.helpers.is_empty()) {
                            self.remark(link, "it is a link from another folder, so through it the port finds its helpers only with -I of the target's folder");
                        }
                        helpers.extend(port.helpers.iter().map(|helper| helper.name));
                        self.tell(&source.path, port, delivery);
                    }
                    Err(_) if is_renamed_meanwhile(&source.path) => {}
                    Err(failure) => self.fail(&source.path, &failure),
                }
                let is_pointless = self.console.has_lost_stdout()
                    && !destination.writes()
                    && !settings.filter.denies_any();
                if is_pointless { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            },
        );

        // The alias headers are the whole project's, so they must not lose what other files need.
        if project.engine.options.style == Style::Both && !walked.sources.is_empty() {
            let others = settings.sources_beyond(&walked);
            parallel::in_order(
                &others,
                settings.threads(),
                |it| project.port(it, false),
                |_, ported| {
                    ported.into_iter().for_each(|ported| {
                        needs.add(Needs { build_files: BTreeSet::new(), ..ported.port.needs })
                    });
                    ControlFlow::Continue(())
                },
            );
        }
        // Once its helpers are upgraded, only this one shows that a tree claims no capability.
        if project.engine.options.capability.is_none() && !helpers.is_empty() {
            helpers.extend(Helper::UNCLAIMED_ARCH.strip_suffix(".h"));
        }
        self.summary.build_files.clone_from(&needs.build_files);
        let helpers = toolkit::for_project(project.engine, &Helper::closure(helpers), &needs);
        self.deliver_helpers(&helpers, destination);
        if destination.writes() || !self.console.has_lost_stdout() {
            self.tell_extras(destination.finish(&walked));
        }
    }

    /// On a terminal the text of new helpers would bury the port, so there they are only named.
    fn deliver_helpers(&mut self, helpers: &[SupportFile], destination: &dyn Destination) {
        let folder = self.settings.project.helpers_in.join(Helper::FOLDER);
        let is_terminal = io::stdout().is_terminal();
        let mut names = String::new();
        for helper in helpers {
            let path = folder.join(&helper.name);
            match destination.deliver_helper(&path, helper) {
                Ok(mut delivery) => {
                    self.summary.helpers += usize::from(delivery.changed);
                    if is_terminal && patch::creates_file(&delivery.diff) {
                        delivery.diff.clear();
                        names += &format!("  {}\n", printable_path(self.settings.names.of(&path)));
                    }
                    let path = delivery.written.clone().unwrap_or(path);
                    self.tell(&path, Port::default(), Delivery { changed: false, ..delivery });
                }
                Err(error) => self.fail(&path, &Failure::Write(error)),
            }
        }
        if !names.is_empty() {
            let list = format!("\nNew helpers (pipe the diff to see their text):\n{names}\n");
            self.reporter.show_diff(list.as_bytes(), &mut self.console);
        }
    }

    fn tell_extras(&mut self, extras: Vec<Extra>) {
        for Extra { path, kind, result } in extras {
            match result {
                Ok(delivery) => {
                    match kind {
                        ExtraKind::Copy => self.summary.copied += usize::from(delivery.changed),
                        ExtraKind::Removal => self.summary.removed += usize::from(delivery.changed),
                        ExtraKind::Own => {}
                    }
                    self.reporter.show_diff(&delivery.diff, &mut self.console);
                    delivery.remark.inspect(|remark| self.remark(&path, remark));
                }
                Err(error) => self.fail(
                    &path,
                    &match kind {
                        ExtraKind::Copy => Failure::Copy(error),
                        ExtraKind::Removal => Failure::Remove(error),
                        ExtraKind::Own => Failure::Write(error),
                    },
                ),
            }
        }
    }

    /// Prints the ported text, or with a patch its diff.
    fn port_stdin(&mut self, name: &Path, patch: Option<&Patch>) {
        let path = self.settings.names.current.join(name);
        let source = Source {
            kind: BuildKind::of(name)
                .map(FileKind::Build)
                .or(FileKind::of(name))
                .unwrap_or(FileKind::Header),
            path: path.clone(),
        };
        let port = || -> Result<_, Failure> {
            let mut original = Vec::new();
            io::stdin()
                .take(MAX_SEARCHED as u64 + 1)
                .read_to_end(&mut original)
                .map_err(Failure::Read)?;
            let port =
                self.settings.project.port_unsaved(&source, &original, HelperPlace::Inline)?;
            let ported = Ported { path: path.clone(), new_path: path.clone(), original, port };
            let delivery =
                patch.map(|patch| patch.deliver(&ported)).transpose().map_err(Failure::Write)?;
            Ok((ported, delivery))
        };
        self.summary.files += 1;
        match port() {
            Ok((ported, Some(delivery))) => self.tell(&path, ported.port, delivery),
            Ok((ported, None)) => {
                self.console.print(&ported.text());
                let delivery = Delivery {
                    changed: ported.changes(),
                    written: Some(path.clone()),
                    ..Delivery::default()
                };
                self.tell(&path, ported.port, delivery);
            }
            Err(failure) => self.fail(&path, &failure),
        }
    }

    fn tell(&mut self, path: &Path, port: Port, delivery: Delivery) {
        self.summary.changed += usize::from(delivery.changed);
        self.summary.add_counts(port.counts);
        port.layer.inspect(|switch| self.summary.add_to_layer(switch));
        self.reporter.show_diff(&delivery.diff, &mut self.console);
        if let Some(remark) = delivery.remark {
            self.remark(path, remark);
        }
        let paths = (path, delivery.written.as_deref());
        self.reporter.tell(paths, port.findings, &mut self.console, &mut self.summary);
    }

    fn remark(&mut self, path: &Path, remark: &str) {
        if self.settings.quiet {
            return;
        }
        self.console.say(
            format!("note: {}: {remark}\n", printable_path(self.settings.names.of(path)))
                .as_bytes(),
        );
    }

    fn fail(&mut self, path: &Path, failure: &Failure) {
        self.reporter.fail(path, &failure.to_string(), &mut self.console, &mut self.summary);
    }
}
