//! Finds CUDA in the files that a walk passes over for their ending.

use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::{Ported, Project, Source};
use crate::catalog::{Level, Rule};
use crate::engine::Port;
use crate::file_kind::{BuildKind, FileKind};
use crate::finding::{Diagnostic, Finding};

/// As in `a.cpp.gpu` or `a.tpl`. Backups, and what a build makes from a source, are not meant.
pub(super) fn is_odd(name: &Path) -> bool {
    const DERIVED: &[&str] = &[
        "prehip", "bak", "orig", "rej", "swp", "o", "obj", "d", "ii", "s", "txt", "md", "rst",
        "html", "cubin", "patch", "diff",
    ];
    const SOURCES: &[&str] = &["gpu", "def", "impl", "incl", "inx", "m", "mm"];
    const TEMPLATES: &[&str] = &["in", "tpl", "tmpl", "template", "j2", "jinja", "jinja2", "mako"];
    let has_ending = |name: &Path, endings: &[&str]| {
        name.extension().is_some_and(|it| endings.iter().any(|one| it.eq_ignore_ascii_case(one)))
    };
    let (Some(stem), Some(ending)) = (name.file_stem().map(Path::new), name.extension()) else {
        return false;
    };
    let is_source_like = ending.as_encoded_bytes().starts_with(b"cu")
        || has_ending(name, SOURCES)
        || has_ending(name, TEMPLATES)
            && !has_ending(stem, DERIVED)
            && BuildKind::of(stem).is_none()
        || FileKind::of(stem).is_some();
    is_source_like
        && !has_ending(name, DERIVED)
        && !name.as_os_str().as_encoded_bytes().starts_with(b"._")
}

/// The file as it is with one finding, if naming it would give a change or an error.
pub fn judge(project: &Project, path: &Path) -> Option<Ported> {
    static CUDA: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\b(__global__|__device__|cuda[A-Z]\w+)|<cuda[\w./]*>")
            .expect("a fixed pattern")
    });
    let start = super::read(path, 1 << 20).ok().filter(|text| !text.contains(&0))?;
    let sign = CUDA.find(&start)?.range();
    let source = Source { path: path.to_owned(), kind: FileKind::Header };
    let file = project.port(&source, false).ok()?;
    let has_error = file.port.findings.iter().any(|it| it.level() == Level::Error);
    (file.changes() || has_error).then(|| {
        let ending = path.extension().unwrap_or_default().as_encoded_bytes();
        let finding = Finding::in_text(Diagnostic::new(Rule::UnknownEnding, sign, ending), &start);
        Ported { port: Port { findings: vec![finding], ..Port::default() }, ..file }
    })
}
