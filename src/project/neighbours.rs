//! What a file's neighbours say about it. Code that is valid in both languages is HIP among HIP, and
//! a project's HIP layer covers more than the sources that include it.

use std::ffi::OsString;
use std::path::Path;

use rustc_hash::FxHashMap;

use super::builds::{Vendors, vendors_of};
use super::by_folder::ByFolder;
use super::headers::Headers;
use super::root::folders_above;
use crate::file_kind::{BuildKind, FileKind};
use crate::model::{Included, Switch, layer_of};

/// How many sources of one folder are asked. It keeps the work for each header bounded.
const MOST_SOURCES: usize = 256;

#[derive(Clone)]
pub enum Evidence {
    Layer(Switch),
    /// With the name of a file that shows it.
    Hip(String),
    Cuda,
}

impl Evidence {
    /// Among the includers of one header, the heaviest decides.
    fn weight(&self) -> u8 {
        match self {
            Self::Hip(_) => 0,
            Self::Layer(switch) if switch.may_be_patch => 1,
            Self::Cuda => 2,
            Self::Layer(_) => 3,
        }
    }
}

/// By the path of each header that the sources of a folder reach.
type Reached = FxHashMap<OsString, Evidence>;

#[derive(Default)]
pub struct Neighbours {
    reached: ByFolder<Reached>,
    builds: ByFolder<Option<Evidence>>,
    sources: ByFolder<Option<Evidence>>,
    has_build_of_layer: ByFolder<bool>,
}

impl Neighbours {
    /// Only the sources of the header's own folder can make it HIP, since a port of one folder at a
    /// time would otherwise mislead. A layer is also looked for in the folder above.
    pub fn of_includers(
        &self,
        headers: &'static Headers,
        path: &Path,
        root: &Path,
    ) -> Option<Evidence> {
        let ask = |folder: &Path| {
            self.reached
                .get(folder, || reached_from(headers, folder))
                .get(path.as_os_str())
                .cloned()
        };
        let above = || path.parent()?.parent().filter(|it| it.starts_with(root));
        ask(path.parent()?).or_else(|| ask(above()?).filter(|it| matches!(it, Evidence::Layer(_))))
    }

    /// The layer that most of the CUDA sources beneath a folder include. `None` if it has no source.
    pub fn of_sources(&self, headers: &'static Headers, folder: &Path) -> Option<Evidence> {
        self.sources.get(folder, || sources_beneath(headers, folder)).clone()
    }

    /// What the nearest build files that name a GPU compiler say.
    pub fn of_build(
        &self,
        headers: &'static Headers,
        path: &Path,
        root: &Path,
    ) -> Option<Evidence> {
        folders_above(path, root).find_map(|folder| {
            let evidence = || match vendors_of(headers, folder)? {
                Vendors::OnlyHip(file) => Some(Evidence::Hip(name_of(&file))),
                Vendors::Both => self.of_sources(headers, folder).or(Some(Evidence::Cuda)),
                Vendors::Layer(switch) => Some(Evidence::Layer(switch)),
                Vendors::Cuda => Some(Evidence::Cuda),
            };
            self.builds.get(folder, evidence).clone()
        })
    }

    /// A build file above the source is left to a layer, and so would not follow a new name.
    pub fn is_in_build_of_layer(&self, headers: &'static Headers, path: &Path) -> bool {
        folders_above(path, &headers.root).any(|folder| {
            *self.has_build_of_layer.get(folder, || {
                !headers.files_in(folder, |name| BuildKind::of(name).is_some()).is_empty()
                    && matches!(self.of_sources(headers, folder), Some(Evidence::Layer(_)))
            })
        })
    }
}

fn layer_of_source(headers: &'static Headers, source: &dyn Included) -> Option<Switch> {
    layer_of(source).cloned().or_else(|| headers.namesakes.layer_for(headers, source))
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn reached_from(headers: &'static Headers, folder: &Path) -> Reached {
    let mut reached = Reached::default();
    for path in headers
        .files_in(folder, |name| FileKind::of(name).is_some_and(|kind| !kind.is_header()))
        .into_iter()
        .take(MOST_SOURCES)
    {
        let source = headers.file(&path);
        let language = source.facts().language;
        let evidence = match layer_of_source(headers, source) {
            Some(switch) => Evidence::Layer(switch),
            None if language.is_hip() => Evidence::Hip(name_of(&path)),
            None if language.is_cuda() => Evidence::Cuda,
            None => continue,
        };
        for header in headers.reached_from(std::iter::once(path.as_path())) {
            let known = reached.entry(header.into()).or_insert_with(|| evidence.clone());
            if evidence.weight() > known.weight() {
                *known = evidence.clone();
            }
        }
    }
    reached
}

fn sources_beneath(headers: &'static Headers, folder: &Path) -> Option<Evidence> {
    let (is_cuda, mut steps) = (|kind| kind == FileKind::CudaSource, usize::MAX);
    let sources = headers.listings.sources_beneath(folder, is_cuda, &mut steps).take(MOST_SOURCES);
    let (mut switches, mut uncovered) = (Vec::new(), 0);
    for source in sources {
        let switch = layer_of_source(headers, headers.file(&source));
        uncovered += usize::from(switch.is_none());
        if 2 * uncovered >= MOST_SOURCES {
            return Some(Evidence::Cuda);
        }
        switches.push(switch);
    }
    let (is_covered, is_whole) = (2 * uncovered < switches.len(), uncovered == 0);
    let layer = switches.iter().flatten().find(|it| is_covered && (is_whole || !it.may_be_patch));
    (!switches.is_empty()).then(|| layer.map_or(Evidence::Cuda, |it| Evidence::Layer(it.clone())))
}
