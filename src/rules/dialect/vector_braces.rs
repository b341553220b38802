//! Makes a list in braces set the components of a vector that it sets in CUDA.
//!
//! CUDA's vectors are plain structures, and HIP's have constructors: `float4{1}` sets one component
//! in CUDA, and all four in HIP.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{Fix, Fixes, Layer};
use crate::model::{Context, Instance, Type};
use crate::syntax::{Node, NodeKind, is_macro_like};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    if !context.language.is_cuda() || context.kind == FileKind::C || !context.sees_vectors() {
        return;
    }
    let instances = LazyCell::new(|| context.instances(|it| is_vector(context, it)));
    for list in context.lists(|tokens| tokens.len() > 2) {
        if list.has_directive() || !context.is_cuda(list.token()) {
            continue;
        }
        let initialized = context.expected_type(list);
        let may_be_vector = |it: &Type<'a>| {
            is_vector(context, it)
                || matches!(it, Type::Parameter(own) if instances.iter().any(|it| it.parameter == *own))
        };
        match initialized.alternatives() {
            [Type::Unknown] if !has_trait_of_vector(context, list) => {}
            [vector] if is_vector(context, vector) => complete(context, list, vector, fixes),
            [Type::Parameter(_)] if lone_item(context, list).is_none() => {}
            types if types.iter().any(may_be_vector) || types == [Type::Unknown] => {
                if let Some(item) = lone_item(context, list) {
                    leave_to_compiler(context, item, &initialized, fixes.at(list.span().start));
                }
            }
            [Type::Array(element, _)]
                if matches!(**element, Type::Parameter(_)) && may_be_vector(element) =>
            {
                let item = list.only_child().filter(|it| context.type_of(*it).is_arithmetic());
                if let Some(item) = item.filter(|it| !it.is_call_of_helper("first")) {
                    leave_to_compiler(context, item, element, fixes.at(list.span().start));
                }
            }
            _ => add_braces(context, list, fixes),
        }
    }
    if context.any_header(|it| it.has_generic_list.then_some(&it.minds_vectors), has_generic_list) {
        instances.iter().for_each(|instance| report_in_header(context, instance, fixes));
    }
}

fn has_generic_list(header: &Context) -> bool {
    header.syntax.lists(|tokens| tokens.len() > 2).any(|list| {
        list.only_child().is_some()
            && matches!(header.expected_type(list).innermost(), Type::Parameter(_))
            && lone_item(header, list).is_some()
    })
}

fn is_vector(context: &Context, asked: &Type) -> bool {
    context.type_has_role(asked, Role::VectorType)
}

/// The list initializes a variable whose type a trait makes of a vector, as `std::decay_t` does.
fn has_trait_of_vector<'a>(context: &Context<'a>, list: Node<'a>) -> bool {
    let declaration = list.ancestors().nth(2).and_then(|it| it.of_kind(NodeKind::Declaration));
    let written = declaration.and_then(Node::type_specifier);
    let path = written.filter(|it| it.name().ends_with(b"_t") || it.name() == b"type");
    let mut arguments =
        path.into_iter().flat_map(Node::segments).flat_map(Node::template_arguments);
    arguments.any(|argument| {
        let given = context.template_argument(argument);
        is_vector(context, given.element().unwrap_or(&given))
    })
}

/// The only item of a list, unless HIP takes it and it means the same as a vector's first component
/// and as all.
fn lone_item<'a>(context: &Context<'a>, list: Node<'a>) -> Option<Node<'a>> {
    let item = list.only_child().filter(|it| {
        !matches!(it.kind(), NodeKind::List | NodeKind::Designated | NodeKind::Unknown)
    })?;
    let (given, is_done) = (context.type_of(item), item.is_call_of_helper("first"));
    let is_copy = is_vector(context, &given)
        || (given == context.expected_type(list) && !matches!(given, Type::OneOf(..)));
    let is_harmless = item.is_zero() && is_direct(list);
    (!is_harmless && !item.is_pack() && !is_copy && !is_done).then_some(item)
}

