//! Keeps the conversions of CUDA's integer handles, which become pointers: to and from integers,
//! and between textures and surfaces. Reports those between libraries.

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Keyword, Node, NodeKind};
use crate::table::{Role, SIGNS};

/// The handles that are small numbers in CUDA, so that programs keep them in narrow integers.
const SMALL: [Role; 2] = [Role::TextureHandle, Role::PlanHandle];

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    report_borrowed(context, fixes);
    for node in context
        .nodes_near(&Role::HANDLES)
        .filter(|it| !it.is_empty() && context.is_ported(it.first_token()))
    {
        if node.is_converted() && !node.has_directive() {
            convert(context, node, fixes);
            drop_qualifiers(context, node, fixes);
        }
        if SMALL.iter().any(|&role| context.sees(role)) {
            report_arithmetic(context, node, fixes);
            compare(context, node, fixes);
        }
    }
}

/// CUDA lets one library's handle be cast to another's. Both are `void*` under HIP, so that compiles.
fn report_borrowed<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let in_casts = context.uses.iter().map(|it| it.name).filter(|&at| {
        syntax.is_any(at + 1, b")>")
            && syntax.is_any(at - 1, b"(<")
            && SIGNS.nvidia.borrowed_handles.iter().any(|it| it.as_bytes() == syntax.text(at))
    });
    for at in in_casts {
        let cast = syntax.node_at(at).ancestors().take(2).find(|it| it.is(NodeKind::Cast));
        let is_other = |value: Node<'a>| match context.type_of(value) {
            Type::External(name) => name != syntax.text(at),
            Type::Unknown => value.is(NodeKind::Call),
            _ => false,
        };
        if cast.and_then(Node::cast_operand).is_some_and(is_other) {
            fixes.report(Rule::BorrowedHandle, syntax.span(at), syntax.text(at));
        }
    }
}

/// The type that a value must become. A cast counts where it could not make a pointer of an integer.
fn target_of<'a>(context: &Context<'a>, value: Node<'a>) -> Type<'a> {
    match value.parent().and_then(|parent| parent.of_kind(NodeKind::Cast)) {
        Some(cast) if cast.name() == b"static_cast" => context.type_of(cast),
        Some(cast) => Some(context.type_of(cast))
            .filter(|it| it.number().is_some_and(|it| it.bytes() < 8))
            .unwrap_or_default(),
        None => context.expected_type(value),
    }
}

fn convert<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let twin = |asked: &Type<'a>| context.twin_of(asked).filter(|_| context.is_handle(asked));
    let (from, to) = (context.type_of(value), target_of(context, value));
    let (handle, number, cast) = match (twin(&from), twin(&to)) {
        (Some(own), Some(other)) if own == other => return None,
        (Some(_), Some(other)) => (&to, None, format!("({other})(")),
        (None, Some(_)) if value.is_zero() => return None,
        (None, Some(other)) => (&to, Some(from.number()?), format!("({other})(size_t)(")),
        (Some(_), None) => {
            let number = to
                .number()
                .filter(|number| !number.is_floating() && number.keywords() != "bool")?;
            (&from, Some(number), "(size_t)(".to_owned())
        }
        (None, None) => return None,
    };
    let fix = fixes.at(context.syntax.start(value.parent()?.token()));
    // A narrow integer that held a small handle would lose bits. A constant only marks "none".
    let is_narrow =
        number.is_some_and(|number| number.bytes() < 8) && context.constant(value).is_none();
    if is_narrow && is_small(context, handle) {
        fix.report(Rule::TextureAsInteger, value.span(), handle.toolkit_name()?);
    } else {
        fix.wrap(Layer::Conversion, value.span(), cast, ")");
    }
    Some(())
}

/// `reinterpret_cast` turns any pointer into CUDA's integer, but it cannot turn a pointer to const
/// into HIP's `void*`. So a pointer that may be one goes through an integer.
fn drop_qualifiers<'a>(context: &Context<'a>, value: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let cast = value.parent().filter(|it| it.name() == b"reinterpret_cast")?;
    let (from, to) = (context.type_of(value), context.type_of(cast));
    context.twin_of(&to).filter(|_| context.is_handle(&to))?;
    let is_mutable = |symbol: Node| {
        let declaration = symbol.parent().filter(|it| !it.has_keyword(Keyword::Const));
        let written = declaration.and_then(Node::type_specifier);
        written.is_some_and(|it| it.is(NodeKind::Builtin) && it.name() != b"auto")
            && symbol.children_of(NodeKind::Pointer).count() == 1
    };
    let symbols = context.resolve(value.unparenthesized());
    let is_plain = !symbols.is_empty() && symbols.iter().all(|it| is_mutable(it.node));
    if !is_plain && from.number().is_none() && !context.is_handle(&from) {
        fixes.at(cast.name_span().start).wrap(Layer::Conversion, value.span(), "(size_t)(", ")");
    }
    Some(())
}

fn is_small<'a>(context: &Context<'a>, asked: &Type<'a>) -> bool {
    SMALL.iter().any(|&role| context.type_has_role(asked, role)) && context.twin_of(asked).is_some()
}

/// A pointer can be compared with no number but zero, and with that only for equality.
fn compare<'a>(context: &Context<'a>, test: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let is_equality = matches!(test.operator(), b"==" | b"!=");
    let (left, right) = test.sides().filter(|_| test.is_comparison() && !test.has_directive())?;
    for (handle, other) in [(left, right), (right, left)] {
        let found = context.type_of(handle);
        if is_small(context, &found)
            && context.type_of(other).is_arithmetic()
            && !(is_equality && other.is_zero())
        {
            let is_signed = context.type_has_role(&found, Role::PlanHandle);
            let cast = if is_signed { "(long long)(" } else { "(size_t)(" };
            fixes.at(test.name_span().start).wrap(Layer::Conversion, handle.span(), cast, ")");
        }
    }
    Some(())
}

fn report_arithmetic<'a>(context: &Context<'a>, operation: Node<'a>, fixes: &mut Fixes) {
    let operands = match operation.operator() {
        // A stream prints either type.
        b"<<" | b">>" | b"++" | b"--" => 1,
        [b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|']
        | [b'+' | b'-' | b'*' | b'/' | b'%' | b'^' | b'&' | b'|', b'=']
            if !operation.is(NodeKind::Unary) =>
        {
            2
        }
        _ => return,
    };
    for operand in operation.children().take(operands) {
        let found = context.type_of(operand);
        if is_small(context, &found) {
            fixes.report(
                Rule::TextureAsInteger,
                operand.span(),
                found.toolkit_name().unwrap_or_default(),
            );
        }
    }
}
