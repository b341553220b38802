//! Keeps assignments between integers and CUDA's integer handles, which become pointers.

use std::ops::Range;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Number, Use};
use crate::syntax::{Kind, LONGEST_LOOK, Syntax};
use crate::table::Role;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let is_named = |role| context.names_with(role).next().is_some();
    let has_textures = is_named(Role::TextureHandle);
    if has_textures || is_named(Role::DevicePointer) {
        for equals in syntax.of_kinds(syntax.all(), [Kind::Punct(b'=')]) {
            if let Some(value) =
                assigned_value(syntax, equals).filter(|_| context.is_ported(equals))
            {
                convert(context, equals - 1, value, proposals);
            }
        }
    }
    if has_textures {
        report_arithmetic(context, proposals);
    }
}

fn assigned_value(syntax: &Syntax, equals: usize) -> Option<Range<usize>> {
    let mut rest = syntax.top_level(equals + 1..usize::MAX).take(LONGEST_LOOK);
    let end = rest.find(|&at| syntax.is_any(at, b";,)]}=?{") || syntax.kind(at) == Kind::End)?;
    let may_be_in_template =
        syntax.is(end, b',') && syntax.top_level(equals..end).any(|at| syntax.is(at, b'<'));
    let is_whole = end > equals + 1 && !syntax.is_any(end, b"=?{") && !may_be_in_template;
    (is_whole && !syntax.has_directive_within(equals, end)).then_some(equals + 1..end)
}

/// What stands before the first operator, also inside parentheses.
fn first_operand(syntax: &Syntax, mut tokens: Range<usize>) -> Option<Range<usize>> {
    loop {
        let mut rest = syntax.top_level(tokens.clone()).take(LONGEST_LOOK).skip(1);
        let end = rest.find(|&at| syntax.is_arithmetic_operator(at)).unwrap_or(tokens.end);
        if !syntax.is(tokens.start, b'(') || syntax.skip(tokens.start) != end {
            return (tokens.start < end).then_some(tokens.start..end);
        }
        tokens = tokens.start + 1..end.checked_sub(1)?;
    }
}

/// The ported name of the handle's type that stands at this token.
fn handle_type<'c>(context: &'c Context, at: usize) -> Option<&'c Use<'c>> {
    let is_handle =
        [Role::DevicePointer, Role::TextureHandle].map(|role| context.has_role(at, role));
    context.use_at(at).filter(|_| is_handle.contains(&true))
}

/// The name of an operand's type, given its last token. A pointer has none.
fn type_name(context: &Context, last: usize) -> Option<usize> {
    context.type_of_operand(last).filter(|found| found.indirection == 0).map(|found| found.name)
}

fn convert(
    context: &Context,
    target: usize,
    value: Range<usize>,
    proposals: &mut Proposals,
) -> Option<()> {
    let syntax = &context.syntax;
    let target_type = type_name(context, target)?;
    let first = first_operand(syntax, value.clone())?;
    let is_whole = syntax.postfix_start(first.end - 1) == Some(first.start);
    let value_type = type_name(context, first.end - 1).filter(|_| is_whole);
    let (handle, number, cast) = match handle_type(context, target_type) {
        Some(_) if value.len() == 1 && syntax.is_zero(value.start) => return None,
        Some(handle) => {
            let number = context.number_of(first).or_else(|| context.number_type(value_type?))?;
            (handle, number, format!("({})(size_t)(", handle.target()?))
        }
        None if syntax.text(target_type) == b"bool" || first.start != value.start => return None,
        None => {
            let handle = handle_type(context, value_type?)?;
            let number = context.number_type(target_type).filter(|number| !number.is_floating())?;
            (handle, number, "(size_t)(".to_owned())
        }
    };
    let span = syntax.span_of(&value);
    // CUDA's texture objects are small numbers, so a narrow integer that held one would lose bits.
    let is_narrow = number != Number::Wide && context.constant(value) != Some(0);
    if is_narrow && context.has_role(handle.name, Role::TextureHandle) {
        proposals.flag(Rule::TextureAsInteger, span, syntax.text(handle.name));
    } else {
        proposals.surround(span, &cast, ")");
    }
    Some(())
}

fn report_arithmetic(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for last in syntax.of_kinds(syntax.all(), [Kind::Name, Kind::Punct(b']')]) {
        // A stream prints either type.
        let is_printed = syntax.is(last + 1, b'<') && syntax.kind(last + 3) != Kind::Number;
        if syntax.is_arithmetic_operator(last + 1)
            && !is_printed
            && let Some(start) = syntax.postfix_start(last)
        {
            let name = match syntax.is(start - 1, b')') {
                true => Some(start - 2).filter(|_| syntax.is(start - 3, b'(')),
                false => type_name(context, last).filter(|_| syntax.declaration_at(last).is_none()),
            };
            let is_texture = |&at: &usize| context.has_role(at, Role::TextureHandle);
            if let Some(handle) = name.filter(is_texture).and_then(|at| context.use_at(at)) {
                let span = syntax.span_of(&(start..last + 1));
                proposals.flag(Rule::TextureAsInteger, span, syntax.text(handle.name));
            }
        }
    }
}
