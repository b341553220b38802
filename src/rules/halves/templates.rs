//! Conversions in templates, where a parameter may stand for `__half` or bfloat16.

use rustc_hash::FxHashSet;

use super::{GENERIC, integer_target, is_bfloat, is_integer, mentions, target_of, wrap};
use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Instance, Type, is_toolkit};
use crate::syntax::{Node, NodeKind, ScopeKind};
use crate::table::SIGNS;

/// Makes conversions to integers saturate. A file that has halves expects them in each of its casts.
/// Other conversions are too many for that, so they change only in a template that is given a half.
pub fn convert<'a>(context: &Context<'a>, has_halves: bool, fixes: &mut Fixes) {
    let mut done = FxHashSet::default();
    let casts = has_halves.then(|| context.generic_casts(context.syntax.root()));
    for value in casts.into_iter().flatten().filter(|it| context.is_cuda(it.first_token())) {
        if parameter_of(context, value).is_some()
            && let Some(to) = integer_target(context, value).and_then(|it| it.spelling())
        {
            done.insert(value);
            wrap(context, value, to, GENERIC, fixes);
        }
    }
    let given = context.direct_instances().iter().filter(|it| {
        context.is_half(&it.argument)
            && context.is_cuda(it.site.token())
            && may_be_converted(context, it)
    });
    let mut reported = FxHashSet::default();
    for half in &context.instances_from(given) {
        let values = half.template().descendants();
        for value in values.filter(|&it| converted_parameter(context, it) == Some(half.parameter)) {
            let Some((to, site)) = target_for(context, half, value) else { continue };
            if !value.is_in(context.syntax) {
                if !is_ported_in_header(context, value) && reported.insert(site) {
                    fixes.report(Rule::HalfCast, site.name_span(), value.text());
                }
            } else if context.is_cuda(value.first_token())
                && done.insert(value)
                && to.and_then(|to| wrap(context, value, to, GENERIC, fixes)).is_none()
            {
                fixes.report(Rule::HalfCast, value.span(), value.spelling());
            }
        }
    }
}

/// A header's function is judged once, which spares each includer a walk of all that it calls. A
/// class is not, since an includer may define its members.
fn may_be_converted<'a>(context: &Context<'a>, given: &Instance<'a>) -> bool {
    let is_function = |it: Node| it.declarators().any(|it| it.body().is_some());
    let header = given.template().last_child().filter(|&it| is_function(it));
    let Some((unit, header)) = header.and_then(|it| context.header_of(it)) else { return true };
    let answers = || header.facts().converts_parameter.lock().expect("no holder panics");
    let known = answers().get(&given.parameter.token()).copied();
    known.unwrap_or_else(|| {
        let own = context.for_other(unit, header);
        let answer = own.instances_from([given]).iter().any(|it| {
            let mut values = it.template().descendants();
            values.any(|value| converted_parameter(&own, value) == Some(it.parameter))
        });
        answers().insert(given.parameter.token(), answer);
        answer
    })
}

/// The type of a value, if it is a template's parameter and becomes an integer or another parameter.
fn converted_parameter<'a>(context: &Context<'a>, value: Node<'a>) -> Option<Node<'a>> {
    (!value.is(NodeKind::Literal) && is_plainly_converted(context, value)).then_some(())?;
    match target_of(context, value) {
        Type::Parameter(to) => parameter_of(context, value).filter(|&from| from != to),
        to => is_integer(&to).then(|| parameter_of(context, value))?,
    }
}

/// The template's parameter that is the type of a value, or of both operands of its arithmetic.
fn parameter_of<'a>(context: &Context<'a>, value: Node<'a>) -> Option<Node<'a>> {
    let value = value.unparenthesized();
    let of = |inner| context.guarded(|| parameter_of(context, inner)).flatten();
    // The parser takes `(Type)-x` for an operation.
    let operands = value.sides().filter(|(left, _)| {
        matches!(value.operator(), b"+" | b"-" | b"*" | b"/")
            && !left
                .only_child()
                .is_some_and(|it| left.is(NodeKind::Parenthesized) && context.names_type(it))
    });
    if let Some((left, right)) = operands {
        return of(right).filter(|&it| of(left) == Some(it));
    }
    match context.type_of(value) {
        Type::Parameter(parameter) => Some(parameter),
        Type::Dependent if value.is(NodeKind::Path) => {
            let variable = context.resolve(value).first()?.node;
            variable.parent().filter(|it| it.has_specifier("auto"))?;
            of(variable.initializer()?)
        }
        Type::Dependent if matches!(value.operator(), b"+" | b"-") => of(value.only_child()?),
        _ => None,
    }
}

/// No reference is bound to it, and it chooses no overload, since a half might choose another.
fn is_plainly_converted<'a>(context: &Context<'a>, value: Node<'a>) -> bool {
    let Some(parent) = value.parent().filter(|_| value.is_converted()) else { return false };
    let by_value = |declarator: Option<Node>| declarator.is_some_and(|it| !has_reference(it));
    match parent.kind() {
        NodeKind::Assignment => true,
        NodeKind::Cast => by_value(parent.first_child()),
        NodeKind::Initializer => by_value(parent.parent()),
        NodeKind::Return => by_value(value.function()),
        NodeKind::List => {
            matches!(context.expected_type(parent), Type::Array(..) | Type::Number(..))
        }
        NodeKind::Arguments => parent.parent().is_some_and(|outer| match outer.kind() {
            NodeKind::Call => outer
                .first_child()
                .filter(|&it| context.may_know_callee(it))
                .is_some_and(|callee| match context.names_type(callee) {
                    true => !matches!(context.named_type(callee), Type::Class(..)),
                    false => takes_only_values(context, callee),
                }),
            _ => {
                let initialized = context.expected_type(parent);
                matches!(initialized, Type::Number(..) | Type::Parameter(_))
                    && outer.parent().is_some_and(|it| !has_reference(it))
            }
        }),
        _ => false,
    }
}

