//! Which `#if` branches a build for AMD compiles, once their conditions are ported.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Unit;
use super::stand_in::{self, StandIn};
use crate::syntax::constant::{self, Value};
use crate::syntax::{Directive, DirectiveKind, NodeKind, Syntax};
use crate::table::schema::MacroValue;
use crate::table::{Helper, Role, Section};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reach {
    On,
    Maybe,
    /// No GPU compiler builds it, as with `#if 0`. It is ported, and draws no findings.
    Dead,
    /// Only NVIDIA builds it, or the configuration rules it out. It is left as it is.
    NvidiaOnly,
}

#[derive(Clone, Debug)]
pub struct Branch {
    pub reach: Reach,
    pub amd_only: bool,
    /// The pass for the host does not read it.
    pub device_pass_only: bool,
    /// The bytes after its own directive, up to the next one of its group.
    pub span: Range<usize>,
    /// The index of its own directive, and of its group's `#if`.
    pub directive: usize,
    pub group: usize,
    pub parent: usize,
    /// Every compiler reads it: it is the file itself, or the inside of an include guard.
    pub is_unconditional: bool,
}

const STRIDE: usize = 256;

#[derive(Default)]
pub struct Branches<'a> {
    /// The first is the file itself.
    list: Vec<Branch>,
    /// From each offset on, which branch is the innermost.
    regions: Vec<(usize, usize)>,
    /// The region at every [`STRIDE`]th byte, since rules ask for the branch of most tokens that they see.
    landmarks: Vec<u32>,
    /// What becomes of the toolkit's macros in conditions.
    pub stand_ins: Vec<StandIn<'a>>,
}

/// An `#if` with its `#elif`s and its `#else`.
#[derive(Clone, Default)]
pub struct Group {
    /// The tokens of the code between the `#if` and the `#endif`.
    pub code: Range<usize>,
    /// Those of its directives, and of the directives inside.
    pub directives: Range<usize>,
    /// A condition names a macro of HIP's, so the author has thought of AMD.
    pub knows_hip: bool,
    /// A condition names a macro of the configuration's.
    is_configured: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Vendor {
    Amd,
    /// Also trusts the file's own `#define`s, which a user may well change.
    AmdAsWritten,
    Nvidia,
}

const VENDORS: [Vendor; 3] = [Vendor::Amd, Vendor::AmdAsWritten, Vendor::Nvidia];

/// For each vendor, a truth in the device pass and one in the host pass; `None` if unknown.
type Truths = [[Option<bool>; 2]; 3];

struct OpenGroup {
    first: usize,
    parent: usize,
    /// No earlier branch was taken.
    untaken: Truths,
}

impl<'a> Branches<'a> {
    pub fn of(unit: &Unit<'a>) -> Self {
        let file = Branch {
            reach: Reach::On,
            amd_only: false,
            device_pass_only: false,
            span: 0..usize::MAX,
            directive: 0,
            group: usize::MAX,
            parent: 0,
            is_unconditional: true,
        };
        let mut branches = Self { list: vec![file], regions: vec![(0, 0)], ..Self::default() };
        let groups = find_groups(unit);
        let mut file_macros = FxHashMap::default();
        let mut open: Vec<OpenGroup> = Vec::new();
        for (index, directive) in unit.syntax.directives.iter().enumerate() {
            let current = branches.regions[branches.regions.len() - 1].1;
            let kind = directive.kind;
            if kind.opens_group() {
                open.push(OpenGroup {
                    first: index,
                    parent: current,
                    untaken: [[Some(true); 2]; 3],
                });
            } else if kind.continues_group() || kind == DirectiveKind::Endif {
                let Some(group) = open.last() else { continue };
                branches.list[current].span.end = directive.span.start;
                branches.regions.push((directive.span.start, group.parent));
                if kind == DirectiveKind::Endif {
                    open.pop();
                    continue;
                }
            } else {
                let is_ensured = branches.ensures_macro(unit, index, current, &file_macros);
                let reach = if is_ensured { Reach::On } else { branches.list[current].reach };
                note_macro(&unit.syntax, directive, reach, &mut file_macros);
                continue;
            }
            let last = open.len() - 1;
            let group = &groups[&open[last].first];
            branches.enter(unit, index, &mut open[last], group, &file_macros);
        }
        for (nth, &(start, _)) in branches.regions.iter().enumerate().skip(1) {
            branches.landmarks.resize(start.div_ceil(STRIDE), nth as u32 - 1);
        }
        branches
    }

