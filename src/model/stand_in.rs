//! Chooses what the toolkit's macros become in a condition.

use super::Unit;
use super::branches::Group;
use crate::syntax::{Directive, DirectiveKind, Syntax, condition};
use crate::table::schema::MacroValue;
use crate::table::{Mapping, Role, Section, Verdict};

pub struct StandIn<'a> {
    pub at: usize,
    pub mapping: &'a Mapping,
    /// `None` if the macro stays.
    pub target: Option<&'a str>,
    /// The author meant something that the port cannot know.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Test {
    /// `defined(NAME)`, `NAME > 0` and the like.
    Presence,
    Threshold(i64),
    Other,
}

pub fn choose<'a>(
    unit: &Unit<'a>,
    directive: &Directive,
    group: &Group,
    is_own: &dyn Fn(&[u8]) -> bool,
) -> Vec<StandIn<'a>> {
    let (syntax, table) = (&unit.syntax, unit.table);
    let tests: Vec<(usize, &Mapping, Test)> = (unit.hits_in(directive.tokens.clone()).iter())
        .filter(|hit| hit.entry.has(Role::IsMacro) && !is_own(syntax.text(hit.at)))
        .filter_map(|hit| {
            Some((
                hit.at,
                table.row(Section::Macros, syntax.text(hit.at))?,
                test_at(syntax, directive, hit.at),
            ))
        })
        .filter(|(_, mapping, _)| !mapping.keep)
        .collect();

    let arch_tests = || {
        tests
            .iter()
            .filter(|(_, mapping, test)| mapping.both_passes.is_some() && *test != Test::Presence)
    };
    let is_recent = |&(_, mapping, test): &(usize, &Mapping, Test)| {
        let stand_in =
            mapping.hip.as_ref().and_then(|target| table.row(Section::Macros, target.as_bytes()));
        matches!((test, stand_in.and_then(|row| row.amd)), (Test::Threshold(asked), Some(MacroValue::Number(have))) if asked > have)
    };
    let compares_arch = arch_tests().next().is_some();
    let only_recent = compares_arch && arch_tests().all(is_recent);
    let both_passes = compares_arch && only_guards_device_code(unit, directive, group);

    let choose_one = |entry @ &(at, mapping, test): &(usize, &'a Mapping, Test)| {
        let renamed = match table.verdict(mapping) {
            Verdict::Rename { target, .. } => Some(target),
            _ => None,
        };
        let (target, is_doubtful) = match &mapping.both_passes {
            // Left undefined, it fails `>= 800` as any stand-in would, and skips stubs for old GPUs.
            Some(_) if only_recent => (None, test != Test::Presence),
            Some(target) if compares_arch => (
                if both_passes { Some(target.as_str()) } else { renamed },
                test == Test::Other || is_recent(entry),
            ),
            _ if test == Test::Presence && mapping.defined.is_some() => {
                (mapping.defined.as_deref(), false)
            }
            _ => (renamed, true),
        };
        StandIn { at, mapping, target, is_doubtful }
    };
    tests.iter().map(choose_one).collect()
}

fn test_at(syntax: &Syntax, directive: &Directive, at: usize) -> Test {
    let is_defined = |at| syntax.text(at) == b"defined";
    if !matches!(directive.kind, DirectiveKind::If | DirectiveKind::Elif)
        || is_defined(at - 1)
        || (syntax.is(at - 1, b'(') && is_defined(at - 2))
    {
        return Test::Presence;
    }
    let depth = usize::from(syntax.is(at - 1, b'(') && syntax.is(at + 1, b')'));
    let (before, after) = (at - 1 - depth, at + 1 + depth);
    let compares = |at| syntax.is_any(at, b"<>=!");
    let operand = if compares(after) {
        let operand = after + 1 + usize::from(syntax.is(after + 1, b'='));
        operand + usize::from(syntax.is(operand, b'('))
    } else if syntax.is_any(before, b"<>=") {
        before - 1 - usize::from(compares(before - 1))
    } else if syntax.is_any(before, b"+-*/%") || syntax.is_any(after, b"+-*/%") {
        return Test::Other;
    } else {
        return Test::Presence;
    };
    match condition::integer(syntax.text(operand)) {
        Some(0) => Test::Presence,
        Some(number) => Test::Threshold(number),
        None => Test::Other,
    }
}

/// clang checks device code in the host pass too, so there both passes must take one branch.
/// Anywhere else a comparison may also serve to tell the passes apart.
fn only_guards_device_code(unit: &Unit, directive: &Directive, group: &Group) -> bool {
    let head =
        unit.syntax.function_at(directive.next_code).map(|function| function.head..function.open);
    let hits =
        unit.hits_in(head.unwrap_or(group.code.clone())).iter().take(crate::syntax::LONGEST_LOOK);
    hits.clone().any(|hit| hit.entry.has_any(&[Role::Kernel, Role::Device]))
        && !hits.clone().any(|hit| hit.entry.has(Role::Host))
}
