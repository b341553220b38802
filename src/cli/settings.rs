//! Resolves flags and `hipify.toml` into what a run needs.

use std::collections::BTreeSet;
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use super::Usage;
use super::args::{Choices, InputArgs};
use super::config::{self, Config};
use super::filter::Filter;
use crate::defines::Defines;
use crate::engine::Engine;
use crate::options::{OLDEST_ROCM, Options, Style};
use crate::output::findings::Format;
use crate::output::helpers;
use crate::output::text::printable;
use crate::project::database::Database;
use crate::project::root::{self, Names};
use crate::project::walk::{self, Walked};
use crate::project::{
    Ported, Project, Selection, Source, Surroundings, installed, odd_endings, rename,
};
use crate::table::{Helper, SIGNS};

pub struct Settings {
    pub project: Project,
    pub names: Names,
    /// The paths that were given and exist, located.
    pub paths: Vec<PathBuf>,
    pub missing: Vec<(PathBuf, io::Error)>,
    pub config: Option<Config>,
    /// The configuration and the user's mappings.
    pub files_read: Vec<PathBuf>,
    /// `-D` and `-U`, as a compiler takes them.
    pub defines: Vec<String>,
    /// How many of the project's folders of headers `-I` gave. The rest are from `-p`.
    pub named_folders: usize,
    pub reads_stdin: bool,
    pub selection: Selection,
    pub follows_includes: bool,
    pub filter: Filter,
    pub format: Format,
    pub jobs: Option<NonZero<usize>>,
    pub quiet: bool,
}

/// What a command needs of the engine.
#[derive(Clone, Copy, Default)]
pub struct Purpose {
    pub counts_names: bool,
    /// No file is written or compared, so findings point into the input.
    pub only_reads: bool,
    /// The files are written in place.
    pub replaces_files: bool,
    /// It serves one compile under `exec`, which needs its files in this style.
    pub compiles: Option<Style>,
}

impl Settings {
    /// How many threads port files. Each has a heap of its own, so more would mostly cost memory.
    pub fn threads(&self) -> Option<NonZero<usize>> {
        const MOST: NonZero<usize> = NonZero::new(8).unwrap();
        static CORES: LazyLock<Option<NonZero<usize>>> =
            LazyLock::new(|| std::thread::available_parallelism().ok());
        Some(self.jobs.or_else(|| *CORES)?.min(MOST))
    }

