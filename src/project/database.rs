//! Reads a `compile_commands.json`: the macros and the folders of headers that each file is built with.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::defines::Defines;
use crate::file_kind::FileKind;

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    #[serde(default)]
    arguments: Vec<String>,
    #[serde(default)]
    command: String,
}

#[derive(Clone, Default)]
pub struct Flags {
    pub defines: Defines,
    pub include_folders: Vec<PathBuf>,
    /// The same, and the standard and forced includes, as a HIP compiler takes them.
    pub words: Vec<String>,
}

/// By the path of each source, with no link in it.
#[derive(Default)]
pub struct Database(FxHashMap<PathBuf, Flags>);

impl Database {
    /// `folder` is where the text lies, and `read` gives the text of a file of options.
    pub fn parse(
        text: &str,
        folder: &Path,
        read: impl Fn(&Path) -> Option<String>,
    ) -> serde_json::Result<Self> {
        let entries: Vec<Entry> = serde_json::from_str(text.trim_start_matches('\u{feff}'))?;
        let flags = entries.into_iter().map(|entry| {
            let directory = folder.join(&entry.directory);
            let words = shlex::split(&entry.command).filter(|_| entry.arguments.is_empty());
            let mut flags = Flags::default();
            flags.add(words.unwrap_or(entry.arguments), &directory, Some(&read));
            let path = directory.join(entry.file);
            (path.canonicalize().unwrap_or(path), flags)
        });
        Ok(Self(flags.collect()))
    }

    /// A source that `--rename` has renamed since keeps its flags.
    pub fn flags_of(&self, source: &Path) -> Option<&Flags> {
        self.0
            .get(source)
            .or_else(|| self.0.get(&source.with_extension("cu")).filter(|_| !self.0.is_empty()))
    }

    /// What holds for a header, which any source may include: that on which the CUDA sources agree.
    pub fn common_defines(&self) -> Defines {
        let is_cuda = |path: &Path| FileKind::of(path).is_some_and(FileKind::is_cuda);
        let has_cuda = self.0.keys().any(|path| is_cuda(path));
        let mut all =
            self.0.iter().filter(|(path, _)| is_cuda(path) || !has_cuda).map(|(_, it)| &it.defines);
        let mut common = all.next().cloned().unwrap_or_default();
        all.for_each(|defines| common.intersect(defines));
        common
    }

    pub fn include_folders(&self) -> Vec<PathBuf> {
        let mut sources = Vec::from_iter(&self.0);
        sources.sort_by_key(|(path, _)| *path);
        let mut folders = Vec::new();
        for folder in sources.into_iter().flat_map(|(_, flags)| &flags.include_folders) {
            if !folders.contains(folder) {
                folders.push(folder.clone());
            }
        }
        folders
    }

    pub fn override_with(&mut self, defines: &Defines) {
        self.0.values_mut().for_each(|flags| flags.defines.extend(defines));
    }
}

type Reader<'a> = &'a dyn Fn(&Path) -> Option<String>;

impl Flags {
    /// A file of options names no further one, so `read` is `None` inside it.
    fn add(&mut self, words: Vec<String>, directory: &Path, read: Option<Reader>) {
        const FLAGS: [&str; 8] =
            ["-D", "-U", "-I", "-isystem", "-include", "-std", "--options-file", "@"];
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let Some((flag, rest)) =
                FLAGS.iter().find_map(|&flag| Some((flag, word.strip_prefix(flag)?)))
            else {
                continue;
            };
            let value = if rest.is_empty() {
                words.next().unwrap_or_default()
            } else {
                rest.trim_start_matches('=').to_owned()
            };
            let path = directory.join(&value);
            match flag {
                "-D" => self.defines.define(&value),
                "-U" => self.defines.undefine(&value),
                "-I" | "-isystem" if is_toolkit(&path) => continue,
                "-I" | "-isystem" => self.include_folders.extend(path.canonicalize()),
                "-include" | "-std" => {}
                _ => {
                    let inner = read.and_then(|read| shlex::split(&read(&path)?));
                    self.add(inner.unwrap_or_default(), directory, None);
                    continue;
                }
            }
            self.words.push(match flag {
                "-D" | "-U" => format!("{flag}{value}"),
                "-std" => format!("-std={value}"),
                _ => format!("{flag}{}", path.display()),
            });
        }
    }
}

/// CUDA's own headers are not the project's.
fn is_toolkit(folder: &Path) -> bool {
    folder.ancestors().take(2).any(|it| it.join("crt/host_defines.h").exists())
}
