//! Comments out a `#pragma unroll` that no loop follows. nvcc ignores it.

use crate::model::Context;
use crate::rules::Proposals;
use crate::syntax::{Directive, DirectiveKind, Kind, Syntax};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let is_unroll = |directive: &Directive| {
        directive.kind == DirectiveKind::Pragma && syntax.text(directive.tokens.start) == b"unroll"
    };
    for (index, pragma) in syntax.directives.iter().enumerate().filter(|(_, it)| is_unroll(it)) {
        let next = syntax.directives.get(index + 1).filter(|it| it.next_code == pragma.next_code);
        let is_idle = match next {
            Some(next) => is_unroll(next),
            None => !may_start_loop(syntax, pragma.next_code),
        };
        let is_one_line = !syntax.source[pragma.span.clone()].contains(&b'\n');
        if is_idle && is_one_line && context.is_cuda(pragma.tokens.start) {
            proposals.insert(pragma.span.start, "// ");
        }
    }
}

fn may_start_loop(syntax: &Syntax, at: usize) -> bool {
    match syntax.kind(at) {
        // A macro may stand for a loop.
        Kind::Name if syntax.text(at) == b"__syncthreads" => false,
        Kind::Name => {
            syntax.is_any(at + 1, b"({;") || !syntax.text(at).iter().any(u8::is_ascii_lowercase)
        }
        Kind::End | Kind::Punct(b'[') => true,
        _ => matches!(syntax.text(at), b"for" | b"while" | b"do"),
    }
}
