//! Turns the toolkit's includes into paths that ROCm has, and has the prelude add what is missing.

use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::HelperPlace;
use super::prelude::Prelude;
use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Include};
use crate::options::Style;
use crate::syntax::{Keyword, Kind, lines};
use crate::table::{Helper, Mapping, RUNTIME_HEADER, Role, TOOLKIT, Verdict};

/// Up to which offset each ported path is included already.
type Present = FxHashMap<Vec<u8>, usize>;

/// Returns the helpers that the ported file includes.
pub fn check(context: &Context, place: HelperPlace, fixes: &mut Fixes) -> Vec<&'static Helper> {
    let mut prelude = Prelude::new(context, place);
    let includes = &context.file.facts().includes;
    let mut present = Present::with_capacity_and_hasher(includes.len() + 1, FxBuildHasher);
    if prelude.adds_runtime {
        present.insert(RUNTIME_HEADER.into(), usize::MAX);
    }
    for (nth, include) in
        includes.iter().enumerate().filter(|(_, include)| context.is_ported_offset(include.offset))
    {
        let at = context.syntax.directives[include.directive].tokens.start;
        let row = include
            .library
            .as_ref()
            .and_then(|_| context.table.header(&include.path))
            .filter(|row| context.holds(row, at));
        let mut path = Some(include.path.to_vec());
        match row {
            Some(row) if row.origin.user || context.file.header(nth).is_none() => {
                path = port_include(context, include, row, &present, &mut prelude, fixes);
            }
            Some(row) if is_toolkit_copy(context, include, row) => {
                fixes.report(Rule::ToolkitCopy, context.syntax.span(at), &include.path).library =
                    Some(row.origin.library.clone());
            }
            _ if context.options.rename
                && context.file.header(nth).is_none_or(|header| !header.keeps_name())
                && FileKind::of(include.path.to_path_lossy().as_ref())
                    == Some(FileKind::CudaSource)
                && include.path.to_ascii_lowercase().ends_with(b".cu") =>
            {
                let end = context.syntax.end(at) - 1;
                fixes.at(include.offset).replace(end - "cu".len()..end, "hip");
            }
            _ => {}
        }
        if let Some(path) = path {
            prelude.note_include(include, &path);
            let until = present.entry(path).or_default();
            *until = include.holds_until.max(*until);
        }
    }
    port_include_tests(context, fixes);
    free_noinline(context, fixes);
    prelude.write(fixes)
}

/// A header with one of the toolkit's plain names may be the project's by chance; one in a folder
/// such as `cub/` is a copy.
fn is_toolkit_copy(context: &Context, include: &Include, row: &Mapping) -> bool {
    let in_library_folder = include
        .path
        .split_once_str("/")
        .is_some_and(|(folder, _)| folder == row.origin.library.as_bytes());
    let is_inside_copy = context.hits.iter().any(|hit| {
        context.is_declared_at(hit.at)
            && context.syntax.text(hit.at) == row.origin.library.as_bytes()
    });
    (in_library_folder || !include.is_quoted) && !is_inside_copy && context.language.is_cuda()
}

