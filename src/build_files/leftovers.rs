//! Reports the libraries of NVIDIA's that a build file still names once the other rules have run.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::draft::Draft;
use super::paths::mentions;
use super::table::LIBRARIES;
use crate::catalog::Rule;
use crate::syntax::lines;

pub fn check(draft: &mut Draft) {
    static WORD: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)(?:/lib([\w-]+)\.(?:so|a)\b|[\s\x22'(=;,\[](?:-l)?([\w-]+)(::|[\w./=$]|\s*[:+?]?=)?)")
            .expect("the pattern is valid")
    });
    let source = draft.source;
    let mut last_line = (0..0, false);
    for found in WORD.captures_iter(source) {
        let Some(name) = found.get(1).or(found.get(2)) else { continue };
        let is_part = found.get(3).is_some_and(|next| next.as_bytes() != b"::");
        if is_part || LIBRARIES.get(name.as_bytes()).is_none_or(|row| row.needless) {
            continue;
        }
        if !last_line.0.contains(&name.start()) {
            let line =
                lines::line_start(source, name.start())..lines::next_line(source, name.end());
            // Elsewhere such a word mostly names a target, a folder or an option of the project's.
            let links = mentions(&source[line.clone()], &["lib", "link", "package", " -l"]);
            last_line = (line, links);
        }
        let is_common_word =
            matches!(name.as_bytes(), b"cuda" | b"toolkit") && found.get(1).is_none();
        if last_line.1
            && !is_common_word
            && draft.is_left(&name.range())
            && !draft.reported_lines.contains(&last_line.0.start)
        {
            draft.report(Rule::LeftInBuild, name.range());
        }
    }
}
