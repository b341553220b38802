//! Drops the `__device__` of `__device__ __shared__`, which clang refuses inside a function.

use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let has_device =
        |at: usize| context.hits_in(at - 3..at + 4).iter().any(|hit| hit.entry.has(Role::Device));
    let marks = context
        .names_with(Role::SharedMemory)
        .filter(|&at| has_device(at) && context.is_cuda(at))
        .map(|at| context.syntax.node_at(at));
    for declaration in marks.filter_map(Node::parent).filter(|it| it.function().is_some()) {
        let attributes = declaration.children_of(NodeKind::Attribute).map(Node::token);
        for at in
            attributes.filter(|&at| context.has_role(at, Role::Device) && context.is_ported(at))
        {
            fixes.at(context.syntax.start(at)).remove_word(context.syntax, at);
        }
    }
}
