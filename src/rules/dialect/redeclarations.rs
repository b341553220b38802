//! Repeats a function's qualifiers where nvcc takes them over from its first declaration.
//!
//! To clang a definition without them is another overload, which fails to build or to link.

use rustc_hash::FxHashMap;

use crate::file_kind::FileKind;
use crate::model::{Context, Head, Qualifiers, Signature};
use crate::rules::Proposals;
use crate::syntax::{Keyword, Kind, ScopeKind};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    if matches!(context.kind, FileKind::C | FileKind::Cpp) {
        return;
    }
    let mut declared = FxHashMap::<u64, Vec<&Signature>>::default();
    for signature in context.signatures() {
        declared.entry(signature.name).or_default().push(signature);
    }
    if declared.is_empty() {
        return;
    }

    let definitions = (syntax.scopes.iter())
        .filter(|scope| scope.kind == ScopeKind::Function)
        .filter(|scope| syntax.scopes[scope.parent].kind == ScopeKind::Namespace)
        .filter_map(|scope| Head::of_definition(syntax, scope));
    let instances = (context.landmarks(Kind::Word(Keyword::Template)))
        .filter(|&at| at < syntax.code().end && syntax.scope_at(at).kind == ScopeKind::Namespace)
        .filter_map(|at| Head::around(syntax, at))
        .filter(|head| head.is_instance(syntax) && syntax.body_after(head.parameters).is_none());
    let heads: Vec<_> = (definitions.chain(instances))
        .filter_map(|head| Some((declared.get(&head.name_key(syntax))?, head)))
        .collect();

    // A launcher may share the name of its kernel, and then an instance may be of either.
    let mut is_shared = FxHashMap::default();
    for (_, head) in heads.iter().filter(|(_, head)| !head.is_instance(syntax)) {
        *is_shared.entry(head.name_key(syntax)).or_default() |=
            context.qualifiers_of(head) == Qualifiers::default();
    }
    for (rivals, head) in heads.iter().filter(|(_, head)| context.is_cuda(head.name)) {
        let (own, is_instance) = (head.signature(context), head.is_instance(syntax));
        let mut matching = rivals.iter().take(64).filter(|first| match is_instance {
            true => first.is_template && first.arity == own.arity,
            false => first.parameters == own.parameters && first.is_prototype,
        });
        let Some(first) = matching.next() else { continue };
        if matching.all(|other| other.qualifiers == first.qualifiers)
            && (!is_instance || is_shared.get(&own.name) != Some(&true))
            && !syntax.has_directive_within(head.start, head.name)
            && !context.has_unseen_macro(head)
        {
            add_missing(context, head, first.qualifiers, is_instance, proposals);
        }
    }
}

fn add_missing(
    context: &Context,
    head: &Head,
    wanted: Qualifiers,
    is_instance: bool,
    proposals: &mut Proposals,
) {
    let has = context.qualifiers_of(head);
    // A specialization with qualifiers of its own keeps them.
    if (is_instance && has != Qualifiers::default()) || has.kernel {
        return;
    }
    let missing = [
        (wanted.kernel, "__global__ "),
        (wanted.host && wanted.device && !has.host, "__host__ "),
        (wanted.device && !wanted.kernel && !has.device, "__device__ "),
    ];
    let text: String = missing.iter().filter(|(is, _)| *is).map(|(_, word)| *word).collect();
    proposals.insert(context.syntax.start(head.specifiers(&context.syntax)), text);
}
