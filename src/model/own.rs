//! The names that a project declares itself although the table knows them.

use std::hash::BuildHasher;
use std::ops::{Range, RangeInclusive};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use super::{Hit, Reach, Unit};
use crate::syntax::{Declaration, Declared, DirectiveKind, Keyword, Kind, LONGEST_LOOK, ScopeKind};
use crate::table::Role;

/// A declaration outside any function.
#[derive(Clone, Debug, PartialEq)]
pub struct Own {
    pub name: Box<[u8]>,
    /// The innermost class or namespace with a name; empty if there is none.
    pub scope: Box<[u8]>,
    pub what: Declared,
    /// How many arguments a function takes.
    pub arity: RangeInclusive<usize>,
    /// A function whose first parameter is neither a number nor a template's parameter.
    pub takes_class: bool,
    /// It stands for the toolkit's name where that is absent, as a fallback or a prototype does.
    pub mimics_toolkit: bool,
}

impl Own {
    pub const MARKS: usize = 1024;

    pub fn mark_of(name: &[u8]) -> u16 {
        (FxBuildHasher.hash_one(name) % Self::MARKS as u64) as u16
    }
}

#[derive(Default)]
pub struct Declarations {
    pub shared: Vec<Own>,
    /// By the token of the name: whether the declaration mimics the toolkit's.
    pub sites: FxHashMap<usize, bool>,
    /// For each local name, where it is visible, in order.
    locals: FxHashMap<Box<[u8]>, Vec<Range<usize>>>,
}

impl Declarations {
    pub fn of(unit: &Unit) -> Self {
        let syntax = &unit.syntax;
        let mut found = Self::default();
        let mut seen = FxHashSet::default();
        for &Hit { at, entry } in &unit.hits {
            // In `void __launch_bounds__(256) kernel()` the attribute only looks like a function.
            if entry.has(Role::DeviceMarker)
                && syntax.is(at + 1, b'(')
                && syntax.kind(at - 1) != Kind::End
            {
                continue;
            }
            let Some(declaration) =
                syntax.declaration_at(at).or_else(|| other_declaration(unit, at))
            else {
                continue;
            };
            if let Some(extent) = syntax.local_extent(at) {
                found.sites.insert(at, false);
                let extents = found.locals.entry(syntax.text(at).into()).or_default();
                match extents.last_mut() {
                    Some(last) if last.end >= extent.start => last.end = last.end.max(extent.end),
                    _ => extents.push(extent),
                }
                continue;
            }
            let own = describe(unit, at, &declaration);
            found.sites.insert(at, own.mimics_toolkit);
            let identity = (
                own.name.clone(),
                own.scope.clone(),
                own.arity.clone(),
                own.takes_class,
                own.mimics_toolkit,
            );
            if unit.can_build(at) && seen.insert(identity) {
                found.shared.push(own);
            }
        }
        found
    }

    pub fn is_local(&self, name: &[u8], at: usize) -> bool {
        self.locals.get(name).is_some_and(|extents| {
            extents
                .get(extents.partition_point(|extent| extent.end <= at))
                .is_some_and(|extent| extent.start <= at)
        })
    }
}

/// A macro's parameter, or a `using std::max;` that hides the global name.
fn other_declaration(unit: &Unit, at: usize) -> Option<Declaration> {
    let syntax = &unit.syntax;
    let declares = match syntax.directive_of(at) {
        Some(define) => {
            define.kind == DirectiveKind::Define && at < syntax.macro_body(define).start
        }
        None => {
            syntax.is(at + 1, b';')
                && syntax.is_word(syntax.path_start(at) - 1, Keyword::Using)
                && syntax.scope_at(at).open != 0
                && unit.has_role(at, Role::MinMax)
        }
    };
    declares.then_some(Declaration { what: Declared::Value, type_name: 0, indirection: 0 })
}