    fn enter(
        &mut self,
        unit: &Unit<'a>,
        index: usize,
        open: &mut OpenGroup,
        group: &Group,
        own: &FileMacros,
    ) {
        let directive = &unit.syntax.directives[index];
        let parent = self.list[open.parent].clone();
        let is_cuda =
            !unit.language.is_hip() && !parent.amd_only && parent.reach != Reach::NvidiaOnly;
        let mut stand_ins = Vec::new();
        let names_toolkit =
            unit.hits_in(directive.tokens.clone()).iter().any(|hit| hit.entry.has(Role::IsMacro));
        if names_toolkit
            && is_cuda
            && !group.knows_hip
            && !unit.control.is_off(directive.span.start)
        {
            stand_ins = stand_in::choose(unit, directive, group, &|name| {
                own.contains_key(name) || unit.configured.get(name).is_some()
            });
        }

        // A helper that is written inline says as little about the file as one that is included.
        let is_helper = Helper::guarded_by(unit.syntax.text(directive.tokens.start)).is_some();
        let is_guard = parent.is_unconditional && !is_helper && is_include_guard(unit, index);
        let truth = |vendor, device| {
            evaluate(unit, index, &mut |at| value(unit, at, &stand_ins, own, vendor, device))
        };
        let truths = if is_guard {
            [[Some(true); 2]; 3]
        } else if names_toolkit {
            VENDORS.map(|vendor| [true, false].map(|device| truth(vendor, device)))
        } else {
            let for_both = truth(Vendor::Amd, true);
            let as_written =
                if own.is_empty() { for_both } else { truth(Vendor::AmdAsWritten, true) };
            [for_both, as_written, for_both].map(|truth| [truth; 2])
        };
        let [amd, as_written, nvidia] = [0, 1, 2].map(|vendor| {
            [0, 1].map(|pass| {
                let (untaken, truth) = (&mut open.untaken[vendor][pass], truths[vendor][pass]);
                let taken = and(*untaken, truth);
                *untaken = and(*untaken, truth.map(|truth| !truth));
                taken
            })
        });
        let [off_on_amd, off_on_nvidia] = [amd, nvidia].map(|passes| passes == [Some(false); 2]);
        let reach = match (off_on_amd, off_on_nvidia) {
            _ if is_helper => Reach::NvidiaOnly,
            (true, true) if !group.knows_hip && !group.is_configured => Reach::Dead,
            (true, _) => Reach::NvidiaOnly,
            _ if as_written.contains(&Some(true)) => Reach::On,
            _ => Reach::Maybe,
        };

        // A macro that stays matters only if it sets the vendors apart.
        let decided_alike = truths[0] == truths[2] && truths[0][0].is_some();
        self.stand_ins.extend(
            stand_ins.into_iter().filter(|choice| choice.target.is_some() || !decided_alike),
        );
        self.regions.push((directive.span.end, self.list.len()));
        self.list.push(Branch {
            reach: reach.max(parent.reach),
            amd_only: parent.amd_only || (group.knows_hip && off_on_nvidia && !off_on_amd),
            device_pass_only: parent.device_pass_only || amd[1] == Some(false),
            span: directive.span.end..usize::MAX,
            directive: index,
            group: open.first,
            parent: open.parent,
            is_unconditional: is_guard,
        });
    }

