//! Ports the commands of the old FindCUDA module to CMake's own.

use bstr::ByteSlice;

use super::{Command, File, names};
use crate::build_files::draft::Draft;
use crate::build_files::table::{CMAKE, LIBRARIES};
use crate::catalog::Rule;

pub fn port(draft: &mut Draft, command: &Command, file: &mut File) {
    let name = command.name.as_str();
    if file.own_names.contains(draft.text(&command.name_span)) {
        return;
    }
    let first = command.arguments.first().map(|argument| &argument.span);
    match (name, first) {
        _ if CMAKE.lists.device_outputs.has(name.as_bytes()) => {
            draft.report(Rule::DeviceOutput, command.name_span.clone())
        }
        _ if CMAKE.lists.unsupported.has(name.as_bytes()) => {
            draft.report(Rule::UnsupportedInBuild, command.name_span.clone())
        }
        ("cuda_include_directories", _) => drop_prefix(draft, command),
        ("cuda_add_executable" | "cuda_add_library", Some(target)) => {
            drop_prefix(draft, command);
            add_options(draft, command, draft.text(target), file);
        }
        // The sources stand for their objects.
        ("cuda_compile", _) if command.position(draft.source, "OPTIONS").is_none() => {
            draft.replace(command.name_span.clone(), "set");
        }
        ("cuda_compile", _) => draft.report(Rule::UnsupportedInBuild, command.name_span.clone()),
        ("cuda_select_nvcc_arch_flags" | "cuda_detect_installed_gpus", Some(variable)) => {
            draft.replace(command.name_span.clone(), "set");
            draft.replace(variable.end..command.span.end - 1, " \"\"");
        }
        ("cuda_add_cublas_to_target" | "cuda_add_cufft_to_target", Some(target)) => {
            let library =
                name.split('_').nth(2).and_then(|library| LIBRARIES.get(library.as_bytes()));
            if let Some(twin) = library.and_then(|library| library.twin(draft.options.libs)) {
                names::find_package(draft, command, twin, file);
                draft.replace(command.name_span.clone(), "target_link_libraries");
                draft.insert(target.end, format!(" {}", twin.target()));
            }
        }
        _ => {}
    }
}

fn drop_prefix(draft: &mut Draft, command: &Command) {
    draft.replace(command.name_span.start..command.name_span.start + "cuda_".len(), "");
}

/// FindCUDA gives nvcc the host's flags, its own variables, and what follows `OPTIONS`.
fn add_options(draft: &mut Draft, command: &Command, target: &[u8], file: &File) {
    let source = draft.source;
    let target = target.as_bstr();
    let mut lines = String::new();
    let start = "string(JOIN \" \" hip_flags ${CMAKE_CXX_FLAGS} ${HIPCC_FLAGS}";
    let mut flags = format!("{start})\n");
    if file.has_flags_by_build_type {
        flags = format!(
            "string(TOUPPER \"${{CMAKE_BUILD_TYPE}}\" hip_config)\n{start} ${{HIPCC_FLAGS_${{hip_config}}}})\n"
        );
    }
    match command.position(source, "OPTIONS") {
        // The options stay where they are, as the end of a command of their own.
        Some(index) => {
            let indent = draft.indent(command.span.start).unwrap_or_default().as_bstr();
            let newline = draft.newline;
            let flags =
                flags.trim_end().trim_end_matches(')').replace('\n', &format!("{newline}{indent}"));
            let (before, keyword) =
                (&command.arguments[index.saturating_sub(1)].span, &command.arguments[index].span);
            let is_adjacent = before.end <= keyword.start
                && source[before.end..keyword.start].trim_ascii().is_empty();
            draft.replace(
                if is_adjacent { before.end } else { keyword.start }..keyword.end,
                format!("){newline}{indent}{flags}"),
            );
        }
        None => lines += &flags,
    }
    lines += &format!(
        "target_compile_options({target} PRIVATE \"$<$<COMPILE_LANGUAGE:HIP>:SHELL:${{hip_flags}}>\")\n"
    );
    lines += &format!(
        "set_property(TARGET {target} PROPERTY HIP_SEPARABLE_COMPILATION ${{HIP_SEPARABLE_COMPILATION}})"
    );
    draft.lines_after(&command.statement, lines);
}
