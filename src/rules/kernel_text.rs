//! Reports kernels that a program keeps in strings, to compile them while it runs.

use memchr::memmem;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::Kind;
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let mark = Role::Kernel.first_name();
    let finder = memmem::Finder::new(mark);
    for at in context.rare_tokens(Kind::Text) {
        let text = &syntax.source[syntax.span(at)];
        let Some(found) = finder.find(text) else { continue };
        // A message that mentions the keyword declares nothing after it.
        if text[found..].contains(&b'(') && context.is_cuda(at) {
            let start = syntax.start(at) + found;
            fixes.report(Rule::KernelInString, start..start + mark.len(), mark);
        }
    }
}
