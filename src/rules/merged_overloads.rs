//! Switches off an overload that becomes a second definition, as for `cudaError_t` and `CUresult`.

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Use};
use crate::options::Style;
use crate::syntax::lines::{self, Locator};
use crate::syntax::{Node, NodeKind};
use crate::table::{PLATFORM_MACRO, SIGNS};

const UNTYPED: &str = "void*";

struct Definition<'a> {
    /// A function's declarator, or a class.
    node: Node<'a>,
    /// Its signature as it is written.
    original: Vec<u8>,
    takes_runtime_type: bool,
    /// Its ported signature, in which the handles that are all `void*` keep their names.
    spelled: Vec<u8>,
}

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !merges_names(context) {
        return;
    }
    let mut definitions = FxHashMap::<_, Definition>::default();
    let mut losers = Vec::new();
    for node in context.syntax.root().subtree() {
        let Some((ported, definition)) = describe(context, node) else { continue };
        match definitions.entry((node.item().parent(), ported)) {
            Entry::Vacant(vacant) => drop(vacant.insert(definition)),
            Entry::Occupied(mut earlier) => {
                let [a, b] = [earlier.get().node, node].map(|node| node.span().start);
                if earlier.get().original == definition.original
                    || context.branches.exclude_each_other(a, b)
                {
                    continue;
                }
                if earlier.get().spelled != definition.spelled {
                    fixes.report(Rule::MergedHandle, node.name_span(), node.name());
                    continue;
                }
                // HIP has one space of errors and handles, which the runtime's overload serves.
                let later_wins = definition.takes_runtime_type && !earlier.get().takes_runtime_type;
                let loser = if later_wins { earlier.insert(definition) } else { definition };
                losers.push((earlier.get().node.item().span().start, loser.node));
            }
        }
    }
    losers.sort_by_key(|&(winner, _)| winner);
    let mut locator = Locator::new(context.syntax.source);
    for (winner, loser) in losers {
        disable(context, loser, locator.locate(winner).line, fixes);
    }
}

/// Two of the file's names have one twin.
fn merges_names(context: &Context) -> bool {
    let mut sources = FxHashMap::default();
    context.uses.iter().any(|found| {
        let name = context.syntax.text(found.name);
        let meaning = |target| if is_untyped(found) { Cow::from(UNTYPED) } else { target };
        found.target().is_some_and(|target| *sources.entry(meaning(target)).or_insert(name) != name)
    })
}

fn is_untyped(found: &Use) -> bool {
    found.mapping.origin.roc
        && found
            .target()
            .is_some_and(|target| SIGNS.amd.untyped_handles.iter().any(|it| *it == target))
}

fn uses_in<'c, 'a>(context: &'c Context<'a>, tokens: &Range<usize>) -> &'c [Use<'a>] {
    let uses = &context.uses[context.uses.partition_point(|found| found.name < tokens.start)..];
    &uses[..uses.partition_point(|found| found.name < tokens.end)]
}

/// The ported signature of a function or of a class's specialization, if the port changes it.
fn describe<'a>(context: &Context, node: Node<'a>) -> Option<(Vec<u8>, Definition<'a>)> {
    let syntax = context.syntax;
    let path =
        (node.is(NodeKind::Class) || node.body().is_some()).then(|| node.declared_path())??;
    let end = node.parameters().unwrap_or(path).tokens().end;
    let tokens = path.first_token()..end + usize::from(syntax.text(end) == b"const");
    let uses = uses_in(context, &(node.token() + 1..tokens.end));
    if uses.is_empty()
        || !context.can_build(node.token())
        || syntax.has_directive_within(node.item().first_token(), end)
    {
        return None;
    }
    let names: Vec<_> =
        node.parameter_list().flat_map(Node::declarators).map(Node::token).take(256).collect();
    let (mut original, mut spelled, mut ported) = (Vec::new(), Vec::new(), Vec::new());
    for at in tokens.filter(|at| !names.contains(at)) {
        original.extend(syntax.text(at));
        let target = context.use_at(at).and_then(|found| found.target());
        let text = target.as_deref().map_or(syntax.text(at), str::as_bytes);
        spelled.extend(text);
        ported.extend(if context.use_at(at).is_some_and(is_untyped) {
            UNTYPED.as_bytes()
        } else {
            text
        });
    }
    let takes_runtime_type = uses.iter().any(|found| found.mapping.origin.library == "runtime");
    Some((ported, Definition { node, original, takes_runtime_type, spelled }))
}

fn disable(context: &Context, definition: Node, winner_line: usize, fixes: &mut Fixes) {
    let (source, newline) = (context.syntax.source, context.newline());
    let Range { start, end } = definition.item().span();
    let test = match context.options.style {
        Style::Hip => "if 0".to_owned(),
        _ => format!("ifndef {PLATFORM_MACRO}"),
    };
    let opening =
        format!("#{test}  // Under HIP another definition has these same types.{newline}");
    let (first, opening) = match lines::indent_start(source, start) {
        Some(line_start) => (line_start, opening),
        None => (start, format!("{newline}{opening}")),
    };
    let rest = source[end..].trim_start_with(|c| c == ' ' || c == '\t');
    let ends_line = rest.starts_with(b"//") || rest.starts_with(newline.as_bytes());
    let next_line = ends_line.then(|| lines::next_line(source, end));
    let (last, closing) = match next_line.filter(|&next_line| source[..next_line].ends_with(b"\n"))
    {
        Some(next_line) => (next_line, format!("#endif{newline}")),
        None => (end, format!("{newline}#endif{newline}")),
    };
    let name = definition.name_span();
    let fix = fixes.at(name.start).wrap(Layer::Lines, first..last, opening, closing);
    fix.disabled = Some(name.end..end);
    fix.report(Rule::MergedOverload, name, definition.name()).help = Some(format!(
        "check that the definition at line {winner_line} of the original serves both, then delete this one"
    ));
}
