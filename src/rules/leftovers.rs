//! Reports what still belongs to NVIDIA although no row names it: names, headers, and the libraries
//! and programs that strings name.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind};
use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use crate::catalog::{Level, Rule};
use crate::fix::Fixes;
use crate::model::{Context, Language};
use crate::options::Style;
use crate::syntax::{DirectiveKind, Kind, NodeKind};
use crate::table::SIGNS;

static IN_STRINGS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let nvidia = &SIGNS.nvidia;
    let words = nvidia.programs.iter().chain(&nvidia.libraries).chain(&nvidia.code);
    // A table of all states would take longer to build than a small run takes to search.
    AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::ContiguousNFA))
        .build(words)
        .expect("they are few")
});

pub fn check(context: &Context, fixes: &mut Fixes) {
    headers(context, fixes);
    // A port that needs no helper is plain HIP, and what was left in it is still there.
    if context.language != Language::Plain {
        names(context, fixes);
    }
    strings(context, fixes);
}

fn is_shared(context: &Context, at: usize) -> bool {
    context.is_ported(at) && !context.branch(at).amd_only
}

fn headers(context: &Context, fixes: &mut Fixes) {
    for (nth, include) in context.file.facts().includes.iter().enumerate() {
        let is_foreign = include.library.is_none() && context.file.header(nth).is_none();
        if is_foreign && SIGNS.nvidia.owns_header(&include.path) {
            let span =
                context.syntax.span(context.syntax.directives[include.directive].tokens.start);
            let finding = fixes.report(Rule::UnsupportedHeader, span, &include.path);
            // It may be the project's own, in a folder that was not named.
            finding.level = if include.is_quoted { Level::Warning } else { finding.level };
        }
    }
}

/// A header may count on what its includer has declared, so only sources are judged.
fn names(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if context.kind.is_header() || context.lacks_own_header() {
        return;
    }
    let mut is_known = FxHashMap::default();
    for at in context.lookalikes().filter(|&at| at < syntax.code().end && is_shared(context, at)) {
        let name = syntax.text(at);
        let is_type =
            name.ends_with(b"_t") && (syntax.is_name(at + 1) || syntax.is_any(at + 1, b"*&"));
        // Projects give short names such as `cuX` to their variables, which a macro may declare.
        let is_constant =
            syntax.is_any(at - 1, b"=(,") && syntax.is_any(at + 1, b",);") && name.len() > 12;
        if !(syntax.is(at + 1, b'(') || is_type || is_constant)
            || syntax.is_member_access(at)
            || syntax.may_be_qualified(at) && syntax.qualifier_of(at).is_some()
            || context.table.pattern(name).is_some()
        {
            continue;
        }
        let is_declared = || {
            context.is_declared_anywhere(name) || {
                let node = syntax.node_at(at);
                !node.is(NodeKind::Path)
                    || syntax.declaration_at(at).is_some()
                    || !context.resolve(node).is_empty()
            }
        };
        if !*is_known.entry(name).or_insert_with(is_declared) {
            fixes.report(Rule::UnknownName, syntax.span(at), name);
        }
    }
}

fn is_of_driver(text: &[u8]) -> bool {
    SIGNS.nvidia.in_plain_code.iter().any(|it| text.contains_str(it))
}

fn strings(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let programs = SIGNS.nvidia.programs.len();
    for at in context.rare_tokens(Kind::Text) {
        let text = syntax.text(at);
        // A command begins with its program, and a message only mentions it.
        let callee = || syntax.enclosing(at).map_or(&b""[..], |open| syntax.text(open - 1));
        let names_it = |found: &aho_corasick::Match| {
            let starts_command = match text[found.start() - 1] {
                b'"' | b'/' => !matches!(callee(), b"printf" | b"fprintf" | b"puts"),
                before => before == b' ' && matches!(callee(), b"system" | b"popen"),
            };
            found.pattern().as_usize() >= programs
                || starts_command && matches!(text.get(found.end()), Some(b'"' | b' '))
        };
        // The toolkit's nvcc makes files of these names that HIP can load.
        let is_made = |found: &aho_corasick::Match| {
            let is_built_by_toolkit =
                context.options.is_for_one_compile || context.options.style != Style::Hip;
            is_built_by_toolkit && text[found.range()].ends_with(b"\"")
        };
        let names_it = |found: &aho_corasick::Match| names_it(found) && !is_made(found);
        let is_include =
            || syntax.directive_of(at).is_some_and(|it| it.kind != DirectiveKind::Define);
        if let Some(found) = IN_STRINGS.find_iter(text).filter(|it| it.start() > 0).find(names_it)
            && is_shared(context, at)
            && (context.language != Language::Plain || is_of_driver(text))
            && !is_include()
        {
            let name = &text[found.range()];
            fixes.report(
                Rule::NvidiaInString,
                syntax.span(at),
                name.strip_suffix(b"\"").unwrap_or(name),
            );
        }
    }
}
