//! Makes each `#if` that asks about nvcc ask about HIP's compiler too.

use std::collections::{BTreeMap, BTreeSet};

use bstr::ByteSlice;

use super::{aliases, condition_at};
use crate::edit::{Edit, apply_within};
use crate::fix::{self, Fix};
use crate::model::Context;
use crate::syntax::{Directive, DirectiveKind};
use crate::table::{PLATFORM_MACRO, Role};

/// The condition has the form that [`port`] writes.
pub fn has_both_sides(context: &Context, directive: &Directive) -> bool {
    let first = directive.tokens.start;
    context.syntax.text(first + 2) == PLATFORM_MACRO.as_bytes()
        && context.syntax.is(first + 4, b'?')
}

/// The fixes whose helpers the edits need are added to `includes`.
pub fn port(context: &Context, fixes: &[Fix], includes: &mut Vec<Fix>) -> Vec<Edit> {
    let group_of = |directive: &Directive| context.branches.at(directive.span.end).group;
    let mut by_condition = BTreeMap::<usize, (&Directive, Vec<Fix>)>::new();
    let mut edited_groups = BTreeSet::new();
    for fix in fixes {
        let Some(directive) = condition_at(context, fix.offset) else { continue };
        by_condition
            .entry(directive.span.start)
            .or_insert((directive, Vec::new()))
            .1
            .push(fix.clone());
        if aliases::served_name(context, fix).is_none() {
            edited_groups.insert(group_of(directive));
        }
    }
    // A later run leaves a whole group alone once it names HIP, so all of it is ported or none.
    let mut edits = Vec::new();
    for (directive, mut fixes) in by_condition.into_values() {
        if edited_groups.contains(&group_of(directive)) {
            let ported = fix::resolve(context.syntax.source, &mut fixes);
            let tests: Option<Vec<_>> =
                ported.iter().map(|it| test_either(context, directive, it)).collect();
            edits.extend(without_def(context, directive));
            edits.extend(tests.unwrap_or_else(|| vec![by_vendor(context, directive, &ported)]));
            includes.append(&mut fixes);
        }
    }
    edits
}

fn is_negated(directive: &Directive) -> Option<bool> {
    match directive.kind {
        DirectiveKind::Ifdef | DirectiveKind::Elifdef => Some(false),
        DirectiveKind::Ifndef | DirectiveKind::Elifndef => Some(true),
        _ => None,
    }
}

/// Turns `#ifdef` and its like into `#if` or `#elif`.
fn without_def(context: &Context, directive: &Directive) -> Option<Edit> {
    let ending = if is_negated(directive)? { "ndef" } else { "def" };
    let head =
        &context.syntax.source[directive.span.start..context.syntax.start(directive.tokens.start)];
    let start = directive.span.start + head.find(ending)?;
    Some(Edit { span: start..start + ending.len(), text: Vec::new() })
}

/// `defined(__CUDACC__) || defined(__HIPCC__)`, where one compiler's macro becomes the other's.
fn test_either(context: &Context, directive: &Directive, ported: &Edit) -> Option<Edit> {
    let syntax = context.syntax;
    let at = context.hit_at_offset(ported.span.start)?.at;
    let (old, new) = (syntax.text(at).as_bstr(), ported.text.as_bstr());
    if !context.table.has_role(new, Role::VendorMacro) {
        return None;
    }
    let either = format!("defined({old}) || defined({new})");
    let tokens = match is_negated(directive) {
        Some(false) => return Some(Edit { span: syntax.span(at), text: either.into() }),
        Some(true) => {
            let neither = format!("!defined({old}) && !defined({new})");
            return Some(Edit { span: syntax.span(at), text: neither.into() });
        }
        None if syntax.text(at - 1) == b"defined" => at - 1..at + 1,
        None if syntax.text(at - 2) == b"defined"
            && syntax.is(at - 1, b'(')
            && syntax.is(at + 1, b')') =>
        {
            at - 2..at + 2
        }
        None => return None,
    };
    let text = if tokens == directive.tokens { either } else { format!("({either})") };
    Some(Edit { span: syntax.span_of(&tokens), text: text.into() })
}

/// `defined(__HIP_PLATFORM_AMD__) ? (ported) : (original)`
fn by_vendor(context: &Context, directive: &Directive, ported: &[Edit]) -> Edit {
    let (source, span) = (context.syntax.source, context.syntax.span_of(&directive.tokens));
    let whole = span.start..ported.last().map_or(span.end, |last| last.span.end.max(span.end));
    let opening: &[u8] = match is_negated(directive) {
        Some(true) => b"!defined(",
        Some(false) => b"defined(",
        None => b"(",
    };
    let [amd, nvidia] = [ported, &[]]
        .map(|edits| [opening, &apply_within(source, whole.clone(), edits), b")"].concat());
    let text = [format!("defined({PLATFORM_MACRO}) ? ").as_bytes(), &amd, b" : ", &nvidia].concat();
    Edit { span: whole, text }
}
