//! Ports a Makefile. The project's variables keep their names, so overriding them still works.

mod commands;
mod installs;
mod lexer;
mod lists;
pub mod switch;
mod toolkit;
mod uses;
mod variables;
mod words;

use bstr::ByteSlice;

use super::draft::{Draft, Span};
use super::flags::{self, FlagSyntax, Word, is_nvidia_gpu};
use super::paths::{self, unquoted};
use super::table::Pairs;
use crate::catalog::Rule;
use crate::syntax::lines::text_start;
pub use installs::copied_header_folders;
use lexer::{Kind, Statement};
use uses::Uses;
use variables::{COMMA_LIST, NVCC, Variables, names_gpus};
use words::{is_operator, references, sole_reference};

/// The variable for the target GPUs, where the file has none of its own.
const GPUS: &str = "HIP_ARCH";

struct Make<'a> {
    variables: &'a Variables<'a>,
    /// Other files may set variables for this one.
    has_includes: bool,
    has_cuda_sources: bool,
    /// The first place that needs [`GPUS`].
    needs_gpus: Option<Span>,
    needs_rocm_path: bool,
    /// Make's built-in rule may give a C++ file to hipcc.
    needs_built_in_language: bool,
}

pub fn port(draft: &mut Draft) {
    let source = draft.source;
    let file = lexer::lex(source);
    draft.obey(&file.comments);
    let mut statements = file.statements;
    statements.retain(|statement| !draft.is_protected(statement.span.start));
    let variables = Variables::of(source, &statements);
    let has_includes = statements.iter().any(|statement| {
        matches!(statement.kind, Kind::Include)
            && !paths::mentions(draft.text(&statement.span), &[".d", "dep"])
    });
    let mut make = Make {
        variables: &variables,
        has_includes,
        has_cuda_sources: source.contains_str(".cu"),
        needs_gpus: None,
        needs_rocm_path: false,
        needs_built_in_language: false,
    };

    let Uses { for_nvcc, for_host, for_other_gpu_flags, for_libraries } =
        Uses::of(source, &statements, &variables);
    toolkit::port_file_tests(draft);
    lists::port(draft, &mut make);
    for statement in &statements {
        let words = &statement.words.own;
        match &statement.kind {
            Kind::Assignment { name } if names_gpus(source, words) => {
                if for_nvcc.contains(draft.text(name))
                    || !for_other_gpu_flags.contains(draft.text(name))
                {
                    set_gpus(draft, name, words);
                }
            }
            Kind::Assignment { name } => {
                let name = draft.text(name);
                let is_for_nvcc = for_nvcc.contains(name) || variables.variable(name) & NVCC != 0;
                if for_libraries.contains(name) {
                    words
                        .iter()
                        .for_each(|word| _ = flags::port_library(draft, &word.span, "", &mut make));
                }
                if for_host.contains(name) {
                    words.iter().for_each(|word| flags::split_at_commas(draft, &word.span, " "));
                }
                flags::port(draft, words, is_for_nvcc && !for_host.contains(name), &mut make);
            }
            Kind::Recipe => {
                for command in commands_of(source, words) {
                    let compiler = variables.compiler(command);
                    // A variable may hold a compiler that another file names.
                    if compiler.is_some()
                        || command.first().is_some_and(|it| source[it.span.start] == b'$')
                    {
                        flags::port(
                            draft,
                            command,
                            compiler.is_some_and(|(_, it)| it & NVCC != 0),
                            &mut make,
                        );
                    }
                }
            }
            Kind::Other => flags::port(draft, words, false, &mut make),
            Kind::Condition => {
                if let Some(gpu) =
                    words.iter().find(|word| is_nvidia_gpu(unquoted(draft.text(&word.span))))
                {
                    draft.report(Rule::ToolkitTest, gpu.span.clone());
                }
            }
            Kind::Rule | Kind::Include => {}
        }
        toolkit::port(draft, statement, &mut make);
    }
    commands::complete(draft, &statements, &mut make);
    paths::follow_renames(draft, &file.comments);
    make.define_variables(draft, &statements);
}

fn commands_of<'w>(source: &[u8], words: &'w [Word]) -> impl Iterator<Item = &'w [Word]> {
    words.split(|word| is_operator(&source[word.span.clone()]))
}

