//! Reads a `compile_commands.json`: the macros and the folders of headers that each file is built with.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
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
        let mut sources = FxHashMap::<PathBuf, Flags>::default();
        for entry in entries {
            let directory = folder.join(&entry.directory);
            let words = shlex::split(&entry.command).filter(|_| entry.arguments.is_empty());
            let words = words.unwrap_or(entry.arguments);
            // A launcher such as ccache may come before the compiler.
            let mut programs = words.iter().take_while(|it| !it.starts_with('-'));
            let is_nvcc = programs.any(|it| Path::new(it).file_stem() == Some("nvcc".as_ref()));
            let mut flags = Flags::default();
            flags.add(words, is_nvcc, &directory, Some(&read));
            let path = directory.join(entry.file);
            let path = path.canonicalize().unwrap_or(path);
            // A port must serve each build of a file. A compile needs one of them whole, so the words are not merged.
            if let Some(earlier) = sources.remove(&path) {
                flags.defines.intersect(&earlier.defines);
                flags.include_folders.splice(..0, earlier.include_folders);
            }
            sources.insert(path, flags);
        }
        Ok(Self(sources))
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

/// Each spelling of a flag that matters, with the usual one.
const FLAGS: [(&str, &str); 17] = [
    ("-D", "-D"),
    ("--define-macro", "-D"),
    ("-U", "-U"),
    ("--undefine-macro", "-U"),
    ("-I", "-I"),
    ("--include-path", "-I"),
    ("-isystem", "-isystem"),
    ("--system-include", "-isystem"),
    ("-include", "-include"),
    ("--pre-include", "-include"),
    ("-std", "-std"),
    ("--std", "-std"),
    ("-Xcompiler", "-Xcompiler"),
    ("--compiler-options", "-Xcompiler"),
    ("@", "@"),
    ("-optf", "@"),
    ("--options-file", "@"),
];

impl Flags {
    /// A file of options names no further one, so `read` is `None` inside it.
    fn add(&mut self, words: Vec<String>, is_nvcc: bool, directory: &Path, read: Option<Reader>) {
        let mut words = words.into_iter();
        while let Some(word) = words.next() {
            let found = FLAGS.iter().find_map(|&(it, flag)| Some((flag, word.strip_prefix(it)?)));
            let (flag, value) = match found {
                None => continue,
                Some((flag, "")) => (flag, words.next().unwrap_or_default()),
                // `-stdlib=libc++` is not `-std`.
                Some(("-std", rest)) if !rest.starts_with('=') => continue,
                Some((flag, rest)) => (flag, rest.trim_start_matches('=').to_owned()),
            };
            let values = if is_nvcc || flag == "-Xcompiler" { items(&value) } else { vec![value] };
            match flag {
                "-Xcompiler" => {
                    let inner = shlex::split(values.join(" ").trim_matches('"'));
                    self.add(inner.unwrap_or_default(), false, directory, read);
                }
                "@" => {
                    let texts = values.iter().filter_map(|name| read?(&directory.join(name)));
                    for inner in texts.filter_map(|text| shlex::split(&text)) {
                        self.add(inner, is_nvcc, directory, None);
                    }
                }
                _ => values
                    .iter()
                    .filter(|it| !it.is_empty())
                    .for_each(|it| self.set(flag, it, directory)),
            }
        }
    }

    fn set(&mut self, flag: &str, value: &str, directory: &Path) {
        let path = directory.join(value);
        match flag {
            "-D" => self.defines.define(value),
            "-U" => self.defines.undefine(value),
            "-I" | "-isystem" if is_toolkit(&path) => return,
            "-I" | "-isystem" => self.include_folders.extend(path.canonicalize()),
            _ => {}
        }
        self.words.push(match flag {
            "-D" | "-U" => format!("{flag}{value}"),
            "-std" => format!("-std={value}"),
            _ => format!("{flag}{}", path.display()),
        });
    }
}

/// nvcc parts a value at each comma that is neither quoted nor escaped.
fn items(list: &str) -> Vec<String> {
    static ITEM: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?:\\,|"[^"]*"|[^,])+"#).expect("a fixed pattern"));
    ITEM.find_iter(list).map(|item| item.as_str().replace("\\,", ",")).collect()
}

/// CUDA's own headers are not the project's.
fn is_toolkit(folder: &Path) -> bool {
    folder.ancestors().take(2).any(|it| it.join("crt/host_defines.h").exists())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flags(commands: &[&str]) -> Flags {
        let entry = |it| serde_json::json!({"directory": "", "file": "a.cu", "command": it});
        let text = serde_json::Value::from_iter(commands.iter().map(entry)).to_string();
        let database = Database::parse(&text, Path::new(""), |_| None).unwrap();
        database.0.into_values().next().unwrap()
    }

    #[test]
    fn each_spelling_of_a_macro_is_read() {
        for (command, words) in [
            ("nvcc --define-macro A --undefine-macro=B", "-DA -UB"),
            ("ccache /bin/nvcc -DB,A=2", "-DB -DA=2"),
            (r#"nvcc '-DA=1\,2' '-DB="x,y"'"#, r#"-DA=1,2 -DB="x,y""#),
            (
                "nvcc -Xcompiler=-DA -Xcompiler -fPIC,-DB --compiler-options '-O2 -DC'",
                "-DA -DB -DC",
            ),
            ("g++ -DA=1,2 -stdlib=libc++", "-DA=1,2"),
        ] {
            assert_eq!(flags(&[command]).words.join(" "), words);
        }
    }

    #[test]
    fn a_macro_is_known_only_where_the_entries_of_a_file_agree() {
        let both = flags(&["nvcc -DA -DB=1 -DC", "nvcc -DB=2 -DC -DD"]);
        assert_eq!(both.defines, flags(&["nvcc -DC"]).defines);
    }
}
