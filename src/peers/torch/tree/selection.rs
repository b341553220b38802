//! The files that a job may translate.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use bstr::ByteSlice;
use globset::{GlobBuilder, GlobSet};
use walkdir::WalkDir;

use super::job::{EXTENSIONS, Job};
use crate::file_kind::FileKind;
use crate::output::text::{path_bytes, path_text};
use crate::peers::torch::Profile;
use crate::project::root;

const BUNDLED: &str = "third_party";
const SKIPPED_AT_THE_TOP: [&str; 3] = [".git", "build", BUNDLED];
const WALKED_ALL_THE_SAME: &str = "third_party/nvfuser";

/// Absolute, with `..` taken out as Python's `abspath` does, and with links left in.
pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    Ok(root::tidy(&std::path::absolute(Path::new(".").join(path))?))
}

pub fn relative(path: &Path, folder: &Path) -> Vec<u8> {
    if let Some([b'/', inside @ ..]) = path_bytes(path).strip_prefix(&*path_bytes(folder)) {
        return inside.into();
    }
    path_bytes(&pathdiff::diff_paths(path, folder).unwrap_or_else(|| path.into())).into_owned()
}

pub struct Selection<'a> {
    job: &'a Job,
    /// The output folder, in which all is read and written.
    pub folder: PathBuf,
    pub include_folders: Vec<PathBuf>,
    includes: Patterns,
    ignores: Patterns,
    /// In order of their bytes, each once.
    pub listed: Vec<PathBuf>,
    /// The files to start from.
    pub roots: Vec<PathBuf>,
}

impl<'a> Selection<'a> {
    pub fn new(job: &'a Job, profile: &Profile, project: &Path, folder: &Path) -> io::Result<Self> {
        let locate = |paths: &[PathBuf]| -> Vec<_> {
            paths.iter().map(|path| root::tidy(&folder.join(path))).collect()
        };
        let mut selection = Self {
            job,
            folder: folder.into(),
            include_folders: locate(&job.header_include_dirs),
            includes: Patterns::new(&job.includes, project, folder)?,
            ignores: Patterns::new(&job.ignores, project, folder)?,
            listed: Vec::new(),
            roots: locate(&job.extra_files),
        };
        selection.listed = selection.list(profile);
        if !job.hipify_extra_files_only {
            selection.roots = selection.listed.clone();
        }
        Ok(selection)
    }

    fn list(&self, profile: &Profile) -> Vec<PathBuf> {
        let sources = files(&self.folder, &SKIPPED_AT_THE_TOP)
            .chain(files(&self.folder.join(WALKED_ALL_THE_SAME), &[]))
            .filter(|path| ends_with_any(path, &self.job.extensions) || self.includes.names(path))
            .filter(|path| {
                profile.takes(&relative(path, &self.folder), self.job.out_of_place_only)
            });
        let headers = BTreeSet::from_iter(&self.include_folders)
            .into_iter()
            .flat_map(|folder| files(folder, &[]))
            .filter(|path| ends_with_any(path, &self.job.header_extensions));
        let found = sources.chain(headers).filter(|path| self.fits_patterns(path));
        let mut listed: Vec<_> = found.chain(self.roots.iter().cloned()).collect();
        listed.sort_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
        listed.dedup_by(|a, b| a.as_os_str() == b.as_os_str());
        listed
    }

    fn fits_patterns(&self, path: &Path) -> bool {
        self.includes.globs.is_match(path) && !self.ignores.globs.is_match(path)
    }

    /// An included file is translated even where PyTorch's walk misses it, as with `.inl`.
    pub fn takes(&self, path: &Path) -> bool {
        let is_missed = || {
            let is_other_header = FileKind::of(path).is_some_and(FileKind::is_header)
                && !ends_with_any(path, &EXTENSIONS);
            let is_in = |folder: &PathBuf| path.starts_with(folder);
            (is_in(&self.folder) && (is_other_header || ends_with_any(path, &self.job.extensions)))
                || (is_other_header && self.include_folders.iter().any(is_in))
        };
        let place = self.listed.binary_search_by(|listed| listed.as_os_str().cmp(path.as_os_str()));
        place.is_ok() || (is_missed() && self.fits_patterns(path)) || self.is_beside_stranger(path)
    }