    /// A `#define NAME` whose branch is taken unless the name is defined already.
    fn ensures_macro(&self, unit: &Unit, index: usize, branch: usize, own: &FileMacros) -> bool {
        let (syntax, branch) = (&unit.syntax, &self.list[branch]);
        let define = &syntax.directives[index];
        let if_absent = &mut |at| match syntax.text(at) == syntax.text(define.tokens.start) {
            true => Value::Undefined,
            false => value(unit, at, &self.stand_ins, own, Vendor::AmdAsWritten, true),
        };
        branch.reach == Reach::Maybe
            && (define.kind, define.tokens.len()) == (DirectiveKind::Define, 1)
            && branch.group + 1 == index
            && self.list[branch.parent].reach == Reach::On
            && syntax.directives[branch.group]
                .tokens
                .clone()
                .any(|at| syntax.text(at) == syntax.text(define.tokens.start))
            && evaluate(unit, branch.group, if_absent) == Some(true)
    }

    pub fn at(&self, offset: usize) -> &Branch {
        let landmark = self.landmarks.get(offset / STRIDE);
        let mut nth = landmark.map_or(self.regions.len() - 1, |&nth| nth as usize);
        while self.regions.get(nth + 1).is_some_and(|&(start, _)| start <= offset) {
            nth += 1;
        }
        &self.list[self.regions[nth].1]
    }

    /// The `#if` branches around an offset, the innermost first.
    pub fn around(&self, offset: usize) -> impl Iterator<Item = &Branch> {
        std::iter::successors(Some(self.at(offset)), |branch| Some(&self.list[branch.parent]))
            .take_while(|branch| branch.group != usize::MAX)
    }

    /// The branches of the group whose `#if` has this index.
    pub fn of_group(&self, group: usize) -> impl Iterator<Item = &Branch> {
        let first = self.list[1..].partition_point(|branch| branch.directive < group) + 1;
        self.list[first..].iter().take(64).filter(move |branch| branch.group == group)
    }

    pub fn for_amd_only(&self) -> impl Iterator<Item = &Branch> {
        self.list.iter().filter(|branch| branch.amd_only && !self.list[branch.parent].amd_only)
    }

    /// Up to which offset any code that is compiled also has what stands at this one.
    pub fn holds_until(&self, offset: usize) -> usize {
        let branch = self.at(offset);
        if branch.reach == Reach::On { usize::MAX } else { branch.span.end }
    }

    /// The two offsets lie in different branches of one group.
    pub fn exclude_each_other(&self, a: usize, b: usize) -> bool {
        let outermost_without = |inside, other| {
            self.around(inside).take_while(|branch| !branch.span.contains(&other)).last()
        };
        matches!((outermost_without(a, b), outermost_without(b, a)), (Some(a), Some(b)) if a.group == b.group)
    }
}

fn and(a: Option<bool>, b: Option<bool>) -> Option<bool> {
    if a == Some(false) || b == Some(false) { Some(false) } else { a.and(b) }
}

/// By the index of their `#if`.
fn find_groups(unit: &Unit) -> FxHashMap<usize, Group> {
    let mut groups = FxHashMap::<usize, Group>::default();
    let mut open = Vec::new();
    for (index, directive) in unit.syntax.directives.iter().enumerate() {
        if directive.kind.opens_group() {
            open.push(index);
            groups.entry(index).or_default().code = directive.next_code..unit.syntax.code().end;
        }
        let Some(group) = open.last().and_then(|first| groups.get_mut(first)) else { continue };
        if directive.kind == DirectiveKind::Endif {
            group.code.end = directive.next_code;
            let first = open.pop().map_or(directive, |first| &unit.syntax.directives[first]);
            group.directives = first.tokens.start..directive.tokens.start;
        } else if directive.kind.opens_group() || directive.kind.continues_group() {
            group.is_configured |= (directive.tokens.clone())
                .any(|at| unit.configured.get(unit.syntax.text(at)).is_some());
            group.knows_hip |= unit
                .hits_in(directive.tokens.clone())
                .iter()
                .any(|hit| hit.entry.has(Role::VendorMacro));
        }
    }
    groups
}

type FileMacros<'a> = FxHashMap<&'a [u8], Value>;

fn note_macro<'a>(
    syntax: &'a Syntax,
    directive: &Directive,
    reach: Reach,
    own: &mut FileMacros<'a>,
) {
    let tokens = &directive.tokens;
    let value = match (directive.kind, reach) {
        (DirectiveKind::Define | DirectiveKind::Undef, Reach::Maybe) => Value::Unknown,
        (DirectiveKind::Undef, Reach::On) => Value::Undefined,
        (DirectiveKind::Define, Reach::On) if tokens.len() == 1 => Value::Set,
        (DirectiveKind::Define, Reach::On) if tokens.len() == 2 => {
            constant::integer(syntax.text(tokens.start + 1)).map_or(Value::Unknown, Value::Number)
        }
        (DirectiveKind::Define, Reach::On) => Value::Unknown,
        _ => return,
    };
    own.insert(syntax.text(tokens.start), value);
}

