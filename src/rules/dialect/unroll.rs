//! Mends the `#pragma unroll` that nvcc accepts in a macro's body, or where no loop follows.

use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Directive, DirectiveKind, Kind, Syntax, is_macro_like};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    in_macros(context, fixes);
    without_loop(context, fixes);
}

fn in_macros(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for body in context.defines().map(|define| syntax.macro_body(define)) {
        let words = || body.clone().map(|at| syntax.text(at));
        if words().take(3).eq([&b"#"[..], b"pragma", b"unroll"]) && context.is_ported(body.start) {
            let pragma = words().skip(2).collect::<Vec<_>>().join(&b' ');
            let operator = [b"_Pragma(\"", &pragma[..], b"\")"].concat();
            fixes.at(syntax.start(body.start)).overwrite(syntax.span_of(&body), operator);
        }
    }
}

fn without_loop(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let is_unroll = |directive: &Directive| {
        directive.kind == DirectiveKind::Pragma && syntax.text(directive.tokens.start) == b"unroll"
    };
    for (index, pragma) in syntax.directives.iter().enumerate().filter(|(_, it)| is_unroll(it)) {
        let next = syntax.directives.get(index + 1).filter(|it| it.next_code == pragma.next_code);
        let is_idle = match next {
            Some(next) => is_unroll(next),
            None => {
                context.has_role(pragma.next_code, Role::Barrier)
                    || !may_start_loop(syntax, pragma.next_code)
            }
        };
        let is_one_line = !syntax.source[pragma.span.clone()].contains(&b'\n');
        if is_idle && is_one_line && context.is_cuda(pragma.tokens.start) {
            fixes.at(pragma.span.start).wrap(Layer::Outer, pragma.span.clone(), "// ", "");
        }
    }
}

fn may_start_loop(syntax: &Syntax, at: usize) -> bool {
    match syntax.kind(at) {
        // A macro may stand for a loop.
        Kind::Name => syntax.is_any(at + 1, b"({;") || is_macro_like(syntax.text(at)),
        Kind::End | Kind::Punct(b'[') => true,
        _ => matches!(syntax.text(at), b"for" | b"while" | b"do"),
    }
}
