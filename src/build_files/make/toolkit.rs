//! Ports the toolkit's compiler and folders in a Makefile, and names the probes for them.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::lexer::{Kind, Statement};
use super::variables::{NVCC, TOOLKIT, locates_nvcc};
use super::words::references;
use super::{Make, commands_of};
use crate::build_files::draft::{Draft, Span};
use crate::build_files::flags::Word;
use crate::build_files::paths::{mentions, port_subfolder, program, toolkit_folders};
use crate::build_files::table::MAKE;
use crate::catalog::Rule;

pub const PLATFORM_FLAG: &str = "-D__HIP_PLATFORM_AMD__";

pub fn port(draft: &mut Draft, statement: &Statement, make: &mut Make) {
    let source = draft.source;
    for command in statement.words.shells.iter().flat_map(|shell| commands_of(source, shell)) {
        port_probe(draft, command, make, true);
    }
    for command in commands_of(source, &statement.words.own) {
        let compilers = match statement.kind {
            Kind::Recipe => {
                port_probe(draft, command, make, false);
                make.variables.compiler(command).map_or(&[][..], |(at, _)| &command[..=at])
            }
            Kind::Assignment { .. } | Kind::Condition | Kind::Other => command,
            Kind::Rule | Kind::Include => &[],
        };
        compilers.iter().for_each(|word| port_compiler(draft, &word.span));
        for word in command {
            if matches!(statement.kind, Kind::Recipe) && draft.text(&word.span).ends_with(b"=nvcc")
            {
                draft.replace(word.span.end - "nvcc".len()..word.span.end, "hipcc");
            } else if make.has_cuda_sources
                && MAKE.cuda_compilers.has(program(draft.text(&word.span)))
            {
                draft.report(Rule::UnsupportedInBuild, word.span.clone());
            } else if matches!(statement.kind, Kind::Assignment { .. })
                && MAKE.tools.has(program(draft.text(&word.span)))
            {
                draft.report(Rule::ToolkitProbe, word.span.clone());
            }
        }
        port_folders(draft, command, matches!(statement.kind, Kind::Assignment { .. }), make);
    }
    for shell in &statement.words.shells {
        port_folders(draft, shell, false, make);
    }
}

/// `$(wildcard FOLDER/nvcc)` asks for a file, so there the folder stays.
pub fn port_file_tests(draft: &mut Draft) {
    static TEST: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\$[({](?:wildcard|realpath)\s+\S*/(nvcc)\s*[)}]")
            .expect("the pattern is valid")
    });
    for name in TEST.captures_iter(draft.source).filter_map(|found| Some(found.get(1)?.range())) {
        if draft.is_left(&name) {
            draft.replace(name, "hipcc");
        }
    }
}

/// hipcc is taken from the PATH, since ROCm has no fixed folder.
fn port_compiler(draft: &mut Draft, word: &Span) {
    let text = draft.text(word);
    if text.starts_with(b"-") || program(text.strip_prefix(b"$(Q)").unwrap_or(text)) != b"nvcc" {
        return;
    }
    let quote = usize::from(text.starts_with(b"\"") || text.starts_with(b"'"));
    // After a function call, the folder is not part of the word.
    let keeps_start = draft.source[..word.start].ends_with(b")") || text.starts_with(b"$(Q)");
    let start = if keeps_start { text.rfind("nvcc").unwrap_or_default() } else { quote };
    draft.replace(word.start + start..word.end - quote, "hipcc");
}

fn port_probe(draft: &mut Draft, command: &[Word], make: &Make, is_read: bool) {
    let is_search = locates_nvcc(draft.source, command);
    let runs_nvcc =
        make.variables.compiler(command).filter(|(_, holds)| is_read && holds & NVCC != 0);
    for (index, word) in command.iter().enumerate() {
        let name = program(draft.text(&word.span));
        let is_nvcc = (name == b"nvcc" && (is_search || is_read))
            || runs_nvcc.is_some_and(|(at, _)| at == index);
        if is_nvcc || (MAKE.tools.has(name) && (is_read || index == 0)) {
            draft.report(Rule::ToolkitProbe, word.span.clone());
        }
        if is_search {
            port_compiler(draft, &word.span);
        }
    }
}

/// Ports what follows the toolkit's folder. A test for one of its headers must find the twin.
fn port_beneath(draft: &mut Draft, rest: Span) {
    port_subfolder(draft, rest.clone());
    let path = draft.text(&rest).trim_end_with(|c| c == '"' || c == '\'');
    let header = path.rsplit_once_str("/include/").map(|(_, it)| it).or(path.strip_prefix(b"/"));
    if let Some(header) = header
        && let Some(twin) = draft.table.headers_for(header).and_then(|mut all| all.pop())
        && twin.as_bytes() != header
    {
        let end = rest.start + path.len();
        draft.replace(end - header.len()..end, twin);
    }
}

fn port_folders(draft: &mut Draft, words: &[Word], is_assignment: bool, make: &mut Make) {
    let source = draft.source;
    let text = |word: &Word| &source[word.span.clone()];
    let has_platform = words.iter().any(|word| text(word) == PLATFORM_FLAG.as_bytes());
    let mut wants_platform = !has_platform;
    for (index, word) in words.iter().enumerate() {
        let place = |span: Span| word.span.start + span.start..word.span.start + span.end;
        let mut is_toolkit = false;
        for folder in toolkit_folders(text(word)).map(place) {
            make.needs_rocm_path |= draft.replace(folder.clone(), "$(ROCM_PATH)");
            port_beneath(draft, folder.end..word.span.end);
            is_toolkit = true;
        }
        for (name, reference) in references(text(word)) {
            let reference = place(reference);
            let rest = reference.end..word.span.end;
            let is_parent = ["/include", "/lib", "/targets"]
                .iter()
                .any(|it| draft.text(&rest).starts_with_str(it));
            let is_unknown = !make.variables.is_assigned(name);
            let is_whole_value = words.len() == 1 && reference == word.span && is_assignment;
            if make.variables.variable(name) & TOOLKIT == 0
                || (is_unknown && !is_parent && !is_whole_value)
            {
                continue;
            }
            // The environment's value would still be NVIDIA's folder.
            if is_unknown {
                make.needs_rocm_path |= draft.replace(reference, "$(ROCM_PATH)");
            }
            port_beneath(draft, rest);
            is_toolkit = true;
        }
        // Whichever compiler is shown the toolkit's headers must say which platform they serve.
        let is_include =
            |word: &&Word| text(word).starts_with(b"-I") || text(word).starts_with(b"-isystem");
        let before = index
            .checked_sub(1)
            .map(|at| &words[at])
            .filter(|it| matches!(text(it), b"-I" | b"-isystem"));
        if is_toolkit
            && wants_platform
            && !mentions(text(word), &["sample"])
            && before.or(Some(word).filter(is_include)).is_some()
        {
            draft.insert(word.span.end, format!(" {PLATFORM_FLAG}"));
            wants_platform = false;
        }
    }
}
