//! Ports a CMake file: first whole commands, then flags, then the names that are left.

mod emptied;
mod find_cuda;
mod language;
mod lexer;
mod names;
mod options;
pub mod switch;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::Draft;
use super::paths;
use crate::catalog::Rule;
use crate::table::Helper;
use lexer::{Argument, Command};

/// The name and the text of what a file that enables HIP includes. Its function runs when the folder's
/// targets are complete, so sources may come from variables, globs, functions and other folders.
pub const SETUP: (&str, &str) = ("setup.cmake", include_str!("setup.cmake"));

fn include_of(path: &str) -> String {
    let path = path.replace('\\', "\\\\").replace('"', "\\\"").replace('$', "\\$");
    format!("include(\"${{CMAKE_CURRENT_LIST_DIR}}/{path}\")")
}

/// What the rules know of the file, and what they have added to it so far.
#[derive(Default)]
struct File<'a> {
    /// The variables that it sets, and the targets that it makes.
    own_names: FxHashSet<&'a [u8]>,
    /// Variables that end up in a string of flags, where a list would show its semicolons.
    string_variables: FxHashSet<&'a [u8]>,
    /// Variables that give `project` or `enable_language` the language CUDA.
    language_variables: FxHashSet<&'a [u8]>,
    /// Each package that is found, and up to which offset that is sure.
    found_until: FxHashMap<String, usize>,
    /// These hold to the end of the file, whichever way its conditionals go.
    has_gpus: bool,
    has_setup: bool,
    enables_hip: bool,
    /// The toolkit's variables that have been given a version.
    claimed_versions: FxHashSet<Vec<u8>>,
    /// Where the last command begins that is in no block.
    outermost: usize,
    /// FindCUDA has a variable of flags for each build type.
    has_flags_by_build_type: bool,
}

/// `original` is the text before any earlier pass.
pub fn port(draft: &mut Draft, original: &[u8]) {
    let listfile = lexer::lex(draft.source);
    draft.obey(&listfile.comments);
    let mut commands = listfile.commands;
    commands.retain(|command| !draft.is_protected(command.span.start));
    let mut file = File {
        own_names: commands
            .iter()
            .filter_map(|command| command.defined_name(draft.source))
            .collect(),
        string_variables: options::string_variables(draft.source, &commands),
        language_variables: language::variables(draft.source, &commands),
        has_flags_by_build_type: draft.source.contains_str("CUDA_NVCC_FLAGS_"),
        ..File::default()
    };
    if draft.source != original {
        emptied::remove(draft, &commands, original);
    }
    for command in &commands {
        if !command.is_nested {
            file.outermost = command.span.start;
        }
        if language::replace_setting(draft, command, &mut file) {
            continue;
        }
        language::port(draft, command, &mut file);
        find_cuda::port(draft, command, &mut file);
        options::port(draft, command, &file);
        check_installed_files(draft, command);
        names::port(draft, command, &mut file);
    }
    if file.enables_hip {
        commands.iter().for_each(|command| language::raise_minimum(draft, command));
    }
    paths::follow_renames(draft, &listfile.comments);
}

/// Headers that are installed one by one leave their helpers behind.
fn check_installed_files(draft: &mut Draft, command: &Command) {
    let source = draft.source;
    if command.name == "install"
        && command.text(source, 0) == b"FILES"
        && let Some(header) = command.arguments.iter().find(|it| it.text(source).ends_with(b".cuh"))
        && !source.split_str(Helper::FOLDER).skip(1).any(|rest| !rest.starts_with(b"/setup"))
    {
        draft.report(Rule::InstalledAlone, header.inner.clone());
    }
}

/// The folders that `install(DIRECTORY)` copies to a place for headers, from the file's own folder.
pub fn installed_header_folders(source: &[u8]) -> Vec<String> {
    let commands =
        if source.contains_str("DIRECTORY") { lexer::lex(source).commands } else { Vec::new() };
    let folder = |command: &Command| {
        let place = command.position(source, "DESTINATION").or(command.position(source, "TYPE"))?;
        let is_for_headers = paths::mentions(command.text(source, place + 1), &["include"]);
        let written = command.text(source, 1).to_str().ok()?;
        let path = written.split_once("_DIR}/").map_or(written, |(_, rest)| rest);
        (command.name == "install" && command.text(source, 0) == b"DIRECTORY" && is_for_headers)
            .then(|| path.to_owned())
    };
    commands.iter().filter_map(folder).collect()
}

impl File<'_> {
    fn note_found(&mut self, package: &str, command: &Command) {
        let is_sure = !command.is_nested && !command.is_condition();
        let until = self.found_until.entry(package.into()).or_default();
        *until = if is_sure { usize::MAX } else { command.span.end.max(*until) };
    }
}

impl Argument {
    fn text<'a>(&self, source: &'a [u8]) -> &'a [u8] {
        &source[self.inner.clone()]
    }
}

impl Command {
    /// An argument's text; empty if there is no such argument.
    fn text<'a>(&self, source: &'a [u8], index: usize) -> &'a [u8] {
        self.arguments.get(index).map_or(&[], |argument| argument.text(source))
    }

    fn position(&self, source: &[u8], keyword: &str) -> Option<usize> {
        self.arguments.iter().position(|argument| argument.text(source) == keyword.as_bytes())
    }

    fn is_condition(&self) -> bool {
        matches!(self.name.as_str(), "if" | "elseif" | "while")
    }

    /// Which argument names the variable that the command sets or adds to.
    fn variable_index(&self, source: &[u8]) -> Option<usize> {
        match (self.name.as_str(), self.text(source, 0)) {
            ("set", _) => Some(0),
            ("list" | "string", b"APPEND" | b"PREPEND" | b"CONCAT") => Some(1),
            _ => None,
        }
    }

    fn defined_name<'a>(&self, source: &'a [u8]) -> Option<&'a [u8]> {
        let defines =
            ["add_library", "cuda_add_library", "find_library", "option", "function", "macro"];
        let index =
            self.variable_index(source).or(defines.contains(&self.name.as_str()).then_some(0));
        index.map(|index| self.text(source, index))
    }
}
