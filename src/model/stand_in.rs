//! Chooses what the toolkit's macros become in a condition.

use rustc_hash::FxHashMap;

use super::branches::Group;
use super::{Context, Unit};
use crate::syntax::constant::{self, Value};
use crate::syntax::{Directive, DirectiveKind, Keyword, Kind, LONGEST_LOOK, Node, NodeKind};
use crate::table::schema::MacroValue;
use crate::table::{Mapping, Role, Section, Verdict};

/// The numbers that the project's macros stand for where they are compared with the toolkit's, by
/// the spelling of the operand.
pub type Thresholds = FxHashMap<Vec<u8>, i64>;

/// Both passes of HIP's compiler define it.
const GPU_COMPILER: &str = "__HIPCC__";

#[derive(Clone)]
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
    is_defined_here: &dyn Fn(&[u8]) -> bool,
) -> Vec<StandIn<'a>> {
    let (syntax, table) = (&unit.syntax, unit.table);
    let tests: Vec<(usize, &Mapping, Test)> = (unit.hits_in(directive.tokens.clone()).iter())
        .filter(|hit| hit.entry.has(Role::IsMacro) && !is_defined_here(syntax.text(hit.at)))
        .filter_map(|hit| {
            Some((hit.at, table.row(Section::Macros, syntax.text(hit.at))?, test_at(unit, hit.at)))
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
    let claims = table.target.capability.is_some();
    let only_recent = !claims && compares_arch && arch_tests().all(is_recent);
    let both_passes = compares_arch && only_guards_device_code(unit, directive, group);

    let choose_one = |entry @ &(at, mapping, test): &(usize, &'a Mapping, Test)| {
        let renamed = match table.verdict(mapping) {
            Verdict::Rename { target, .. } => Some(target),
            _ => None,
        };
        let (target, is_doubtful) = match &mapping.both_passes {
            // Left undefined, it fails `>= 800` as 600 would, and skips stubs for old GPUs.
            Some(_) if only_recent => (None, test != Test::Presence),
            Some(target) if compares_arch => (
                if both_passes { Some(target.as_str()) } else { renamed },
                test == Test::Other || is_recent(entry),
            ),
            Some(_) if test == Test::Presence && only_defines_qualifiers(unit, group) => {
                (Some(GPU_COMPILER), false)
            }
            _ if test == Test::Presence
                && mapping.defined.is_some()
                && (mapping.hip.is_some() || guards_cuda_device_code(unit, group)) =>
            {
                (mapping.defined.as_deref(), false)
            }
            _ => (renamed, true),
        };
        StandIn { at, mapping, target, is_doubtful }
    };
    tests.iter().map(choose_one).collect()
}

/// What the macro at this token is compared with.
fn other_operand<'a>(unit: &'a Unit, at: usize) -> Option<Node<'a>> {
    let operand = unit.syntax.path_at(at)?.with_parentheses();
    let comparison = operand.parent().filter(|it| it.is_comparison())?;
    comparison.children().find(|&other| other != operand)
}

fn test_at(unit: &Unit, at: usize) -> Test {
    let Some(operand) = other_operand(unit, at) else {
        let parent = unit.syntax.path_at(at).and_then(|path| path.with_parentheses().parent());
        let is_computed = parent.is_some_and(|it| {
            it.is(NodeKind::Binary)
                && matches!(it.operator(), b"+" | b"-" | b"*" | b"/" | b"%" | b"<<" | b">>")
        });
        return if is_computed { Test::Other } else { Test::Presence };
    };
    match constant::evaluate(operand, &mut |name| unit.threshold(name)) {
        Value::Number(0) => Test::Presence,
        Value::Number(number) => Test::Threshold(number),
        _ => Test::Other,
    }
}

impl Unit<'_> {
    pub(super) fn threshold(&self, operand: Node) -> Value {
        Value::of(
            (!self.thresholds.is_empty())
                .then(|| self.thresholds.get(&operand.spelling()).copied())
                .flatten(),
        )
    }
}

impl<'a> Context<'a> {
    /// The file once more, if macros give numbers to comparisons with the toolkit's macros. Which
    /// branches are built must be known before a macro can be looked up, so this takes two rounds.
    pub fn with_thresholds(&self) -> Option<Unit<'a>> {
        let mut values = FxHashMap::<Vec<u8>, Option<i64>>::default();
        // A stand-in that an earlier run wrote must leave out the same branches.
        let is_stand_in = |&at: &usize| {
            let row = self.table.row(Section::Macros, self.syntax.text(at));
            row.is_some_and(|row| row.keep && matches!(row.amd, Some(MacroValue::Number(_))))
                && self.syntax.directive_of(at).is_some()
        };
        let written = self.hits_with(Role::IsMacro).map(|hit| hit.at).filter(is_stand_in);
        let macros = self.branches.stand_ins.iter().map(|choice| choice.at).chain(written);
        let operands = macros.filter_map(|at| other_operand(self.unit(), at));
        for operand in operands {
            constant::evaluate(operand, &mut |name| {
                let value = self
                    .constant(name)
                    .filter(|_| !self.table.has_role(name.name(), Role::IsMacro));
                values
                    .entry(name.spelling())
                    .and_modify(|known| *known = value.filter(|_| value == *known))
                    .or_insert(value);
                Value::Unknown
            });
        }
        let thresholds: Thresholds =
            values.into_iter().filter_map(|(name, value)| Some((name, value?))).collect();
        let unit = self.unit();
        (!thresholds.is_empty()).then(|| {
            Unit::with_thresholds(
                unit.syntax.source,
                unit.kind,
                unit.table,
                unit.configured,
                thresholds,
            )
            .ok()
        })?
    }
}

/// The group has keywords of GPU code, and no branch of it is written for HIP.
fn guards_cuda_device_code(unit: &Unit, group: &Group) -> bool {
    const MOST_HITS: usize = 4096;
    let hits = || {
        let parts = [group.code.clone(), group.directives.clone()];
        parts.into_iter().flat_map(|tokens| unit.hits_in(tokens).iter().take(MOST_HITS))
    };
    hits().any(|hit| hit.entry.has(Role::DeviceMarker))
        && !hits().any(|hit| hit.entry.has(Role::Hip))
}

/// The group only defines macros for `__host__` and `__device__`. nvcc does without those in its host
/// pass, but clang checks the calls of kernels there too.
fn only_defines_qualifiers(unit: &Unit, group: &Group) -> bool {
    let (syntax, hits) = (&unit.syntax, unit.hits_in(group.directives.clone()));
    let has = |role| hits.iter().take(LONGEST_LOOK).any(|hit| hit.entry.has(role));
    let is_qualifier = |at: usize| {
        unit.has_role(at, Role::DeviceMarker) || syntax.kind(at) == Kind::Word(Keyword::Specifier)
    };
    let mut inner =
        syntax.directives.iter().filter(|it| group.directives.contains(&it.tokens.start)).skip(1);
    group.code.is_empty()
        && has(Role::Host)
        && has(Role::Device)
        && inner.all(|it| match it.kind {
            DirectiveKind::Define => syntax.macro_body(it).all(is_qualifier),
            kind => kind == DirectiveKind::Else,
        })
}

/// clang checks device code in the host pass too, so there both passes must take one branch.
/// Anywhere else a comparison may also serve to tell the passes apart.
fn only_guards_device_code(unit: &Unit, directive: &Directive, group: &Group) -> bool {
    let function = unit.syntax.node_at(directive.next_code).function();
    let in_body = function.filter(|function| function.head().end < directive.next_code);
    unit.marks_device_only(in_body.map_or(group.code.clone(), Node::head))
}
