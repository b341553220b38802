//! Finds the project's headers, and reads each one's facts once, when they are first needed.

use std::cell::LazyCell;
use std::ffi::OsString;
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::by_folder::ByFolder;
use super::database::Database;
use super::glance::Glance;
use super::listing::{Item, Listing, Listings};
use super::namesakes::Namesakes;
use super::neighbours::{Evidence, Neighbours};
use super::parses::{Parsed, Recent, Slot};
use super::{Selection, Source, Surroundings, rename};
use crate::defines::Defines;
use crate::engine::{Engine, MAX_SIZE, Refusal};
use crate::file_kind::FileKind;
use crate::model::{Facts, Include, Included, Parse, Shelf, Unit};
use crate::table::Helper;

/// Where projects keep headers, beside a source or in any folder above it.
pub const USUAL_FOLDERS: [&str; 6] = ["include", "inc", "common", "Common", "src", "utils"];

pub struct Headers {
    pub engine: &'static Engine,
    pub root: PathBuf,
    pub include_folders: Vec<PathBuf>,
    pub database: Database,
    /// The files that no run with these options renames.
    pub spared: Selection,
    pub neighbours: Neighbours,
    pub namesakes: Namesakes,
    pub(super) planned: rename::Planned,
    pub listings: Listings,
    places: ByFolder<Vec<Place>>,
    recent: Recent,
    files: Mutex<FxHashMap<OsString, &'static File>>,
}

pub struct File {
    headers: &'static Headers,
    path: PathBuf,
    facts: OnceLock<Facts>,
    glance: OnceLock<Glance>,
    included: OnceLock<Vec<Option<&'static File>>>,
    parses: Mutex<Slot>,
    /// Its text from before this run replaced it.
    original: OnceLock<Vec<u8>>,
    /// A thread has set out to read it.
    is_claimed: AtomicBool,
}

/// A folder to look in.
struct Place {
    listing: Arc<Listing>,
    /// The compiler is likely to be given it with `-I`.
    is_include_folder: bool,
}

impl Headers {
    pub fn new(
        engine: &'static Engine,
        root: PathBuf,
        Surroundings { include_folders, database, spared, .. }: Surroundings,
    ) -> Self {
        Self {
            engine,
            root,
            include_folders,
            database,
            spared,
            neighbours: Neighbours::default(),
            namesakes: Namesakes::default(),
            planned: rename::Planned::default(),
            listings: Listings::default(),
            places: ByFolder::default(),
            recent: Recent::default(),
            files: Mutex::default(),
        }
    }

    /// In order.
    pub fn files_in(&self, folder: &Path, is_wanted: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
        let listing = self.listings.of(folder);
        let files = listing.items().filter(|(_, item)| matches!(item, Item::File(_)));
        let names = files.map(|(name, _)| Path::new(name)).filter(|name| is_wanted(name));
        let mut paths = Vec::from_iter(names.map(|name| folder.join(name)));
        paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        paths
    }

    pub fn defines_of(&self, path: &Path) -> &Defines {
        self.database.flags_of(path).map_or(&self.engine.options.defines, |flags| &flags.defines)
    }

    pub fn parse(
        &'static self,
        path: &Path,
        text: Vec<u8>,
        kind: FileKind,
    ) -> Result<Parsed, Refusal> {
        let defines = self.defines_of(path);
        Parsed::try_new((text, self.engine), |(text, engine)| {
            engine.parse_under(defines, text, kind)
        })
    }

    pub fn keeps_name(&'static self, path: &Path) -> bool {
        let is_spared =
            || self.spared.spares(path, &self.root) || rename::is_blocked(path, &self.spared);
        !self.planned.has(path) && is_spared() || self.neighbours.is_in_build_of_layer(self, path)
    }