/// Only a list that follows a name may call HIP's constructor from one number, which is explicit.
fn is_direct(list: Node) -> bool {
    list.parent().is_some_and(|parent| match parent.kind() {
        NodeKind::Initializer => !list.syntax.is(list.first_token() - 1, b'='),
        kind => matches!(kind, NodeKind::Construct | NodeKind::MemberInitializer | NodeKind::New),
    })
}

/// Writes out each component, in place of designators and of those left out.
fn complete<'a>(context: &Context<'a>, list: Node<'a>, vector: &Type<'a>, fixes: &mut Fixes) {
    let (Some(components), Some(last)) = (context.fields(vector), list.last_child()) else {
        return;
    };
    let is_number =
        |item: Node<'a>| item.is(NodeKind::Designated) || context.type_of(item).is_arithmetic();
    // Commas that are added would split a macro's argument.
    let is_in_macro_argument = || {
        let call = list
            .ancestors()
            .find(|it| matches!(it.kind(), NodeKind::Arguments | NodeKind::Parenthesized))
            .and_then(Node::parent);
        call.and_then(Node::callee_path)
            .is_some_and(|it| is_macro_like(it.name()) || !context.macros_at(it).is_empty())
    };
    if list.only_child().is_some_and(|only| {
        !is_number(only) || is_in_macro_argument() && !only.is(NodeKind::Designated)
    }) {
        if let Some(item) = lone_item(context, list).filter(|&it| {
            (components.len() > 1 || !is_direct(list)) && !may_be_several(context, it)
        }) {
            leave_to_compiler(context, item, vector, fixes.at(list.span().start));
        }
        return;
    }
    let (mut fix, mut next) = (Fix::default(), 0);
    for item in list.children() {
        if let Some(value) = item.of_kind(NodeKind::Designated).and_then(Node::first_child) {
            let named = components.iter().position(|&(name, _)| name == item.name());
            let Some(skipped) = named.and_then(|named| named.checked_sub(next)) else { return };
            fix.replace(item.span().start..value.span().start, "0, ".repeat(skipped));
            next += skipped;
        }
        next += 1;
    }
    if next > components.len() || list.children().any(|item| may_be_several(context, item)) {
        return;
    }
    if next < components.len() {
        fix.wrap(Layer::Outer, last.span(), "", ", 0".repeat(components.len() - next));
    } else if let Some(name) = vector.toolkit_name().filter(|_| next == 1 && !is_direct(list)) {
        let value = last.of_kind(NodeKind::Designated).and_then(Node::first_child).unwrap_or(last);
        fix.wrap(Layer::Outer, value.span(), [name, b"{"].concat(), "}");
    }
    fixes.at(list.span().start).changes = fix.changes;
}

/// A pack, or a macro that is not known to be one value.
fn may_be_several<'a>(context: &Context<'a>, item: Node<'a>) -> bool {
    let name = item.of_kind(NodeKind::Call).and_then(Node::first_child).unwrap_or(item);
    let is_several =
        |definition: &Node| definition.macro_value().is_none_or(|body| body.operator() == b",");
    let is_unseen =
        || name == item && is_macro_like(name.name()) && context.resolve(name).is_empty();
    item.is_pack()
        || item.is(NodeKind::Unknown)
        || name.is(NodeKind::Path)
            && match &context.macros_at(name)[..] {
                [] => is_unseen(),
                definitions => definitions.iter().any(is_several),
            }
}

