//! Finds the headers that a Makefile copies elsewhere, since their helpers must go with them.

use bstr::ByteSlice;

use super::commands_of;
use super::lexer::{self, Kind};

/// The paths in `include` that a recipe gives to `cp -r`, from the file's own folder.
pub fn copied_header_folders(source: &[u8]) -> Vec<String> {
    if !source.contains_str("cp -") {
        return Vec::new();
    }
    let statements = lexer::lex(source).statements;
    let recipes = statements.iter().filter(|it| matches!(it.kind, Kind::Recipe));
    let mut folders = Vec::new();
    for command in recipes.flat_map(|recipe| commands_of(source, &recipe.words.own)) {
        let words = Vec::from_iter(command.iter().map(|word| &source[word.span.clone()]));
        let [b"cp", arguments @ .., _] = &words[..] else { continue };
        if arguments.iter().any(|it| it.starts_with(b"-") && it.find_byteset(b"rRa").is_some()) {
            let paths = arguments.iter().filter_map(|it| it.to_str().ok());
            let paths = paths.map(|it| it.trim_start_matches("./").trim_end_matches("/*"));
            let headers = paths.filter(|it| it.split('/').next() == Some("include"));
            folders.extend(headers.map(String::from));
        }
    }
    folders
}
