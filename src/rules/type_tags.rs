//! Drops the `struct` or `enum` before a type whose twin is only a typedef.

use super::Proposals;
use crate::model::Context;
use crate::syntax::{Keyword, Kind, ScopeKind};
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for at in context.names_with(Role::Untagged) {
        let keyword = at - 1;
        let is_tagged = matches!(syntax.kind(keyword), Kind::Word(Keyword::Class | Keyword::Enum));
        let heads_body = || {
            syntax.scopes.get(syntax.first_scope_from(at)).is_some_and(|scope| {
                scope.statement < at && matches!(scope.kind, ScopeKind::Class | ScopeKind::Enum)
            })
        };
        if !is_tagged
            || heads_body()
            || context.use_at(at).is_none_or(|found| found.target().is_none())
        {
            continue;
        }
        let statement = syntax.start(keyword)..syntax.end(at + 1);
        let only_declares = syntax.is(at + 1, b';');
        if only_declares && syntax.can_comment_out(keyword..at + 2) {
            proposals.surround(statement, "/* ", " */");
        } else {
            proposals.remove_word(syntax, keyword);
        }
        // A tag needed no header, and a typedef does.
        proposals.need_runtime(syntax.start(keyword));
    }
}
