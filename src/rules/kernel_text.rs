//! Reports kernels that a program keeps in strings, to compile them while it runs.

use memchr::memmem;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::Context;
use crate::syntax::Kind;

const MARK: &str = "__global__";

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let finder = memmem::Finder::new(MARK);
    for at in context.landmarks(Kind::Text) {
        let text = &syntax.source[syntax.span(at)];
        let Some(found) = finder.find(text) else { continue };
        // A message that mentions the keyword declares nothing after it.
        if text[found..].contains(&b'(') && context.is_cuda(at) {
            let start = syntax.start(at) + found;
            proposals.flag(Rule::KernelInString, start..start + MARK.len(), MARK);
        }
    }
}
