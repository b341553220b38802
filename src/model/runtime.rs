//! Where a file counts on the headers that nvcc includes unasked.

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{Context, Hit, Include, Included, Unit};
use crate::file_kind::FileKind;
use crate::syntax::{DirectiveKind, Kind, hash_of};
use crate::table::{Helper, RUNTIME_HEADER, Role, Section, Verdict};

/// It gives the host `exp(float)` and `isnan`, which `<cmath>` has only in `std`.
const MATH_HEADER: &str = "math.h";

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Need {
    pub offset: usize,
    pub what: Needed,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Needed {
    Runtime,
    /// A macro that would break the runtime header, if that came after it.
    RuntimeFirst,
    /// A C header that the file does not include, and whether HIP's runtime header brings it.
    Library {
        header: String,
        runtime_brings: bool,
    },
}

/// What is missing at the top of a file.
#[derive(Default)]
pub struct Missing<'a> {
    pub runtime: bool,
    pub libraries: Vec<&'a str>,
}

/// The first need of each kind in each branch.
pub fn needs(unit: &Unit, includes: &[Include]) -> Vec<Need> {
    let syntax = &unit.syntax;
    let mut seen = FxHashSet::default();
    let mut needs = Vec::new();
    let place = |at: usize| (unit.branch(at).span.start, at < syntax.code().end);
    let mut add = |at: usize, what: Needed| {
        let is_built = unit.can_build(at) && unit.is_ported(at);
        if is_built && seen.insert((place(at), what.clone())) {
            needs.push(Need { offset: syntax.start(at), what });
        }
        is_built
    };
    // Most names can only ask for the runtime, and the first in a branch has done that.
    let mut has_runtime = None;
    for hit in &unit.hits {
        if (hit.entry.has(Role::IsUnasked) || has_runtime != Some(place(hit.at)))
            && let Some(what) = need_of(unit, hit, includes)
            && !unit.sites.original.contains(&hash_of(syntax.text(hit.at)))
            && !unit.is_declared_at(hit.at)
        {
            let is_runtime = what == Needed::Runtime && hit.at < syntax.code().end;
            if add(hit.at, what) && is_runtime {
                has_runtime = Some(place(hit.at));
            }
        }
    }
    for launch in &unit.launches {
        add(launch.open, Needed::Runtime);
    }
    for name in unit
        .defines()
        .map(|define| define.tokens.start)
        .filter(|&name| may_break_headers(syntax.text(name)))
    {
        add(name, Needed::RuntimeFirst);
    }
    needs.sort();
    needs
}

fn may_break_headers(name: &[u8]) -> bool {
    !name.starts_with(b"_") && (name.len() <= 3 || name.iter().any(u8::is_ascii_lowercase))
}

fn need_of(unit: &Unit, &Hit { at, entry }: &Hit, includes: &[Include]) -> Option<Needed> {
    let (syntax, table) = (&unit.syntax, unit.table);
    let is_runtime_twin = entry.has(Role::IsTwin)
        && table.original(syntax.text(at)).is_some_and(|(_, library)| library == "runtime");
    if !is_runtime_twin
        && !entry.has_any(&[
            Role::DeviceMarker,
            Role::RuntimeName,
            Role::VectorType,
            Role::HasRows,
            Role::IsUnasked,
        ])
        || syntax.is_member_access(at)
    {
        return None;
    }
    if entry.has(Role::IsUnasked) {
        (syntax.is(at + 1, b'(') || syntax.text(at)[0].is_ascii_uppercase()).then_some(())?;
        let header = table.row(Section::Unasked, syntax.text(at))?.header.as_ref()?;
        let is_included =
            || includes.iter().take(256).any(|include| is_c_header(&include.path, header));
        // `::exp` may be what an earlier run made of `std::exp`.
        let is_global = || {
            syntax.path_start(at) == at
                && !(syntax.kind(at - 1) == Kind::Scope && entry.has(Role::ExactMath))
        };
        let has_overloads = || header == MATH_HEADER && is_marked_device_only(unit, at);
        let runtime_brings = entry.has(Role::RuntimeBrings);
        return (!is_included() && is_global() && !has_overloads())
            .then(|| Needed::Library { header: header.clone(), runtime_brings });
    }
    let is_runtime = !entry.has(Role::HasRows)
        || entry.has_any(&[Role::DeviceMarker, Role::RuntimeName, Role::VectorType])
        || table.rows(entry).last().is_some_and(|row| {
            row.origin.library == "runtime" || syntax.text(at).starts_with(b"__")
        });
    // A macro's body is read where the macro is used, which is after any include that matters.
    let in_macro =
        syntax.directive_of(at).is_some_and(|directive| directive.kind == DirectiveKind::Define);
    is_runtime.then_some(if in_macro && unit.kind.is_header() {
        Needed::RuntimeFirst
    } else {
        Needed::Runtime
    })
}

/// `<string.h>` or `<cstring>`, given `string.h`.
fn is_c_header(path: &[u8], header: &str) -> bool {
    path == header.as_bytes()
        || (header != MATH_HEADER
            && path.strip_prefix(b"c") == header.strip_suffix(".h").map(str::as_bytes))
}

fn is_marked_device_only(unit: &Unit, at: usize) -> bool {
    let function = || unit.syntax.outer_node_at(at).function();
    unit.roles & (Role::Kernel.bit() | Role::Device.bit()) != 0
        && function().is_some_and(|function| unit.marks_device_only(function.head()))
}