    /// `load()` names sources that lie outside the folder, and so does a path through a link.
    /// PyTorch's walk misses their headers.
    fn is_beside_stranger(&self, path: &Path) -> bool {
        let is_outside = |path: &Path| !path.starts_with(&self.folder);
        is_outside(path)
            && !self.include_folders.iter().any(|folder| path.starts_with(folder))
            && self.roots.iter().any(|root| is_outside(root))
            && (self.fits_patterns(path)
                || path.canonicalize().is_ok_and(|real| self.fits_patterns(&real)))
    }

    /// A bundled library that knows HIP has branches for CUDA that a translation would switch on.
    pub fn is_portable_library(&self, path: &Path, text: &[u8]) -> bool {
        self.job.is_pytorch_extension
            && path.starts_with(self.folder.join(BUNDLED))
            && !self.roots.iter().any(|root| root == path)
            && ["__HIP__", "__HIPCC__", "__HIP_PLATFORM_"]
                .iter()
                .any(|sign| text.contains_str(sign))
    }

    /// PyTorch looks an include up only if some file on its list ends with that name.
    pub fn has_namesake(&self, path: &Path) -> bool {
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        self.listed.iter().any(|listed| listed.as_os_str().as_encoded_bytes().ends_with(name))
    }
}

fn ends_with_any(path: &Path, endings: &[impl AsRef<str>]) -> bool {
    let path = path.as_os_str().as_encoded_bytes();
    endings.iter().any(|ending| path.ends_with(ending.as_ref().as_bytes()))
}

/// Like a compiler, passes over a folder that it cannot read.
fn files(top: &Path, skipped: &'static [&str]) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = WalkDir::new(top).into_iter().filter_entry(move |entry| {
        entry.depth() != 1 || !skipped.iter().any(|name| entry.file_name() == *name)
    });
    let files = entries.flatten().filter(|entry| {
        entry.file_type().is_file() || (entry.file_type().is_symlink() && entry.path().is_file())
    });
    files.map(|entry| entry.path().to_owned())
}

/// Python's `fnmatch` patterns, in which `*` crosses `/`.
struct Patterns {
    globs: GlobSet,
    verbatim: BTreeSet<PathBuf>,
}

impl Patterns {
    /// A pattern about the project is taken to be about its copy in `folder`.
    fn new(patterns: &[String], project: &Path, folder: &Path) -> io::Result<Self> {
        let (mut globs, mut verbatim) = (Vec::new(), BTreeSet::new());
        for pattern in patterns.iter().filter(|pattern| !pattern.is_empty()) {
            let readings = match pattern.starts_with('*') {
                true => vec![pattern.into()],
                false => vec![absolute(pattern.as_ref())?, root::tidy(&project.join(pattern))],
            };
            for reading in BTreeSet::<PathBuf>::from_iter(readings) {
                // The folder's own name is no pattern, whatever brackets it holds.
                let (base, rest) = (reading.strip_prefix(folder).ok())
                    .filter(|_| !(project.starts_with(folder) && reading.starts_with(project)))
                    .or(reading.strip_prefix(project).ok())
                    .map_or((PathBuf::new(), &*reading), |rest| (folder.join(""), rest));
                let glob = globset::escape(&path_text(&base)) + &as_glob(&path_text(rest));
                let mut builder = GlobBuilder::new(&glob);
                builder.backslash_escape(false).allow_unclosed_class(true);
                globs.push(builder.build().map_err(io::Error::other)?);
                verbatim.insert(base.join(rest));
            }
        }
        Ok(Self { globs: GlobSet::new(globs).map_err(io::Error::other)?, verbatim })
    }

    fn names(&self, path: &Path) -> bool {
        self.verbatim.contains(path)
    }
}

/// Braces and `**` mean nothing special to `fnmatch`.
fn as_glob(pattern: &str) -> String {
    let mut letters: Vec<_> = pattern.chars().collect();
    letters.dedup_by(|a, b| (*a, *b) == ('*', '*'));
    String::from_iter(letters).replace('{', "[{]").replace('}', "[}]")
}
