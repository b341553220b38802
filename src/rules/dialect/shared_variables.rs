//! Drops the `__device__` of `__device__ __shared__`, which clang refuses inside a function.

use std::collections::BTreeSet;

use crate::model::Context;
use crate::rules::Proposals;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut devices = BTreeSet::new();
    for shared in context.names_with(Role::SharedMemory) {
        let is_device = |&at: &usize| context.has_role(at, Role::Device);
        if syntax.scope_at(shared).in_function && context.is_cuda(shared) {
            devices.extend(
                (0..shared).rev().take_while(is_device).chain((shared + 1..).take_while(is_device)),
            );
        }
    }

    for device in devices.into_iter().filter(|&at| context.is_ported(at)) {
        proposals.remove_word(syntax, device);
    }
}
