//! What a kernel asks for and an AMD GPU may not have: launch bounds, shared memory and textures.

use rustc_hash::FxHashMap;

use super::Proposals;
use crate::catalog::{Level, Rule};
use crate::model::{Context, Number};
use crate::syntax::{Keyword, Kind};
use crate::table::Role;

/// The shared memory of a block, in bytes.
const SHARED_MEMORY: i64 = 64 << 10;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    launch_bounds(context, proposals);
    shared_memory(context, proposals);
    textures(context, proposals);
}

fn launch_bounds(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for at in context.names_with(Role::LaunchBounds).filter(|&at| context.is_cuda(at)) {
        let arguments = syntax.arguments(at + 1).unwrap_or_default();
        let [_, blocks, rest @ ..] = &arguments[..] else {
            continue;
        };
        proposals.flag(Rule::LaunchBounds, syntax.span(at), syntax.text(at));
        if let Some(clusters) = rest.last().filter(|tokens| !tokens.is_empty()) {
            let span = syntax.start(blocks.end)..syntax.end(clusters.end - 1);
            if syntax.can_comment_out(blocks.end..clusters.end) {
                proposals.surround(span, " /*", " */");
            }
        }
    }
}

fn shared_memory(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut totals = FxHashMap::<usize, i64>::default();
    for at in context.names_with(Role::SharedMemory).filter(|&at| context.is_cuda(at)) {
        let Some(name) = (at + 1..at + 12)
            .take_while(|&at| !syntax.is(at, b';'))
            .find(|&at| syntax.is_name(at) && syntax.is(at + 1, b'['))
        else {
            continue;
        };
        let (Some(bytes), Some(function)) = (array_bytes(context, name), syntax.function_at(at))
        else {
            continue;
        };
        let total = totals.entry(function.open).or_default();
        let was_within = *total <= SHARED_MEMORY;
        *total = total.saturating_add(bytes);
        if was_within && *total > SHARED_MEMORY {
            // Arrays in `#if` branches or inner blocks may not all be there at once.
            let level = if bytes > SHARED_MEMORY { Level::Error } else { Level::Warning };
            proposals.flag(Rule::SharedMemorySize, syntax.span(name), syntax.text(name)).level =
                level;
        }
    }
}

fn array_bytes(context: &Context, name: usize) -> Option<i64> {
    let syntax = &context.syntax;
    let element = context.type_of_name(name)?;
    let is_small = matches!(syntax.text(element.name), b"char" | b"short" | b"bool")
        || syntax.kind(element.name) != Kind::Word(Keyword::Type);
    let size = match context.number_type(element.name)? {
        Number::Wide | Number::Double => 8,
        Number::Int if is_small => 1,
        _ => 4,
    };
    let mut bounds = syntax.top_level(name + 1..usize::MAX).take_while(|&at| syntax.is(at, b'['));
    bounds.try_fold(size, |bytes: i64, open| {
        bytes.checked_mul(context.constant(open + 1..syntax.partner(open)?)?)
    })
}

fn textures(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let (table, target) = (context.table, &context.table.target);
    let level =
        match target.gpu_names().any(|gpu| table.has_role(gpu.as_bytes(), Role::LacksTextures)) {
            true => Level::Error,
            false if target.gpus.is_empty() => Level::Warning,
            false => return,
        };
    for at in context.names_with(Role::TextureFetch) {
        if syntax.call_open(at).is_some() && context.is_cuda(at) && !context.is_own(at, |_| true) {
            proposals.flag(Rule::Texture, syntax.span(at), syntax.text(at)).level = level;
        }
    }
}
