//! Qualifies a project's global type that has a name from `<complex>`, such as `real`. HIP's compiler
//! includes that header unasked, so after `using namespace std` the bare name is ambiguous.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Declared, Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if !context.opens_namespace(b"std") || !context.sees(Role::DeviceMarker) {
        return;
    }
    let is_global_type = |node: Node| {
        node.declares() == Some(Declared::Type)
            && node.item().parent().is_some_and(|it| it.is(NodeKind::File))
    };
    for path in context.nodes_with(Role::InComplexHeader).filter(|it| it.is(NodeKind::Path)) {
        let is_bare = path.qualifier().is_none() && !path.is_global();
        let is_tagged = path.parent().is_some_and(|it| it.is(NodeKind::Elaborated));
        if is_bare && !is_tagged && syntax.declaration_at(path.token()).is_none() {
            let found = context.resolve(path);
            if !found.is_empty() && found.iter().all(|it| is_global_type(it.node)) {
                let start = path.span().start;
                let scope = if syntax.source[..start].ends_with(b":") { " ::" } else { "::" };
                fixes.at(start).wrap(Layer::Value, path.name_span(), scope, "");
            }
        }
    }
}
