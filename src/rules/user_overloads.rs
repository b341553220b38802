//! Lets a project's own overloads win over those that HIP brings and CUDA does not: operators on
//! `float3` and its like, and atomics on more types.

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Keyword, Kind, Node, NodeKind};
use crate::table::{Helper, Role};

const MARK: &str = Helper::PREFERRED.1;

pub fn check(context: &Context, fixes: &mut Fixes) {
    vector_operators(context, fixes);
    functions(context, fixes);
}

fn functions<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let names = context.hits_with(Role::MoreOverloads).map(|hit| hit.at);
    for at in names
        .filter(|&at| context.is_declared_at(at) && context.can_build(at) && context.is_cuda(at))
    {
        let Some(function) = context.syntax.node_of(at, NodeKind::Declarator) else { continue };
        let is_global = function.ancestors().all(|it| {
            !matches!(it.kind(), NodeKind::Namespace | NodeKind::Class | NodeKind::Block)
                || it.is(NodeKind::Namespace) && it.token() == 0
        });
        let first =
            function.parameter_list().next().map(|it| context.named_type(it)).unwrap_or_default();
        if is_global && first.element().unwrap_or(&first).is_arithmetic() {
            mark(function, fixes);
        }
    }
}

fn vector_operators<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.sees_vectors() {
        return;
    }
    for keyword in
        context.rare_tokens(Kind::Word(Keyword::Operator)).filter(|&at| context.is_cuda(at))
    {
        let Some(function) = context.syntax.node_of(keyword, NodeKind::Declarator) else {
            continue;
        };
        let Some(path) = function.declared_path().filter(|path| path.qualifier().is_none()) else {
            continue;
        };
        let name = path.last_name();
        let symbol = &name[path.name().len()..];
        let is_free = function.scope().is_none_or(|scope| scope.is(NodeKind::Macro));
        if !is_free
            || symbol.is_empty()
            || !symbol.iter().all(|byte| b"+-*/%&|^~!=<>".contains(byte))
        {
            continue;
        }
        let is_vector = |asked: &Type| context.type_has_role(asked, Role::VectorType);
        let mut are_vectors = function
            .parameter_list()
            .map(|it| context.named_type(it).alternatives().iter().any(is_vector));
        // HIP has no operator that prints a vector.
        let may_take_stream = matches!(symbol, b"<<" | b">>");
        if if may_take_stream { are_vectors.next() == Some(true) } else { are_vectors.any(|is| is) }
        {
            mark(function, fixes);
        } else if matches!(symbol[0], b'*' | b'/') && takes_any_type(context, function) {
            // HIP's template is more specialized, which counts before the mark does. Products and
            // quotients are where a project's meaning is likely to differ from HIP's.
            fixes.report(Rule::GenericOperator, path.span(), name);
        }
    }
}

/// It has two operands, and the type of each is a parameter of its template.
fn takes_any_type<'a>(context: &Context<'a>, function: Node<'a>) -> bool {
    let mut types = function.parameter_list().map(|it| context.named_type(it));
    function.parameter_list().count() == 2 && types.all(|it| matches!(it, Type::Parameter(_)))
}

fn mark(function: Node, fixes: &mut Fixes) {
    let (Some(path), Some(parameters)) = (function.declared_path(), function.parameters()) else {
        return;
    };
    let attributes = || function.children_of(NodeKind::Attribute);
    if attributes()
        .chain(function.parent().into_iter().flat_map(Node::children))
        .any(|it| it.name() == MARK.as_bytes())
    {
        return;
    }
    let fix = fixes.at(path.name_span().start).need_helper(Helper::PREFERRED.0);
    match function.child(NodeKind::TypeId) {
        // After a trailing return type, the mark would belong to that type.
        Some(_) => fix.wrap(Layer::Outer, path.name_span(), format!("{MARK} "), ""),
        None => {
            let last = attributes()
                .filter(|it| it.first_token() > parameters.first_token())
                .last()
                .unwrap_or(parameters);
            fix.wrap(Layer::Outer, last.span(), "", format!(" {MARK}"))
        }
    };
}
