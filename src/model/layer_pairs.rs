//! Finds a HIP layer by the names that it defines twice: with something of HIP's for one build, and
//! with its counterpart of CUDA's for the other. How the definitions are spelled does not matter.

use rustc_hash::{FxHashMap, FxHashSet};

use super::language::{Sign, sign_of_include, sign_of_name};
use super::layer::{Switch, switch_of};
use super::{Include, Reach, Unit};
use crate::syntax::{DirectiveKind, Kind, hash_of};
use crate::table::{Role, SIGNS};

/// A layer shows itself early, and this keeps the work for a long file bounded.
const MOST: usize = 64;

/// Each token of HIP's that is part of a definition, with the key that its counterpart shares.
pub fn of_hip(unit: &Unit) -> impl Iterator<Item = (usize, u64)> {
    let names = unit.hits_with(Role::Hip).filter(|hit| sign_of_name(unit, hit) == Some(Sign::Hip));
    let pasted = unit.rare_tokens(Kind::Paste).map(|paste| paste - 1);
    let pasted = pasted.filter(|&at| SIGNS.amd.is_stem(unit.syntax.text(at)));
    let tokens = pasted.chain(names.map(|hit| hit.at)).filter(|&at| unit.can_build(at));
    tokens.filter_map(|at| Some((at, key_of(unit, at)?)))
}

/// The same for CUDA's, whether or not a build for AMD reads them.
fn of_cuda(unit: &Unit) -> impl Iterator<Item = (usize, u64)> {
    let syntax = &unit.syntax;
    let names = unit.hits.iter().filter(|hit| sign_of_name(unit, hit) == Some(Sign::Cuda));
    let pastes = unit.defines().flat_map(|it| syntax.of_kinds(it.tokens.clone(), [Kind::Paste]));
    let pasted = pastes.map(|paste| paste - 1).filter(|&at| SIGNS.nvidia.is_stem(syntax.text(at)));
    let tokens = pasted.chain(names.map(|hit| hit.at));
    let tokens = tokens.filter(|&at| unit.branch(at).reach != Reach::Dead);
    tokens.filter_map(|at| Some((at, key_of(unit, at)?)))
}

pub fn keys_of_cuda(unit: &Unit) -> FxHashSet<u64> {
    of_cuda(unit).map(|(_, key)| key).collect()
}

/// Joins the name that is being defined to what the vendor's name has after its stem.
fn key_of(unit: &Unit, at: usize) -> Option<u64> {
    let syntax = &unit.syntax;
    let defined = match syntax.directive_of(at) {
        Some(define) => (define.kind == DirectiveKind::Define).then_some(define.tokens.start)?,
        None => {
            let node = syntax.node_at(at);
            let whole = node.function().or_else(|| {
                let mut around = node.ancestors().take(4);
                around.find_map(|it| {
                    let mut parts = std::iter::once(it).chain(it.children().take(4));
                    parts.find(|part| part.declares().is_some())
                })
            })?;
            // Branches inside one function are patches to it.
            (unit.branch(whole.token()).span == unit.branch(at).span).then_some(whole.token())?
        }
    };
    let name = syntax.text(at);
    let stem = name.iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    Some(hash_of(syntax.text(defined)).rotate_left(1) ^ hash_of(&name[stem..]))
}

/// The switch of a layer that has both of its sides in this file.
pub fn switch_between(unit: &Unit, includes: &[Include]) -> Option<Switch> {
    let around = |offset| unit.branches.around(offset).filter(|it| !it.is_unconditional);
    let for_hip = includes.iter().filter(|it| it.can_build && it.path.starts_with(b"hip"));
    let mut headers = Vec::new();
    for include in for_hip.take(MOST) {
        let switches = around(include.offset).filter_map(|it| switch_of(unit, it));
        headers.extend(switches.map(|switch| (switch, SIGNS.amd.is_runtime(&include.path))));
    }
    if headers.is_empty() {
        return None;
    }
    let mut counterparts = FxHashMap::default();
    for (at, key) in of_cuda(unit).filter(|&(at, _)| !unit.branch(at).is_unconditional) {
        counterparts.entry(key).or_insert(unit.syntax.start(at));
    }
    let sets_cuda_header_aside = includes.iter().any(|it| {
        let at = unit.syntax.directives[it.directive].tokens.start;
        !it.can_build && sign_of_include(unit, at) == Some(Sign::Cuda)
    });
    let pairs = of_hip(unit).filter_map(|(at, key)| Some((at, *counterparts.get(&key)?)));
    let switch = pairs.take(MOST).find_map(|(at, other)| {
        let apart = around(unit.syntax.start(at)).take_while(|it| !it.span.contains(&other));
        let switch = switch_of(unit, apart.last()?)?;
        // Patches for ROCm stand under the vendor's macros, but seldom choose the runtime's header.
        let selects_header = |(it, is_runtime): &(Switch, bool)| {
            it.flag() == switch.flag()
                && (!switch.is_vendors || *is_runtime && sets_cuda_header_aside)
        };
        headers.iter().any(selects_header).then_some(switch)
    })?;
    (!calls_cuda_in_every_build(unit)).then(|| switch.by_few_names())
}

/// Such a file expects to be ported, whatever else it defines for HIP.
fn calls_cuda_in_every_build(unit: &Unit) -> bool {
    unit.hits.iter().any(|hit| {
        let name = unit.syntax.text(hit.at);
        unit.branch(hit.at).is_unconditional
            && SIGNS.nvidia.may_own_name(name)
            && sign_of_name(unit, hit) == Some(Sign::Cuda)
            && !unit.sites.shared.contains(&hash_of(name))
    })
}
