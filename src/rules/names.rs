//! Renames the toolkit's names, and adapts the arguments of calls as their rows say.

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::fix::{Fix, Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::{Mapping, Verdict};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    // The arguments that the fix of their call has given another name.
    let mut swapped = FxHashSet::default();
    for found in context.uses.iter() {
        let (mapping, span) = (found.mapping, syntax.span_of(&found.tokens()));
        if swapped.remove(&found.name) {
            continue;
        }
        let (fix, mut target) = (fixes.at(syntax.start(found.name)), found.target());
        if mapping.report.is_some()
            || !matches!(found.verdict, Verdict::Keep | Verdict::Rename { differs: false, .. })
        {
            let name = syntax.joined(found.tokens());
            fix.report_row(mapping, found.verdict, Rule::UnsupportedName, span.clone(), &name);
        }
        if target.is_none() && found.verdict != Verdict::Keep {
            continue;
        }

        let adapts_call =
            !(mapping.arity.is_empty() && mapping.wrap.is_empty() && mapping.swap.is_empty());
        if adapts_call
            && target.as_deref() == mapping.hip.as_deref()
            && let Some(call) = syntax.call_of(found.name)
        {
            let arguments: Vec<_> = call.arguments().collect();
            if !arguments.iter().any(|argument| argument.is_pack()) {
                target = mapping.arity.get(&arguments.len()).map(Cow::from).or(target);
            }
            adapt_arguments(context, mapping, &arguments, &mut swapped, fix);
        }
        // The helper is for the row's own target, and not for a plain HIP name that `arity` gave.
        if mapping.helper.is_none()
            || mapping.arity.is_empty()
                && (mapping.roc.is_none() || target.as_deref() != mapping.roc.as_deref())
            || target.as_ref().is_none_or(|target| target.contains("hipify"))
        {
            fix.need_row(mapping);
        }
        match target.as_deref() {
            Some("") => {
                _ = fix.replace(span.start..span.end + blanks_after(syntax.source, span.end), "")
            }
            Some(target) => _ = fix.replace(span, target),
            None => {}
        }
    }
}

fn adapt_arguments<'a>(
    context: &Context<'a>,
    mapping: &Mapping,
    arguments: &[Node<'a>],
    swapped: &mut FxHashSet<usize>,
    fix: &mut Fix,
) {
    let argument = |position: usize| {
        arguments
            .get(position - 1)
            .copied()
            .filter(|it| !it.is_empty() && !it.has_directive() && !it.is_pack())
    };
    for (&position, template) in &mapping.wrap {
        if let (Some(argument), Some((before, after))) =
            (argument(position), template.split_once('$'))
        {
            let is_done = !before.is_empty()
                && (argument.text().starts_with(before.as_bytes())
                    || (before.ends_with("void*)(") && is_cast_to_void_pointer(context, argument)));
            if !is_done {
                fix.wrap(Layer::Outer, argument.span(), before, after);
            }
        }
    }
    for (&position, targets) in &mapping.swap {
        let name = argument(position).filter(|it| it.tokens().len() == 1);
        if let Some((name, target)) =
            name.and_then(|it| Some((it, targets.get(str::from_utf8(it.name()).ok()?)?)))
        {
            swapped.insert(name.token());
            fix.replace(name.span(), target.as_str());
        }
    }
}

fn is_cast_to_void_pointer<'a>(context: &Context<'a>, argument: Node<'a>) -> bool {
    let is_const = || argument.first_child().is_some_and(|written| written.has_specifier("const"));
    argument.is(NodeKind::Cast)
        && context.type_of(argument).element() == Some(&Type::Void)
        && !is_const()
}

fn blanks_after(source: &[u8], offset: usize) -> usize {
    let follows_blank = source[..offset]
        .iter()
        .rev()
        .find(|&&byte| !crate::syntax::is_name_byte(byte))
        .is_none_or(|byte| b" \t\n(,".contains(byte));
    source[offset..].iter().take_while(|&&byte| follows_blank && byte == b' ').count()
}
