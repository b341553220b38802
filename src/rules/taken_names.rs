//! Reports the project's names that HIP's runtime header uses for something else.

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Hit};
use crate::syntax::Declared;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let taken = context.hits_with(Role::TakenMacro).chain(context.hits_with(Role::TakenGlobal));
    for &Hit { at, entry } in taken.filter(|hit| hit.at < syntax.code().end) {
        let is_global = || syntax.enclosing(at).is_none() && syntax.local_extent(at).is_none();
        let clashes = syntax.declaration_at(at).is_some_and(|declaration| {
            entry.has(Role::TakenMacro) || (is_global() && declaration.what != Declared::Type)
        });
        if clashes && context.is_cuda(at) {
            proposals.flag(Rule::NameTaken, syntax.span(at), syntax.text(at));
        }
    }
}
