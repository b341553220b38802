//! Ports the fixed start of a name that a macro builds with `##`, such as `cuda##name`.
//!
//! That makes most uses right. Each use is then checked by itself, as `expansions.rs` describes.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Kind, Node, NodeKind};
use crate::table::{Mapping, Only, Role, Verdict};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let (mut prefixes, mut uses) = (FxHashMap::default(), None);
    for paste in context.rare_tokens(Kind::Paste) {
        let (prefix, span) = (syntax.text(paste - 1), syntax.span(paste - 1));
        let Some(ported) =
            prefixes.entry(prefix).or_insert_with(|| ported_prefix(context, prefix)).clone()
        else {
            continue;
        };
        let name = syntax.node_at(paste);
        if !name.is(NodeKind::Pasted) || name.name_span() != span || !is_fixed_use(name) {
            continue;
        }
        match uses.get_or_insert_with(|| builds_toolkit_names(context)).get(&name.token()) {
            Some(true) => _ = fixes.at(span.start).replace(span, ported),
            // Unseen uses may as well build the project's own names. A short prefix mostly does,
            // and so does one in capitals that ends a word.
            None if prefix.len() >= 4
                && context.is_cuda(name.token())
                && !is_one_capital_word(prefix) =>
            {
                let fix = fixes.at(span.start).replace(span.clone(), ported);
                // A header's uses are checked in the files that include it.
                if !context.kind.is_header() {
                    fix.report(Rule::PastedName, span, prefix);
                }
            }
            _ => {}
        }
    }
}

fn is_one_capital_word(prefix: &[u8]) -> bool {
    prefix
        .strip_suffix(b"_")
        .is_some_and(|word| word.len() == 4 && word.iter().all(u8::is_ascii_uppercase))
}

/// The name begins with fixed text, and is neither declared nor a member.
fn is_fixed_use(name: Node) -> bool {
    let Some(definition) = name.ancestors().last().and_then(|root| root.of_kind(NodeKind::Macro))
    else {
        return false;
    };
    let is_declared =
        name.parent().is_some_and(|it| matches!(it.kind(), NodeKind::Declarator | NodeKind::Class));
    name.syntax.is_name(name.token())
        && definition.declarations_of(name.name()).next().is_none()
        && !is_declared
        && !name.syntax.is_member_access(name.token())
}

/// For each first token of a pasted name that the file expands, whether any use builds a toolkit's name.
fn builds_toolkit_names(context: &Context) -> FxHashMap<usize, bool> {
    let (expansion, mut found) = (context.expansion(), FxHashMap::default());
    for piece in expansion.invocations.iter().flat_map(|invocation| &invocation.pieces) {
        if let [first, _, ..] = piece.origins[..]
            && std::ptr::eq(first.syntax, context.syntax)
        {
            let name = &expansion.text[piece.span.clone()];
            *found.entry(first.token).or_default() |=
                row_of(context, name).is_some() && !context.declares(name);
        }
    }
    found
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
