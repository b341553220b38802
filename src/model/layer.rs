//! Finds a project's own HIP layer: a switch that gives its code HIP's names in one build, and
//! CUDA's in the other. Such code builds for AMD already, and a port could only harm it.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashSet;

use super::branches::Branch;
use super::language::{Sign, sign_of_include, sign_of_name};
use super::{Included, Language, Reach, Shelf, Unit, layer_pairs};
use crate::syntax::{Directive, DirectiveKind, Kind};
use crate::table::{Role, SIGNS};

/// Fewer aliases than this may be mere patches, for code that its author expects to be ported.
const WHOLE_LAYER: usize = 8;

/// The test that selects the layer.
#[derive(Clone, Debug, PartialEq)]
pub struct Switch {
    pub name: String,
    pub span: Range<usize>,
    /// The layer is selected where the macro is not defined.
    is_negated: bool,
    /// It is one of HIP's own macros, or PyTorch's.
    pub(super) is_vendors: bool,
    /// It selects so little that it is a layer only for code that has no CUDA besides.
    pub may_be_patch: bool,
}

/// Declarations that give a name the meaning of one of HIP's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Aliases {
    count: usize,
    has_cuda_name: bool,
    /// One of HIP's headers is included beside them.
    has_header: bool,
}

/// What a file contributes to a layer.
#[derive(Debug, Default)]
pub struct Layering {
    pub aliases: Aliases,
    /// The file has a whole layer in itself.
    pub switch: Option<Switch>,
    /// Its macros give CUDA's names to a third vendor's toolkit, so no build for AMD reads it.
    pub is_for_other_vendor: bool,
    /// Includes that are built only in some configurations, by their place among the includes.
    guarded: Vec<Guarded>,
    /// The places of the includes that any branch holds, also one that is for NVIDIA alone.
    optional: Vec<usize>,
    pub renames_cuda: bool,
    /// The keys of its first definitions, if it includes HIP's runtime in every configuration.
    hip_keys: Vec<u64>,
    /// The keys of those that use CUDA, from when it is first compared with such a header.
    cuda_keys: OnceLock<FxHashSet<u64>>,
}

#[derive(Debug)]
struct Guarded {
    nth: usize,
    /// That of its branch.
    span: Range<usize>,
    switch: Switch,
    for_few_names: Switch,
    has_cuda_beside: bool,
}

impl Switch {
    /// A variable of a build file's, which has no place in a source.
    pub fn in_build_file(name: String) -> Self {
        Self { name, span: 0..0, is_negated: false, is_vendors: false, may_be_patch: false }
    }

    pub(super) fn by_few_names(self) -> Self {
        Self { may_be_patch: self.is_vendors, ..self }
    }

    /// HIP's compiler selects the layer with no flag for it.
    pub fn is_on_unasked(&self) -> bool {
        self.is_negated || self.is_vendors
    }

    /// The option that turns the layer off.
    pub fn flag(&self) -> String {
        format!("-{} {}", if self.is_negated { 'D' } else { 'U' }, self.name)
    }
}

impl Aliases {
    fn make_layer(self, switch: &Switch, has_cuda_beside: bool) -> bool {
        (self.has_cuda_name || has_cuda_beside)
            && self.count >= if switch.is_vendors || !self.has_header { WHOLE_LAYER } else { 1 }
    }

    /// The file is the AMD side of a layer.
    pub fn rename_cuda(self) -> bool {
        self.has_cuda_name
    }
}