/// It names a function of the project's that has no overload and no reference for a parameter.
fn takes_only_values<'a>(context: &Context<'a>, callee: Node<'a>) -> bool {
    let is_only = |function: Node<'a>| {
        let namesakes = context.declarations(callee.name(), ScopeKind::Namespace);
        namesakes.iter().all(|&it| it == function)
            && function.template().is_none()
            && !function.parameter_list().any(has_reference)
    };
    callee.is(NodeKind::Path)
        && context.table.name(callee.name()).is_none()
        && matches!(&context.resolve(callee)[..], [only] if !is_toolkit(only.node) && is_only(only.node))
}

fn has_reference(declared: Node) -> bool {
    let declarator = declared.child(NodeKind::Declarator).unwrap_or(declared);
    declarator.child(NodeKind::Reference).is_some()
}

/// For a value that needs the helper, the name of the type that it becomes, if that has one there,
/// and the use of the template that causes the need.
fn target_for<'a>(
    context: &Context<'a>,
    half: &Instance<'a>,
    value: Node<'a>,
) -> Option<(Option<&'a [u8]>, Node<'a>)> {
    match target_of(context, value) {
        Type::Parameter(to) => {
            let is_half = |it: &Type<'a>| context.is_half(it);
            let integers = context.sites_of(to, is_integer);
            let mut halves = context.sites_of(half.parameter, is_half).into_iter();
            // An edit does no harm if the two never meet, but a finding would be false.
            let site = match value.is_in(context.syntax) {
                true if is_crossed(context, half.parameter, to) => half.site,
                true => *integers.first()?,
                false => halves.find(|it| integers.contains(it))?,
            };
            let is_in_sight = to.scope().is_some_and(|it| it.contains(value));
            Some((is_in_sight.then(|| to.name()), site))
        }
        to => Some((to.spelling(), half.site)),
    }
}

/// One parameter may be `__half` while the other is bfloat16, and HIP makes neither from the other.
fn is_crossed<'a>(context: &Context<'a>, from: Node<'a>, to: Node<'a>) -> bool {
    let gets = |parameter, wants_bfloat: bool| {
        let is_wanted =
            |it: &Type<'a>| context.is_half(it) && is_bfloat(context, it) == wants_bfloat;
        !context.sites_of(parameter, is_wanted).is_empty()
    };
    gets(from, true) && gets(to, false) || gets(from, false) && gets(to, true)
}

/// The header names a half, and so its own port has seen this cast.
fn is_ported_in_header<'a>(context: &Context<'a>, value: Node<'a>) -> bool {
    let Some((header, _)) = context.header_of(value) else { return true };
    value.ancestors().take(2).any(|it| context.generic_casts(it).any(|it| it == value))
        && mentions(context, header, |_| true).is_some()
}

/// A header cannot know its includers' types, so one that includes bfloat16 itself expects it.
pub fn cast_to_bfloat<'a>(context: &Context<'a>, has_halves: bool, fixes: &mut Fixes) {
    let declares_bfloat =
        |path: &[u8]| SIGNS.nvidia.bfloat_headers.iter().any(|it| path == it.as_bytes());
    let includes = &context.file.facts().includes;
    if context.kind.is_header() && includes.iter().any(|it| declares_bfloat(&it.path)) {
        cast_to_parameters(context, |_| true, fixes);
    } else if has_halves {
        let gets_bfloat =
            |parameter| !context.sites_of(parameter, |it| is_bfloat(context, it)).is_empty();
        cast_to_parameters(context, gets_bfloat, fixes);
    }
}

/// Lets a template cast an integer of 64 bits to a parameter that may stand for bfloat16.
fn cast_to_parameters<'a>(
    context: &Context<'a>,
    is_wanted: impl Fn(Node<'a>) -> bool,
    fixes: &mut Fixes,
) {
    let syntax = context.syntax;
    let parameters = syntax.root().subtree().filter(|it| it.is(NodeKind::TypeParameter));
    let names = FxHashSet::from_iter(parameters.map(Node::name));
    if names.is_empty() {
        return;
    }
    for at in syntax.cast_types(|it| names.contains(it)).filter(|&at| context.is_cuda(at)) {
        let mut around = syntax.node_at(at).ancestors().take(2);
        let value = around.find_map(Node::cast_operand).filter(|it| it.first_token() > at);
        if let Some(value) = value.filter(|it| !it.has_directive())
            && context
                .type_of(value)
                .number()
                .is_some_and(|it| !it.is_floating() && it.bytes() == 8)
            && matches!(target_of(context, value), Type::Parameter(it) if it.name() == syntax.text(at) && is_wanted(it))
        {
            let before = [b"hipify::source_for<", syntax.text(at), b">("].concat();
            let fix = fixes.at(syntax.start(at));
            fix.wrap(Layer::Conversion, value.span(), before, ")").need_helper("bf16_source");
        }
    }
}
