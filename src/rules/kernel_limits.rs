//! What a kernel asks for and an AMD GPU may not have: launch bounds, shared memory and textures.

use rustc_hash::FxHashMap;

use crate::catalog::{Level, Rule};
use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

/// The shared memory of a block, in bytes.
const SHARED_MEMORY: i64 = 64 << 10;

pub fn check(context: &Context, fixes: &mut Fixes) {
    launch_bounds(context, fixes);
    shared_memory(context, fixes);
    dynamic_shared_memory(context, fixes);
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

/// Only a constant can be judged. Any other size gets a note at the attribute.
fn dynamic_shared_memory<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let limits =
        context.uses.iter().filter(|it| it.mapping.rule() == Some(Rule::LargeSharedMemory));
    let of_limits = limits.filter_map(|it| syntax.path_at(it.name)?.next_sibling());
    let launches = context.launches.iter().filter(|it| {
        syntax.top_level(it.open + 3..it.close).filter(|&at| syntax.is(at, b',')).nth(1).is_some()
    });
    let of_launches = launches.filter_map(|it| {
        syntax.node_of(it.open, NodeKind::Launch)?.child(NodeKind::Configuration)?.children().nth(2)
    });
    for size in of_limits.chain(of_launches) {
        if context.constant(size).is_some_and(|bytes| bytes > SHARED_MEMORY) {
            fixes.report(Rule::SharedMemorySize, size.span(), size.text()).level = Level::Warning;
        }
    }
}

/// A fetch from a texture reference stays HIP's, which does not compile for every GPU.
fn textures(context: &Context, fixes: &mut Fixes) {
    let (syntax, is_named) = (context.syntax, !context.table.target.gpus.is_empty());
    for fetch in context.uses.iter().filter(|it| it.mapping.origin.library == "texture") {
        let source = syntax.call_of(fetch.name).and_then(|call| call.arguments().next());
        if source.is_some_and(|it| context.type_has_role(&context.type_of(it), Role::TakenGlobal)) {
            fixes.report(Rule::Texture, syntax.span(fetch.name), syntax.text(fetch.name)).level =
                if is_named { Level::Error } else { Level::Warning };
        }
    }
}