    pub fn resolve(args: InputArgs, purpose: Purpose) -> Result<Self, Usage> {
        super::console::choose_color(args.color);
        let current = folder(Path::new("."))?;
        let reads_stdin = args.paths.iter().any(|path| path.as_os_str() == "-");
        if reads_stdin && args.paths.len() > 1 {
            return Err(Usage("`-` cannot be given with other paths".into()));
        }
        let (mut paths, mut missing) = (Vec::new(), Vec::new());
        for path in args.paths.iter().filter(|_| !reads_stdin) {
            match root::locate(path) {
                Ok(path) => paths.push(path),
                Err(error) => missing.push((path.clone(), error)),
            }
        }
        if args.paths.is_empty() {
            paths.push(current.clone());
        }

        let config_path = args
            .config
            .or_else(|| Config::nearest(root::common_folder(&paths).unwrap_or(&current)))
            .filter(|_| !args.no_config);
        let config = config_path.as_deref().map(Config::read).transpose()?;
        let holds_paths = |folder: &&Path| paths.iter().all(|path| path.starts_with(folder));
        let root = match (&args.root, config.as_ref().map(Config::folder).filter(holds_paths)) {
            (Some(root), _) => folder(root)?,
            (None, Some(folder)) => folder.to_owned(),
            (None, None) => root::guess(&paths, &current),
        };

        let (flags, none) = (&args.choices, Choices::default());
        let stored = config.as_ref().map_or(&none, |config| &config.choices);
        let mut filter = Filter::default();
        filter.add(&flags.deny, &flags.allow)?;
        filter.add(&stored.deny, &stored.allow)?;
        let mut selection = Selection {
            honours_gitignore: !(flags.no_ignore || stored.no_ignore),
            renames: flags.rename || stored.rename,
            replaces_files: purpose.replaces_files,
            takes_build_files: flags.build_files || stored.build_files,
            ..Selection::default()
        };
        let stored_include = if flags.include.is_empty() { &stored.include[..] } else { &[] };
        let (flag_folders, stored_folder) = (
            [&*root, &*current],
            [config.as_ref().map(Config::folder).filter(holds_paths).unwrap_or(&root)],
        );
        (selection.include.add(&flags.include, &flag_folders))
            .and(selection.include.add_paths(&flags.include, &current, &root))
            .and(selection.exclude.add(&flags.exclude, &flag_folders))
            .and(selection.exclude.add_paths(&flags.exclude, &current, &root))
            .and(selection.exclude.add_paths(&stored.exclude, stored_folder[0], &root))
            .and(selection.include.add(stored_include, &stored_folder))
            .and(selection.exclude.add(&stored.exclude, &stored_folder))
            .map_err(|error| Usage(error.to_string()))?;

        let format = flags.format.or(stored.format).unwrap_or_default();
        let places_output = !purpose.only_reads || reads_stdin || format.takes_stdout();
        let database_path = flags.compile_commands.as_ref().or(stored.compile_commands.as_ref());
        let database_path = database_path
            .filter(|_| purpose.compiles.is_none())
            .map(|it| if it.is_dir() { it.join("compile_commands.json") } else { it.clone() });
        let mut database =
            database_path.as_deref().map(read_database).transpose()?.unwrap_or_default();
        let mut options = options(flags, stored)?;
        if let Some(style) = purpose.compiles {
            (options.style, options.rename, options.is_for_one_compile) = (style, false, true);
        } else if options.style == Style::Both && reads_stdin {
            return Err(Usage(
                "`--keep-cuda` writes alias headers, so it cannot be given with `-`".into(),
            ));
        }
        let helpers_in = match flags.helpers.as_ref().or(stored.helpers.as_ref()) {
            _ if purpose.compiles.is_some() => None,
            Some(folder) => Some(helpers_folder(folder, &current, &root)?),
            None => installed::headers_folder(&root, selection.takes_build_files),
        };
        if purpose.compiles.is_none()
            && flags.capability.or(stored.capability).is_none()
            && has_unclaimed_port([&root].into_iter().chain(&helpers_in))
        {
            options.capability = None;
        }
        let chosen = std::mem::replace(&mut options.defines, database.common_defines());
        options.defines.extend(&chosen);
        database.override_with(&chosen);

        let mut engine =
            Engine { counts_names: purpose.counts_names, places_output, ..Engine::new(options) };
        let mut remarks = Vec::new();
        for path in stored.map.iter().chain(&flags.map) {
            let tags = add_mappings(&mut engine, path)?;
            remarks.extend(tags.iter().map(|tag| {
                format!(
                    "{}: no option turns on the tag `{tag}`, so its rows never apply",
                    path.display()
                )
            }));
        }
        let is_known =
            |gpu: &&str| gpu.ends_with("-generic") || SIGNS.amd.gpus.iter().any(|it| it == gpu);
        remarks.extend(
            engine
                .table
                .target
                .gpu_names()
                .filter(|it| !is_known(it))
                .map(|gpu| format!("`{gpu}` is no GPU that hipify-rs knows")),
        );
        let mut include_folders = Vec::new();
        for path in flags.include_dirs.iter().chain(&stored.include_dirs) {
            match path.canonicalize() {
                Ok(folder) => include_folders.push(folder),
                // A build may make it later, so like a compiler we go on.
                Err(error) => remarks.push(format!("-I {}: {error}", path.display())),
            }
        }
        for remark in remarks.iter().filter(|_| !args.quiet) {
            super::console::say(format!("note: {}\n", printable(remark)).as_bytes());
        }
        let named_folders = include_folders.len();
        include_folders.extend(database.include_folders());
        let defines = [stored, flags].into_iter().flat_map(|it| {
            let defined = it.define.iter().map(|name| format!("-D{name}"));
            defined.chain(it.undefine.iter().map(|name| format!("-U{name}")))
        });
        let surroundings =
            Surroundings { include_folders, database, spared: selection.clone(), helpers_in };
        Ok(Self {
            project: Project::new(engine, root.clone(), surroundings),
            defines: defines.collect(),
            named_folders,
            follows_includes: flags.follow_includes || stored.follow_includes,
            format,
            files_read: config_path
                .iter()
                .chain(&stored.map)
                .chain(&flags.map)
                .chain(&database_path)
                .cloned()
                .collect(),
            names: Names { current, root },
            paths,
            missing,
            reads_stdin,
            selection,
            filter,
            jobs: args.jobs,
            quiet: args.quiet,
            config,
        })
    }

    /// The files to port, and what stands in the way of others.
    pub fn walk(&mut self) -> Walked {
        let mut walked = self.project.walk(&self.paths, &self.selection, self.threads());
        walked.unreadable.append(&mut self.missing);
        if self.follows_includes {
            let headers = self.project.headers_reached(&walked.sources);
            walked =
                walk::follow(walked, headers, &self.paths, &self.project.root, &self.selection);
        }
        rename::plan(&self.project, &walked.sources);
        walked
    }

    /// The files that hold CUDA and were passed over for their ending, each with its finding.
    pub fn cuda_passed_over(&self, walked: &Walked) -> Vec<Ported> {
        let left = walked.odd.iter().filter(|path| !walked.has_source(path));
        left.filter_map(|path| odd_endings::judge(&self.project, path)).collect()
    }

