//! What a file passes on to the files that include it.

use std::sync::{Mutex, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::exports::Exports;
use super::layer::Layering;
use super::macros::Operands;
use super::name_set::NameFilter;
use super::runtime::{self, Need};
use super::status::StatusNames;
use super::{Language, Unit};
use crate::catalog::Rule;
use crate::syntax::{DirectiveKind, Keyword, Kind, Syntax};
use crate::table::Role;

#[derive(Clone, Debug)]
pub struct Include {
    pub path: Box<[u8]>,
    pub is_quoted: bool,
    /// The index of its directive.
    pub directive: usize,
    pub offset: usize,
    /// A build for AMD may read it.
    pub can_build: bool,
    /// Code up to this offset can count on the header. One that is included in braces serves none.
    pub holds_until: usize,
    /// The library that has a header by this path.
    pub library: Option<Box<str>>,
    /// A port may have put it there.
    pub may_be_added: bool,
}

/// `using namespace path;`, or with an alias `namespace alias = path;`.
#[derive(Clone, Debug, PartialEq)]
pub struct UsingDirective {
    pub alias: Box<[u8]>,
    pub path: Box<[u8]>,
}

/// What the port of a file does at one place in the body of one of its macros.
#[derive(Debug)]
pub struct MacroFix {
    pub offset: usize,
    /// The rule's place in the list of rules.
    pub author: usize,
    /// Each piece of text that it puts in.
    pub texts: Vec<Vec<u8>>,
    /// It is right whatever the macro's arguments are.
    pub is_general: bool,
    pub includes_something: bool,
    /// Its findings, and whether a comment allows each.
    pub findings: Vec<(Rule, bool)>,
}

/// These are small, and are kept for every header. All else comes from its [`Unit`] on demand.
#[derive(Debug, Default)]
pub struct Facts {
    pub language: Language,
    pub includes: Vec<Include>,
    /// A macro names one more header.
    pub has_computed_include: bool,
    pub(super) layering: Layering,
    /// The hashes of the table's names that it declares outside functions.
    pub(super) declared: FxHashSet<u64>,
    /// Those of them that do not mimic the toolkit's.
    pub(super) original: FxHashSet<u64>,
    pub(super) exports: OnceLock<Exports>,
    pub(super) macro_names: NameFilter,
    /// The names that it declares as `void*`, in any scope.
    pub(super) void_pointers: NameFilter,
    pub(super) status_names: StatusNames,
    /// One of its macros does.
    pub(super) needs_expansion: bool,
    /// In order. The first includer that expands one of its macros works them out.
    pub macro_fixes: OnceLock<Vec<MacroFix>>,
    /// One of its macros spells a keyword of GPU code.
    pub(super) has_gpu_macro: bool,
    /// It has `__CUDA_ARCH__` in code or in a macro, and not only in conditions.
    pub(super) has_arch_as_value: bool,
    /// It has a template, and what may be a list of one item.
    pub has_generic_list: bool,
    /// Whether a template has what goes wrong with a vector. The first includer that could pass
    /// one works that out.
    pub minds_vectors: OnceLock<bool>,
    /// By its token, whether a value of a template's parameter may become an integer, there or in
    /// another template. The first includer that passes a half works that out.
    pub converts_parameter: Mutex<FxHashMap<usize, bool>>,
    pub(super) using_directives: Vec<UsingDirective>,
    /// Those of its names, and of the names that its twins stand for.
    pub(super) roles: u128,
    /// The libraries whose names the file uses.
    pub(super) libraries: Vec<String>,
    /// It mentions a complex or a long double type.
    pub(super) has_wide_math: bool,
    /// Where it counts on headers that nvcc includes unasked, in order.
    pub(super) needs: OnceLock<Vec<Need>>,
}

impl Facts {
    pub fn of(unit: &Unit) -> Self {
        let mut includes = includes(unit);
        unit.mark_added(&mut includes);
        let in_directives = unit.hits_in(unit.syntax.code().end..usize::MAX);
        let has_template = unit.syntax.has_template();
        Self {
            language: Language::for_includers(unit),
            needs: OnceLock::new(),
            layering: Layering::of(unit, &includes),
            has_computed_include: unit.syntax.directives.iter().any(|it| {
                it.kind == DirectiveKind::Include && unit.syntax.is_name(it.tokens.start)
            }),
            includes,
            declared: unit.sites.shared.clone(),
            original: unit.sites.original.clone(),
            exports: OnceLock::new(),
            macro_names: NameFilter::of_macros(unit),
            void_pointers: NameFilter::of_void_pointers(unit),
            needs_expansion: unit.defines().any(|define| {
                unit.worth_of_body(define).holds(Operands::default())
                    && unit.can_build(define.tokens.start)
            }),
            status_names: StatusNames::of(unit),
            macro_fixes: OnceLock::new(),
            has_gpu_macro: in_directives
                .iter()
                .any(|hit| hit.entry.has(Role::DeviceMarker) && unit.can_build(hit.at)),
            has_arch_as_value: unit.hits_with(Role::IsMacro).any(|hit| {
                unit.syntax.directive_of(hit.at).is_none_or(|it| it.kind == DirectiveKind::Define)
                    && unit.table.is_arch_macro(unit.syntax.text(hit.at))
            }),
            has_generic_list: has_template && unit.syntax.may_have_lone_item(),
            minds_vectors: OnceLock::new(),
            converts_parameter: Mutex::default(),
            using_directives: using_directives(unit),
            roles: unit.twins().fold(unit.roles, |roles, twin| roles | twin.entry.roles()),
            libraries: libraries(unit),
            has_wide_math: unit.hits_with(Role::NotArithmetic).next().is_some()
                || has_long_double(&unit.syntax),
        }
    }

    /// It gives CUDA's names the meaning of HIP's, in every configuration.
    pub fn is_amd_side_of_layer(&self) -> bool {
        self.layering.aliases.rename_cuda() && self.language != Language::Ported
    }

    /// A file that includes it may need a port although it has no name of the toolkit's itself. It
    /// may take this one's language, or compute with one of its types or values.
    pub fn concerns_includers(&self) -> bool {
        let roles = [Role::ShiftedEnum, Role::Renumbered, Role::HasOtherOrder];
        self.language != Language::Plain
            || roles.iter().chain(&Role::HANDLES).any(|role| self.roles & role.bit() != 0)
    }

    /// It does so in some configuration.
    pub fn renames_cuda(&self) -> bool {
        self.layering.renames_cuda
    }

    pub(super) fn needs_of(&self, unit: &Unit) -> &[Need] {
        self.needs.get_or_init(|| runtime::needs(unit, &self.includes))
    }

    /// Adds what includers may ask for, while the file's tokens are at hand.
    pub fn complete(&self, unit: &Unit) {
        self.needs_of(unit);
        if unit.kind.is_header() && unit.syntax.is_parsed() {
            self.exports.get_or_init(|| Exports::of(unit));
        }
    }
}

fn has_long_double(syntax: &Syntax) -> bool {
    syntax.of_kinds(syntax.all(), [Kind::Word(Keyword::Type)]).any(|at| {
        syntax.is_word(at + 1, Keyword::Type)
            && matches!(
                (syntax.text(at), syntax.text(at + 1)),
                (b"long", b"double") | (b"double", b"long")
            )
    })
}

fn includes(unit: &Unit) -> Vec<Include> {
    let syntax = &unit.syntax;
    let directives = syntax.directives.iter().enumerate();
    (directives.filter(|(_, directive)| directive.kind == DirectiveKind::Include))
        .filter_map(|(index, directive)| {
            let (at, offset) = (directive.tokens.start, directive.span.start);
            let path = syntax.header_path(at)?;
            let in_braces = unit.is_in_brackets(directive.next_code);
            Some(Include {
                path: path.into(),
                is_quoted: syntax.kind(at) == Kind::Text,
                directive: index,
                offset,
                can_build: unit.can_build(at),
                holds_until: if in_braces || !unit.can_build(at) {
                    0
                } else {
                    unit.branches.holds_until(offset)
                },
                library: unit.table.header(path).map(|row| row.origin.library.as_str().into()),
                may_be_added: false,
            })
        })
        .collect()
}

fn using_directives(unit: &Unit) -> Vec<UsingDirective> {
    const MOST: usize = 64;
    let mut directives = Vec::new();
    for keyword in unit.rare_tokens(Kind::Word(Keyword::Namespace)) {
        let Some((alias, path)) = unit.syntax.using_directive_at(keyword) else { continue };
        let directive =
            UsingDirective { alias: alias.into(), path: unit.syntax.joined(path).into() };
        if directives.len() < MOST && !directives.contains(&directive) {
            directives.push(directive);
        }
    }
    directives
}

fn libraries(unit: &Unit) -> Vec<String> {
    let mut libraries: Vec<String> = Vec::new();
    for hit in unit.hits.iter().filter(|hit| hit.entry.has(Role::HasRows)) {
        // A row with `with` follows from the libraries that are used, and shows none by itself.
        for row in unit.table.rows(hit.entry).filter(|row| row.with.is_empty()) {
            if !libraries.contains(&row.origin.library)
                && !unit.is_declared_at(hit.at)
                && unit.can_build(hit.at)
            {
                libraries.push(row.origin.library.clone());
            }
        }
    }
    libraries
}
