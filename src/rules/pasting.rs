//! Ports names that a macro builds with `##`, such as `cuda##name` or `cublas##T##gemm`.

use std::collections::BTreeMap;
use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::Context;
use crate::syntax::{Directive, DirectiveKind, Keyword, Kind};
use crate::table::{Mapping, Only, Role, Verdict};

/// A name that starts with fixed text and goes on with a macro's parameters.
struct Chain {
    prefix: usize,
    /// Each later part's token, and its position if it is a parameter.
    parts: Vec<(usize, Option<usize>)>,
}

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut calls = None;
    let mut budget = syntax.all().len() * 4;
    let mut prefixes = FxHashMap::default();
    for paste in context.landmarks(Kind::Paste) {
        let Some(define) =
            syntax.directive_of(paste).filter(|directive| directive.kind == DirectiveKind::Define)
        else {
            continue;
        };
        let Some(chain) = read_chain(context, define, paste - 1) else { continue };
        let prefix = syntax.text(chain.prefix);
        let Some(ported) =
            prefixes.entry(prefix).or_insert_with(|| ported_prefix(context, prefix)).clone()
        else {
            continue;
        };
        let calls = calls.get_or_insert_with(|| calls_of_macros(context));
        // Past the budget a chain is checked at only a few calls, so that the two cannot multiply.
        let own_calls = calls
            .get(syntax.text(define.tokens.start))
            .map_or(&[][..], |calls| &calls[..calls.len().min(budget.max(4))]);
        budget = budget.saturating_sub(own_calls.len());
        port_chain(context, &chain, &ported, own_calls, proposals);
    }
}

fn read_chain(context: &Context, define: &Directive, prefix: usize) -> Option<Chain> {
    let syntax = &context.syntax;
    let parameters = define.tokens.start + 2..syntax.macro_body(define).start;
    let position = |at| {
        parameters
            .clone()
            .step_by(2)
            .take(64)
            .position(|parameter| syntax.text(parameter) == syntax.text(at))
    };
    let is_declared =
        syntax.is_word(prefix - 1, Keyword::Type) || syntax.is_word(prefix - 1, Keyword::Class);
    if !syntax.is_name(prefix)
        || syntax.kind(prefix - 1) == Kind::Paste
        || syntax.is_member_access(prefix)
        || is_declared
        || position(prefix).is_some()
    {
        return None;
    }
    let parts = (prefix + 2..define.tokens.end)
        .step_by(2)
        .take_while(|&at| syntax.kind(at - 1) == Kind::Paste);
    Some(Chain { prefix, parts: parts.take(16).map(|at| (at, position(at))).collect() })
}

/// What most of the toolkit's names that start with this text start with once they are ported.
fn ported_prefix(context: &Context, prefix: &[u8]) -> Option<String> {
    let mut votes = BTreeMap::<&str, usize>::new();
    for key in context.table.keys_starting(prefix).filter(|_| prefix.len() >= 2) {
        if let Some((row, Verdict::Rename { target, .. })) = row_of(context, key)
            && let Some(ported) =
                str::from_utf8(&key[prefix.len()..]).ok().and_then(|rest| target.strip_suffix(rest))
            && !row.origin.cuda_only
            && row.only != Some(Only::Namespace)
            && !ported.contains(':')
        {
            *votes.entry(ported).or_default() += 1;
        }
    }
    votes
        .into_iter()
        .max_by_key(|&(_, count)| count)
        .map(|(ported, _)| ported.to_owned())
        .filter(|ported| ported.as_bytes() != prefix)
}

fn row_of<'a>(context: &'a Context, name: &[u8]) -> Option<(&'a Mapping, Verdict<'a>)> {
    let row = context
        .table
        .rows(context.table.name(name).filter(|entry| entry.has(Role::HasRows))?)
        .last()?;
    Some((row, context.table.verdict(row)))
}

/// The arguments of each call of each of the file's macros.
fn calls_of_macros<'a>(context: &'a Context) -> FxHashMap<&'a [u8], Vec<Vec<Range<usize>>>> {
    let syntax = &context.syntax;
    let mut calls: FxHashMap<_, _> =
        context.defines().map(|define| (syntax.text(define.tokens.start), Vec::new())).collect();
    for at in syntax.code().filter(|&at| syntax.is_name(at) && syntax.is(at + 1, b'(')) {
        if let Some(calls) = calls
            .get_mut(syntax.text(at))
            .filter(|_| context.is_ported(at) && context.can_build(at))
        {
            calls.extend(syntax.arguments(at + 1));
        }
    }
    calls
}

fn port_chain(
    context: &Context,
    chain: &Chain,
    ported: &str,
    calls: &[Vec<Range<usize>>],
    proposals: &mut Proposals,
) {
    let syntax = &context.syntax;
    let (span, prefix) = (syntax.span(chain.prefix), syntax.text(chain.prefix));
    // For each call, the token that a finding goes to and the rest of the name that it builds.
    let built = calls.iter().filter_map(|arguments| {
        let tokens = chain.parts.iter().map(|&(at, position)| match position {
            Some(position) => arguments
                .get(position)
                .filter(|tokens| !tokens.is_empty())
                .map(|tokens| tokens.start),
            None => Some(at),
        });
        let tokens: Vec<usize> = tokens.collect::<Option<_>>()?;
        let place = *tokens.iter().min()?;
        Some((
            place,
            tokens.into_iter().flat_map(|at| syntax.text(at)).copied().collect::<Vec<u8>>(),
        ))
    });
    let built: Vec<_> = built.map(|(place, rest)| (place, [prefix, &rest].concat())).collect();
    let is_toolkit = |name: &[u8]| row_of(context, name).is_some() && !context.declares(name);
    if built.is_empty() {
        // Unseen calls may as well build the project's own names; a short prefix mostly does.
        if prefix.len() >= 4 && context.is_cuda(chain.prefix) && !prefix.ends_with_str("CUDA_") {
            proposals.replace(span.clone(), ported);
            proposals.flag(Rule::PastedName, span, prefix);
        }
        return;
    }
    if !built.iter().any(|(_, name)| is_toolkit(name)) {
        return;
    }
    proposals.replace(span, ported);
    for (place, name) in built {
        let result = [ported.as_bytes(), &name[prefix.len()..]].concat();
        let right = match row_of(context, &name).filter(|_| is_toolkit(&name)) {
            Some((row, verdict @ (Verdict::Unsupported | Verdict::NeedsRocm(_)))) => {
                proposals.report_row(
                    row,
                    verdict,
                    Rule::UnsupportedName,
                    syntax.span(place),
                    &name,
                );
                continue;
            }
            Some((_, Verdict::Rename { target, .. })) => target.as_bytes(),
            _ => &name,
        };
        if right != result {
            let [right, result] = [right, &result].map(String::from_utf8_lossy);
            proposals.flag(Rule::PastedName, syntax.span(place), &name).help = Some(format!(
                "the macro now builds `{result}`, but the name is `{right}`; write that one out"
            ));
        }
    }
}
