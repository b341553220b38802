//! Renames the toolkit's names, and adapts the arguments of calls as their rows say.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Use};
use crate::syntax::{Kind, Syntax};
use crate::table::Verdict;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut swapped = FxHashMap::<usize, &str>::default();
    for found in &context.uses {
        let (mapping, span) = (found.mapping, syntax.span_of(&found.tokens()));
        let mut target = swapped.remove(&found.name).map(Cow::from);
        if target.is_none() {
            if mapping.report.is_some()
                || !matches!(found.verdict, Verdict::Keep | Verdict::Rename { differs: false, .. })
            {
                let name = syntax.joined(found.tokens());
                proposals.report_row(
                    mapping,
                    found.verdict,
                    Rule::UnsupportedName,
                    span.clone(),
                    &name,
                );
            }
            target = found.target();
        }
        if target.is_none() && found.verdict != Verdict::Keep {
            continue;
        }

        let adapts_call =
            !(mapping.arity.is_empty() && mapping.wrap.is_empty() && mapping.swap.is_empty());
        let is_hip_target = target.as_deref() == mapping.hip.as_deref();
        let call = syntax
            .call_open(found.name)
            .filter(|_| adapts_call && is_hip_target && !context.is_declared_at(found.name));
        if let Some(arguments) = call.and_then(|open| syntax.arguments(open)) {
            target = mapping.arity.get(&arguments.len()).map(Cow::from).or(target);
            adapt_arguments(context, found, &arguments, &mut swapped, proposals);
        }
        // The helper is for the row's own target, and not for a plain HIP name that `arity` gave.
        if mapping.helper.is_none()
            || mapping.arity.is_empty()
            || target.as_ref().is_none_or(|target| target.contains("hipify"))
        {
            proposals.need_row(mapping, span.start);
        }
        match target.as_deref() {
            Some("") => {
                proposals.replace(span.start..span.end + blanks_after(syntax.source, span.end), "")
            }
            Some(target) => proposals.replace(span, target),
            None => {}
        }
    }
    for (at, target) in swapped {
        proposals.replace(syntax.span(at), target);
    }
}

fn adapt_arguments<'a>(
    context: &Context,
    call: &Use<'a>,
    arguments: &[Range<usize>],
    swapped: &mut FxHashMap<usize, &'a str>,
    proposals: &mut Proposals,
) {
    let syntax = &context.syntax;
    let argument = |position: usize| {
        let tokens = arguments.get(position - 1).filter(|tokens| !tokens.is_empty())?;
        let is_whole = syntax.kind(tokens.start) != Kind::End
            && !syntax.has_directive_within(tokens.start, tokens.end - 1);
        (is_whole && syntax.text(tokens.start) != b"__VA_ARGS__").then_some(tokens)
    };
    for (&position, template) in &call.mapping.wrap {
        if let (Some(tokens), Some((before, after))) =
            (argument(position), template.split_once('$'))
        {
            let span = syntax.span_of(tokens);
            let is_done = !before.is_empty()
                && (syntax.source[span.clone()].starts_with(before.as_bytes())
                    || (before.ends_with("void*)(")
                        && is_cast_to_void_pointer(syntax, tokens.start)));
            if !is_done {
                proposals.surround(span, before, after);
            }
        }
    }
    for (&position, targets) in &call.mapping.swap {
        let name = argument(position).filter(|tokens| tokens.len() == 1).map(|tokens| tokens.start);
        let target = name.and_then(|at| targets.get(str::from_utf8(syntax.text(at)).ok()?));
        swapped.extend(name.zip(target.map(String::as_str)));
    }
}

fn is_cast_to_void_pointer(syntax: &Syntax, start: usize) -> bool {
    let open = start + usize::from(syntax.text(start).ends_with(b"_cast"));
    syntax.is_any(open, b"(<")
        && syntax.text(open + 1) == b"void"
        && syntax.is(open + 2, b'*')
        && syntax.is_any(open + 3, b")>")
}

fn blanks_after(source: &[u8], offset: usize) -> usize {
    let follows_blank = source[..offset]
        .iter()
        .rev()
        .find(|&&byte| !crate::syntax::is_name_byte(byte))
        .is_none_or(|byte| b" \t\n(,".contains(byte));
    source[offset..].iter().take_while(|&&byte| follows_blank && byte == b' ').count()
}
