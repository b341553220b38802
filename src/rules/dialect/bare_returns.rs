//! Gives a value to a `return;` in a function that has a result. nvcc only warns, and leaves the
//! result undefined, so any value keeps the meaning.

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::NodeKind;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    for keyword in syntax.bare_returns().filter(|&at| context.is_cuda(at)) {
        // The function's head is known without a parse of its body.
        let Some(function) = syntax.outer_node_at(keyword).function() else { continue };
        let Type::Function(result) = context.type_of(function) else { continue };
        let is_written = function.parent().is_some_and(|it| !it.has_specifier("auto"));
        let is_reference = function.child(NodeKind::Reference).is_some();
        if is_written
            && !is_reference
            && (result.is_arithmetic() || matches!(*result, Type::Pointer(_)))
            && syntax.node_at(keyword).function() == Some(function)
        {
            fixes.at(syntax.start(keyword)).wrap(Layer::Outer, syntax.span(keyword), "", " {}");
        }
    }
}
