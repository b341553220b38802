//! Whether a file is CUDA, HIP or neither, on its own evidence.

use bstr::ByteSlice;

use super::{Hit, Unit};
use crate::file_kind::FileKind;
use crate::syntax::{Directive, DirectiveKind, Keyword, Kind, constant, hash_of};
use crate::table::{Helper, Role, SIGNS, Section, Verdict, Warp, torch};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    #[default]
    Plain,
    /// GPU code that is valid in both languages. It is taken for CUDA.
    Gpu,
    Cuda,
    /// CUDA, although some of it is written for HIP.
    Mixed,
    /// A port of ours that includes a helper. It keeps CUDA's meaning, and may gain new CUDA.
    Ported,
    /// HIP that may be a port of ours, so it says nothing about the files that include it.
    Hip,
    /// HIP with something that no port writes.
    HandWritten,
}

/// What a name or an include shows.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sign {
    /// `__global__` and the intrinsics: both languages have them.
    Gpu,
    Cuda,
    Hip,
    Helper,
}

impl Language {
    pub fn is_cuda(self) -> bool {
        matches!(self, Self::Gpu | Self::Cuda | Self::Mixed | Self::Ported)
    }

    pub fn is_hip(self) -> bool {
        matches!(self, Self::Hip | Self::HandWritten)
    }

    /// It could be compiled as either, so the files around it decide.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Plain | Self::Gpu)
    }

    /// What a file that is open comes to, given this and one more of its headers. The result is the
    /// same whether or not that header has been ported.
    pub(super) fn with_header(self, header: Self) -> Self {
        match (self, header) {
            (Self::Cuda, _) | (_, Self::Cuda | Self::Mixed | Self::Ported) => Self::Cuda,
            (Self::HandWritten, _) | (_, Self::HandWritten) => Self::HandWritten,
            (_, Self::Gpu | Self::Hip) => Self::Gpu,
            _ => self,
        }
    }

    pub(super) fn of(unit: &Unit) -> Self {
        Self::by_names(unit, |_| true)
    }

    /// Plain C++ may test for nvcc, as the standard library does. That says nothing of its includers.
    pub(super) fn for_includers(unit: &Unit) -> Self {
        let only_tests = unit.language == Self::Cuda
            && unit.kind == FileKind::Header
            && unit.hits_with(Role::IsMacro).next().is_some()
            && Self::by_names(unit, |hit| !hit.entry.has(Role::IsMacro)) == Self::Plain;
        if only_tests { Self::Plain } else { unit.language }
    }

    fn by_names(unit: &Unit, is_heeded: impl Fn(&&Hit) -> bool) -> Self {
        let counts = |at| unit.can_build(at) && unit.is_ported(at) && !unit.branch(at).amd_only;
        let mut gpu =
            unit.kind.is_cuda() || !unit.launches.is_empty() || !unit.branches.stand_ins.is_empty();
        let (mut cuda, mut hip) = (false, unit.kind == FileKind::HipSource);
        let mut ported = unit
            .syntax
            .directives
            .iter()
            .any(|it| Helper::guarded_by(unit.syntax.text(it.tokens.start)).is_some());
        let includes = (unit.syntax.directives.iter())
            .filter(|directive| directive.kind == DirectiveKind::Include)
            .filter_map(|directive| {
                Some((directive.tokens.start, sign_of_include(unit, directive.tokens.start)?))
            });
        let mut note = |at, sign| {
            let seen = match sign {
                Sign::Gpu => &mut gpu,
                Sign::Cuda => &mut cuda,
                Sign::Hip => &mut hip,
                Sign::Helper => &mut ported,
            };
            *seen = *seen || (counts(at) && !is_user_declared(unit, at));
            cuda
        };
        let mut is_cuda = includes.fold(false, |_, (at, sign)| note(at, sign));
        for hit in unit.hits.iter().filter(is_heeded) {
            // Once a file is CUDA, only a name of HIP's can say more.
            if (!is_cuda || hit.entry.has(Role::Hip))
                && let Some(sign) = sign_of_name(unit, hit)
            {
                is_cuda = note(hit.at, sign);
            }
        }
        cuda = cuda || hip && !ported && has_ptx(unit);
        match (cuda, hip) {
            _ if is_for_other_warp(unit) => {
                if cuda {
                    Self::Mixed
                } else {
                    Self::Hip
                }
            }
            _ if ported => Self::Ported,
            (true, true) => Self::Mixed,
            (true, false) => Self::Cuda,
            _ if (hip || gpu) && has_amd_name(unit) => Self::HandWritten,
            (false, true) => Self::Hip,
            _ if gpu => Self::Gpu,
            _ => Self::Plain,
        }
    }
}

