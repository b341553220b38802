//! A source tree: which files to port, and the facts that cross files. Knows nothing of output.

pub mod access;
mod builds;
mod by_folder;
pub mod database;
mod git;
mod glance;
mod headers;
pub mod installed;
mod kernels;
mod listing;
mod namesakes;
mod neighbours;
pub mod odd_endings;
pub mod own_files;
pub mod parallel;
mod parses;
mod patterns;
pub mod rename;
pub mod root;
mod selection;
pub mod walk;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::num::NonZero;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use bstr::ByteSlice;

use crate::catalog::Rule;
use crate::engine::{Engine, MAX_SEARCHED, Port, Refusal};
use crate::file_kind::FileKind;
use crate::finding::{Diagnostic, Finding};
use crate::model::{Facts, Included, Parse, Unit};
use crate::options::Style;
use crate::rules::HelperPlace;
use by_folder::ByFolder;
use database::Database;
use headers::Headers;
pub use headers::USUAL_FOLDERS;
use neighbours::Evidence;
pub use selection::Selection;

/// Why a file was not done.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("cannot read it: {0}")]
    Read(io::Error),
    #[error("cannot write it: {0}")]
    Write(io::Error),
    #[error("cannot copy it: {0}")]
    Copy(io::Error),
    #[error("cannot remove it: {0}")]
    Remove(io::Error),
    #[error("not ported: it met a bug in hipify-rs")]
    Panicked,
    #[error("not ported: it waits for `{0}`, which would be taken for HIP once this file is HIP")]
    Waits(String),
    #[error("not ported: {0}")]
    Refused(#[from] Refusal),
}

/// A file to port, by its absolute path with no link in it.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub kind: FileKind,
}

pub struct Ported {
    pub path: PathBuf,
    /// Differs from `path` under `--rename`.
    pub new_path: PathBuf,
    pub original: Vec<u8>,
    pub port: Port,
}

impl Ported {
    pub fn changes(&self) -> bool {
        !self.port.edits.is_empty() || self.new_path != self.path
    }

    pub fn text(&self) -> Vec<u8> {
        self.port.edits.apply(&self.original)
    }
}

/// What the user has said about how the project is built, and which files are not to be touched.
#[derive(Default)]
pub struct Surroundings {
    pub include_folders: Vec<PathBuf>,
    pub database: Database,
    pub spared: Selection,
    /// The folder that holds the helpers' folder, if that is not the root.
    pub helpers_in: Option<PathBuf>,
}

pub struct Project {
    pub engine: &'static Engine,
    pub root: PathBuf,
    /// Where the helpers' folder goes.
    pub helpers_in: PathBuf,
    ways_to_helpers: ByFolder<String>,
    headers: &'static Headers,
    /// The headers that could not be replaced, and that only their includers show to be CUDA.
    unwritten: Mutex<BTreeSet<PathBuf>>,
}

impl Project {
    /// Headers refer to each other, so they and the engine live as long as the process.
    pub fn new(engine: Engine, root: PathBuf, surroundings: Surroundings) -> Self {
        let engine = Box::leak(Box::new(engine));
        Self {
            engine,
            helpers_in: surroundings.helpers_in.clone().unwrap_or_else(|| root.clone()),
            headers: Box::leak(Box::new(Headers::new(engine, root.clone(), surroundings))),
            ways_to_helpers: ByFolder::default(),
            unwritten: Mutex::default(),
            root,
        }
    }

    /// Chooses the files beneath these paths, which are located.
    pub fn walk(
        &self,
        paths: &[PathBuf],
        selection: &Selection,
        threads: Option<NonZero<usize>>,
    ) -> walk::Walked {
        walk::walk(paths, &self.root, selection, &self.headers.listings, threads)
    }

    /// With `will_replace`, later includers see the file as it was, whenever they are ported.
    pub fn port(&self, source: &Source, will_replace: bool) -> Result<Ported, Failure> {
        let folder = source.path.parent().unwrap_or(&source.path);
        let way = self.ways_to_helpers.get(folder, || self.way_to_helpers(folder));
        let is_on_path = self.engine.options.is_for_one_compile
            || (self.engine.options.style == Style::Both
                && !matches!(source.kind, FileKind::Build(_)));
        // The build copies a template to another folder, from which no relative path would hold.
        let is_template = source.path.extension().is_some_and(|it| it == "in");
        let helpers = match source.kind {
            _ if is_on_path => HelperPlace::OnPath,
            FileKind::Build(_) => HelperPlace::Beneath(way),
            _ if is_template => HelperPlace::Inline,
            _ => HelperPlace::Beneath(way),
        };
        let port = || {
            let (original, port) = match self.headers.parsed(source) {
                Some((parsed, file)) => {
                    let unit = parsed.unit();
                    (unit.syntax.source.to_vec(), self.port_parsed(source, unit, file, helpers)?)
                }
                None => {
                    let original = read(&source.path, MAX_SEARCHED).map_err(Failure::Read)?;
                    // A header of its folder may ask what a source includes.
                    let is_shared = will_replace
                        || source.kind.is_header()
                        || self.headers.listings.of(folder).has_header;
                    let port = self.port_text(source, &original, helpers, is_shared)?;
                    (original, port)
                }
            };
            let port = self.heed_neighbours(source, &original, port);
            if will_replace && let Some(header) = self.awaited_header(source, &port) {
                return Err(Failure::Waits(header));
            }
            if will_replace
                && (!port.edits.is_empty() || self.new_path(&source.path) != source.path)
            {
                self.headers.keep_original(&source.path, &original);
            }
            Ok::<_, Failure>((port, original))
        };
        // A bug that one file brings out is no reason to leave a tree half done.
        let (port, original) =
            catch_unwind(AssertUnwindSafe(port)).map_err(|_| Failure::Panicked)??;
        Ok(Ported {
            path: source.path.clone(),
            new_path: if port.layer.is_some() {
                source.path.clone()
            } else {
                self.new_path(&source.path)
            },
            original,
            port,
        })
    }

