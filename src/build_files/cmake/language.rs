//! Enables HIP in CUDA's place, and sets the GPUs, the standard and the packages.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use super::{Argument, Command, File, SETUP, include_of};
use crate::build_files::draft::Draft;
use crate::build_files::table::CMAKE;

pub const GPUS: &str = "CMAKE_HIP_ARCHITECTURES";

/// A cache entry is a default: `-D` outranks it.
fn default_gpus(draft: &mut Draft, command: &Command, file: &mut File) -> String {
    file.has_gpus |= !command.is_nested;
    let gpus = draft.gpus(";", GPUS.as_bytes(), command.span.clone());
    format!("set({GPUS} \"{gpus}\" CACHE STRING \"The GPUs to build for\")")
}

/// Returns whether the whole command is dealt with.
pub fn replace_setting(draft: &mut Draft, command: &Command, file: &mut File) -> bool {
    let source = draft.source;
    let Some(index) = command.variable_index(source) else { return false };
    let name = command.text(source, index);
    let is_gpus = name == b"CMAKE_CUDA_ARCHITECTURES";
    if is_gpus && (command.is_nested || !file.has_gpus) {
        let default = default_gpus(draft, command, file);
        draft.replace(command.span.clone(), default);
    } else if is_gpus || CMAKE.lists.toolkit_settings.has(name) {
        draft.erase(command.span.clone());
    } else {
        return false;
    }
    true
}

fn reference(argument: &[u8]) -> Option<&[u8]> {
    argument.strip_prefix(b"${")?.strip_suffix(b"}")
}

pub fn variables<'a>(source: &'a [u8], commands: &[Command]) -> FxHashSet<&'a [u8]> {
    let enabling =
        commands.iter().filter(|it| it.name == "project" || it.name == "enable_language");
    let used: FxHashSet<_> =
        enabling.flat_map(|it| &it.arguments).filter_map(|it| reference(it.text(source))).collect();
    let naming_cuda = commands.iter().filter(|it| it.position(source, "CUDA").is_some());
    naming_cuda
        .filter_map(|it| it.defined_name(source))
        .filter(|name| used.contains(name))
        .collect()
}

pub fn port(draft: &mut Draft, command: &Command, file: &mut File) {
    let source = draft.source;
    match command.name.as_str() {
        "project" | "enable_language" | "check_language" => port_languages(draft, command, file),
        "find_package" => port_package(draft, command, command.text(source, 0), file),
        "include" => {
            if let Some(package) =
                command.text(source, 0).strip_prefix(b"Find").filter(|it| it.starts_with(b"CUDA"))
            {
                port_package(draft, command, package, file);
            }
        }
        "set" | "set_property" | "set_target_properties" | "set_source_files_properties" => {
            port_properties(draft, command);
        }
        _ => {}
    }
}

fn port_languages(draft: &mut Draft, command: &Command, file: &mut File) {
    let source = draft.source;
    let is_language = |&index: &usize| {
        command.text(source, index) == b"CUDA"
            && (command.name != "project"
                || (index > 0 && command.text(source, index - 1) != b"DESCRIPTION"))
    };
    let mut variables = command.arguments.iter().filter_map(|it| reference(it.text(source)));
    let languages: Vec<_> = (0..command.arguments.len()).filter(is_language).collect();
    if let Some(&first) = languages.first() {
        // HIP's package cannot be found without a host language.
        let is_alone = command.name == "project"
            && ["C", "CXX"].iter().all(|it| command.position(source, it).is_none());
        if is_alone {
            draft.insert(command.arguments[first].span.start, "CXX ");
        }
        for index in languages {
            draft.replace(command.arguments[index].inner.clone(), "HIP");
        }
    } else if !variables.any(|name| file.language_variables.contains(name)) {
        return;
    }
    if command.name != "check_language" {
        if !file.has_gpus {
            let default = default_gpus(draft, command, file);
            draft.lines_before(command.span.start, &default);
        }
        let setup = setup(draft, command, file);
        draft.lines_after(&command.statement, setup);
    }
}

