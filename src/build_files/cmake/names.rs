//! Ports the names in a CMake command: variables, properties, targets and folders.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::{Argument, Command, File};
use crate::build_files::draft::{Draft, Span};
use crate::build_files::paths::{port_subfolder, toolkit_folders};
use crate::build_files::table::{CMAKE, LIBRARIES, LibraryRow, Twin};
use crate::catalog::Rule;

pub fn port(draft: &mut Draft, command: &Command, file: &mut File) {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\w+(?:::\w+)?").expect("the pattern is valid"));
    let source = draft.source;
    for (index, argument) in command.arguments.iter().enumerate() {
        let text = argument.text(source);
        let place = |span: Span| argument.inner.start + span.start..argument.inner.start + span.end;
        port_keyword(draft, command, index, file);
        for folder in toolkit_folders(text).map(place).filter(|_| command.name != "message") {
            draft.replace(folder.clone(), "${CMAKE_HIP_COMPILER_ROCM_ROOT}");
            port_subfolder(draft, folder.end..argument.inner.end);
        }
        for name in NAME.find_iter(text) {
            Name { command, argument, span: place(name.range()) }.port(draft, file);
        }
    }
}

/// An argument whose meaning comes from its command or its neighbours.
fn port_keyword(draft: &mut Draft, command: &Command, index: usize, file: &mut File) {
    let source = draft.source;
    let (text, span) = (command.text(source, index), command.arguments[index].inner.clone());
    let tested = index.checked_sub(2).map_or(&[][..], |index| command.text(source, index));
    let library = LIBRARIES.get(text).filter(|_| index > 0 || command.name == "link_libraries");
    let library = library
        .filter(|_| !file.own_names.contains(text) && !matches!(text, b"toolkit" | b"cuda_driver"));
    let header_twin = draft.table.headers_for(text).and_then(|mut own| own.pop());
    match (command.name.as_str(), text, library) {
        (_, b"TARGET", _) if command.is_condition() => {
            port_target_test(draft, command, index, file)
        }
        ("target_link_libraries" | "link_libraries", _, Some(library)) => {
            link(draft, command, span, library, file, true);
        }
        ("find_library", _, Some(library)) => match library.twin(draft.options.libs) {
            Some(twin) => {
                draft.replace(span, &twin.library);
            }
            None => draft.report(Rule::UnsupportedInBuild, span),
        },
        ("find_path" | "find_file" | "check_include_file" | "check_include_file_cxx", ..)
            if header_twin.is_some() =>
        {
            draft.replace(span, header_twin.unwrap_or_default());
        }
        ("find_program", b"nvcc", _) if index > 0 => {
            draft.replace(span.clone(), "hipcc");
            draft.report(Rule::ToolkitProbe, span);
        }
        (_, [b'0'..=b'9', ..], _)
            if command.is_condition() && tested.contains_str("CUDA_ARCHITECTURES") =>
        {
            draft.report(Rule::ToolkitTest, command.arguments[index - 2].inner.clone());
        }
        (_, b"NVIDIA", _) if tested.contains_str("CUDA_COMPILER_ID") => {
            draft.replace(span, "Clang");
        }
        (_, b"CUDA", _) if command.text(source, index + 1) == b"IN_LIST" => {
            draft.replace(span, "HIP");
        }
        (_, b"CUDA", _)
            if [command.defined_name(source).unwrap_or_default(), tested]
                .iter()
                .any(|name| file.language_variables.contains(name)) =>
        {
            draft.replace(span, "HIP");
        }
        _ => {}
    }
}

/// A twin with no package is no target, so the test is whether its file is found.
fn port_target_test(draft: &mut Draft, command: &Command, index: usize, file: &File) {
    let name = command.text(draft.source, index + 1).strip_prefix(b"CUDA::");
    let twin = name.and_then(|name| LIBRARIES.get(name)?.twin(draft.options.libs));
    let Some(Twin { library, package: None, .. }) = twin else { return };
    let test = command.arguments[index].span.start..command.arguments[index + 1].span.end;
    if draft.replace(test, format!("{library}_LIBRARY")) {
        let start = if command.name == "elseif" { file.outermost } else { command.span.start };
        draft.lines_before(start, &format!("find_library({library}_LIBRARY {library})"));
    }
}

/// With `may_lack_hip`, nothing says that the project has looked for the toolkit.
fn link(
    draft: &mut Draft,
    command: &Command,
    span: Span,
    library: &LibraryRow,
    file: &mut File,
    may_lack_hip: bool,
) {
    match library.twin(draft.options.libs) {
        Some(twin) => {
            if draft.replace(span, twin.target())
                && (may_lack_hip || twin.package.as_deref() != Some("hip"))
            {
                find_package(draft, command, twin, file);
            }
        }
        None if library.needless => draft.erase(span),
        None => draft.report(Rule::UnsupportedInBuild, span),
    }
}

