//! Reports `__shared__` variables whose type has a constructor that does something.

use std::cell::LazyCell;

use rustc_hash::FxHashMap;

use crate::catalog::Rule;
use crate::model::Context;
use crate::rules::Proposals;
use crate::syntax::{Declared, Keyword, Kind, LONGEST_LOOK, ScopeKind, Syntax};
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let classes = LazyCell::new(|| constructed_classes(context));
    for shared in context.names_with(Role::SharedMemory).filter(|&at| context.is_cuda(at)) {
        let mut rest = syntax.top_level(shared..usize::MAX).take(32);
        if let Some(name) = rest.find(|&at| syntax.is_any(at + 1, b";[=("))
            && syntax.is_name(name - 1)
            && syntax.path_start(name - 1) == name - 1
            && syntax.declaration_at(name).is_some_and(|found| found.what == Declared::Value)
            && (classes.get(syntax.text(name - 1)).copied())
                .unwrap_or_else(|| context.has_role(name - 1, Role::ConstructedType))
            && let Some(start) = syntax.statement_start(shared)
            && !(start..name).any(|at| syntax.is_word(at, Keyword::Extern))
            && (context.declaration_of(name - 1))
                .is_none_or(|&(site, _)| syntax.local_extent(site).is_none())
        {
            proposals.flag(Rule::SharedConstructor, syntax.span(name), syntax.text(name));
        }
    }
}

/// For each name of a class, whether every class by that name has such a constructor.
fn constructed_classes<'c>(context: &'c Context) -> FxHashMap<&'c [u8], bool> {
    let syntax = &context.syntax;
    let mut classes = FxHashMap::default();
    for class in syntax.scopes.iter().filter(|scope| scope.kind == ScopeKind::Class) {
        let Some(name) = class.name.map(|name| syntax.text(name)) else { continue };
        let members = syntax.top_level(class.open + 1..syntax.skip(class.open)).take(LONGEST_LOOK);
        *classes.entry(name).or_insert(true) &=
            members.filter(|&at| syntax.is_name(at) && context.can_build(at)).any(|at| {
                has_default_value(syntax, at) || (syntax.text(at) == name && does_work(syntax, at))
            });
    }
    classes
}

fn has_default_value(syntax: &Syntax, member: usize) -> bool {
    syntax.is(member + 1, b'=')
        && syntax.declaration_at(member).is_some_and(|found| found.what == Declared::Value)
        && syntax.statement_start(member).is_some_and(|start| {
            !(start..member).any(|at| {
                matches!(
                    syntax.kind(at),
                    Kind::Word(Keyword::Specifier | Keyword::Template | Keyword::Using)
                )
            })
        })
}

/// A constructor without parameters has initializers or statements.
fn does_work(syntax: &Syntax, name: usize) -> bool {
    !syntax.is(name - 1, b'~')
        && syntax.is(name + 1, b'(')
        && syntax.is(name + 2, b')')
        && (syntax.is(name + 3, b':')
            || (syntax.is(name + 3, b'{') && !syntax.is_any(name + 4, b"};")))
}