fn setup(draft: &Draft, command: &Command, file: &mut File) -> String {
    let setup = match draft.support_path(SETUP.0) {
        _ if file.has_setup => String::new(),
        Some(path) => include_of(&path),
        None => format!("\n{}", SETUP.1),
    };
    file.has_setup |= !command.is_nested;
    file.enables_hip = true;
    setup
}

fn port_package(draft: &mut Draft, command: &Command, package: &[u8], file: &mut File) {
    let source = draft.source;
    let Some(twin) = CMAKE.packages.get(package) else { return };
    // Versions, components and folders are those of NVIDIA's package.
    let kept = ["QUIET", "REQUIRED", "GLOBAL"]
        .into_iter()
        .filter(|it| command.position(source, it).is_some());
    let arguments: Vec<_> = [twin].into_iter().chain(kept).collect();
    if command.name == "include" {
        draft.replace(command.name_span.clone(), "find_package");
    }
    if let (Some(first), Some(last)) = (command.arguments.first(), command.arguments.last()) {
        draft.replace(first.span.start..last.span.end, arguments.join(" "));
    }
    file.note_found(twin, command);
    if package == b"CUDA" {
        // FindCUDA compiles without the language, and links each of its targets to the runtime.
        let mut lines = Vec::new();
        if !file.has_setup {
            lines.extend((!file.has_gpus).then(|| default_gpus(draft, command, file)));
            lines.push("enable_language(HIP)".into());
        }
        lines.push("link_libraries(hip::host)".into());
        lines.extend(setup(draft, command, file).lines().map(String::from));
        if !arguments.contains(&"REQUIRED") {
            lines
                .iter_mut()
                .filter(|line| !line.is_empty())
                .for_each(|line| line.insert_str(0, "  "));
            lines.insert(0, "if(hip_FOUND)".into());
            lines.push("endif()".into());
        }
        draft.lines_after(&command.statement, lines.join("\n"));
    } else if twin == "hip" && !file.has_setup {
        draft.lines_after(&command.statement, "add_compile_definitions(__HIP_PLATFORM_AMD__)");
    }
}

fn port_properties(draft: &mut Draft, command: &Command) {
    let source = draft.source;
    for (index, pair) in command.arguments.windows(2).enumerate() {
        let value = &pair[1];
        match (pair[0].text(source), value.text(source)) {
            (b"LANGUAGE" | b"LINKER_LANGUAGE", b"CUDA") => {
                draft.replace(value.inner.clone(), "HIP");
            }
            (b"CUDA_STANDARD" | b"CMAKE_CUDA_STANDARD", old)
                if draft.table.target.is_too_old(old) =>
            {
                draft.replace(value.inner.clone(), draft.table.target.least_standard());
            }
            (b"CUDA_ARCHITECTURES", _) if command.name != "set" => {
                // More numbers are a slip for a list. They pass as properties, two at a time.
                let rest = &command.arguments[index + 1..];
                let is_number =
                    |it: &&Argument| it.text(source).first().is_some_and(u8::is_ascii_digit);
                let surplus = rest[1..].iter().take_while(is_number).count() / 2 * 2;
                let last =
                    &rest[if command.name == "set_property" { rest.len() - 1 } else { surplus }];
                draft.replace(value.span.start..last.span.end, format!("\"${{{GPUS}}}\""));
            }
            (name, _) if CMAKE.lists.idle_properties.has(name) => match command.name.as_str() {
                "set_property" => draft.erase(command.span.clone()),
                "set_target_properties" => pair.iter().for_each(|it| draft.erase(it.span.clone())),
                _ => {}
            },
            _ => {}
        }
    }
}

/// The CMake of a machine with ROCm may be 4, which refuses a minimum below 3.5.
pub fn raise_minimum(draft: &mut Draft, command: &Command) {
    let version = command.text(draft.source, 1);
    let mut parts = version.split_str(".").map(|part| part.to_str().ok()?.parse::<u32>().ok());
    if command.name == "cmake_minimum_required"
        && !version.contains_str("...")
        && let (Some(Some(major)), Some(Some(minor))) = (parts.next(), parts.next())
        && (major, minor) < (3, 5)
    {
        draft.replace(command.arguments[1].inner.clone(), "3.5");
    }
}
