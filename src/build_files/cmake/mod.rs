//! Ports a CMake file: first whole commands, then flags, then the names that are left.

mod find_cuda;
mod language;
mod lexer;
mod names;
mod options;

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::draft::Draft;
use super::paths;
use lexer::{Argument, Command};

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
    /// FindCUDA has a variable of flags for each build type.
    has_flags_by_build_type: bool,
}

pub fn port(draft: &mut Draft) {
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
    for command in &commands {
        if language::replace_setting(draft, command, &mut file) {
            continue;
        }
        language::port(draft, command, &mut file);
        find_cuda::port(draft, command, &mut file);
        options::port(draft, command, &file);
        names::port(draft, command, &mut file);
    }
    if file.enables_hip {
        commands.iter().for_each(|command| language::raise_minimum(draft, command));
    }
    paths::follow_renames(draft, &listfile.comments);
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