impl Layering {
    pub fn of(unit: &Unit, includes: &[super::Include]) -> Self {
        let is_for_other_vendor = foreign_aliases(unit).nth(WHOLE_LAYER).is_some();
        let mut layering = Self { is_for_other_vendor, ..Self::default() };
        if unit.table.target.torch.is_some() {
            return layering;
        }
        let mut by_branch: Vec<(&Branch, Aliases)> = Vec::new();
        for (at, is_cuda_name) in aliases(unit) {
            layering.renames_cuda |= is_cuda_name;
            let switched = unit.branches.around(unit.syntax.start(at));
            let branch = switched
                .filter(|branch| !branch.is_unconditional && switch_of(unit, branch).is_some())
                .last();
            let counted = match branch {
                None => &mut layering.aliases,
                Some(branch) => {
                    if by_branch.last().is_none_or(|(last, _)| last.directive != branch.directive) {
                        by_branch.push((branch, Aliases::default()));
                    }
                    &mut by_branch.last_mut().expect("one was pushed").1
                }
            };
            if counted.count == 0 {
                let span = branch.map_or(0..usize::MAX, |it| it.span.clone());
                counted.has_header = includes
                    .iter()
                    .any(|it| span.contains(&it.offset) && it.path.starts_with(b"hip"));
            }
            counted.count += 1;
            counted.has_cuda_name |= is_cuda_name;
        }
        layering.switch = by_branch.iter().take(16).find_map(|&(branch, aliases)| {
            switch_of(unit, branch)
                .filter(|it| aliases.make_layer(it, has_cuda_beside(unit, branch)))
        });
        layering.switch = layering.switch.or_else(|| layer_pairs::switch_between(unit, includes));
        let is_runtime = |it: &super::Include| {
            it.path.starts_with(b"hip")
                && SIGNS.amd.is_runtime(&it.path)
                && unit.branches.at(it.offset).is_unconditional
        };
        if unit.kind.is_header() && unit.language.is_hip() && includes.iter().any(is_runtime) {
            layering.hip_keys = layer_pairs::of_hip(unit).take(16).map(|(_, key)| key).collect();
        }
        let all_own = includes.iter().enumerate().filter(|(_, it)| it.library.is_none());
        let is_optional = |it: &super::Include| !unit.branches.at(it.offset).is_unconditional;
        let optional = all_own.clone().filter(|(_, it)| is_optional(it));
        layering.optional = optional.map(|(nth, _)| nth).take(64).collect();
        let own = all_own.filter(|(_, it)| it.can_build);
        let guarded = own.filter_map(|(nth, include)| {
            let branch =
                Some(unit.branches.at(include.offset)).filter(|it| !it.is_unconditional)?;
            let switch = switch_of(unit, branch)?;
            Some(Guarded {
                nth,
                span: branch.span.clone(),
                for_few_names: switch.clone().by_few_names(),
                switch,
                has_cuda_beside: has_cuda_beside(unit, branch),
            })
        });
        layering.guarded = guarded.take(64).collect();
        layering
    }
}

/// The token of each alias, and whether the new name is one of CUDA's.
fn aliases(unit: &Unit) -> Vec<(usize, bool)> {
    let syntax = &unit.syntax;
    let is_cuda_name =
        |at| unit.has_role(at, Role::HasRows) && !syntax.text(at).starts_with(b"__shfl");
    let alias = |target: usize| match syntax.directive_of(target) {
        Some(define) => {
            let is_body =
                define.kind == DirectiveKind::Define && syntax.macro_body(define).start == target;
            is_body.then(|| (target, is_cuda_name(define.tokens.start)))
        }
        // `typedef hipX cudaX;` or `using cudaX = hipX;`
        None => [target + 1, target - 2]
            .into_iter()
            .any(|at| {
                unit.is_declared_at(at) && is_cuda_name(at) && syntax.is(at.max(target) + 1, b';')
            })
            .then_some((target, true)),
    };
    let targets =
        unit.hits_with(Role::Hip).filter(|hit| !hit.entry.has_any(&[Role::HasRows, Role::IsMacro]));
    targets.filter_map(|hit| alias(hit.at)).filter(|&(at, _)| unit.can_build(at)).collect()
}

/// As in `#define cudaMalloc acmeMalloc`, outside any branch.
fn foreign_aliases<'u>(unit: &'u Unit) -> impl Iterator<Item = &'u Directive> {
    let syntax = &unit.syntax;
    unit.defines().filter(move |define| {
        let (name, target) = (define.tokens.start, define.tokens.start + 1);
        define.tokens.len() == 2
            && unit.has_role(name, Role::HasRows)
            && syntax.is_name(target)
            && unit.table.name(syntax.text(target)).is_none()
            && unit.branch(name).is_unconditional
    })
}

/// The first macro that a branch's test names, unless that only asks for a version.
pub(super) fn switch_of(unit: &Unit, branch: &Branch) -> Option<Switch> {
    let syntax = &unit.syntax;
    let is_else = syntax.directives.get(branch.directive)?.kind == DirectiveKind::Else;
    let test = &syntax.directives[if is_else { branch.group } else { branch.directive }];
    let at = syntax
        .of_kinds(test.tokens.clone(), [Kind::Name])
        .find(|&at| syntax.text(at) != b"defined")?;
    let is_vendors = unit.has_role(at, Role::VendorMacro);
    let is_negated =
        is_else != (test.kind == DirectiveKind::Ifndef || syntax.is(test.tokens.start, b'!'));
    let is_version = syntax.text(at).windows(7).any(|it| it == b"VERSION");
    (!is_version && branch.reach <= Reach::Maybe).then(|| Switch {
        name: String::from_utf8_lossy(syntax.text(at)).into_owned(),
        span: syntax.span(at),
        is_negated,
        is_vendors,
        may_be_patch: false,
    })
}