fn set_gpus(draft: &mut Draft, name: &Span, words: &[Word]) {
    if let (Some(first), Some(last)) = (words.first(), words.last()) {
        let gpus = draft.gpus(",", draft.text(name), first.span.clone());
        // Words in a function's arguments have brackets between them.
        let is_list = draft
            .text(&(first.span.end.min(last.span.start)..last.span.start))
            .find_byteset(b"(),")
            .is_none();
        draft.replace(first.span.start..if is_list { last.span.end } else { first.span.end }, gpus);
    }
}

impl Make<'_> {
    fn gpu_flag(&mut self, at: &Span) -> String {
        self.needs_gpus.get_or_insert(at.clone());
        format!("--offload-arch=$({GPUS})")
    }

    /// Defines what the port refers to, below any comments that open the file.
    fn define_variables(&self, draft: &mut Draft, statements: &[Statement]) {
        let mut lines = String::new();
        if let Some(at) =
            self.needs_gpus.clone().filter(|_| !self.variables.is_assigned(GPUS.as_bytes()))
        {
            lines += &format!("{GPUS} ?= {}\n", draft.gpus(",", GPUS.as_bytes(), at));
        }
        if self.needs_rocm_path && !self.variables.is_assigned(b"ROCM_PATH") {
            lines += "ROCM_PATH ?= $(shell hipconfig --rocmpath)\n";
        }
        if self.needs_built_in_language {
            lines += "# Make's built-in rule for C++ makes host code.\n";
            lines += &format!("COMPILE.cc += {} -x c++\n", toolkit::PLATFORM_FLAG);
        }
        if !lines.is_empty() {
            draft.lines_before(top(draft, statements), &(lines + "\n"));
        }
    }
}

/// Where lines are added: below the comments that open the file, which may be its licence.
fn top(draft: &Draft, statements: &[Statement]) -> usize {
    let source = draft.source;
    let mut start = text_start(source);
    let mut below_gap = None;
    while let Some(line) = source[start..].lines_with_terminator().next()
        && matches!(line.trim_ascii().first(), None | Some(b'#'))
        && statements.first().is_none_or(|first| start + line.len() <= first.span.start)
        && line.ends_with(b"\n")
    {
        start += line.len();
        below_gap = line.trim_ascii().is_empty().then_some(start).or(below_gap);
    }
    // After a gap, the comment right above a statement belongs to it.
    let is_steered =
        |at: usize| draft.is_protected(at) || source[..at].contains_str("hipify: allow");
    Some(below_gap.unwrap_or(start)).filter(|&at| !is_steered(at)).unwrap_or(text_start(source))
}

impl FlagSyntax for Make<'_> {
    fn rewrite(&mut self, draft: &mut Draft, word: &Span, flags: &[u8]) {
        if flags.is_empty() {
            draft.erase(word.clone());
        } else {
            draft.replace(word.clone(), flags);
        }
    }

    fn separator(&self, _: &Span) -> &'static str {
        " "
    }

    fn architecture(&mut self, flag: &Span, value: &[u8]) -> Vec<u8> {
        let is_ported = |name: &[u8]| {
            self.variables.holds_gpus(name)
                || (self.has_includes && !self.variables.is_assigned(name))
        };
        if sole_reference(value).is_some_and(is_ported) {
            [b"--offload-arch=", value].concat()
        } else {
            self.gpu_flag(flag).into()
        }
    }

    fn after_host_flags(&self) -> &'static str {
        " -Xarch_device -fno-fast-math"
    }

    fn hides_list(&self, value: &[u8]) -> bool {
        value.find_byteset(b"\"'\\").is_none()
            && references(value).any(|(name, _)| self.variables.variable(name) & COMMA_LIST != 0)
    }

    fn choose(&self, value: &[u8], choices: &Pairs) -> Option<Vec<u8>> {
        let value = sole_reference(value).and(value.to_str().ok())?;
        let tests = (choices.iter().filter(|(_, flags)| !flags.is_empty()))
            .map(|(choice, flags)| format!("$(if $(filter {choice},{value}),{flags})"));
        Some(tests.collect::<Vec<_>>().join(" ").into())
    }
}
