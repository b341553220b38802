//! Casts the status of an unchecked call to `void`. HIP's status type is `[[nodiscard]]` and CUDA's
//! is not, so each such call would otherwise give a warning.

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::Context;

pub fn check(context: &Context, fixes: &mut Fixes) {
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    let syntax = context.syntax;
    for call in context.discarded_statuses().filter(|call| context.is_cuda(call.start)) {
        // Without the arguments, so that the cast goes if a macro's use is written out.
        let callee = syntax.span_of(&call);
        fixes.at(callee.start).wrap(Layer::Outer, callee, "(void)", "");
    }
}
