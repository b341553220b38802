//! Ports the kernels that a program keeps in strings, and the options that it compiles them with.

use std::cell::LazyCell;
use std::ops::Range;

use bstr::ByteSlice;

use super::HelperPlace;
use crate::catalog::Rule;
use crate::edit::Edit;
use crate::file_kind::FileKind;
use crate::fix::{Fix, Fixes, Layer};
use crate::model::{Context, Facts, Language, NoHeaders, Shelf, Unit};
use crate::options::{Options, Style};
use crate::syntax::{Kind, Node, StringValue, Syntax};
use crate::table::{Helper, RUNTIME_HEADER, Role, SIGNS};

pub fn check(context: &Context, fixes: &mut Fixes) {
    report_quoted(context, fixes);
    let syntax = context.syntax;
    let (has_options, mut done) = (LazyCell::new(|| context.uses_library("nvrtc")), 0);
    // A header that holds nothing but a kernel's text shows no sign of CUDA.
    let is_bare = context.language == Language::Plain && context.kind.is_header();
    for at in context.rare_tokens(Kind::Text).filter(|&at| is_bare || context.is_cuda(at)) {
        if syntax.text(at).starts_with(b"\"-") && *has_options {
            port_option(syntax, at, fixes);
        }
        let Some(mark) = context.device_mark_in(at).filter(|_| at >= done) else { continue };
        let first = (0..at).rfind(|&it| syntax.kind(it) != Kind::Text).map_or(0, |it| it + 1);
        done = (at..).find(|&it| syntax.kind(it) != Kind::Text).unwrap_or(at);
        let value = context.whole_source(first).filter(|_| context.is_ported(at));
        match value.and_then(|value| port_source(context, &value)) {
            Some(fix) => fixes.list.push(Fix { author: fixes.author, ..fix }),
            None => {
                let name = Role::Kernel.first_name();
                fixes.report(Rule::KernelInString, mark..mark + name.len(), name);
            }
        }
    }
}

/// A macro that quotes a kernel makes a string of its port, which then lacks its helpers.
fn report_quoted(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let quotes = |definition: &Node| definition.tokens().any(|at| definition.syntax.is(at, b'#'));
    for at in context.names_with(Role::Kernel) {
        let Some(open) = syntax.enclosing(at).filter(|&it| syntax.is(it, b'(')) else { continue };
        let mut uses = (open..syntax.skip(open)).take(4096).filter_map(|at| context.use_at(at));
        if context.definitions(syntax.text(open - 1)).iter().any(quotes)
            && uses.any(|it| it.mapping.helper.is_some())
        {
            fixes.report(Rule::KernelInString, syntax.span(at), syntax.text(at));
        }
    }
}

fn port_option(syntax: &Syntax, at: usize, fixes: &mut Fixes) -> Option<()> {
    let (content, _) = syntax.string_content(at)?;
    let text = Some(&syntax.source[content.clone()]).filter(|it| it.starts_with(b"-"))?;
    if SIGNS.nvidia.lost_options.iter().any(|it| it.as_bytes() == text) {
        fixes.report(Rule::UnsupportedName, content, text);
        return None;
    }
    let fits = |own: &str| {
        if own.ends_with('=') { text.starts_with(own.as_bytes()) } else { own.as_bytes() == text }
    };
    let (own, twin) = SIGNS.nvidia.compile_options.iter().find(|(own, _)| fits(own))?;
    fixes.at(content.start).replace(content.start..content.start + own.len(), twin.as_str());
    Some(())
}

/// `None` if the port needs a helper that hipRTC cannot compile.
fn port_source(context: &Context, value: &StringValue) -> Option<Fix> {
    let syntax = context.syntax;
    let options = Options { style: Style::Hip, strings: false, ..context.options.clone() };
    let unit =
        Unit::new(&value.text, FileKind::CudaSource, context.table, &options.defines).ok()?;
    let facts = Facts::of(&unit);
    let outcome = super::run(
        &Context::new(&unit, &NoHeaders(&facts), &options, &Shelf::new()),
        HelperPlace::OnPath,
    );

    let start = syntax.start(value.tokens.start);
    let mut fix = Fix { offset: start, ..Fix::default() };
    for Edit { span, text } in outcome.edits {
        let text = if span.is_empty() { without_includes(&text) } else { text };
        let span = spelling_of(value, &span);
        if !(span.is_empty() && text.is_empty()) {
            fix.replace(span.clone(), spelled(syntax, value, &span, &text)?);
        }
    }
    // Insertions at one place keep their order only as one change.
    fix.join_touching();
    let mut macros = String::new();
    for helper in outcome.helpers {
        let text = helper.as_text()?;
        fix.need_helper(text.name);
        macros += &format!("{}{} ", Helper::TEXT_MACRO, helper.name.to_uppercase());
    }
    fix.wrap(Layer::Outer, syntax.span(value.tokens.start), macros, "");
    for mut diagnostic in outcome.diagnostics {
        diagnostic.span = spelling_of(value, &diagnostic.span);
        fix.diagnostics.push(diagnostic);
    }
    Some(fix)
}

/// hipRTC declares the runtime and the C library's functions itself, and finds no helper's file.
fn without_includes(added: &[u8]) -> Vec<u8> {
    let is_needed = |line: &&[u8]| match line.strip_prefix(b"#include <") {
        Some(path) => {
            path.starts_with(b"hip")
                && !path.starts_with(RUNTIME_HEADER.as_bytes())
                && !path.starts_with(Helper::FOLDER.as_bytes())
        }
        None => true,
    };
    let kept = added.lines_with_terminator().filter(is_needed).collect::<Vec<_>>().concat();
    if kept.len() < added.len() && kept.trim_ascii().is_empty() { Vec::new() } else { kept }
}

fn spelling_of(value: &StringValue, span: &Range<usize>) -> Range<usize> {
    let end_of = |count: usize| value.spellings[count.max(1) - 1].end;
    match value.spellings.get(span.start) {
        Some(first) if span.is_empty() => first.start..first.start,
        Some(first) => first.start..end_of(span.end),
        None => end_of(span.start)..end_of(span.start),
    }
}

/// `None` if the text cannot stand there, since it would end a raw literal or join two kinds.
fn spelled(
    syntax: &Syntax,
    value: &StringValue,
    span: &Range<usize>,
    text: &[u8],
) -> Option<Vec<u8>> {
    let literal_at = |offset: usize| value.tokens.clone().find(|&at| offset < syntax.end(at));
    let (first, last) = (literal_at(span.start)?, literal_at(span.end)?);
    let ((content, is_raw), (_, ends_raw)) =
        (syntax.string_content(first)?, syntax.string_content(last)?);
    if is_raw || ends_raw {
        let closing = &syntax.source[content.end..syntax.end(first)];
        return (first == last && !text.contains_str(closing)).then(|| text.into());
    }
    Some(text.replace("\\", "\\\\").replace("\"", "\\\"").replace("\r", "").replace("\n", "\\n"))
}
