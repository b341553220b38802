//! Reports calls of the runtime from device code, which only CUDA's device runtime serves.

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Space};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for found in context.uses.iter().filter(|found| syntax.is(found.name + 1, b'(')) {
        let (at, name) = (found.name, syntax.text(found.name));
        if name.starts_with(b"cuda")
            && !name.ends_with(b"_t")
            && found.mapping.origin.library == "runtime"
            && found.target().is_some()
            && context.space_at(at) == Space::Device
        {
            proposals.flag(Rule::RuntimeCallFromKernel, syntax.span(at), name);
        }
    }
}