    /// The sources under the root that a walk of the given paths left out.
    pub fn sources_beyond(&self, walked: &Walked) -> Vec<Source> {
        let selection = Selection { include: Default::default(), ..self.selection.clone() };
        let root = std::slice::from_ref(&self.project.root);
        let taken = BTreeSet::from_iter(walked.sources.iter().map(|source| &source.path));
        let mut all = self.project.walk(root, &selection, self.threads()).sources;
        all.retain(|source| !taken.contains(&source.path));
        all
    }
}

fn folder(path: &Path) -> Result<PathBuf, Usage> {
    match path.canonicalize() {
        Ok(found) if found.is_dir() => Ok(found),
        Ok(_) => Err(Usage(format!("{}: it is no folder", path.display()))),
        Err(error) => Err(Usage(format!("{}: {error}", path.display()))),
    }
}

/// New code in such a tree must see the same architecture as the code that is ported already.
fn has_unclaimed_port<'a>(folders: impl Iterator<Item = &'a PathBuf>) -> bool {
    folders.map(|folder| folder.join(Helper::FOLDER)).any(|folder| {
        folder.join(Helper::UNCLAIMED_ARCH).is_file() || helpers::has_first_release(&folder)
    })
}

fn helpers_folder(named: &Path, current: &Path, root: &Path) -> Result<PathBuf, Usage> {
    let mut folder = root::locate_new_folder(named, current);
    if folder.ends_with(Helper::FOLDER) {
        folder.pop();
    }
    match folder.starts_with(root) {
        true => Ok(folder),
        false => Err(Usage(format!(
            "--helpers {}: it is outside the root, {}",
            named.display(),
            root.display()
        ))),
    }
}

pub fn options(flags: &Choices, stored: &Choices) -> Result<Options, Usage> {
    let torch = flags.torch.or(stored.torch);
    let default = torch.map(Options::for_torch).unwrap_or_default();
    let mut defines = Defines::default();
    for choices in [stored, flags] {
        choices.define.iter().for_each(|definition| defines.define(definition));
        choices.undefine.iter().for_each(|name| defines.undefine(name));
    }
    let options = Options {
        defines,
        math: flags.math.or(stored.math).unwrap_or(default.math),
        launch: flags.launch.or(stored.launch).unwrap_or(default.launch),
        warp: flags.warp.or(stored.warp).unwrap_or(default.warp),
        libs: flags.libs.or(stored.libs).unwrap_or(default.libs),
        rocm: flags.rocm.or(stored.rocm).unwrap_or(default.rocm),
        arch: if flags.arch.is_empty() { stored.arch.clone() } else { flags.arch.clone() },
        comments: flags.comments || stored.comments,
        strings: flags.strings || stored.strings,
        rename: flags.rename || stored.rename,
        torch,
        capability: flags.capability.or(stored.capability).or(default.capability),
        is_for_one_compile: false,
        style: if flags.keep_cuda || stored.keep_cuda { Style::Both } else { Style::Hip },
    };
    let rewrites = [
        ("--rename", options.rename),
        ("--launch macro", options.launch != default.launch),
        ("--comments", options.comments),
        ("--strings", options.strings),
        ("--torch", torch.is_some()),
    ];
    if let Some((name, _)) =
        rewrites.iter().find(|&&(_, is_on)| is_on && options.style == Style::Both)
    {
        return Err(Usage(format!(
            "`--keep-cuda` leaves CUDA's spelling, so it cannot be given with `{name}`"
        )));
    }
    if options.rocm < OLDEST_ROCM {
        return Err(Usage(format!(
            "ROCm {} is too old; the table is checked against {OLDEST_ROCM} and later",
            options.rocm
        )));
    }
    let is_gpu = |name: &&String| {
        name.strip_prefix("gfx").is_some_and(|rest| {
            !rest.is_empty() && rest.chars().all(|c| c.is_ascii_alphanumeric() || ":+-".contains(c))
        })
    };
    match options.arch.iter().find(|name| !is_gpu(name)) {
        Some(name) => {
            Err(Usage(format!("`{name}` is no AMD GPU; name one like gfx942 or gfx1100")))
        }
        None => Ok(options),
    }
}

fn read_database(path: &Path) -> Result<Database, Usage> {
    let folder = path.parent().unwrap_or(path);
    Database::parse(&config::read_text(path)?, folder, |path| std::fs::read_to_string(path).ok())
        .map_err(|error| {
            Usage(format!("{}: it is no compilation database: {error}", path.display()))
        })
}

/// Returns the file's tags that nothing turns on.
fn add_mappings(engine: &mut Engine, path: &Path) -> Result<Vec<String>, Usage> {
    let text = config::read_text(path)?;
    let library = path.file_stem().unwrap_or_default().to_string_lossy();
    engine
        .table
        .add_user_file(&text, &library)
        .map_err(|fault| config::located(&fault, path, &text))
}
