//! Reads and translates files, and follows their includes.

use std::fs;
use std::ops::{ControlFlow, Range};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::job::FileStatus;
use super::selection::{Selection, relative};
use crate::edit::apply_within;
use crate::peers::full::Full;
use crate::peers::torch::{Draft, Profile, Substitutions, has_marker};
use crate::project::{Failure, parallel, root};
use crate::table::torch::output_name;

pub enum Input {
    Translated(Arc<Translated>),
    Ignored(FileStatus),
    Failed(Failure),
}

pub struct Translated {
    pub draft: Draft,
    /// The draft is not the file's text.
    pub differs: bool,
    pub links: Vec<Link>,
    pub findings: String,
}

/// An include of a file that exists.
pub struct Link {
    pub span: Range<usize>,
    pub header: PathBuf,
    /// The include folder that holds it; `None` if it lies beside the includer.
    pub found_in: Option<PathBuf>,
    /// PyTorch reports on the header, and tidies the path of the include.
    pub is_noticed: bool,
}

impl Input {
    pub fn links(&self) -> &[Link] {
        if let Self::Translated(file) = self { &file.links } else { &[] }
    }
}

pub struct Reader<'a> {
    pub selection: &'a Selection<'a>,
    pub profile: &'a Profile,
    pub custom_map: Option<Substitutions>,
    pub full: Option<Full>,
    /// Which include folder has each path.
    pub searches: Mutex<FxHashMap<PathBuf, Option<usize>>>,
}

impl Reader<'_> {
    /// The job's files and all that they reach, each wave of headers in parallel.
    pub fn read_all(&self) -> FxHashMap<PathBuf, Input> {
        let mut inputs = FxHashMap::<_, Input>::default();
        let mut wave = FxHashSet::from_iter(self.selection.roots.iter().cloned());
        while !wave.is_empty() {
            let paths = Vec::from_iter(std::mem::take(&mut wave));
            let keep = |path: &PathBuf, input: Input| {
                wave.extend(input.links().iter().map(|link| link.header.clone()));
                inputs.insert(path.clone(), input);
                ControlFlow::Continue(())
            };
            parallel::in_order(&paths, None, |path| self.read(path), keep);
            wave.retain(|path| !inputs.contains_key(path));
        }
        inputs
    }

    pub fn read(&self, path: &Path) -> Input {
        if !self.selection.takes(path) {
            return Input::Ignored(FileStatus::Unselected);
        }
        match fs::read(path) {
            Ok(text) if has_marker(&text) => Input::Ignored(FileStatus::Generated),
            Ok(text) if self.selection.is_portable_library(path, &text) => {
                Input::Ignored(FileStatus::Unselected)
            }
            Ok(text) => self
                .translate(path, &text)
                .map(Arc::new)
                .map_or_else(Input::Failed, Input::Translated),
            Err(error) => Input::Failed(Failure::Read(error)),
        }
    }

    /// The name that PyTorch gives to a file's output.
    pub fn output_of(&self, path: &Path) -> PathBuf {
        let folder = &self.selection.folder;
        let name = output_name(&relative(path, folder), self.profile.is_extension);
        root::tidy(&folder.join(name.to_path_lossy()))
    }

    fn translate(&self, path: &Path, original: &[u8]) -> Result<Translated, Failure> {
        let mapped = (self.custom_map.as_ref())
            .map(|map| apply_within(original, 0..original.len(), &map.edits(original)));
        let source = mapped.as_deref().unwrap_or(original);
        let (draft, findings) = match &self.full {
            Some(full) => {
                let ported = full.port(path, source)?;
                (self.profile.adopt(ported.port.edits.apply(source))?, ported.findings)
            }
            None => {
                let name = relative(path, &self.selection.folder);
                (self.profile.translate(&name, source)?, String::new())
            }
        };
        let links =
            draft.includes.iter().filter_map(|span| self.link(path, &draft, span)).collect();
        Ok(Translated {
            differs: draft.lacks_runtime || draft.text != original,
            links,
            draft,
            findings,
        })
    }

    fn link(&self, includer: &Path, draft: &Draft, span: &Range<usize>) -> Option<Link> {
        let name = draft.text[span.clone()].to_path().ok()?;
        let beside = (draft.is_quoted(span).then(|| root::tidy(&includer.with_file_name(name))))
            .filter(|header| header.is_file());
        let (header, found_in) = match beside {
            Some(header) => (header, None),
            None => self.search(name).map(|it| (root::tidy(&it.join(name)), Some(it.clone())))?,
        };
        let is_noticed = self.selection.takes(&header) || self.selection.has_namesake(&header);
        Some(Link { span: span.clone(), header, found_in, is_noticed })
    }

    fn search(&self, name: &Path) -> Option<&PathBuf> {
        let mut searches = self.searches.lock().expect("no holder panics");
        let folders = &self.selection.include_folders;
        let find = || folders.iter().position(|folder| folder.join(name).is_file());
        searches.entry(name.into()).or_insert_with(find).map(|index| &folders[index])
    }
}
