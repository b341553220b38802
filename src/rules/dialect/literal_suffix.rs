//! Puts a blank into `"%"PRId64`, which clang reads as a literal with a suffix.

use crate::model::Context;
use crate::rules::Proposals;
use crate::syntax::Kind;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for at in context.landmarks(Kind::Text) {
        let is_macro = |name: &[u8]| name[0].is_ascii_uppercase() || name.starts_with(b"__");
        if syntax.is_name(at + 1)
            && syntax.touches_next(at)
            && is_macro(syntax.text(at + 1))
            && context.is_cuda(at)
        {
            proposals.insert(syntax.end(at), " ");
        }
    }
}