fn describe(unit: &Unit, at: usize, declaration: &Declaration) -> Own {
    let syntax = &unit.syntax;
    let named = syntax.scopes_around(at).find_map(|scope| match scope.kind {
        ScopeKind::Enum
            if !syntax
                .top_level(scope.statement..scope.open)
                .any(|at| syntax.is_word(at, Keyword::Class)) =>
        {
            None
        }
        // The members of an unnamed struct are not global either.
        ScopeKind::Class => Some(scope.name.map_or(&b"{}"[..], |name| syntax.text(name))),
        _ => scope.name.map(|name| syntax.text(name)),
    });
    let parameters = syntax.arguments(at + 1).filter(|_| declaration.what == Declared::Function);
    let is_prototype = parameters.is_some() && syntax.body_after(at + 1).is_none();
    let branch = unit.branch(at);
    let mimics_toolkit = named.is_none()
        && !branch.amd_only
        && !defines_as_hip(unit, at, declaration)
        && (branch.reach != Reach::On
            || (declaration.what == Declared::Type
                && unit.has_role(declaration.type_name, Role::HasRows))
            || (is_prototype && repeats_toolkit_prototype(unit, at, declaration)));
    Own {
        name: syntax.text(at).into(),
        scope: named.unwrap_or_default().into(),
        what: declaration.what,
        arity: parameters.as_deref().map_or(0..=usize::MAX, |parameters| arity(unit, parameters)),
        takes_class: parameters.is_some_and(|parameters| {
            parameters.first().is_some_and(|first| is_class(unit, at, first))
        }),
        mimics_toolkit,
    }
}

/// `#define cudaMalloc hipMalloc` is the project's own port.
fn defines_as_hip(unit: &Unit, at: usize, declaration: &Declaration) -> bool {
    let define = unit.syntax.directive_of(at).filter(|_| declaration.what == Declared::Macro);
    define.is_some_and(|define| {
        unit.hits_in(at + 1..define.tokens.end).iter().any(|hit| hit.entry.has(Role::Hip))
    })
}

fn repeats_toolkit_prototype(unit: &Unit, at: usize, declaration: &Declaration) -> bool {
    let syntax = &unit.syntax;
    let scope = syntax.scope_at(at);
    let is_extern = |start: usize| {
        syntax.is_word(start, Keyword::Extern) && syntax.kind(start + 1) == Kind::Text
    };
    unit.has_role(declaration.type_name, Role::HasRows)
        && (syntax.statement_start(at).is_some_and(is_extern) || is_extern(scope.statement))
}

fn arity(unit: &Unit, parameters: &[Range<usize>]) -> RangeInclusive<usize> {
    let syntax = &unit.syntax;
    let has = |parameter: &Range<usize>, byte| {
        syntax.top_level(parameter.clone()).any(|at| syntax.is(at, byte))
    };
    if matches!(parameters, [only] if syntax.joined(only.clone()) == b"void") {
        return 0..=0;
    }
    let required = parameters
        .iter()
        .take_while(|parameter| !has(parameter, b'=') && !has(parameter, b'.'))
        .count();
    required..=if parameters.iter().any(|parameter| has(parameter, b'.')) {
        usize::MAX
    } else {
        parameters.len()
    }
}

fn is_class(unit: &Unit, function: usize, parameter: &Range<usize>) -> bool {
    let syntax = &unit.syntax;
    let Some(first) = parameter.clone().find(|&at| !syntax.is_word(at, Keyword::Const)) else {
        return false;
    };
    let head = syntax.statement_start(function).unwrap_or(function)..function;
    let is_template_parameter = (head.take(LONGEST_LOOK)).any(|at| {
        matches!(syntax.kind(at - 1), Kind::Word(Keyword::Typename | Keyword::Class))
            && syntax.text(at) == syntax.text(first)
    });
    syntax.is_name(first)
        && !is_template_parameter
        && super::Number::named(syntax.text(first), unit.table).is_none()
}
