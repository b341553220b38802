//! Finds the flags in a CMake command: in lists, strings and generator expressions.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::{Argument, Command, File};
use crate::build_files::draft::{Draft, Span};
use crate::build_files::flags::{self, FlagSyntax, Word};
use crate::build_files::paths::{mentions, names_nvcc_flags, program};
use crate::build_files::table::{CMAKE, MAKE, Pairs};
use crate::catalog::Rule;

/// A variable that CMake pastes into a command line as it is.
fn is_flag_string(name: &[u8]) -> bool {
    name.starts_with(b"CMAKE_") && name.contains_str("_FLAGS")
}

pub fn string_variables<'a>(source: &'a [u8], commands: &[Command]) -> FxHashSet<&'a [u8]> {
    let sets_string = |command: &&Command| {
        command
            .variable_index(source)
            .is_some_and(|index| is_flag_string(command.text(source, index)))
    };
    let arguments = commands.iter().filter(sets_string).flat_map(|command| &command.arguments);
    let references = arguments.flat_map(|argument| argument.text(source).split_str("${").skip(1));
    references.filter_map(|rest| Some(rest.split_once_str("}")?.0)).collect()
}

pub fn port(draft: &mut Draft, command: &Command, file: &File) {
    let source = draft.source;
    let name = command.name.as_str();
    let variable = command.variable_index(source).map(|index| command.text(source, index));
    match name {
        "add_custom_command" | "add_custom_target" | "execute_process" => {
            return port_commands(draft, command);
        }
        "message" | "option" | "add_test" | "file" | "install" | "project" => return,
        "string" if variable.is_none() => return,
        _ if command.is_condition() => return,
        _ => {}
    }
    let is_for_nvcc = match variable {
        Some(variable) => {
            names_nvcc_flags(variable)
                || (file.string_variables.contains(variable)
                    && !is_flag_string(variable)
                    && mentions(variable, &["nv", "cu", "gpu"]))
        }
        None => {
            name.starts_with("cuda_add")
                || (name.ends_with("_options") && draft.text(&command.span).contains_str(":CUDA"))
        }
    };
    let is_string = name == "string"
        || variable.is_some_and(|it| is_flag_string(it) || file.string_variables.contains(it))
        || ["COMPILE_FLAGS", "LINK_FLAGS"].iter().any(|it| command.position(source, it).is_some());
    let end = command.position(source, "CACHE").unwrap_or(command.arguments.len());
    let arguments = &command.arguments[..end];
    let keeps_places =
        is_string || name.ends_with("_properties") || (name == "set" && arguments.len() == 2);
    flags::port(
        draft,
        &words(source, arguments),
        is_for_nvcc,
        &mut Options { source, arguments, is_string, keeps_places },
    );
}

/// The programs that a build runs by itself.
fn port_commands(draft: &mut Draft, command: &Command) {
    let source = draft.source;
    for arguments in command.arguments.split(|argument| argument.text(source) == b"COMMAND").skip(1)
    {
        let Some(first) = arguments.first() else { continue };
        let is_bare = program(first.text(source)) == b"nvcc";
        let is_nvcc = is_bare || CMAKE.lists.compilers.has(first.text(source));
        let has = |flags: &[&str]| {
            arguments.iter().any(|it| flags.iter().any(|flag| it.text(source) == flag.as_bytes()))
        };
        if command.name == "execute_process" || !is_nvcc {
            let is_tool = |it: &&Argument| {
                program(it.text(source)) == b"nvcc" || MAKE.tools.has(program(it.text(source)))
            };
            if let Some(tool) =
                Some(first).filter(|_| is_nvcc).or(arguments.iter().take(2).find(is_tool))
            {
                draft.report(Rule::ToolkitProbe, tool.inner.clone());
            }
            continue;
        }
        if is_bare {
            draft.replace(first.inner.clone(), "hipcc");
        }
        // CMake's HIP compiler is clang, which takes a `.cu` file for CUDA.
        let is_clang = first.text(source) == b"${CMAKE_CUDA_COMPILER}";
        let language = if is_clang && !has(&["-x", "-dlink"]) { " -x hip" } else { "" };
        draft.insert(
            first.span.end,
            format!("{language} \"--offload-arch=$<JOIN:${{CMAKE_HIP_ARCHITECTURES}},$<COMMA>>\""),
        );
        let mut options = Options { source, arguments, is_string: false, keeps_places: false };
        flags::port(draft, &words(source, arguments), true, &mut options);
    }
}

