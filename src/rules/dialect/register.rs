//! Removes `register`, which nvcc accepts and C++17 does not.

use crate::file_kind::FileKind;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Keyword, Kind};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if context.kind == FileKind::C {
        return;
    }
    for at in context.rare_tokens(Kind::Word(Keyword::Register)).filter(|&at| context.is_cuda(at)) {
        let mut declaration = (at..at + 16).take_while(|&at| !syntax.is_any(at, b";=,"));
        let names_a_register = declaration.any(|at| syntax.is_word(at, Keyword::Asm));
        let is_macro_name = syntax.kind(at - 1) == Kind::End && syntax.directive_of(at).is_some();
        if !names_a_register && !is_macro_name && syntax.kind(at + 1) != Kind::End {
            fixes.at(syntax.start(at)).remove_word(syntax, at);
        }
    }
}
