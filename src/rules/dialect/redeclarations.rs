//! Gives all declarations of a function the same qualifiers, which nvcc merges.
//!
//! To clang a declaration with other qualifiers is another overload, which fails to build or to link.

use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Qualifiers, Type};
use crate::syntax::{Declared, Node, NodeKind, is_macro_like};
use crate::table::Role;

pub fn check(context: &Context, fixes: &mut Fixes) {
    if matches!(context.kind, FileKind::C | FileKind::Cpp)
        || !context.language.is_cuda()
        || !context.sees(Role::DeviceMarker)
    {
        return;
    }
    let declarators = context.syntax.root().subtree().filter(|it| it.is(NodeKind::Declarator));
    for function in declarators
        .filter(|it| it.body().is_some() || it.parameters().is_some() && it.is_template_instance())
    {
        if function.token() == 0 || function.scope().is_some() || !context.is_cuda(function.token())
        {
            continue;
        }
        // nvcc insists that a kernel's prototype is one too.
        if context.qualifiers_of(function).kernel || function.name() == b"main" {
            continue;
        }
        let earlier = earlier_declarations(context, function);
        let Some(&first) = earlier.first().filter(|_| can_add_to(context, function)) else {
            continue;
        };
        let (declared, own) = (context.qualifiers_of(first), context.qualifiers_of(function));
        if declared == own || earlier.iter().any(|&other| context.qualifiers_of(other) != declared)
        {
            continue;
        }
        if !function.is_template_instance() {
            inherit(context, function, &earlier, fixes);
        } else if own == Qualifiers::default() || (declared.host && declared.device) {
            // clang finds no template for a specialization that runs elsewhere.
            add_missing(function, own, declared, fixes);
        }
    }
}

fn inherit<'a>(
    context: &Context<'a>,
    definition: Node<'a>,
    earlier: &[Node<'a>],
    fixes: &mut Fixes,
) {
    let (declared, own) = (context.qualifiers_of(earlier[0]), context.qualifiers_of(definition));
    let merged = declared | own;
    add_missing(definition, own, merged, fixes);
    if merged == declared || !merged.device || declared.kernel {
        return;
    }
    for &declaration in earlier.iter().filter(|&&it| can_add_to(context, it)) {
        if declaration.is_in(context.syntax)
            && declaration.parent().is_some_and(|it| it.declarators().nth(1).is_none())
        {
            add_missing(declaration, declared, merged, fixes);
        } else {
            fixes.report(Rule::QualifiersDiffer, definition.name_span(), definition.name());
        }
    }
}

/// The prototypes of a definition, or the templates of an instance.
fn earlier_declarations<'a>(context: &Context<'a>, function: Node<'a>) -> Vec<Node<'a>> {
    let Some(path) = function.declared_path() else { return Vec::new() };
    let (count, is_instance) = (function.parameter_list().count(), function.is_template_instance());
    let mut found = context.redeclarations(function, |other| {
        (is_instance || other.body().is_none())
            && other.declares() == Some(Declared::Function)
            && other.parameter_list().count() == count
            && other.declared_path().is_some_and(|it| it.last_name() == path.last_name())
    });
    if is_instance {
        let is_of_class =
            path.qualifier().is_some_and(|it| it.child(NodeKind::TemplateArguments).is_some());
        found.retain(|other| {
            !other.is_template_instance() && (other.template().is_some() || is_of_class)
        });
        return found;
    }
    found.retain(|other| !other.is_template_instance() && is_const(*other) == is_const(function));
    found.retain(|other| {
        other.scope().is_some() || other.template().is_some() == function.template().is_some()
    });
    let pairs = |other: Node<'a>| other.parameter_list().zip(function.parameter_list());
    let is_spelled_alike =
        |other: &Node<'a>| pairs(*other).all(|(a, b)| type_spelling(a) == type_spelling(b));
    let is_same = |a: Node<'a>, b: Node<'a>| {
        let marks = |it: Node| type_spelling(it).into_iter().filter(|byte| *byte == b'&').count();
        let is_known = !context.named_type(a).alternatives().contains(&Type::Unknown);
        let is_const = |it: Node<'a>| {
            it.has_specifier("const")
                && (marks(it) > 0 || context.named_type(it).element().is_some())
        };
        is_known
            && context.named_type(a) == context.named_type(b)
            && marks(a) == marks(b)
            && is_const(a) == is_const(b)
    };
    match found.iter().any(is_spelled_alike) {
        true => found.retain(is_spelled_alike),
        false => found.retain(|&other| {
            pairs(other).all(|(a, b)| type_spelling(a) == type_spelling(b) || is_same(a, b))
        }),
    }
    found
}

fn is_const(function: Node) -> bool {
    function.parameters().is_some_and(|it| it.syntax.text(it.tokens().end) == b"const")
}

/// A parameter without its name and its default.
fn type_spelling(parameter: Node) -> Vec<u8> {
    let declarator = parameter.declarators().next().unwrap_or(parameter);
    let end =
        declarator.child(NodeKind::Initializer).map_or(parameter.tokens().end, Node::first_token);
    let tokens = (parameter.first_token()..end).filter(|&at| at != declarator.token());
    tokens.flat_map(|at| parameter.syntax.text(at)).copied().collect()
}

/// No directive, and no macro that cannot be seen, may hide a qualifier of it.
fn can_add_to<'a>(context: &Context<'a>, function: Node<'a>) -> bool {
    let Some(declaration) = function.parent() else { return false };
    let is_unseen = |it: Node<'a>| {
        is_macro_like(it.name())
            && it.syntax.is_name(it.token())
            && context.definitions(it.name()).is_empty()
    };
    !function.syntax.has_directive_within(declaration.first_token(), function.token())
        && !declaration.children_of(NodeKind::Attribute).any(is_unseen)
}

fn add_missing(function: Node, own: Qualifiers, wanted: Qualifiers, fixes: &mut Fixes) {
    let missing = [
        (wanted.kernel && !own.kernel, Role::Kernel),
        (wanted.host && wanted.device && !own.host, Role::Host),
        (wanted.device && !wanted.kernel && !own.device, Role::Device),
    ];
    let text: String = missing
        .iter()
        .filter(|(is, _)| *is)
        .flat_map(|(_, role)| [role.first_name(), " "])
        .collect();
    if let Some(first) =
        function.parent().and_then(Node::first_specifier).filter(|_| !text.is_empty())
    {
        fixes.at(function.name_span().start).wrap(
            Layer::Outer,
            function.syntax.span(first),
            text,
            "",
        );
    }
}