/// The helper's overloads tell a vector from a number, where the model cannot.
fn leave_to_compiler<'a>(
    context: &Context<'a>,
    item: Node<'a>,
    initialized: &Type<'a>,
    fix: &mut Fix,
) {
    let constructed =
        item.ancestors().nth(1).and_then(|it| it.of_kind(NodeKind::Construct)?.first_child());
    let variable =
        item.ancestors().nth(2).filter(|it| it.is(NodeKind::Declarator) && it.token() != 0);
    let name = match initialized {
        Type::Parameter(parameter)
            if parameter.scope().is_some_and(|template| template.contains(item)) =>
        {
            Some(parameter.name().to_vec())
        }
        _ => initialized.spelling().map(<[u8]>::to_vec),
    };
    let name = name.or_else(|| Some([b"decltype(", variable?.name(), b")"].concat()));
    // A name in the text may need a port itself, and this copy of it would not get one.
    let is_plain = |it: &Node| it.tokens().all(|at| context.use_at(at).is_none());
    match name.or_else(|| constructed.filter(is_plain).map(|it| it.text().to_vec())) {
        Some(name) => {
            fix.wrap(
                Layer::Conversion,
                item.span(),
                [b"hipify::first<", &name[..], b">("].concat(),
                ")",
            );
            fix.need_helper("vector").is_general = true;
        }
        None => _ = fix.report(Rule::VectorBraces, item.span(), item.text()),
    }
}

/// Gives each vector of `float2 pairs[2] = {1, 2, 3}` its own braces. An aggregate that begins with
/// such a vector gets some too, or it would take the vector's.
fn add_braces<'a>(context: &Context<'a>, list: Node<'a>, fixes: &mut Fixes) {
    let layout = context.layout(list);
    // By the start and the end of the items: how many braces they get, and the zeros that follow them.
    let mut braces = BTreeMap::<(usize, usize), (usize, usize)>::new();
    // The type of each item that is a whole vector of one component.
    let mut names = BTreeMap::new();
    // Inner aggregates come before the ones around them.
    for (aggregate, items) in &layout.elided {
        let (Some(first), Some(last)) = (items.first(), items.last()) else { continue };
        let (start, end) = (first.span().start, last.span().end);
        if let Some(components) =
            context.fields(aggregate).filter(|_| is_vector(context, aggregate))
        {
            braces.insert((start, end), (1, components.len().saturating_sub(items.len())));
            names.extend(
                aggregate
                    .toolkit_name()
                    .filter(|_| components.len() == 1)
                    .map(|it| ((start, end), it)),
            );
        } else if braces.range((start, 0)..=(start, end)).next().is_some() {
            braces.entry((start, end)).or_default().0 += 1;
        }
    }
    let is_zeroed = list
        .only_child()
        .is_some_and(|it| it.is_zero() && it.tokens().end + 1 == list.tokens().end);
    for ((start, end), (count, zeros)) in braces {
        let fix = fixes.at(list.span().start);
        match is_zeroed {
            true => fix.replace(start..end, ""),
            false => {
                let after = ", 0".repeat(zeros) + &"}".repeat(count);
                let name = names.get(&(start, end)).copied().unwrap_or_default();
                let before = ["{".repeat(count - 1).as_bytes(), name, b"{"].concat();
                fix.wrap(Layer::Outer, start..end, before, after)
            }
        };
    }
}

/// A header is ported without its includers, so it cannot know that a vector will come.
fn report_in_header<'a>(context: &Context<'a>, instance: &Instance<'a>, fixes: &mut Fixes) {
    if instance.parameter.is_in(context.syntax) || !context.is_cuda(instance.site.token()) {
        return;
    }
    let mut lists = instance.template().descendants().filter(|it| it.is(NodeKind::List));
    let differs = |&list: &Node<'a>| {
        let initialized = context.expected_type(list);
        *initialized.innermost() == Type::Parameter(instance.parameter)
            && lone_item(context, list)
                .is_some_and(|it| context.type_of(it) != *initialized.innermost())
    };
    if let Some(item) = lists.find(differs).and_then(Node::only_child) {
        let vector = String::from_utf8_lossy(instance.argument.toolkit_name().unwrap_or_default());
        fixes.report(Rule::VectorBraces, instance.site.name_span(), item.text()).help = Some(
            format!(
                "this passes `{vector}` to a header's template that has such a list; there, set the first component by name"
            ),
        );
    }
}
