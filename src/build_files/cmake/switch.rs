//! Adds the switch for AMD to a CMake file that stays CUDA.

use bstr::ByteSlice;

use super::{Command, language, lexer};
use crate::build_files::draft::Draft;
use crate::build_files::switch::CMAKE_SWITCH;

pub fn add(draft: &mut Draft) {
    let source = draft.source;
    let listfile = lexer::lex(source);
    draft.obey(&listfile.comments);
    let commands = &listfile.commands;
    let variables = language::variables(source, commands);
    let looks_for_toolkit = |command: &&Command| match command.name.as_str() {
        "project" | "enable_language" | "check_language" => {
            command.position(source, "CUDA").is_some() || !variables.is_empty()
        }
        "find_package" => matches!(command.text(source, 0), b"CUDA" | b"CUDAToolkit"),
        "include" => command.text(source, 0).starts_with(b"FindCUDA"),
        _ => false,
    };
    let Some(first) = commands.iter().position(|it| looks_for_toolkit(&it)) else { return };
    let Some(path) = draft.support_path(CMAKE_SWITCH) else { return };
    for command in commands {
        let variable = command.variable_index(source).map(|index| command.text(source, index));
        let value = command.arguments.get(1).filter(|it| it.text(source).starts_with(b"/"));
        if let (
            Some(b"CMAKE_CUDA_COMPILER" | b"CUDAToolkit_ROOT" | b"CUDA_TOOLKIT_ROOT_DIR"),
            Some(value),
        ) = (variable, value)
            && !command.is_nested
        {
            draft.report(crate::catalog::Rule::FixedToolkit, value.inner.clone());
        }
    }
    // Outside any condition, so that every later search for the toolkit comes after it.
    let place = commands[..=first].iter().rfind(|command| !command.is_nested);
    if let Some(place) = place.filter(|_| !source.contains_str(&path)) {
        draft.gpus(";", language::GPUS.as_bytes(), commands[first].span.clone());
        draft.lines_before(place.span.start, &super::include_of(&path));
    }
}