    /// Call this for each header before any source is ported.
    pub fn note_unwritten(&self, file: &Ported) {
        if file.port.is_open && FileKind::of(&file.path).is_some_and(FileKind::is_header) {
            self.unwritten.lock().expect("no holder panics").insert(file.path.clone());
        }
    }

    /// A port with no helper looks like HIP by hand, and would mislead the next run about a header.
    fn awaited_header(&self, source: &Source, port: &Port) -> Option<String> {
        let unwritten = || self.unwritten.lock().expect("no holder panics");
        let is_source = !source.kind.is_header() && !matches!(source.kind, FileKind::Build(_));
        if !is_source || port.edits.is_empty() || !port.helpers.is_empty() || unwritten().is_empty()
        {
            return None;
        }
        let reached = self.headers.reached_from(std::iter::once(source.path.as_path()));
        let beside = reached.into_iter().filter(|it| it.parent() == source.path.parent());
        let header = beside.filter(|it| unwritten().contains(it)).min()?;
        Some(header.file_name()?.to_string_lossy().into_owned())
    }

    fn heed_neighbours(&self, source: &Source, text: &[u8], port: Port) -> Port {
        let has_work = port.has_work() || self.new_path(&source.path) != source.path;
        if port.layer.is_some() || !has_work || self.engine.options.is_for_one_compile {
            return port;
        }
        let (Self { headers, root, .. }, path) = (self, &source.path);
        let neighbours = &headers.neighbours;
        let near = match source.kind {
            FileKind::Build(_) => path.parent().and_then(|it| neighbours.of_sources(headers, it)),
            kind if kind.is_header() => neighbours.of_includers(headers, path, root),
            _ => Some(Evidence::Cuda),
        };
        let of_build = neighbours.of_build(headers, path, root);
        let is_far_from_sources =
            near.is_none() && (of_build.is_none() || matches!(source.kind, FileKind::Build(_)));
        let of_project = if is_far_from_sources {
            neighbours.of_sources(headers, root)
        } else {
            let above = (near.is_none() && port.is_open).then(|| root::folders_above(path, root));
            above.into_iter().flatten().find_map(|folder| neighbours.of_sources(headers, folder))
        };
        let evidence = [
            near.filter(|it| port.is_open || !matches!(it, Evidence::Hip(_))),
            of_build.filter(|it| port.lacks_runtime || !matches!(it, Evidence::Hip(_))),
            of_project,
        ];
        let strongest = evidence.into_iter().flatten().min_by_key(|it| match it {
            Evidence::Layer(_) => 0,
            Evidence::Hip(_) => 1,
            Evidence::Cuda => 2,
        });
        match strongest {
            Some(Evidence::Layer(switch)) => Port::left_to(&switch),
            Some(Evidence::Hip(includer)) => {
                // An added include alone changes no meaning, and is not worth a word.
                let meant = port
                    .edits
                    .as_slice()
                    .iter()
                    .find(|it| !it.span.is_empty() || !it.text.starts_with(b"#include"));
                let note = meant
                    .map(|edit| Diagnostic::new(Rule::TakenForHip, edit.span.clone(), includer));
                Port {
                    findings: Vec::from_iter(note.map(|it| Finding::in_text(it, text))),
                    ..Port::default()
                }
            }
            _ => port,
        }
    }

    /// A source's path after the port.
    pub fn new_path(&self, path: &Path) -> PathBuf {
        if self.engine.options.rename
            && is_renamable(path)
            && !self.headers.neighbours.is_in_build_of_layer(self.headers, path)
        {
            path.with_extension("hip")
        } else {
            path.into()
        }
    }

    /// Ports text as if it stood at the source's path.
    pub fn port_unsaved(
        &self,
        source: &Source,
        text: &[u8],
        helpers: HelperPlace,
    ) -> Result<Port, Refusal> {
        self.port_text(source, text, helpers, false)
    }

