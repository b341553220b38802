//! Whether a file is CUDA, HIP or neither, on its own evidence.

use super::{Hit, Unit};
use crate::file_kind::FileKind;
use crate::syntax::{DirectiveKind, hash_of};
use crate::table::{Role, Section, Verdict};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Plain,
    /// GPU code that is valid in both languages. It is taken for CUDA.
    Gpu,
    Cuda,
    /// CUDA, although some of it is written for HIP.
    Mixed,
    Hip,
}

/// What a name or an include shows.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    /// `__global__` and the intrinsics: both languages have them.
    Gpu,
    Cuda,
    Hip,
}

impl Language {
    pub fn is_cuda(self) -> bool {
        matches!(self, Self::Gpu | Self::Cuda | Self::Mixed)
    }

    pub(super) fn of(unit: &Unit) -> Self {
        let counts = |at| unit.can_build(at) && unit.is_ported(at) && !unit.branch(at).amd_only;
        let mut gpu =
            unit.kind.is_cuda() || !unit.launches.is_empty() || !unit.branches.stand_ins.is_empty();
        let (mut cuda, mut hip) = (false, unit.kind == FileKind::HipSource);
        let includes = (unit.syntax.directives.iter())
            .filter(|directive| directive.kind == DirectiveKind::Include)
            .filter_map(|directive| {
                Some((directive.tokens.start, sign_of_include(unit, directive.tokens.start)?))
            });
        let names = unit.hits.iter().filter_map(|hit| Some((hit.at, sign_of_name(unit, hit)?)));
        for (at, sign) in includes.chain(names) {
            let seen = match sign {
                Sign::Gpu => &mut gpu,
                Sign::Cuda => &mut cuda,
                Sign::Hip => &mut hip,
            };
            *seen = *seen || (counts(at) && !is_user_declared(unit, at));
        }
        match (cuda, hip) {
            (true, true) => Self::Mixed,
            (false, true) => Self::Hip,
            (true, false) => Self::Cuda,
            _ if gpu => Self::Gpu,
            _ => Self::Plain,
        }
    }
}

fn is_user_declared(unit: &Unit, at: usize) -> bool {
    let syntax = &unit.syntax;
    syntax.is_member_access(at)
        || syntax.qualifier_of(at).is_some()
        || unit.is_local(at)
        || unit.sites.original.contains(&hash_of(syntax.text(at)))
}

fn sign_of_include(unit: &Unit, at: usize) -> Option<Sign> {
    let path = unit.syntax.header_path(at)?;
    if unit.table.entry(Section::Headers, path).is_some_and(|entry| entry.has(Role::Hip))
        || path.starts_with(b"hip/")
    {
        return Some(Sign::Hip);
    }
    let row = unit.table.header(path)?;
    (unit.table.verdict(row) != Verdict::Keep && !row.origin.user).then_some(Sign::Cuda)
}

fn sign_of_name(unit: &Unit, &Hit { at, entry }: &Hit) -> Option<Sign> {
    if entry.has(Role::DeviceMarker) {
        return Some(Sign::Gpu);
    }
    if !entry.has(Role::HasRows) {
        return (entry.has(Role::Hip) && !entry.has(Role::IsMacro)).then_some(Sign::Hip);
    }
    let row = unit.table.rows(entry).last().filter(|row| !row.origin.user && unit.fits(row, at))?;
    if unit.syntax.text(at).starts_with(b"__") {
        return Some(Sign::Gpu);
    }
    (!row.origin.cuda_only && unit.table.verdict(row) != Verdict::Keep).then_some(Sign::Cuda)
}
