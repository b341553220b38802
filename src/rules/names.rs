//! Renames the toolkit's names.

mod arguments;

use std::borrow::Cow;

use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::Node;
use crate::table::Verdict;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    // The names in arguments that the fix of their call has seen to.
    let mut taken = FxHashSet::default();
    for found in context.uses.iter() {
        let (mapping, span) = (found.mapping, syntax.span_of(&found.tokens()));
        if taken.remove(&found.name) {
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

        if mapping.reads_call() && target.as_deref() == mapping.hip.as_deref() {
            let call = syntax.call_of(found.name);
            let count = call.filter(|it| !it.arguments().any(Node::is_pack));
            let count = count.map(|it| it.arguments().count());
            target = count.and_then(|it| mapping.arity.get(&it)).map(Cow::from).or(target);
            if let Some(call) = call {
                arguments::adapt(context, mapping, call, &mut taken, fix);
            }
            if count.is_none() && fix.diagnostics.is_empty() {
                arguments::report_unseen(context, found, call, fix);
            }
        }
        // The helper is for the row's own target, and not for a plain HIP name that `arity` gave.
        if mapping.helper.is_none()
            || mapping.arity.is_empty()
                && (mapping.roc.is_none() || target.as_deref() != mapping.roc.as_deref())
            || target.as_ref().is_none_or(|target| target.contains("hipify"))
        {
            match mapping.helper_for_host().filter(|_| context.may_be_for_host_compiler()) {
                Some(helper) => fix.need_helper(helper.name),
                None => fix.need_row(mapping),
            };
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

fn blanks_after(source: &[u8], offset: usize) -> usize {
    let follows_blank = source[..offset]
        .iter()
        .rev()
        .find(|&&byte| !crate::syntax::is_name_byte(byte))
        .is_none_or(|byte| b" \t\n(,".contains(byte));
    source[offset..].iter().take_while(|&&byte| follows_blank && byte == b' ').count()
}