    fn port_text(
        &self,
        source: &Source,
        text: &[u8],
        helpers: HelperPlace,
        is_shared: bool,
    ) -> Result<Port, Refusal> {
        if let FileKind::Build(kind) = source.kind {
            let keeps_name = |name: &[u8]| {
                let path = name
                    .to_path()
                    .ok()
                    .and_then(|it| source.path.with_file_name(it).canonicalize().ok());
                path.is_some_and(|path| self.headers.keeps_name(&path))
            };
            return self.engine.port_build_file_among(text, kind, &keeps_name, helpers);
        }
        if !self.is_worth_parsing(source, text)? {
            return Ok(Port::default());
        }

        let parsed = self.headers.parse(&source.path, text.to_vec(), source.kind)?;
        let unit = parsed.unit();
        let file = self.headers.passing(&source.path, Facts::of(unit));
        let port = self.port_unit(unit, &file, helpers);
        if is_shared {
            file.facts().complete(unit);
            self.headers.remember(file, parsed);
        }
        Ok(port)
    }

    fn is_worth_parsing(&self, source: &Source, text: &[u8]) -> Result<bool, Refusal> {
        let is_concerned = |text: &[u8]| glance::is_concerned(self.headers, &source.path, text);
        self.engine.is_worth_parsing(text, source.kind, is_concerned)
    }

    /// Ports a header that an includer had parsed already.
    fn port_parsed(
        &self,
        source: &Source,
        unit: &Unit,
        file: &headers::File,
        helpers: HelperPlace,
    ) -> Result<Port, Refusal> {
        let is_needed = self.is_worth_parsing(source, unit.syntax.source)?;
        Ok(if is_needed { self.port_unit(unit, file, helpers) } else { Port::default() })
    }

    fn port_unit(&self, unit: &Unit, file: &headers::File, helpers: HelperPlace) -> Port {
        file.read_ahead();
        let port = self.engine.port(unit, file, helpers);
        let options = &self.engine.options;
        let may_guess = port.lacks_own_header
            && !options.is_for_one_compile
            && (port.has_work() || options.rename);
        let layer = may_guess.then(|| self.headers.namesakes.layer_for(self.headers, file));
        layer.flatten().map_or(port, |switch| Port::left_to(&switch))
    }

    /// The headers inside the root that these files reach, for `--follow-includes`.
    pub fn headers_reached(&self, sources: &[Source]) -> Vec<Source> {
        let reached = self.headers.reached_from(sources.iter().map(|source| source.path.as_path()));
        let inside = reached.into_iter().filter(|path| path.starts_with(&self.root));
        inside
            .map(|path| Source { kind: FileKind::of(&path).unwrap_or(FileKind::Header), path })
            .collect()
    }

    /// The project's headers that a file includes, each as it is written and where it is. Also whether
    /// a macro names any.
    pub fn includes_of(&self, path: &Path) -> (Vec<(PathBuf, PathBuf)>, bool) {
        let file = self.headers.file(path);
        (file.headers().collect(), file.facts().has_computed_include)
    }

    /// The headers that these files reach, and the folders in which a missing one may turn up.
    pub fn dependencies(&self, sources: &[Source]) -> (BTreeSet<PathBuf>, BTreeSet<PathBuf>) {
        let sources = || sources.iter().map(|source| source.path.as_path());
        let reached = self.headers.reached_from(sources());
        let includers = sources().chain(reached.iter().map(PathBuf::as_path));
        let folders = includers.flat_map(|path| self.headers.awaited_in(path)).collect();
        (reached.into_iter().collect(), folders)
    }

    /// What `-p` says about a source, for a compiler.
    pub fn flags_of(&self, source: &Path) -> Option<&[String]> {
        Some(&self.headers.database.flags_of(source)?.words)
    }

    /// The source or its headers have kernels, and the configuration builds none of them.
    pub fn has_kernels_switched_off(&self, source: &Source) -> bool {
        let options = &self.engine.options;
        // Headers are read under the macros that all sources share, which may not be this one's.
        let asks_headers = *self.headers.defines_of(&source.path) == options.defines;
        kernels::are_switched_off(self.headers.file(&source.path), options, asks_headers)
    }

    /// The folders of `-I`.
    pub fn include_folders(&self) -> &[PathBuf] {
        &self.headers.include_folders
    }

    fn way_to_helpers(&self, folder: &Path) -> String {
        let way = pathdiff::diff_paths(&self.helpers_in, folder).unwrap_or_default();
        way.iter().map(|part| format!("{}/", part.to_string_lossy())).collect()
    }
}

fn is_renamable(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("cu"))
}

/// Reads one byte past the limit at most, so that a huge file is refused quickly.
fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata().as_ref().map_or(0, fs::Metadata::len).min(limit as u64 + 1);
    let mut text = Vec::with_capacity(length as usize + 1);
    file.take(limit as u64 + 1).read_to_end(&mut text)?;
    Ok(text)
}