/// Reads a file and its headers in the compiler's order.
struct Reading<'a, 'c> {
    context: &'c Context<'a>,
    visited: FxHashSet<*const super::Facts>,
    has_macro: bool,
    missing: Missing<'a>,
}

impl<'a, 'c> Reading<'a, 'c> {
    fn new(context: &'c Context<'a>) -> Self {
        let visited = FxHashSet::with_capacity_and_hasher(context.visible.len(), FxBuildHasher);
        Self { context, visited, has_macro: false, missing: Missing::default() }
    }

    /// Returns whether the runtime header is sure to be there after the file.
    fn read(&mut self, file: &'a dyn Included, mut provided: bool, depth: usize) -> bool {
        const DEEPEST: usize = 200;
        let facts = file.facts();
        if depth > DEEPEST || !self.visited.insert(facts) {
            return false;
        }
        let mut until = if provided { usize::MAX } else { 0 };
        let mut needs = facts.needs.get().into_iter().flatten().peekable();
        for (nth, include) in
            facts.includes.iter().enumerate().filter(|(_, include)| include.can_build)
        {
            while let Some(need) = needs.next_if(|need| need.offset < include.offset) {
                self.meet(need, need.offset < until);
            }
            provided = include.offset < until;
            let provides = match file.header(nth) {
                Some(header) => self.read(header, provided, depth + 1),
                None if include.may_be_added && !std::ptr::eq(facts, self.context.file.facts()) => {
                    false
                }
                None if self.context.is_runtime_header(include) => {
                    self.missing.runtime |= self.has_macro && !provided;
                    true
                }
                None => false,
            };
            until = until.max(if provides { include.holds_until } else { 0 });
        }
        needs.for_each(|need| self.meet(need, need.offset < until));
        until == usize::MAX
    }

    fn meet(&mut self, need: &'a Need, has_runtime: bool) {
        match &need.what {
            Needed::Runtime => self.missing.runtime |= !has_runtime,
            Needed::RuntimeFirst => self.has_macro |= !has_runtime,
            Needed::Library { header, .. }
                if self.context.includes_any(|path| is_c_header(path, header)) => {}
            Needed::Library { runtime_brings: true, .. } => self.missing.runtime |= !has_runtime,
            Needed::Library { header, .. } if self.missing.libraries.contains(&header.as_str()) => {
            }
            Needed::Library { header, .. } => self.missing.libraries.push(header),
        }
    }
}

impl<'a> Context<'a> {
    /// What a file that nvcc compiled lacks, for itself or for its headers.
    pub fn missing_headers(&self) -> Missing<'a> {
        self.file.facts().needs_of(self.unit());
        let mut reading = Reading::new(self);
        let provided = reading.read(self.file, false, 0);
        // The macros of a header may spell `__global__` for a file that names nothing else.
        let uses_macros = !provided
            && self.visible.iter().any(|facts| facts.has_gpu_macro && facts.language.is_cuda());
        reading.missing.runtime |= uses_macros;
        reading.missing
    }

    /// The file's own includes bring the runtime header before this offset.
    pub fn has_runtime_at(&self, offset: usize) -> bool {
        let mut reading = Reading::new(self);
        reading.visited.insert(self.file.facts());
        let includes = self.file.facts().includes.iter().enumerate();
        includes.filter(|(_, include)| (include.offset..include.holds_until).contains(&offset)).any(
            |(nth, include)| match self.file.header(nth) {
                Some(header) => reading.read(header, false, 0),
                None => self.is_runtime_header(include),
            },
        )
    }
}

impl Unit<'_> {
    /// The path is that of HIP's runtime header, or is ported to it.
    fn is_runtime_header(&self, Include { path, library, .. }: &Include) -> bool {
        **path == *RUNTIME_HEADER.as_bytes()
            || library.is_some()
                && (self.table.header(path)).is_some_and(|row| {
                    matches!(
                        self.table.verdict(row),
                        Verdict::Rename { target: RUNTIME_HEADER, .. }
                    )
                })
    }

    /// Marks the includes that stand where a port adds one. An includer must not count on them, or
    /// its own port would depend on whether this file had been ported before it.
    pub(super) fn mark_added(&self, includes: &mut [Include]) {
        let syntax = &self.syntax;
        let gets_runtime = self.kind == FileKind::CudaSource
            || self.roles & (Role::Kernel.bit() | Role::Device.bit()) != 0;
        let (mut is_open, mut is_first, mut has_added_runtime) = (true, true, false);
        let mut next = 0;
        for include in includes {
            let between = &syntax.directives[next..include.directive];
            is_open |= between.iter().any(|it| it.kind.opens_group() || it.kind.continues_group());
            next = include.directive + 1;
            let is_runtime = self.is_runtime_header(include);
            let is_at_top = syntax.directives[include.directive].next_code == syntax.code().start;
            has_added_runtime |= is_runtime
                && gets_runtime
                && is_first
                && is_at_top
                && include.holds_until == usize::MAX;
            // A port removes a second include of the runtime, so that one shares the first one's mark.
            include.may_be_added = if is_runtime { has_added_runtime } else { is_open };
            let is_ours = include.library.is_some() || Helper::included_by(&include.path).is_some();
            is_first &= is_ours || matches!(&*include.path, b"stdafx.h" | b"pch.h");
            is_open = is_runtime || is_open && is_ours;
            include.may_be_added &= is_ours;
        }
    }
}
