//! Lets `threadIdx` and `blockIdx` serve as a `uint3`. HIP's convert only to `dim3`.

use crate::analysis::Context;
use crate::rules::Proposals;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for at in context.names_with(Role::ThreadIndex) {
        let is_whole_value = syntax.is_any(at + 1, b",);}")
            && (syntax.is_any(at - 1, b"(,={") || syntax.text(at - 1) == b"return");
        if is_whole_value && may_become_vector(context, at) && context.is_cuda(at) {
            proposals.surround(syntax.span(at), "hipify::index(", ")");
            proposals.need_helper("index", syntax.start(at));
        }
    }
}

fn may_become_vector(context: &Context, at: usize) -> bool {
    let syntax = &context.syntax;
    let receiver = match syntax.is(at - 1, b'=') {
        true => context.type_of_operand(at - 2).map(|found| found.name),
        false => syntax.enclosing(at).map(|open| open - 1),
    };
    let receiver = receiver.map_or(&b""[..], |name| syntax.text(name));
    // A macro may go on to write `index.x`, or to paste it, and needs no conversion for either.
    let is_macro = !receiver.is_empty() && !receiver.iter().any(u8::is_ascii_lowercase);
    !matches!(receiver, b"dim3" | b"auto" | b"index" | b"decltype")
        && !is_macro
        && !context.is_own(at, |own| !own.mimics_toolkit)
}
