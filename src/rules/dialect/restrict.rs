//! Removes `__restrict__` from a number, where nvcc ignores it and clang refuses it.

use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::NodeKind;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if !context.kind.is_cuda() {
        return;
    }
    for at in syntax.bare_restricts().filter(|&at| context.is_cuda(at)) {
        let mut around = syntax.node_at(at).and_ancestors();
        let declaration =
            around.find(|it| matches!(it.kind(), NodeKind::Parameter | NodeKind::Declaration));
        let specifier = declaration.and_then(|it| it.type_specifier());
        if specifier.is_some_and(|it| context.named_type(it).is_arithmetic()) {
            fixes.at(syntax.start(at)).remove_word(syntax, at);
        }
    }
}