/// `#ifndef NAME` before any code, followed by `#define NAME`.
fn is_include_guard(unit: &Unit, index: usize) -> bool {
    let syntax = &unit.syntax;
    let [test, define, rest @ ..] = &syntax.directives[index..] else {
        return false;
    };
    let name = syntax.text(define.tokens.start);
    let is_negated = test.kind == DirectiveKind::Ifndef
        || (test.kind == DirectiveKind::If
            && syntax.is(test.tokens.start, b'!')
            && test.tokens.len() <= 5);
    let only_sets_a_default = rest.first().is_some_and(|next| {
        (next.kind == DirectiveKind::Endif || next.kind.continues_group())
            && next.next_code == test.next_code
    });
    is_negated
        && define.kind == DirectiveKind::Define
        && define.next_code == syntax.code().start
        && test.tokens.clone().any(|at| syntax.text(at) == name)
        && !only_sets_a_default
        && !unit.table.has_role(name, Role::IsMacro)
}

pub(super) fn evaluate(
    unit: &Unit,
    index: usize,
    macro_at: &mut dyn FnMut(usize) -> Value,
) -> Option<bool> {
    let directive = &unit.syntax.directives[index];
    match directive.kind {
        DirectiveKind::Else => Some(true),
        DirectiveKind::Ifdef | DirectiveKind::Elifdef => {
            macro_at(directive.tokens.start).is_defined()
        }
        DirectiveKind::Ifndef | DirectiveKind::Elifndef => {
            macro_at(directive.tokens.start).is_defined().map(|is| !is)
        }
        _ => {
            let value =
                constant::evaluate(unit.syntax.directive_node(index)?, &mut |operand| match unit
                    .threshold(operand)
                {
                    Value::Unknown if operand.is(NodeKind::Path) => macro_at(operand.token()),
                    threshold => threshold,
                });
            value.is_true()
        }
    }
}

impl Unit<'_> {
    /// What a macro of the table's or of the configuration's is in a build for AMD.
    pub(super) fn known_macro(&self, at: usize, device: bool) -> Value {
        let stand_ins = self.branches.stand_ins.iter().filter(|choice| choice.at == at);
        let stand_ins = Vec::from_iter(stand_ins.cloned());
        value(self, at, &stand_ins, &FileMacros::default(), Vendor::Amd, device)
    }
}

fn value(
    unit: &Unit,
    at: usize,
    stand_ins: &[StandIn],
    own: &FileMacros,
    vendor: Vendor,
    device: bool,
) -> Value {
    let written = unit.syntax.text(at);
    if let Some(value) = unit.configured.get(written).filter(|_| !own.contains_key(written)) {
        return value;
    }
    if !unit.table.has_role(written, Role::IsMacro) || own.contains_key(written) {
        let own = own.get(written).filter(|_| vendor == Vendor::AmdAsWritten);
        return own.copied().unwrap_or(Value::Unknown);
    }
    let choice = stand_ins.binary_search_by_key(&at, |choice| choice.at).ok();
    let target =
        choice.and_then(|index| stand_ins[index].target).filter(|_| vendor != Vendor::Nvidia);
    let Some(row) = unit.table.row(Section::Macros, target.map_or(written, str::as_bytes)) else {
        return Value::Unknown;
    };
    match if vendor == Vendor::Nvidia { row.nvidia } else { row.amd } {
        _ if row.device_pass && !device => Value::Undefined,
        Some(MacroValue::Defined(true)) => Value::Set,
        Some(MacroValue::Defined(false)) => Value::Undefined,
        Some(MacroValue::Number(number)) => Value::Number(number),
        None => Value::Unknown,
    }
}
