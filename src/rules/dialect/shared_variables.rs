//! Drops the `__device__` of `__device__ __shared__`, which clang refuses inside a function.

use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let marks = context.nodes_with(Role::SharedMemory).filter(|it| context.is_cuda(it.token()));
    for declaration in marks.filter_map(Node::parent).filter(|it| it.function().is_some()) {
        let attributes = declaration.children_of(NodeKind::Attribute).map(Node::token);
        for at in
            attributes.filter(|&at| context.has_role(at, Role::Device) && context.is_ported(at))
        {
            fixes.at(context.syntax.start(at)).remove_word(context.syntax, at);
        }
    }
}
