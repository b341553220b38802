//! What a file's neighbours say about it. A header has no language of its own if it is valid in both,
//! and a project's HIP layer covers the headers and the build files of the sources that include it.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use walkdir::WalkDir;

use super::headers::Headers;
use crate::file_kind::FileKind;
use crate::model::{Included, Switch, find_in_reach, switch_in};

/// How many sources of one folder are asked. It keeps the work for each header bounded.
const MOST_SOURCES: usize = 256;

#[derive(Clone)]
pub enum Evidence {
    Layer(Switch),
    /// All the sources beside it that include it are HIP. This is the name of the first.
    Hip(String),
    Cuda,
}

/// By the path of each header that the sources of a folder reach.
type Reached = FxHashMap<PathBuf, Evidence>;

#[derive(Default)]
pub struct Neighbours(Mutex<FxHashMap<PathBuf, Arc<OnceLock<Reached>>>>);

impl Neighbours {
    /// Only the sources of the header's own folder can make it HIP, since a port of one folder at a
    /// time would otherwise mislead. A layer is also looked for in the folder above.
    pub fn of_header(
        &self,
        headers: &'static Headers,
        path: &Path,
        root: &Path,
    ) -> Option<Evidence> {
        let ask = |folder: &Path| {
            let cell = self
                .0
                .lock()
                .expect("no holder panics")
                .entry(folder.to_owned())
                .or_default()
                .clone();
            cell.get_or_init(|| reached_from(headers, folder)).get(path).cloned()
        };
        let above = || path.parent()?.parent().filter(|it| it.starts_with(root));
        ask(path.parent()?).or_else(|| ask(above()?).filter(|it| matches!(it, Evidence::Layer(_))))
    }
}

fn reached_from(headers: &'static Headers, folder: &Path) -> Reached {
    let mut reached = Reached::default();
    for path in headers.sources_in(folder).into_iter().take(MOST_SOURCES) {
        let source = headers.file(&path);
        let language = source.facts().language;
        let evidence = match find_in_reach(source, switch_in) {
            Some(switch) => Evidence::Layer(switch.clone()),
            None if language.is_hip() => {
                Evidence::Hip(path.file_name().unwrap_or_default().to_string_lossy().into_owned())
            }
            None if language.is_cuda() => Evidence::Cuda,
            None => continue,
        };
        for header in headers.reached_from(std::iter::once(path.as_path())) {
            let known = reached.entry(header).or_insert_with(|| evidence.clone());
            if matches!(
                (&*known, &evidence),
                (Evidence::Hip(_), Evidence::Cuda) | (_, Evidence::Layer(_))
            ) {
                *known = evidence.clone();
            }
        }
    }
    reached
}

/// The layer that most of the CUDA sources beneath a build file's folder include.
pub fn layer_beneath(headers: &'static Headers, folder: &Path) -> Option<Switch> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter();
    let entries = entries
        .filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."));
    let is_cuda = |entry: &walkdir::DirEntry| {
        entry.file_type().is_file() && FileKind::of(entry.path()) == Some(FileKind::CudaSource)
    };
    let sources = entries.flatten().filter(is_cuda).take(MOST_SOURCES);
    let switches =
        Vec::from_iter(sources.map(|it| find_in_reach(headers.file(it.path()), switch_in)));
    let is_covered = 2 * switches.iter().flatten().count() > switches.len();
    switches.into_iter().flatten().next().filter(|_| is_covered).cloned()
}
