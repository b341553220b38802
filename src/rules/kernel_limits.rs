//! What a kernel asks for and an AMD GPU may not have: launch bounds, shared memory and textures.

use rustc_hash::FxHashMap;

use crate::catalog::{Level, Rule};
use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::Node;
use crate::table::Role;

/// The shared memory of a block, in bytes.
const SHARED_MEMORY: i64 = 64 << 10;

pub fn check(context: &Context, fixes: &mut Fixes) {
    launch_bounds(context, fixes);
    shared_memory(context, fixes);
    textures(context, fixes);
}

fn launch_bounds(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for bounds in context.nodes_with(Role::LaunchBounds) {
        let arguments: Vec<_> = bounds.call().unwrap_or(bounds).arguments().collect();
        let [_, blocks, rest @ ..] = &arguments[..] else { continue };
        let fix = fixes.at(bounds.span().start);
        fix.report(Rule::LaunchBounds, bounds.name_span(), bounds.name());
        let surplus = rest.last().map(|clusters| blocks.tokens().end..clusters.tokens().end);
        if let Some(surplus) = surplus.filter(|tokens| syntax.can_comment_out(tokens.clone())) {
            fix.wrap(Layer::Outer, syntax.span_of(&surplus), " /*", " */");
        }
    }
}

fn shared_memory(context: &Context, fixes: &mut Fixes) {
    let mut totals = FxHashMap::<Node, i64>::default();
    let syntax = context.syntax;
    let marks = context
        .names_with(Role::SharedMemory)
        .filter(|&at| syntax.may_declare_array(at) && context.is_cuda(at))
        .map(|at| syntax.node_at(at));
    for variable in marks.filter_map(Node::parent).flat_map(Node::declarators) {
        let (Some(bytes), Some(function)) =
            (context.size_of(&context.type_of(variable)), variable.function())
        else {
            continue;
        };
        let total = totals.entry(function).or_default();
        let was_within = *total <= SHARED_MEMORY;
        *total = total.saturating_add(bytes);
        if was_within && *total > SHARED_MEMORY && variable.token() != 0 {
            // Arrays in `#if` branches or inner blocks may not all be there at once.
            let level = if bytes > SHARED_MEMORY { Level::Error } else { Level::Warning };
            fixes.report(Rule::SharedMemorySize, variable.name_span(), variable.name()).level =
                level;
        }
    }
}

fn textures(context: &Context, fixes: &mut Fixes) {
    let (syntax, table, target) = (context.syntax, context.table, &context.table.target);
    let level =
        match target.gpu_names().any(|gpu| table.has_role(gpu.as_bytes(), Role::LacksTextures)) {
            true => Level::Error,
            false if target.gpus.is_empty() => Level::Warning,
            false => return,
        };
    for at in context.names_with(Role::TextureFetch) {
        if syntax.is_called(at) && context.is_cuda(at) && !context.is_user_declared(at, |_| true) {
            fixes.report(Rule::Texture, syntax.span(at), syntax.text(at)).level = level;
        }
    }
}
