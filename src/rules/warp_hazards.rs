//! Reports code that counts on the way NVIDIA's warps run.

use bstr::ByteSlice;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Hit, Language};
use crate::syntax::{Declared, Kind, condition};
use crate::table::Warp;
use crate::table::{Mapping, Role};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    spin_locks(context, proposals);
    own_overloads(context, proposals);
    let syntax = &context.syntax;
    let first_use = context.uses.iter().find(|found| is_warp_row(found.mapping));
    match (context.options.warp, first_use) {
        (Warp::Native, _) => lane_counts(context, first_use.is_some(), proposals),
        (_, Some(found)) if context.language == Language::Mixed => {
            proposals.flag(Rule::MixedWarpWidths, syntax.span(found.name), syntax.text(found.name));
        }
        (_, Some(_)) if context.language == Language::Gpu => maskless_calls(context, proposals),
        _ => {}
    }
}

/// Only old CUDA calls warp functions without a mask, and most HIP code does.
fn maskless_calls(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut uses = context.uses.iter().map(|found| found.name);
    if let Some(at) = uses.clone().find(|&at| context.has_role(at, Role::Maskless))
        && !uses.any(|at| syntax.text(at).ends_with(b"_sync"))
    {
        proposals.flag(Rule::CudaOrHip, syntax.span(at), syntax.text(at));
    }
}

fn is_warp_row(row: &Mapping) -> bool {
    row.origin.library == "warp"
}

/// The lanes of a wave share one program counter, so one that waits for another waits for ever.
fn spin_locks(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for at in context.names_with(Role::Lock).filter(|&at| context.is_cuda(at)) {
        let Some(condition) =
            syntax.enclosing(at).filter(|&open| syntax.text(open - 1) == b"while")
        else {
            continue;
        };
        // A loop that retries with a value it has read makes progress; a lock passes constants.
        let arguments = syntax.arguments(at + 1).unwrap_or_default();
        let is_constant = |tokens: &std::ops::Range<usize>| {
            tokens.len() == 1 && syntax.kind(tokens.start) == Kind::Number
        };
        if syntax.is(condition, b'(')
            && arguments.len() > 1
            && arguments[1..].iter().all(is_constant)
        {
            proposals.flag(Rule::SpinLock, syntax.span(at), syntax.text(at));
        }
    }
}

/// A project's overload of a warp function keeps all its calls from being ported.
fn own_overloads(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for &Hit { at, entry } in
        context.hits_with(Role::HasRows).filter(|hit| context.is_declared_at(hit.at))
    {
        if context.table.rows(entry).next().is_some_and(is_warp_row)
            && syntax
                .declaration_at(at)
                .is_some_and(|declaration| declaration.what == Declared::Function)
            && context.is_own(at, |own| own.scope.is_empty() && !own.mimics_toolkit)
            && context.is_cuda(at)
        {
            proposals.flag(Rule::OwnWarpOverload, syntax.span(at), syntax.text(at));
        }
    }
}

/// Under `--warp native`: a 32 that counts lanes, and its relatives 31, 16 and 5.
fn lane_counts(context: &Context, uses_warps: bool, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let uses_warps = uses_warps || context.names_with(Role::WaveWidth).next().is_some();
    for at in syntax.of_kinds(syntax.all(), [Kind::Number]).filter(|&at| context.is_cuda(at)) {
        let mentions = |at: usize, word: &str| {
            syntax.is_name(at) && syntax.text(at).to_ascii_lowercase().contains_str(word)
        };
        let is_named_for_warps = || {
            [at - 1, at - 2]
                .iter()
                .any(|&name| mentions(name, "warp") && (name == at - 1 || syntax.is(at - 1, b'=')))
        };
        let in_device_code = || uses_warps && context.space_at(at) != crate::model::Space::Host;
        let starts_loop = || {
            syntax.is(at - 1, b'=')
                && syntax.enclosing(at).is_some_and(|open| syntax.text(open - 1) == b"for")
        };
        let is_operand_of_warp_call = || {
            syntax
                .enclosing(at)
                .and_then(|open| context.use_at(open - 1))
                .is_some_and(|found| is_warp_row(found.mapping))
        };
        let assumes = match condition::integer(syntax.text(at)) {
            Some(32) => {
                is_named_for_warps()
                    || (in_device_code()
                        && (syntax.is_any(at - 1, b"%/<") || is_operand_of_warp_call()))
            }
            Some(31) => {
                in_device_code() && (syntax.is_any(at - 1, b"&=") || is_operand_of_warp_call())
            }
            Some(16) => in_device_code() && (starts_loop() || is_operand_of_warp_call()),
            Some(5) => in_device_code() && syntax.is(at - 1, b'>') && syntax.is(at - 2, b'>'),
            _ => false,
        };
        if assumes {
            proposals.flag(Rule::WarpSizeAssumed, syntax.span(at), syntax.text(at));
        }
    }
}
