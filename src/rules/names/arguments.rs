//! Adapts the arguments of a call as its row says.

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::edit::{Edit, apply_within};
use crate::fix::{Fix, Layer};
use crate::model::{Context, Type, Use};
use crate::syntax::{Node, NodeKind};
use crate::table::schema::split_arguments;
use crate::table::{Mapping, Verdict};

/// `taken` gets the names that need no fix of their own any more.
pub fn adapt<'a>(
    context: &Context<'a>,
    mapping: &Mapping,
    call: Node<'a>,
    taken: &mut FxHashSet<usize>,
    fix: &mut Fix,
) {
    let arguments: Vec<_> = call.arguments().collect();
    if let Some(template) = mapping.arguments.get(&arguments.len()) {
        rearrange(context, call, &arguments, template, taken, fix);
    }
    // A twin that is given a cast in a template's place is no template.
    let written = call.callee_path().and_then(|path| path.child(NodeKind::TemplateArguments));
    if let Some(written) = written.filter(|_| !mapping.wrap.is_empty() && !mapping.origin.user) {
        fix.overwrite(written.span(), "");
    }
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
            taken.insert(name.token());
            fix.replace(name.span(), target.as_str());
        }
    }
}

/// Reports an adapter whose arguments pass through a pointer or a pack. One in a macro's body is
/// judged where the macro is used.
pub fn report_unseen(context: &Context, found: &Use, call: Option<Node>, fix: &mut Fix) {
    let (syntax, row) = (context.syntax, found.mapping);
    let before_pack = call.map_or(0, |it| it.arguments().take_while(|it| !it.is_pack()).count());
    let is_needed = !row.arguments.is_empty()
        || !row.arity.is_empty()
        || row.wrap.keys().any(|&position| position > before_pack);
    if is_needed && syntax.directive_of(found.name).is_none() && !context.is_declared_at(found.name)
    {
        let name = syntax.joined(found.tokens());
        fix.report(Rule::SignatureDiffers, syntax.span_of(&found.tokens()), &name).help = Some(
            "call it by name, with each argument written out, so that the port can adapt them"
                .into(),
        );
    }
}

fn is_cast_to_void_pointer<'a>(context: &Context<'a>, argument: Node<'a>) -> bool {
    let is_const = || argument.first_child().is_some_and(|written| written.has_specifier("const"));
    argument.is(NodeKind::Cast)
        && context.type_of(argument).element() == Some(&Type::Void)
        && !is_const()
}

/// The arguments that keep their order stay where they are, so that other rules can port them and
/// their layout is kept. The text of the others is copied.
fn rearrange<'a>(
    context: &Context<'a>,
    call: Node<'a>,
    arguments: &[Node<'a>],
    template: &str,
    taken: &mut FxHashSet<usize>,
    fix: &mut Fix,
) {
    let (first, pieces) = split_arguments(template);
    let is_dropped = |position: usize| pieces.iter().all(|&(used, _)| used != position);
    let is_unfit = |(argument, position): (&Node, usize)| {
        argument.is_pack() || argument.is_empty() || is_dropped(position) && has_effect(*argument)
    };
    if call.has_directive() || arguments.iter().zip(1..).any(is_unfit) {
        let name = call.callee_path().unwrap_or(call);
        fix.report(Rule::SignatureDiffers, name.span(), name.text()).help =
            Some(format!("pass `({template})`, where `$1` is the first argument that it has now"));
        return;
    }
    let (mut gap, mut kept) = (first.as_bytes().to_vec(), 0);
    for &(position, after) in &pieces {
        if position > kept {
            fill_gap(arguments, kept, position, &gap, fix);
            (gap, kept) = (Vec::new(), position);
        } else {
            gap.extend(renamed(context, arguments[position - 1], taken, fix));
        }
        gap.extend(after.as_bytes());
    }
    fill_gap(arguments, kept, arguments.len() + 1, &gap, fix);
    let dropped = arguments.iter().zip(1..).filter(|&(_, position)| is_dropped(position));
    taken.extend(dropped.flat_map(|(argument, _)| argument.tokens()));
}

/// Puts text in the place of what stands between two arguments that stay. Position 0 stands for the
/// opening bracket, and the one after the last for the closing one.
fn fill_gap(arguments: &[Node], left: usize, right: usize, text: &[u8], fix: &mut Fix) {
    let span = |position: usize| arguments[position - 1].span();
    let is_last = right > arguments.len();
    let (before, after) = match (left, is_last) {
        (_, true) => (text, &b""[..]),
        (0, _) => (&b""[..], text),
        _ => text.rsplit_once_str(",").map_or((text, &b""[..]), |(a, b)| (a, b.trim_ascii_start())),
    };
    match (left, right - left > 1) {
        (0, true) if is_last => _ = fix.replace(span(1).start..span(right - 1).end, before),
        (0, true) => _ = fix.replace(span(1).start..span(right).start, ""),
        (_, true) => _ = fix.replace(span(left).end..span(right - 1).end, before),
        (1.., false) if !before.is_empty() => _ = fix.wrap(Layer::Outer, span(left), "", before),
        _ => {}
    }
    if !after.is_empty() {
        fix.wrap(Layer::Outer, span(right), after, "");
    }
}

/// An argument's text, with the plain renames in it. Any other fix in there conflicts, and is reported.
fn renamed(
    context: &Context,
    argument: Node,
    taken: &mut FxHashSet<usize>,
    fix: &mut Fix,
) -> Vec<u8> {
    let mut edits = Vec::new();
    for found in argument.tokens().filter_map(|at| context.use_at(at)) {
        if let Verdict::Rename { target, differs: false } = found.verdict
            && !found.mapping.reads_call()
        {
            taken.insert(found.name);
            fix.need_row(found.mapping);
            edits.push(Edit { span: context.syntax.span_of(&found.tokens()), text: target.into() });
        }
    }
    apply_within(context.syntax.source, argument.span(), &edits)
}

fn has_effect(argument: Node) -> bool {
    argument.subtree().any(|node| match node.kind() {
        NodeKind::Call | NodeKind::Assignment => true,
        NodeKind::Unary | NodeKind::Postfix => matches!(node.operator(), b"++" | b"--"),
        _ => false,
    })
}