/// Returns the path that is included afterwards, unless the directive goes.
fn port_include(
    context: &Context,
    include: &Include,
    row: &Mapping,
    present: &Present,
    prelude: &mut Prelude,
    fixes: &mut Fixes,
) -> Option<Vec<u8>> {
    let (syntax, table) = (&context.syntax, context.table);
    let directive = &syntax.directives[include.directive];
    let span = syntax.span(directive.tokens.start);
    let verdict = table.verdict(row);
    fixes.at(include.offset).report_row(
        row,
        verdict,
        Rule::UnsupportedHeader,
        span.clone(),
        &include.path,
    );
    let target = match verdict {
        Verdict::Rename { target, .. } => table.header_target(&include.path, target),
        Verdict::Keep if row.helper.is_some() && !row.keep => Vec::new(),
        Verdict::Keep => include.path.to_vec(),
        _ => return Some(include.path.to_vec()),
    };
    // What a row needs beside its target holds for the hip flavour.
    let is_roc = row.roc.as_ref().is_some_and(|roc| *roc.as_bytes() == *target);
    if !is_roc {
        fixes.at(directive.span.end).need_row(row);
    }
    if let Some(helper) = row.helper_for_c().filter(|_| may_be_c(context)) {
        fixes.at(include.offset).need_helper(helper.name);
    }
    if let Some(helper) = row.helper_for_host().filter(|_| context.may_be_for_host_compiler()) {
        fixes.at(include.offset).need_helper(helper.name);
    }
    let is_renamed = *target != *include.path;
    if target.is_empty()
        || (is_renamed && present.get(&target).is_some_and(|&until| include.offset < until))
    {
        let end = syntax.end(directive.tokens.end - 1);
        fixes.at(include.offset).replace(removal(syntax.source, directive.span.start..end), "");
        return None;
    }
    if is_renamed {
        // A header that the prelude adds for this one comes first, and brings the macros.
        if is_roc
            || row.header.as_ref().is_none_or(|header| prelude.has_header(header, include.offset))
        {
            prelude.define_before(include, table.defines(row), fixes);
        }
        fixes.at(include.offset).replace(span.start + 1..span.end - 1, target.clone());
    }
    Some(target)
}

/// It is C, or a header with nothing that only C++ has outside its branches.
fn may_be_c(context: &Context) -> bool {
    let syntax = context.syntax;
    let marks = syntax.of_kinds(
        syntax.code(),
        [Kind::Scope, Kind::Word(Keyword::Template), Kind::Word(Keyword::Namespace)],
    );
    let mut marks = marks.chain(context.names_with(Role::DeviceMarker));
    context.kind == FileKind::C
        || context.kind == FileKind::Header && !marks.any(|at| context.branch(at).is_unconditional)
}

/// The directive's whole line, unless something else stands on it.
fn removal(source: &[u8], directive: Range<usize>) -> Range<usize> {
    let line = lines::line_start(source, directive.start)..lines::next_line(source, directive.end);
    let (before, after) = (&source[line.start..directive.start], &source[directive.end..line.end]);
    if before.trim_ascii().is_empty() && after.trim_ascii().is_empty() {
        line
    } else {
        directive.start
            ..directive.end + after.iter().take_while(|byte| b" \t".contains(byte)).count()
    }
}

/// For a host compiler HIP defines `__noinline__` as nothing, which breaks the standard headers
/// that spell it, unless they came first.
fn free_noinline(context: &Context, fixes: &mut Fixes) {
    let is_user = |path: &[u8]| TOOLKIT.noinline_users.iter().any(|it| it.as_bytes() == path);
    if context.kind.is_cuda()
        || context.kind == FileKind::C
        || !context.language.is_cuda()
        || context.options.style != Style::Hip
    {
        return;
    }
    let is_late = |it: &&Include| {
        is_user(&it.path)
            && context.is_ported_offset(it.offset)
            && context.has_runtime_at(it.offset)
    };
    if let Some(include) = context.file.facts().includes.iter().find(is_late)
        && context.may_be_for_host_compiler()
    {
        let line = lines::line_start(context.syntax.source, include.offset);
        let text = format!("#undef __noinline__{}", context.newline());
        if !context.syntax.source[..line].contains_str("#undef __noinline__") {
            fixes.at(line).wrap(Layer::Lines, line..line, text, "");
        }
    }
}

/// `__has_include(<cuda.h>)` asks for the header that the branch goes on to include.
fn port_include_tests(context: &Context, fixes: &mut Fixes) {
    let (syntax, table) = (&context.syntax, context.table);
    let conditions = syntax
        .directives
        .iter()
        .filter(|directive| directive.kind.opens_group() || directive.kind.continues_group());
    for at in conditions.flat_map(|directive| directive.tokens.clone()) {
        if syntax.kind(at) == Kind::HeaderName
            && let Some(path) = syntax.header_path(at).filter(|_| context.is_ported(at))
            && let Some(Verdict::Rename { target, .. }) =
                table.header(path).map(|row| table.verdict(row))
            && !target.is_empty()
        {
            fixes.at(syntax.start(at)).replace(
                syntax.start(at) + 1..syntax.end(at) - 1,
                table.header_target(path, target),
            );
        }
    }
}