/// Whether the generator expression that starts so gives the text after its colon, or nothing.
fn wraps_flags(head: &[u8]) -> bool {
    ["$", "BUILD_INTERFACE:", "INSTALL_INTERFACE:", "HOST_LINK:", "DEVICE_LINK:"]
        .iter()
        .any(|it| head.starts_with_str(it))
}

/// The words of the arguments, without the conditions of generator expressions.
fn words(source: &[u8], arguments: &[Argument]) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    // An unquoted expression may go on through several arguments.
    let mut conditionals = 0_usize;
    for argument in arguments {
        let text = &source[..argument.inner.end];
        let (mut at, mut start) = (argument.inner.start, argument.inner.start);
        // Brackets within a word or a condition.
        let mut depth = 0_usize;
        let (mut is_in_condition, mut quote) = (false, None);
        while at <= text.len() {
            let rest = &text[at..];
            let mut length = 1;
            let mut ends = None;
            match rest {
                [] => ends = Some(false),
                [b'\\', b'\n' | b'\r', ..] => ends = Some(false),
                [b'\\', b'"', ..] | [b'"' | b'\'', ..] => {
                    length += usize::from(rest[0] == b'\\');
                    quote = if quote == Some(rest[0]) { None } else { quote.or(Some(rest[0])) };
                }
                [b'\\', _, ..] => length = 2,
                [b'$', b'<', head @ ..] if depth == 0 && at == start && wraps_flags(head) => {
                    (length, is_in_condition) = (2, true)
                }
                [b'$', b'<' | b'{', ..] => (length, depth) = (2, depth + 1),
                [b'>' | b'}', ..] if depth > 0 => depth -= 1,
                _ if depth > 0 || quote.is_some() => {}
                [b':', ..] if is_in_condition => {
                    (start, is_in_condition) = (at + 1, false);
                    conditionals += 1;
                }
                [b':', ..] if matches!(&text[start..at], b"SHELL") => start = at + 1,
                [b'>', ..] if conditionals > 0 => {
                    (ends, conditionals) = (Some(true), conditionals - 1)
                }
                [b' ' | b'\t' | b'\r' | b'\n' | b';', ..] => ends = Some(false),
                _ => {}
            }
            if let Some(is_last) = ends {
                words.extend((start < at).then_some(Word { span: start..at, is_last }));
                start = at + 1;
            }
            at += length;
        }
    }
    words
}

struct Options<'a> {
    source: &'a [u8],
    arguments: &'a [Argument],
    /// The flags are parted by blanks, and not as a list.
    is_string: bool,
    /// An argument that is left empty must stay.
    keeps_places: bool,
}

impl Options<'_> {
    fn argument(&self, word: &Span) -> &Argument {
        &self.arguments[self.arguments.partition_point(|argument| argument.span.end < word.end)]
    }
}

impl FlagSyntax for Options<'_> {
    fn rewrite(&mut self, draft: &mut Draft, word: &Span, flags: &[u8]) {
        let argument = self.argument(word);
        let is_whole = argument.inner == *word;
        if is_whole
            && !argument.is_quoted()
            && self.keeps_places
            && (flags.is_empty() || flags.contains(&b' '))
        {
            let separator = if self.is_string { " " } else { ";" };
            draft
                .replace(word.clone(), [b"\"", &flags.replace(" ", separator)[..], b"\""].concat());
        } else if !flags.is_empty() {
            draft.replace(word.clone(), flags.replace(" ", self.separator(word)));
        } else if is_whole && !self.keeps_places {
            draft.erase(argument.span.clone());
        } else if self.source.get(word.end) == Some(&b';') {
            draft.replace(word.start..word.end + 1, "");
        } else {
            draft.erase(word.clone());
        }
    }

    fn separator(&self, word: &Span) -> &'static str {
        let argument = self.argument(word);
        let is_spaced =
            self.source[..word.start].ends_with(b" ") || self.source[word.end..].starts_with(b" ");
        let is_shell = self.source[..word.start].ends_with(b"SHELL:");
        if !argument.is_quoted() || self.is_string || is_spaced || is_shell { " " } else { ";" }
    }

    /// `CMAKE_HIP_ARCHITECTURES` names them.
    fn architecture(&mut self, _: &Span, _: &[u8]) -> Vec<u8> {
        Vec::new()
    }

    /// `setup.cmake` does it for every target.
    fn after_host_flags(&self) -> &'static str {
        ""
    }

    fn choose(&self, _: &[u8], _: &Pairs) -> Option<Vec<u8>> {
        None
    }
}
