//! Names the type of a grid or a block in braces, since clang parses no bare list in a launch.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::NodeKind;
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let launches =
        context.launches.iter().filter(|it| (it.open..it.close).any(|at| syntax.is(at, b'{')));
    let configurations = launches.filter_map(|it| syntax.node_of(it.open, NodeKind::Configuration));
    for part in
        configurations.flat_map(|it| it.children().take(2)).filter(|it| it.is(NodeKind::List))
    {
        if context.is_ported(part.token()) {
            fixes.at(part.span().start).wrap(
                Layer::Value,
                part.span(),
                Role::GridType.first_name(),
                "",
            );
        }
    }
}