/// Another branch of the same group includes or names something of CUDA's.
fn has_cuda_beside(unit: &Unit, branch: &Branch) -> bool {
    let syntax = &unit.syntax;
    let mut others =
        unit.branches.of_group(branch.group).filter(|it| it.directive != branch.directive);
    others.any(|other| {
        let directives = syntax.directives[other.directive + 1..].iter().take(64);
        directives.take_while(|it| it.span.start < other.span.end).any(|directive| match directive
            .kind
        {
            DirectiveKind::Include => {
                sign_of_include(unit, directive.tokens.start) == Some(Sign::Cuda)
            }
            _ => (unit.hits_in(directive.tokens.clone()).iter())
                .any(|hit| sign_of_name(unit, hit) == Some(Sign::Cuda)),
        })
    })
}

/// The switch of a layer that is in this file, or that chooses between its headers.
pub fn switch_in(file: &dyn Included) -> Option<&Switch> {
    let layering = &file.facts().layering;
    let selects_layer = |guarded: &&Guarded| {
        let aliases = file.header(guarded.nth).map(|header| header.facts().layering.aliases);
        let has_cuda_header = || {
            let others = layering
                .guarded
                .iter()
                .filter(|it| it.nth != guarded.nth && it.switch.span == guarded.switch.span);
            others
                .filter_map(|it| file.header(it.nth))
                .any(|it| it.facts().language == Language::Cuda)
        };
        aliases.is_some_and(|it| {
            it.make_layer(
                &guarded.switch,
                guarded.has_cuda_beside || it.count >= WHOLE_LAYER && has_cuda_header(),
            )
        })
    };
    let whole = layering.switch.as_ref().filter(|it| !it.may_be_patch);
    let mut guarded = layering.guarded.iter();
    whole
        .or_else(|| Some(&guarded.clone().find(selects_layer)?.switch))
        .or(layering.switch.as_ref())
        .or_else(|| Some(&guarded.find(|it| has_counterpart(file, it))?.for_few_names))
}

/// A header of another branch defines with CUDA what this one defines with HIP.
fn has_counterpart(file: &dyn Included, guarded: &Guarded) -> bool {
    let Some(header) = file.header(guarded.nth) else { return false };
    let (facts, keys) = (file.facts(), &header.facts().layering.hip_keys);
    let others = facts.layering.optional.iter().take_while(|_| !keys.is_empty());
    let others = others.filter(|&&nth| !guarded.span.contains(&facts.includes[nth].offset));
    let others = others.filter_map(|&nth| file.header(nth));
    others.filter(|it| it.facts().language == Language::Cuda).any(|other| {
        let read = || other.unit(&Shelf::new()).map(layer_pairs::keys_of_cuda).unwrap_or_default();
        let theirs = other.facts().layering.cuda_keys.get_or_init(read);
        keys.iter().any(|key| theirs.contains(key))
    })
}

/// The switch of the layer that covers a file.
pub fn layer_of(file: &dyn Included) -> Option<&Switch> {
    let first = find_in_reach(file, switch_in)?;
    if !first.may_be_patch {
        return Some(first);
    }
    // HIP counts as CUDA does, since it may be what an earlier run made of CUDA.
    let names_vendor = |it: &dyn Included| (!it.facts().language.is_open()).then_some(());
    let is_common = |facts: &super::Facts, nth| {
        !facts.layering.guarded.iter().any(|it| it.nth == nth && it.switch.is_vendors)
    };
    find_in_reach(file, |it| switch_in(it).filter(|it| !it.may_be_patch))
        .or_else(|| find_along(file, is_common, names_vendor).is_none().then_some(first))
}

/// Visits a file and each header that a build for AMD may read with it, until the visitor says so.
pub fn find_in_reach<'f, T>(
    file: &'f dyn Included,
    visit: impl FnMut(&'f dyn Included) -> Option<T>,
) -> Option<T> {
    find_along(file, |_, _| true, visit)
}

fn find_along<'f, T>(
    file: &'f dyn Included,
    follows: impl Fn(&super::Facts, usize) -> bool,
    mut visit: impl FnMut(&'f dyn Included) -> Option<T>,
) -> Option<T> {
    let (mut pending, mut visited) = (vec![file], FxHashSet::default());
    while let Some(file) = pending.pop() {
        if visited.insert(std::ptr::from_ref(file.facts())) {
            if let Some(found) = visit(file) {
                return Some(found);
            }
            let includes = file.facts().includes.iter().enumerate();
            pending.extend(
                includes
                    .filter(|&(nth, it)| it.can_build && follows(file.facts(), nth))
                    .filter_map(|(nth, _)| file.header(nth)),
            );
        }
    }
    None
}
