//! Lets a project's own overloads win over those that HIP brings and CUDA does not: operators on
//! `float3` and its like, and atomics on more types.

use std::ops::Range;

use super::Proposals;
use crate::model::Context;
use crate::syntax::{Keyword, Kind, ScopeKind};
use crate::table::Role;

const MARK: &str = "HIPIFY_PREFERRED";

pub fn propose(context: &Context, proposals: &mut Proposals) {
    vector_operators(context, proposals);
    functions(context, proposals);
}

fn functions(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let overloaded = context.hits_with(Role::MoreOverloads);
    for at in overloaded.map(|hit| hit.at).filter(|&at| context.is_declared_at(at)) {
        let is_global = || {
            syntax
                .scopes_around(at)
                .all(|scope| scope.kind == ScopeKind::Namespace && scope.name.is_none())
        };
        let takes_number = |first: &Range<usize>| {
            let name = first
                .clone()
                .take_while(|&at| !syntax.is_any(at, b"*&"))
                .filter(|&at| !syntax.is_word(at, Keyword::Const));
            name.take(8).any(|at| context.number_type(at).is_some())
        };
        if let Some(parameters) = syntax.arguments(at + 1)
            && parameters.first().is_some_and(takes_number)
            && is_global()
            && syntax.kind(at - 1) != Kind::Scope
            && context.can_build(at)
            && context.is_cuda(at)
        {
            mark(context, at, at + 1, proposals);
        }
    }
}

fn vector_operators(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for keyword in
        context.landmarks(Kind::Word(Keyword::Operator)).filter(|&at| context.is_cuda(at))
    {
        let symbol_length = (keyword + 1..keyword + 4)
            .take_while(|&at| syntax.is_any(at, b"+-*/%&|^~!=<>"))
            .count();
        let open = keyword + 1 + symbol_length;
        let Some(parameters) = syntax.arguments(open).filter(|_| symbol_length > 0) else {
            continue;
        };
        let in_macro = syntax.directive_of(keyword).is_some();
        let is_free = in_macro || syntax.scope_at(keyword).kind == ScopeKind::Namespace;
        if !is_free || syntax.kind(keyword - 1) == Kind::Scope || syntax.is_member_access(keyword) {
            continue;
        }
        let is_vector = |at| {
            let name = context.past_typedefs(crate::model::Type { name: at, indirection: 0 }).name;
            context.has_role(name, Role::VectorType)
                && syntax.path_start(name) == name
                && !context.is_own(name, |_| true)
        };
        let has_vector = |parameter: &Range<usize>| {
            parameter.clone().take(8).any(|at| syntax.is_name(at) && is_vector(at))
        };
        let takes_stream = syntax.is_any(keyword + 1, b"<>")
            && symbol_length == 2
            && !parameters.first().is_some_and(has_vector);
        if takes_stream || !parameters.iter().any(has_vector) {
            continue;
        }
        mark(context, keyword, open, proposals);
    }
}

fn mark(context: &Context, name: usize, parameters: usize, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut last = syntax.skip(parameters) - 1;
    if syntax.text(last + 1) == b"noexcept" {
        last = if syntax.is(last + 2, b'(') { syntax.skip(last + 2) - 1 } else { last + 1 };
    }
    match syntax.kind(last + 1) {
        Kind::Punct(b'{' | b';') => proposals.insert(syntax.end(last), format!(" {MARK}")),
        // After a trailing return type, the mark would belong to that type.
        Kind::Arrow if syntax.text(name - 1) == b"auto" => {
            proposals.insert(syntax.start(name), format!("{MARK} "));
        }
        _ => return,
    }
    proposals.need_helper("preferred", syntax.start(name));
}