    pub fn file(&'static self, path: &Path) -> &'static File {
        let mut files = self.files.lock().expect("no holder panics");
        if let Some(file) = files.get(path.as_os_str()) {
            return file;
        }
        files.entry(path.into()).or_insert_with(|| Box::leak(Box::new(File::new(self, path))))
    }

    /// The parse of a file that is about to be ported, if another file's port has made one that lives.
    pub fn parsed(&self, source: &Source) -> Option<(Arc<Parsed>, &'static File)> {
        let file = *self.files.lock().expect("no holder panics").get(source.path.as_os_str())?;
        let parsed = file.slot().get()?;
        if !source.kind.is_header() {
            self.recent.remove(&parsed);
        }
        (parsed.unit().kind == source.kind).then_some((parsed, file))
    }

    /// Keeps the text of a file that is about to be replaced, for the includers that are yet to open it.
    pub fn keep_original(&'static self, path: &Path, text: &[u8]) {
        self.file(path).original.get_or_init(|| text.to_vec());
    }

    /// Keeps the facts of a file that is being ported, for the files that include it.
    pub fn remember(&'static self, ported: File, parsed: Parsed) {
        let (file, kind) = (self.file(&ported.path), parsed.unit().kind);
        if ported.facts.into_inner().is_some_and(|facts| file.facts.set(facts).is_ok()) {
            ported.included.into_inner().into_iter().for_each(|it| _ = file.included.set(it));
            // A header that stands among sources is one that they will soon open.
            let is_among_sources =
                || file.path.parent().is_some_and(|it| self.listings.of(it).has_source);
            if kind.is_header() && FileKind::of(&file.path) == Some(kind) && is_among_sources() {
                file.slot().set(&Arc::new(parsed), &self.recent);
            }
        }
    }

    /// A file that is being ported, with the facts of the very text that was read.
    pub fn passing(&'static self, path: &Path, facts: Facts) -> File {
        File { facts: facts.into(), ..File::new(self, path) }
    }

    pub fn reached_from<'a>(&'static self, paths: impl Iterator<Item = &'a Path>) -> Vec<PathBuf> {
        let mut pending: Vec<_> = paths.map(|path| self.file(path)).collect();
        let (mut seen, mut reached) = (FxHashSet::default(), Vec::new());
        while let Some(file) = pending.pop() {
            for &header in file.included().iter().flatten() {
                if seen.insert(std::ptr::from_ref(header)) {
                    reached.push(header.path.clone());
                    pending.push(header);
                }
            }
        }
        reached
    }

    /// The folders that would change if a header that this file lacks were created.
    pub fn awaited_in(&'static self, includer: &Path) -> Vec<PathBuf> {
        let file = self.file(includer);
        let includes = file.facts().includes.iter().zip(file.included());
        let missing =
            includes.filter(|(include, found)| found.is_none() && include.library.is_none());
        let mut folders = Vec::new();
        for (include, _) in missing {
            let Ok(relative) = include.path.to_path() else { continue };
            let beside = includer.parent().filter(|_| include.is_quoted);
            for start in self.include_folders.iter().map(PathBuf::as_path).chain(beside) {
                let wanted = start.join(relative);
                let deepest = wanted.ancestors().find(|above| above.is_dir());
                // `<vector>` is the system's, and `<mine/new.h>` the project's if it has a `mine`.
                let deepest = deepest.filter(|folder| include.is_quoted || *folder != start);
                folders.extend(deepest.map(Path::to_owned));
            }
        }
        folders
    }

    fn places(&self, folder: &Path) -> Vec<Place> {
        let place = |folder: &Path, is_include_folder| Place {
            listing: self.listings.of(folder),
            is_include_folder,
        };
        let mut places = vec![place(folder, false)];
        places.extend(self.include_folders.iter().map(|folder| place(folder, true)));
        let inside = folder
            .strip_prefix(&self.root)
            .ok()
            .filter(|_| !self.engine.options.is_for_one_compile);
        let depth = inside.map_or(0, |inside| inside.iter().count() + 1);
        for above in folder.ancestors().take(depth) {
            let plain = place(above, false);
            let usual = USUAL_FOLDERS.iter().filter(|name| plain.listing.has_folder(name));
            let usual: Vec<_> =
                usual.map(|name| place(&plain.listing.folder(name), *name != "src")).collect();
            places.extend((above != folder).then_some(plain));
            places.extend(usual);
        }
        places
    }

    /// The project's header that an include names.
    pub fn find_written(
        &'static self,
        includer: &Path,
        written: &[u8],
        is_quoted: bool,
    ) -> Option<&'static File> {
        self.find(includer, self.places_for(includer)?, written, is_quoted)
    }

    fn places_for(&self, includer: &Path) -> Option<&'static [Place]> {
        includer.parent().map(|folder| &self.places.get(folder, || self.places(folder))[..])
    }

    fn find(
        &'static self,
        includer: &Path,
        places: &[Place],
        written: &[u8],
        is_quoted: bool,
    ) -> Option<&'static File> {
        if Helper::included_by(written).is_some() {
            return None;
        }
        let relative = written.to_path().ok()?;
        // `<cuda.h>` means the toolkit's, even beside a `cuda.h`, unless that is on the include path.
        let may_be_toolkit =
            !is_quoted && !written.contains(&b'/') && self.engine.table.header(written).is_some();
        let only_on_path = may_be_toolkit || (self.engine.options.is_for_one_compile && !is_quoted);
        // Most places lack even the path's first name, and that takes no parse of the path to tell.
        let first = match relative.components().next() {
            Some(Component::Normal(name)) if !self.engine.options.rename => Some(name),
            _ => None,
        };
        let candidates = places.iter().filter(|place| {
            (place.is_include_folder || !only_on_path)
                && first.is_none_or(|it| place.listing.has(it))
        });
        let path = candidates
            .filter_map(|place| {
                (self.listings.find(&place.listing, relative))
                    .or_else(|| self.find_half_renamed(&place.listing, relative))
            })
            .find(|path| path.as_os_str() != includer.as_os_str())?;
        let file = self.file(&path);
        let wraps_toolkit = || {
            file.facts().includes.iter().any(|inner| !inner.is_quoted && *inner.path == *written)
        };
        (!may_be_toolkit || !wraps_toolkit()).then_some(file)
    }

    /// A file and its includer are renamed one after the other, and a run may be killed between.
    fn find_half_renamed(&self, folder: &Listing, relative: &Path) -> Option<PathBuf> {
        let extension = relative.extension().filter(|_| self.engine.options.rename)?;
        if extension == "hip" {
            return self.listings.find(folder, &relative.with_extension("cu"));
        }
        let renamed = super::is_renamable(relative).then(|| relative.with_extension("hip"))?;
        let new_path = self.listings.find(folder, &renamed)?;
        // If this run renamed it, it is remembered as it was.
        let old_path = new_path.with_extension(extension);
        let files = self.files.lock().expect("no holder panics");
        Some(if files.contains_key(old_path.as_os_str()) { old_path } else { new_path })
    }
}

