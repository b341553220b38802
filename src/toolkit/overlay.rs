//! Ports one compile's files, and has clang read the ports in their place.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use bstr::ByteSlice;
use serde_json::json;

use super::line_numbers;
use crate::file_kind::FileKind;
use crate::project::{Ported, Project, Source, root};
use crate::syntax::is_name_byte;
use crate::table::Table;

/// The files of one compile.
pub struct Reach {
    /// Each with the paths by which clang comes to it. They may lead through links.
    pub files: Vec<(Source, BTreeSet<PathBuf>)>,
    /// A macro names one of the headers.
    pub is_partial: bool,
}

/// `named` are absolute, as the compiler was given them. So are `folders`, in which it looks for headers.
pub fn reach(project: &Project, named: Vec<(PathBuf, FileKind)>, folders: &[PathBuf]) -> Reach {
    let mut found = BTreeMap::<PathBuf, (FileKind, BTreeSet<PathBuf>)>::new();
    let mut pending = Vec::from_iter(
        named
            .into_iter()
            .rev()
            .filter_map(|(path, kind)| Some((path.canonicalize().ok()?, kind, path))),
    );
    let mut is_partial = false;
    while let Some((path, kind, spelled)) = pending.pop() {
        const MOST_SPELLINGS: usize = 64;
        let spellings = &mut found.entry(path.clone()).or_insert((kind, BTreeSet::new())).1;
        if spellings.len() == MOST_SPELLINGS || !spellings.insert(root::tidy(&spelled)) {
            continue;
        }
        let (includes, has_computed) = project.includes_of(&path);
        is_partial |= has_computed;
        for (relative, header) in includes {
            let kind = FileKind::of(&header).unwrap_or(FileKind::Header);
            let places = spelled.parent().into_iter().chain(folders.iter().map(PathBuf::as_path));
            let ways = places.map(|place| place.join(&relative));
            let ways = ways.filter(|way| way.canonicalize().is_ok_and(|real| real == header));
            pending.extend(ways.map(|way| (header.clone(), kind, way)).collect::<Vec<_>>());
        }
    }
    let files =
        found.into_iter().map(|(path, (kind, spellings))| (Source { path, kind }, spellings));
    Reach { files: files.collect(), is_partial }
}

/// Writes the ports into a folder, and returns the file for clang's `-ivfsoverlay`.
pub fn write<'a>(
    folder: &Path,
    ports: impl Iterator<Item = (&'a Ported, &'a BTreeSet<PathBuf>)>,
) -> io::Result<PathBuf> {
    let mut roots = Vec::new();
    for (nth, (ported, spellings)) in ports.filter(|(ported, _)| ported.changes()).enumerate() {
        let copy = folder.join(format!("port-{nth}"));
        fs::write(&copy, line_numbers::keep(&ported.original, &ported.port.edits))?;
        for name in spellings {
            let name = name.to_str().ok_or_else(|| {
                io::Error::other(format!(
                    "clang cannot be shown a port of {}, whose path is not UTF-8",
                    name.display()
                ))
            })?;
            roots.push(
                json!({"type": "file", "name": name, "external-contents": copy.to_string_lossy()}),
            );
        }
    }
    let path = folder.join("overlay.json");
    // Under their own names, so that messages, `__FILE__` and lists of dependencies have those.
    fs::write(
        &path,
        json!({"version": 0, "use-external-names": false, "roots": roots}).to_string(),
    )?;
    Ok(path)
}

/// A `-D` for each of the toolkit's names in the value of one, since no port sees those.
pub fn aliases_for(table: &Table, definitions: &[String]) -> BTreeSet<String> {
    let values = definitions.iter().filter_map(|definition| Some(definition.split_once('=')?.1));
    let names = values.flat_map(|value| value.as_bytes().split(|&byte| !is_name_byte(byte)));
    let alias = |name: &[u8]| {
        let alias = table.alias(name, true).filter(|alias| !alias.is_shared())?;
        Some(format!("-D{}={}", name.as_bstr(), alias.target?))
    };
    names.filter_map(alias).collect()
}