/// A port that was made with `--warp native` must not have its `warpSize` turned into 32 later.
fn is_for_other_warp(unit: &Unit) -> bool {
    let helper = |directive: &Directive| {
        Helper::included_by(unit.syntax.header_path(directive.tokens.start)?)
    };
    unit.table.target.warp != Warp::Native
        && unit.syntax.directives.iter().filter_map(helper).any(|it| it.name.ends_with("_native"))
}

/// No HIP that builds has PTX outside every branch, so that is CUDA which was added to a port.
fn has_ptx(unit: &Unit) -> bool {
    let syntax = &unit.syntax;
    unit.rare_tokens(Kind::Word(Keyword::Asm)).any(|at| {
        let template = syntax
            .of_kinds(at..syntax.all().end.min(at + 4), [Kind::Text])
            .next()
            .map(|it| syntax.text(it));
        at < syntax.code().end
            && unit.branch(at).is_unconditional
            && template.is_some_and(|text| SIGNS.nvidia.ptx.iter().any(|it| text.contains_str(it)))
    })
}

fn has_amd_name(unit: &Unit) -> bool {
    unit.reserved_names().any(|at| {
        SIGNS.amd.owns_name(unit.syntax.text(at)) && unit.can_build(at) && !unit.branch(at).amd_only
    })
}

/// HIP's warp functions refuse a mask of 32 bits.
pub(super) fn has_narrow_mask(unit: &Unit, name: usize) -> bool {
    let syntax = &unit.syntax;
    let mask = syntax.text(name + 2 + usize::from(syntax.is(name + 2, b'~')));
    if !syntax.text(name).ends_with(b"_sync") || !syntax.is(name + 1, b'(') {
        return false;
    }
    let mut definitions = syntax.definitions_of(mask, usize::MAX).map(|it| &syntax.directives[it]);
    let mask = match (definitions.next(), definitions.next()) {
        (Some(only), None) if only.tokens.len() == 2 => syntax.text(only.tokens.start + 1),
        _ => mask,
    };
    constant::integer(mask).is_some_and(|bits| u32::try_from(bits).is_ok())
        && !mask.iter().any(|byte| b"lL".contains(byte))
}

fn is_user_declared(unit: &Unit, at: usize) -> bool {
    let syntax = &unit.syntax;
    syntax.is_member_access(at)
        || syntax.path_start(at) < at
        || unit.is_local(at)
        || unit.sites.original.contains(&hash_of(syntax.text(at)))
}

pub(super) fn sign_of_include(unit: &Unit, at: usize) -> Option<Sign> {
    let path = unit.syntax.header_path(at)?;
    if Helper::included_by(path).is_some() {
        return Some(Sign::Helper);
    }
    if unit.table.entry(Section::Headers, path).is_some_and(|entry| entry.has(Role::Hip))
        || path.starts_with(b"hip/")
    {
        return Some(Sign::Hip);
    }
    if torch::is_for_gpu_code(path) {
        return Some(Sign::Gpu);
    }
    let row = unit.table.header(path)?;
    (unit.table.verdict(row) != Verdict::Keep && !row.origin.user).then_some(Sign::Cuda)
}

pub(super) fn sign_of_name(unit: &Unit, &Hit { at, entry }: &Hit) -> Option<Sign> {
    if entry.has(Role::DeviceMarker) {
        return Some(Sign::Gpu);
    }
    if !entry.has(Role::HasRows) {
        return (entry.has(Role::Hip) && !entry.has(Role::IsMacro)).then_some(Sign::Hip);
    }
    let row = unit.table.rows(entry).last().filter(|row| !row.origin.user && unit.fits(row, at))?;
    if unit.syntax.text(at).starts_with(b"__") {
        return Some(if has_narrow_mask(unit, at) { Sign::Cuda } else { Sign::Gpu });
    }
    (!row.origin.cuda_only && unit.table.verdict(row) != Verdict::Keep).then_some(Sign::Cuda)
}
