//! Ports a Makefile. The project's variables keep their names, so overriding them still works.

mod commands;
mod lexer;
mod toolkit;
mod variables;
mod words;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::draft::{Draft, Span};
use super::flags::{self, Dialect, Word, is_nvidia_gpu, split_flag};
use super::paths::{self, names_nvcc_flags, unquoted};
use super::table::{FLAGS, Pairs, Value};
use crate::finding::Rule;
use crate::syntax::lines::text_start;
use lexer::{Kind, Statement};
use variables::{NVCC, Variables, names_gpus};
use words::{is_operator, references, sole_reference};

/// The variable for the target GPUs, where the file has none of its own.
const GPUS: &str = "HIP_ARCH";

struct Make<'a> {
    variables: &'a Variables<'a>,
    /// Other files may set variables for this one.
    has_includes: bool,
    /// The first place that needs [`GPUS`].
    needs_gpus: Option<Span>,
    needs_rocm_path: bool,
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
    let mut make =
        Make { variables: &variables, has_includes, needs_gpus: None, needs_rocm_path: false };

    let (for_nvcc, for_host) = flag_variables(source, &statements, &variables);
    for statement in &statements {
        let words = &statement.words.own;
        match &statement.kind {
            Kind::Assignment { name } if names_gpus(source, words) => set_gpus(draft, name, words),
            Kind::Assignment { name } => {
                let name = draft.text(name);
                let is_for_nvcc = for_nvcc.contains(name) || variables.variable(name) & NVCC != 0;
                if for_host.contains(name) {
                    words.iter().for_each(|word| flags::split_at_commas(draft, &word.span, " "));
                } else {
                    flags::port(draft, words, is_for_nvcc, &mut make);
                }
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
                    draft.flag(Rule::ToolkitTest, gpu.span.clone());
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

/// The variables that reach nvcc, and those among them that only `-Xcompiler` takes.
fn flag_variables<'a>(
    source: &'a [u8],
    statements: &[Statement],
    variables: &Variables<'a>,
) -> (FxHashSet<&'a [u8]>, FxHashSet<&'a [u8]>) {
    let (mut for_nvcc, mut for_host) = (Vec::new(), FxHashSet::default());
    let text = |word: &Word| &source[word.span.clone()];
    for statement in statements {
        if let Kind::Assignment { name } = &statement.kind {
            for_nvcc.extend(Some(&source[name.clone()]).filter(|name| names_nvcc_flags(name)));
        }
        for command in commands_of(source, &statement.words.own) {
            if variables.compiler(command).is_some_and(|(_, holds)| holds & NVCC != 0) {
                for_nvcc
                    .extend(command.iter().flat_map(|word| references(text(word))).map(|it| it.0));
            }
            for (index, word) in command.iter().enumerate() {
                let (name, value) = split_flag(text(word));
                if FLAGS.get(name).is_some_and(|row| row.value == Some(Value::HostFlags)) {
                    let value =
                        value.or(command.get(index + 1).filter(|_| !word.is_last).map(text));
                    for_host.extend(value.map(unquoted).and_then(sole_reference));
                }
            }
        }
    }
    // Make's built-in rules.
    for (compiler, flags) in [("CC", "CFLAGS"), ("CXX", "CXXFLAGS")] {
        if variables.variable(compiler.as_bytes()) & NVCC != 0 {
            for_nvcc.extend([flags, "CPPFLAGS", "LDFLAGS"].map(str::as_bytes));
        }
    }
    (variables.with_parts(for_nvcc), for_host)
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
        let first =
            statements.first().filter(|it| !it.is_conditional).map_or(0, |it| it.span.start);
        // The comment right above a statement belongs to it.
        let above = ["\n\n", "\n\r\n"]
            .iter()
            .filter_map(|gap| Some(draft.source[..first].rfind(gap)? + gap.len()))
            .max();
        let start = above.filter(|&at| !draft.is_protected(at)).unwrap_or(text_start(draft.source));
        if !lines.is_empty() {
            draft.lines_before(start, &(lines + "\n"));
        }
    }
}

impl Dialect for Make<'_> {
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

    fn choose(&self, value: &[u8], choices: &Pairs) -> Option<Vec<u8>> {
        let value = sole_reference(value).and(value.to_str().ok())?;
        let tests = (choices.iter().filter(|(_, flags)| !flags.is_empty()))
            .map(|(choice, flags)| format!("$(if $(filter {choice},{value}),{flags})"));
        Some(tests.collect::<Vec<_>>().join(" ").into())
    }
}
