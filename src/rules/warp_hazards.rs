//! Reports code that counts on the way NVIDIA's warps run.

use bstr::ByteSlice;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Branch, Context, Hit, Language, Space};
use crate::syntax::{Declared, Kind, Node, NodeKind, constant, is_name_byte};
use crate::table::{Mapping, Role, Warp};

pub fn check(context: &Context, fixes: &mut Fixes) {
    user_overloads(context, fixes);
    let syntax = context.syntax;
    let first_use = context.uses.iter().find(|found| is_warp_row(found.mapping));
    if context.options.warp != Warp::Native && context.language.is_cuda() {
        wide_branches(context, first_use.is_some(), fixes);
    }
    match (context.options.warp, first_use) {
        (Warp::Native, _) => lane_counts(context, first_use.is_some(), fixes),
        (_, Some(found)) if context.language == Language::Mixed => {
            fixes.report(Rule::MixedWarpWidths, syntax.span(found.name), syntax.text(found.name));
        }
        (_, Some(_)) if context.language == Language::Gpu => maskless_calls(context, fixes),
        _ => {}
    }
}

/// A branch for AMD that says 64 where its neighbour says 32 is kept, while the code that both share
/// gets warps of 32 lanes.
fn wide_branches(context: &Context, uses_warps: bool, fixes: &mut Fixes) {
    const SHORT: usize = 256;
    let syntax = context.syntax;
    let text =
        |branch: &Branch| syntax.source.get(branch.span.clone()).filter(|it| it.len() < SHORT);
    let find = |text: &[u8], number: &str| {
        let is_apart = |at: usize| !text.get(at).is_some_and(u8::is_ascii_digit);
        text.find_iter(number).find(|&at| at > 0 && !is_name_byte(text[at - 1]) && is_apart(at + 2))
    };
    for branch in context.branches.for_amd_only() {
        let Some((own, at)) = text(branch).and_then(|it| Some((it, find(it, "64")?))) else {
            continue;
        };
        let mut others = context.branches.of_group(branch.group).filter(|it| !it.amd_only);
        let span = branch.span.start + at..branch.span.start + at + 2;
        if (uses_warps || own.to_ascii_lowercase().contains_str("warp"))
            && others.any(|it| text(it).and_then(|it| find(it, "32")).is_some())
            && context.is_ported_offset(span.start)
        {
            fixes.report(Rule::WideWarpBranch, span, "64");
        }
    }
}

/// Only old CUDA calls warp functions without a mask, and most HIP code does.
fn maskless_calls(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let uses =
        context.uses.iter().filter(|found| is_warp_row(found.mapping)).map(|found| found.name);
    let mut calls = uses.filter(|&at| !context.has_role(at, Role::WaveWidth));
    if let Some(at) = calls.clone().next()
        && calls.all(|at| context.has_role(at, Role::Maskless))
    {
        fixes.report(Rule::CudaOrHip, syntax.span(at), syntax.text(at));
    }
}

fn is_warp_row(row: &Mapping) -> bool {
    row.origin.library == "warp"
}

/// The keyword of the statement in whose parentheses a node stands.
fn head_around(node: Node<'_>) -> Option<&[u8]> {
    let head = node.ancestors().find(|it| matches!(it.kind(), NodeKind::Head | NodeKind::Block))?;
    Some(head.of_kind(NodeKind::Head)?.parent()?.name())
}

/// A project's overload of a warp function keeps all its calls from being ported.
fn user_overloads(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for &Hit { at, entry } in
        context.hits_with(Role::HasRows).filter(|hit| context.is_declared_at(hit.at))
    {
        if context.table.rows(entry).next().is_some_and(is_warp_row)
            && syntax
                .declaration_at(at)
                .is_some_and(|declaration| declaration.declares() == Some(Declared::Function))
            && context.is_user_declared(at, |user| user.is_global && !user.mimics_toolkit)
            && context.is_cuda(at)
        {
            fixes.report(Rule::OwnWarpOverload, syntax.span(at), syntax.text(at));
        }
    }
}

/// Under `--warp native`: a 32 that counts lanes, and its relatives 31, 16 and 5.
fn lane_counts(context: &Context, uses_warps: bool, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let uses_warps = uses_warps || context.names_with(Role::WaveWidth).next().is_some();
    for at in syntax.of_kinds(syntax.all(), [Kind::Number]).filter(|&at| context.is_cuda(at)) {
        let Some(value @ (5 | 16 | 31 | 32)) = constant::integer(syntax.text(at)) else { continue };
        let number = syntax.node_at(at);
        let Some(user) = number.with_parentheses().parent() else { continue };
        let is_right = user.last_child() == Some(number.with_parentheses());
        let named = match user.kind() {
            NodeKind::Initializer => user.parent(),
            NodeKind::Assignment => user
                .first_child()
                .map(|it| it.of_kind(NodeKind::Member).and_then(Node::last_child).unwrap_or(it)),
            _ => Some(user).filter(|it| it.declares().is_some()),
        };
        let is_named_for_warps =
            named.is_some_and(|it| it.name().to_ascii_lowercase().contains_str("warp"));
        let callee = number
            .call_around()
            .and_then(Node::callee_path)
            .and_then(|it| context.use_at(it.token()));
        let is_argument = callee.is_some_and(|found| is_warp_row(found.mapping));
        let counts_lanes = match (value, if is_right { user.operator() } else { b"" }) {
            (32, b"%" | b"/" | b"<" | b"<<")
            | (31, b"&" | b"&=" | b"==" | b"!=" | b"<=" | b">=" | b"=")
            | (5, b">>") => true,
            (16, _) if named.is_some() => head_around(number) == Some(b"for"),
            _ => is_argument && value != 5,
        };
        if (value == 32 && is_named_for_warps)
            || (counts_lanes && uses_warps && context.space_at(at) != Space::Host)
        {
            fixes.report(Rule::WarpSizeAssumed, syntax.span(at), syntax.text(at));
        }
    }
}
