//! Reports calls of the runtime from device code, which only CUDA's device runtime serves.

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Space};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for found in context.uses.iter().filter(|found| found.mapping.origin.library == "runtime") {
        let (at, name) = (found.name, syntax.text(found.name));
        // The runtime's other names are types, and functions such as `make_hipExtent` that need no host.
        if syntax.is_called(at)
            && !name.ends_with(b"_t")
            && found.target().is_some_and(|target| target.starts_with("hip"))
            && context.space_at(at) == Space::Device
        {
            fixes.report(Rule::RuntimeCallFromKernel, syntax.span(at), name);
        }
    }
}
