//! Ports the fields of the toolkit's structures.

use super::Proposals;
use crate::catalog::Rule;
use crate::model::Context;
use crate::syntax::Kind;
use crate::table::{Mapping, Role, Section, Verdict};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for hit in context.hits_with(Role::IsMember) {
        let at = hit.at;
        if !syntax.is_member_access(at) || syntax.is(at + 1, b'(') || !context.is_cuda(at) {
            continue;
        }
        let Some(mapping) = row_of(context, at) else { continue };
        let verdict = context.table.verdict(mapping);
        proposals.report_row(
            mapping,
            verdict,
            Rule::UnsupportedName,
            syntax.span(at),
            syntax.text(at),
        );
        match verdict {
            Verdict::Rename { target, .. } if mapping.helper.is_some() => {
                replace_access(context, at, mapping, target, proposals)
            }
            Verdict::Rename { target, .. } => proposals.replace(syntax.span(at), target),
            _ => {}
        }
    }
}

fn row_of<'a>(context: &'a Context, field: usize) -> Option<&'a Mapping> {
    let (syntax, table) = (&context.syntax, context.table);
    let suffix = [b".", syntax.text(field)].concat();
    let row = |key: &[u8]| table.rows(table.name(key)?).find(|row| context.holds(row, field));
    match context.type_of_operand(field - 2).filter(|object| syntax.text(object.name) != b"auto") {
        Some(object) => row(&Section::Members.key(&[syntax.text(object.name), &suffix].concat())),
        // A field that needs a helper has a name that tells its structure.
        None if context.has_role(field, Role::WaveWidth)
            && !context.declares(syntax.text(field)) =>
        {
            table.keys_starting(b".").filter(|key| key.ends_with(&suffix)).find_map(row)
        }
        None => None,
    }
}

/// The whole of `object.field` becomes a constant.
fn replace_access(
    context: &Context,
    field: usize,
    mapping: &Mapping,
    target: &str,
    proposals: &mut Proposals,
) {
    let syntax = &context.syntax;
    let Some(start) = syntax.postfix_start(field) else { return };
    let is_written = (syntax.is(field + 1, b'=') && !syntax.is(field + 2, b'='))
        || (syntax.is(start - 1, b'&') && syntax.is_any(start - 2, b"(,="));
    let is_done = syntax.text(start - 2) == b"void" || syntax.text(start + 1) == b"void";
    if is_written || is_done || syntax.has_directive_within(start, field) {
        return;
    }
    let span = syntax.span_of(&(start..field + 1));
    let is_plain = |at| {
        (syntax.is_name(at) && context.use_at(at).is_none())
            || syntax.is(at, b'.')
            || syntax.kind(at) == Kind::Arrow
    };
    proposals.need_row(mapping, span.start);
    if (start..field).all(is_plain) {
        proposals.replace(span, target);
    } else {
        proposals.surround(span, "((void)", &format!(", {target})"));
    }
}
