//! Puts a blank into `"%"PRId64`, which clang reads as a literal with a suffix.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::Kind;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for at in context.rare_tokens(Kind::Text) {
        let is_macro = |name: &[u8]| name[0].is_ascii_uppercase() || name.starts_with(b"__");
        if syntax.is_name(at + 1)
            && syntax.touches_next(at)
            && is_macro(syntax.text(at + 1))
            && context.is_cuda(at)
        {
            fixes.at(syntax.start(at)).wrap(Layer::Value, syntax.span(at), "", " ");
        }
    }
}