/// The toolkit is one package, and each of ROCm's libraries is its own.
pub fn find_package(draft: &mut Draft, command: &Command, twin: &Twin, file: &mut File) {
    let Some(package) = &twin.package else { return };
    let is_found = file.found_until.get(package).is_some_and(|&until| command.span.start < until);
    if !is_found && command.name != "elseif" {
        let need = if command.is_condition() { "QUIET" } else { "REQUIRED" };
        draft.lines_before(command.span.start, &format!("find_package({package} {need})"));
        file.note_found(package, command);
    }
}

struct Name<'a> {
    command: &'a Command,
    argument: &'a Argument,
    span: Span,
}

impl Name<'_> {
    /// The command takes a list apart, or hands it to the sources, which expect numbers.
    fn reads_items(&self, source: &[u8]) -> bool {
        match self.command.name.as_str() {
            "list" => matches!(self.command.text(source, 0), b"GET" | b"POP_FRONT" | b"POP_BACK"),
            name => matches!(name, "foreach" | "math") || name.ends_with("_definitions"),
        }
    }

    fn port(&self, draft: &mut Draft, file: &mut File) {
        let (source, span) = (draft.source, self.span.clone());
        let name = draft.text(&span);
        let before = &source[self.argument.inner.start..span.start];
        let is_reference = before.ends_with(b"${") && source[span.end..].starts_with(b"}");
        let is_tested = self.command.is_condition() && self.argument.span == span;
        let is_prose = self.command.name == "message" && !is_reference;
        // A macro for the compiler, or a variable of the environment.
        if is_prose || before.ends_with(b"ENV{") || before.ends_with(b"-") && name.starts_with(b"D")
        {
            return;
        }
        let usage = if is_reference { span.start - 2..span.end + 1 } else { span.clone() };
        let is_foreign_use = (is_reference || is_tested) && !file.own_names.contains(name);

        if let Some(library) = name.strip_prefix(b"CUDA::") {
            match LIBRARIES.get(library) {
                Some(library) => link(draft, self.command, span, library, file, false),
                None => draft.report(Rule::UnsupportedInBuild, span),
            }
        } else if let Some(version) = CMAKE.versions.get(name) {
            if is_foreign_use && self.command.is_condition() {
                draft.report(Rule::ToolkitTest, usage);
            }
            if is_foreign_use && file.claimed_versions.insert(name.to_vec()) {
                let line = format!(
                    "set({} {version})  # The release that the port stands in for.",
                    name.as_bstr()
                );
                draft.lines_before(file.outermost, &line);
            }
        } else if let Some(value) = CMAKE.values.get(name).filter(|_| is_foreign_use) {
            draft.replace(usage, if is_tested { "TRUE" } else { value });
        } else if let Some(library) = library_variable(name).filter(|_| is_foreign_use) {
            if is_tested && library.twin(draft.options.libs).is_some() {
                draft.insert(usage.start, "TARGET ");
            }
            link(draft, self.command, usage, library, file, false);
        } else if CMAKE.lists.device_outputs.has(name) {
            draft.report(Rule::DeviceOutput, span);
        } else if let Some(twin) = twin_of(name, before) {
            if name == b"CMAKE_CUDA_ARCHITECTURES" && self.reads_items(source) {
                draft.report(Rule::ToolkitTest, span.clone());
            }
            draft.replace(span, twin);
            if is_reference && name.contains_str("ROOT") {
                port_subfolder(draft, usage.end..self.argument.inner.end);
            }
        }
    }
}

/// FindCUDA's `CUDA_CUBLAS_LIBRARIES` and `CUDA_curand_LIBRARY`.
fn library_variable(name: &[u8]) -> Option<&'static LibraryRow> {
    let rest = name.strip_prefix(b"CUDA_")?;
    let library = rest.strip_suffix(b"_LIBRARIES").or(rest.strip_suffix(b"_LIBRARY"))?;
    LIBRARIES.get(library).or_else(|| LIBRARIES.get(&library.to_ascii_lowercase()))
}

fn twin_of(name: &[u8], before: &[u8]) -> Option<Vec<u8>> {
    /// Far enough back for any generator expression's name and list.
    const REACH: usize = 64;
    let near = &before[before.len().saturating_sub(REACH)..];
    let expression = near
        .rsplit_once_str("$<")
        .map(|(_, it)| it)
        .filter(|it| !it.contains(&b'>'))
        .unwrap_or_default();
    let is_in = |heads: &[&str]| heads.iter().any(|head| expression.starts_with_str(head));
    match name {
        b"CUDA" => is_in(&["COMPILE_LANG", "LINK_LANG"]).then(|| "HIP".into()),
        b"NVIDIA" => {
            is_in(&["COMPILE_LANG_AND_ID:CUDA", "LINK_LANG_AND_ID:CUDA", "CUDA_COMPILER_ID"])
                .then(|| "Clang".into())
        }
        _ => CMAKE.names.get(name).map(Vec::from).or_else(|| {
            [("CMAKE_CUDA_", "CMAKE_HIP_"), ("cuda_std_", "hip_std_")].iter().find_map(
                |(old, new)| Some([new.as_bytes(), name.strip_prefix(old.as_bytes())?].concat()),
            )
        }),
    }
}