impl File {
    fn new(headers: &'static Headers, path: &Path) -> Self {
        Self {
            headers,
            path: path.to_owned(),
            facts: OnceLock::new(),
            glance: OnceLock::new(),
            included: OnceLock::new(),
            parses: Mutex::default(),
            original: OnceLock::new(),
            is_claimed: false.into(),
        }
    }

    pub fn glance(&self) -> &Glance {
        self.glance
            .get_or_init(|| Glance::of(self.headers, &self.path, &self.text().unwrap_or_default()))
    }

    /// Reads the headers that no other thread is reading, so that threads do not queue for one.
    pub fn read_ahead(&self) {
        let mut pending = vec![self];
        while let Some(file) = pending.pop() {
            if std::ptr::eq(file, self) || !file.is_claimed.swap(true, Ordering::Relaxed) {
                let includes = file.facts().includes.iter().zip(file.included());
                pending.extend(
                    includes.filter_map(|(include, &header)| header.filter(|_| include.can_build)),
                );
            }
        }
    }

    /// Those that a build for AMD may read, each as it is written and where it is.
    pub fn headers(&self) -> impl Iterator<Item = (PathBuf, PathBuf)> {
        let includes = self.facts().includes.iter().zip(self.included());
        includes.filter(|(include, _)| include.can_build).filter_map(|(include, header)| {
            Some((include.path.to_path().ok()?.to_owned(), (*header)?.path.clone()))
        })
    }

    /// A parse that panics leaves the slot as it was, and must not fail every file that asks later.
    fn slot(&self) -> MutexGuard<'_, Slot> {
        self.parses.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn text(&self) -> Option<Vec<u8>> {
        // Another thread may replace the file at any time, but keeps the original before it does.
        let on_disk = super::read(&self.path, MAX_SIZE).ok();
        self.original.get().cloned().or(on_disk)
    }

    fn parse(&self) -> Option<Arc<Parsed>> {
        let mut slot = self.slot();
        slot.get().or_else(|| {
            let kind = FileKind::of(&self.path).unwrap_or(FileKind::Header);
            let parsed = Arc::new(self.headers.parse(&self.path, self.text()?, kind).ok()?);
            slot.set(&parsed, &self.headers.recent);
            Some(parsed)
        })
    }

    fn included(&self) -> &[Option<&'static File>] {
        self.included.get_or_init(|| {
            let includes = &self.facts().includes;
            let places = LazyCell::new(|| self.headers.places_for(&self.path));
            let find =
                |it: &Include| self.headers.find(&self.path, (*places)?, &it.path, it.is_quoted);
            includes.iter().map(find).collect()
        })
    }
}

impl Included for File {
    /// A header that cannot be read says nothing. If it is to be ported, that failure is reported.
    fn facts(&self) -> &Facts {
        self.facts.get_or_init(|| {
            let Some(parsed) = self.parse() else { return Facts::default() };
            let facts = Facts::of(parsed.unit());
            facts.complete(parsed.unit());
            facts
        })
    }

    fn unit<'s>(&'s self, shelf: &'s Shelf) -> Option<&'s Unit<'s>> {
        Some(shelf.hold(self.parse()?))
    }

    fn keeps_name(&self) -> bool {
        self.headers.keeps_name(&self.path)
    }

    fn serves_cuda(&self) -> bool {
        let Headers { neighbours, root, engine, .. } = self.headers;
        let evidence = || {
            let near = neighbours.of_includers(self.headers, &self.path, root);
            near.or_else(|| neighbours.of_sources(self.headers, root))
        };
        // A port for one compile harms no other build, so there a doubtful layer counts for nothing.
        engine.options.is_for_one_compile
            || FileKind::of(&self.path).is_some_and(FileKind::is_header)
                && evidence().is_some_and(|it| !matches!(it, Evidence::Layer(_)))
    }

    fn header(&self, nth: usize) -> Option<&dyn Included> {
        Some((*self.included().get(nth)?)?)
    }
}
