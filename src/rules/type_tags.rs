//! Drops the `struct` or `enum` before a type whose twin is only a typedef.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::NodeKind;
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let tagged = |role| context.names_with(role).filter(|&at| syntax.may_be_tagged(at));
    let renamed = tagged(Role::Untagged)
        .filter(|&at| context.use_at(at).is_some_and(|found| found.target().is_some()));
    // A project that also builds without a toolkit may have vectors of its own.
    let vectors = tagged(Role::VectorType)
        .filter(|&at| context.is_cuda(at) && !context.declares(syntax.text(at)));
    for at in renamed.chain(vectors) {
        let Some(tag) = syntax.node_at(at).parent().and_then(|it| it.of_kind(NodeKind::Elaborated))
        else {
            continue;
        };
        // A tag needed no header, and a typedef does.
        let fix = fixes.at(tag.span().start).need_runtime();
        match tag
            .parent()
            .filter(|it| it.only_child().is_some() && syntax.can_comment_out(it.tokens()))
        {
            Some(declaration) => fix.wrap(Layer::Outer, declaration.span(), "/* ", " */"),
            None => fix.remove_word(syntax, tag.token()),
        };
    }
}
