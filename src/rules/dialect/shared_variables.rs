//! Drops the `__device__` of `__device__ __shared__`, which clang refuses inside a function.

use crate::analysis::Context;
use crate::rules::Proposals;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for shared in context.names_with(Role::SharedMemory) {
        let is_device = |&at: &usize| context.has_role(at, Role::Device);
        if let Some(device) = [shared - 1, shared + 1].into_iter().find(is_device)
            && syntax.scope_at(shared).in_function
            && context.is_cuda(shared)
            && context.is_ported(device)
        {
            proposals.remove_word(syntax, device);
        }
    }
}
