//! Keeps the conversions between `dim3`, `uint3`, `threadIdx` and `blockIdx`. In HIP the first two
//! do not convert, and the others convert only to `dim3`.

use std::ops::Range;

use crate::model::Context;
use crate::rules::Proposals;
use crate::syntax::Keyword;
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let builtins = context.names_with(Role::ThreadIndex).filter(|&at| {
        let is_whole_value = syntax.is_any(at + 1, b",);}")
            && (syntax.is_any(at - 1, b"(,={") || syntax.text(at - 1) == b"return");
        is_whole_value && may_become_vector(context, at)
    });
    let mut values: Vec<_> = builtins.map(|at| at..at + 1).collect();
    if context.names_with(Role::GridType).next().is_some() {
        values.extend(assigned_across(context));
        let parts = (context.launches.iter())
            .flat_map(|launch| syntax.split_at_commas(launch.configuration()).into_iter().take(2));
        values.extend(parts.filter(|part| type_of(context, part) == Some(b"uint3")));
    }
    for value in values.iter().filter(|value| context.is_cuda(value.start)) {
        proposals.surround(syntax.span_of(value), "hipify::index(", ")");
        proposals.need_helper("index", syntax.start(value.start));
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

/// The right sides of the assignments that have a `dim3` on one side and a `uint3` on the other.
fn assigned_across(context: &Context) -> impl Iterator<Item = Range<usize>> {
    let syntax = &context.syntax;
    syntax.code().filter(|&at| syntax.is(at, b'=') && syntax.is_name(at + 1)).filter_map(|at| {
        let end = if syntax.is_any(at + 2, b"([") { syntax.skip(at + 2) } else { at + 2 };
        let value = syntax.is_any(end, b";,").then_some(at + 1..end)?;
        let from = type_of(context, &value)?;
        let to = context.type_of_operand(at - 1).filter(|found| found.indirection == 0)?;
        matches!((from, syntax.text(to.name)), (b"dim3", b"uint3") | (b"uint3", b"dim3"))
            .then_some(value)
    })
}

fn type_of<'a>(context: &'a Context, value: &Range<usize>) -> Option<&'a [u8]> {
    let syntax = &context.syntax;
    let last =
        value.clone().last().filter(|&last| syntax.postfix_start(last) == Some(value.start))?;
    let is_call = syntax.partner(last) == Some(value.start + 1) && syntax.is(last, b')');
    match syntax.text(value.start) {
        b"make_uint3" if is_call => Some(b"uint3"),
        b"dim3" if is_call => Some(b"dim3"),
        b"gridDim" | b"blockDim" if value.len() == 1 => Some(b"dim3"),
        _ => (context.type_of_operand(last))
            .filter(|found| found.indirection == 0 && !syntax.is_word(found.name, Keyword::Type))
            .map(|found| syntax.text(found.name)),
    }
}
