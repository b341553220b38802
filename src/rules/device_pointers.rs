//! Keeps arithmetic on `CUdeviceptr`, an integer that becomes a `void*`.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::Context;
use crate::syntax::{Kind, Syntax};
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let types: FxHashSet<usize> = context
        .names_with(Role::DevicePointer)
        .filter(|&at| context.use_at(at).is_some())
        .collect();
    if types.is_empty() {
        return;
    }
    let is_pointer = |last: usize| {
        context
            .type_of_operand(last)
            .is_some_and(|found| found.indirection == 0 && types.contains(&found.name))
    };
    for last in syntax.of_kinds(syntax.all(), [Kind::Name, Kind::Punct(b']')]) {
        let Some(start) = syntax
            .postfix_start(last)
            .filter(|_| syntax.is_arithmetic_operator(last + 1) || syntax.is_any(last + 1, b");,"))
        else {
            continue;
        };
        let is_cast = syntax.is(start - 1, b')')
            && syntax.partner(start - 1).is_some_and(|open| is_cast(syntax, open));
        let is_cast_to_pointer = is_cast && types.contains(&(start - 2));
        let start = if is_cast_to_pointer { start - 3 } else { start };
        if (syntax.is_arithmetic_operator(last + 1) || follows_operator(syntax, start))
            && (is_cast_to_pointer || (!is_cast && is_pointer(last)))
            && context.is_ported(last)
            && syntax.declaration_at(last).is_none()
        {
            convert(context, start..last + 1, proposals);
        }
    }
}

fn is_cast(syntax: &Syntax, open: usize) -> bool {
    !syntax.is_name(open - 1) && !matches!(syntax.text(open - 1), b"if" | b"for" | b"while")
}

/// Only `offset + pointer` and `pointer - pointer` have a pointer on the right.
fn follows_operator(syntax: &Syntax, start: usize) -> bool {
    syntax.is_any(start - 1, b"+-")
        && (matches!(syntax.kind(start - 2), Kind::Name | Kind::Number)
            || syntax.is_any(start - 2, b")]"))
}

fn convert(context: &Context, operand: Range<usize>, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let (span, operator) = (syntax.span_of(&operand), operand.end);
    let steps = syntax.is_any(operator, b"+-")
        && syntax.kind(operator) == syntax.kind(operator + 1)
        && syntax.touches_next(operator);
    let assigns = syntax.is_arithmetic_operator(operator) && syntax.is(operator + 1, b'=');
    if syntax.is_any(operator, b"<>") && syntax.is_any(operand.start - 1, b"<>") {
        // A stream prints either type.
    } else if assigns && syntax.is_any(operator, b"+-") {
        proposals.surround(span.clone(), "hipify::bytes(", ")");
        proposals.need_helper("device_pointer", span.start);
    } else if assigns || steps {
        proposals.flag(Rule::DevicePointerArithmetic, span.clone(), &syntax.source[span]);
    } else if syntax.is_arithmetic_operator(operator) && !syntax.is_any(operator, b"+-") {
        proposals.insert(span.start, "(size_t)");
    } else {
        proposals.insert(span.start, "(char*)");
    }
}
