//! Switches off an overload that becomes a second definition, as for `cudaError_t` and `CUresult`.

use std::collections::hash_map::Entry;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::Context;
use crate::syntax::lines::{self, Locator};
use crate::syntax::{Keyword, Scope, ScopeKind};

struct Definition<'a> {
    scope: &'a Scope,
    /// Its signature as it is written.
    original: Vec<u8>,
    takes_runtime_type: bool,
}

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    if !merges_names(context) {
        return;
    }
    let mut definitions = FxHashMap::<_, Definition>::default();
    let mut losers = Vec::new();
    for scope in syntax
        .scopes
        .iter()
        .filter(|scope| matches!(scope.kind, ScopeKind::Function | ScopeKind::Class))
    {
        let Some((ported, definition)) = describe(context, scope) else { continue };
        match definitions.entry((scope.parent, ported)) {
            Entry::Vacant(vacant) => drop(vacant.insert(definition)),
            Entry::Occupied(mut earlier) => {
                let [a, b] = [earlier.get().scope, scope].map(|scope| syntax.start(scope.open));
                if earlier.get().original == definition.original
                    || context.branches.exclude_each_other(a, b)
                {
                    continue;
                }
                // HIP has one space of errors and handles, which the runtime's overload serves.
                let later_wins = definition.takes_runtime_type && !earlier.get().takes_runtime_type;
                let loser = if later_wins { earlier.insert(definition) } else { definition };
                losers.push((syntax.start(earlier.get().scope.head), loser.scope));
            }
        }
    }
    losers.sort_by_key(|&(winner, _)| winner);
    let mut locator = Locator::new(syntax.source);
    for (winner, loser) in losers {
        disable(context, loser, locator.locate(winner).line, proposals);
    }
}

/// Two of the file's names have one twin.
fn merges_names(context: &Context) -> bool {
    let mut sources = FxHashMap::default();
    context.uses.iter().any(|found| {
        let name = context.syntax.text(found.name);
        found.target().is_some_and(|target| *sources.entry(target).or_insert(name) != name)
    })
}

/// The ported signature of a function or of a class's specialization, if the port changes it.
fn describe<'a>(context: &Context, scope: &'a Scope) -> Option<(Vec<u8>, Definition<'a>)> {
    let syntax = &context.syntax;
    let name = scope.name?;
    let end = scope.parameters.map_or(scope.open, |open| syntax.skip(open));
    let end = end + usize::from(syntax.is_word(end, Keyword::Const));
    let first = context.uses.partition_point(|found| found.name <= name);
    let uses = &context.uses
        [first..first + context.uses[first..].partition_point(|found| found.name < end)];
    if uses.is_empty()
        || !context.can_build(name)
        || syntax.has_directive_within(scope.head, scope.open)
    {
        return None;
    }
    let (mut original, mut ported) = (Vec::new(), Vec::new());
    let is_parameter_name =
        |at| at > name && syntax.is_name(at) && syntax.declaration_at(at).is_some();
    for at in (syntax.path_start(name)..end).filter(|&at| !is_parameter_name(at)) {
        original.extend(syntax.text(at));
        let target = context.use_at(at).and_then(|found| found.target());
        ported.extend(target.as_deref().map_or(syntax.text(at), str::as_bytes));
    }
    let takes_runtime_type = uses.iter().any(|found| found.mapping.origin.library == "runtime");
    Some((ported, Definition { scope, original, takes_runtime_type }))
}

fn disable(context: &Context, scope: &Scope, winner_line: usize, proposals: &mut Proposals) {
    let (syntax, source) = (&context.syntax, context.syntax.source);
    let (Some(close), Some(name)) = (syntax.partner(scope.open), scope.name) else { return };
    let last = close + usize::from(syntax.is(close + 1, b';'));
    let (start, end) = (syntax.start(scope.head), syntax.end(last));
    let newline = context.newline();
    let opening = format!("#if 0  // Under HIP another definition has these same types.{newline}");
    match lines::indent_start(source, start) {
        Some(line_start) => proposals.insert(line_start, opening),
        None => proposals.insert(start, format!("{newline}{opening}")),
    }
    let rest = source[end..].trim_start_with(|c| c == ' ' || c == '\t');
    let ends_line = rest.starts_with(b"//") || rest.starts_with(newline.as_bytes());
    let next_line = ends_line.then(|| lines::next_line(source, end));
    match next_line.filter(|&next_line| source[..next_line].ends_with(b"\n")) {
        Some(next_line) => proposals.insert(next_line, format!("#endif{newline}")),
        None => proposals.insert(end, format!("{newline}#endif{newline}")),
    }
    proposals.disabled.push(syntax.end(name)..end);
    proposals.flag(Rule::MergedOverload, syntax.span(name), syntax.text(name)).help = Some(
        format!(
            "check that the definition at line {winner_line} of the original serves both, then delete this one"
        ),
    );
}
