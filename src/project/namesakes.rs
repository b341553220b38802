//! Finds a HIP layer in a header that only the build's `-I` would lead to.
//!
//! A header's name is a guess at best, so nothing else is taken from a header that is found so.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, OnceLock};

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::headers::Headers;
use crate::file_kind::FileKind;
use crate::model::{Included, Switch, find_in_reach, layer_of, lost_headers};

/// A larger tree is not searched, so that a run on one file stays quick.
const MOST_ENTRIES: usize = 50_000;
/// A mirror or an installation may hold a copy of a header. More than this are unrelated.
const MOST_COPIES: usize = 3;

/// A layer's switch, and whether the layer defines CUDA's names.
type Found = Option<(&'static Switch, bool)>;

#[derive(Default)]
pub struct Namesakes {
    by_name: OnceLock<FxHashMap<OsString, Vec<PathBuf>>>,
    layers: Mutex<FxHashMap<Box<[u8]>, Found>>,
}

impl Namesakes {
    /// The headers under the root whose paths end so, unless they are many.
    pub fn of(&self, headers: &Headers, relative: &Path) -> Vec<&PathBuf> {
        let all = self.by_name.get_or_init(|| headers_by_name(headers));
        let named = relative.file_name().and_then(|name| all.get(name));
        let named = named.filter(|paths| paths.len() <= MOST_COPIES).into_iter().flatten();
        named.filter(|path| path.ends_with(relative)).collect()
    }

    /// The layer in a header that a file includes, and that was not found.
    pub fn layer_for(&self, headers: &'static Headers, file: &dyn Included) -> Option<Switch> {
        let language = file.facts().language;
        let found = find_in_reach(file, |it| {
            let mut layers = lost_headers(it).filter_map(|path| self.layer_in(headers, path));
            // A file that calls CUDA itself does not use a layer of neutral names.
            layers.find(|&(_, renames_cuda)| renames_cuda || language.is_open())
        });
        found.map(|(switch, _)| switch.clone())
    }

    fn layer_in(&self, headers: &'static Headers, include: &[u8]) -> Found {
        if let Some(&known) = self.layers.lock().expect("no holder panics").get(include) {
            return known;
        }
        let paths = self.of(headers, include.to_path().ok()?);
        let layers = paths.into_iter().map(|path| {
            let header = headers.file(path);
            let renames = |it: &dyn Included| it.facts().renames_cuda().then_some(());
            Some((layer_of(header)?, find_in_reach(header, renames).is_some()))
        });
        let found = layers.collect::<Option<Vec<_>>>().and_then(|all| all.first().copied());
        self.layers.lock().expect("no holder panics").insert(include.into(), found);
        found
    }
}

fn headers_by_name(headers: &Headers) -> FxHashMap<OsString, Vec<PathBuf>> {
    let (mut by_name, mut steps) = (FxHashMap::<_, Vec<_>>::default(), MOST_ENTRIES);
    for path in headers.listings.sources_beneath(&headers.root, FileKind::is_header, &mut steps) {
        by_name.entry(path.file_name().unwrap_or_default().to_owned()).or_default().push(path);
    }
    if steps == 0 { FxHashMap::default() } else { by_name }
}
