//! Keeps sums and differences of `void*`, which nvcc and g++ count in bytes and clang refuses.

use rustc_hash::FxHashSet;

use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.language.is_cuda() || context.kind == FileKind::C {
        return;
    }
    let mut done = FxHashSet::default();
    for operand in context.syntax.void_addends(|name| context.may_be_void_pointer(name)) {
        // The sum is a `void*` in its turn.
        let mut next = Some(operand.with_parentheses());
        while let Some(operand) = next.filter(|&it| done.insert(it)) {
            next = step(context, operand, fixes).map(Node::with_parentheses);
        }
    }
}

/// Wraps an operand that is a `void*` in a sum or a difference, and returns that operation.
fn step<'a>(context: &Context<'a>, operand: Node<'a>, fixes: &mut Fixes) -> Option<Node<'a>> {
    let operation = operand.parent().filter(|it| !it.is(NodeKind::Unary))?;
    let is_left = operand.next_sibling().is_some();
    let is_stepped = match operation.operator() {
        b"+" => true,
        b"-" | b"+=" | b"-=" => is_left,
        _ => false,
    };
    (is_stepped && context.is_cuda(operation.token()) && !operand.has_directive()).then_some(())?;
    matches!(context.type_of(operand), Type::Pointer(it) if *it == Type::Void).then_some(())?;
    let fix = fixes.at(operation.name_span().start).need_helper("void_pointer");
    fix.wrap(Layer::Conversion, operand.span(), "hipify::bytewise(", ")");
    Some(operation)
}
