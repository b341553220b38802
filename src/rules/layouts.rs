//! Keeps, or reports, the uses of a struct that can tell that its twin is laid out otherwise.

use crate::catalog::Rule;
use crate::file_kind::FileKind;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Declared, Node, NodeKind};
use crate::table::{Role, Section, Verdict};

/// HIP aligns a vector of this many bytes to its size, and CUDA to half of that.
const WIDE_VECTOR: i64 = 32;

pub fn check(context: &Context, fixes: &mut Fixes) {
    if context.sees(Role::HasOtherOrder) {
        for list in
            context.lists(|tokens| tokens.len() > 2).filter(|it| context.is_ported(it.token()))
        {
            name_fields(context, list, fixes);
            report_elided(context, list, fixes);
        }
    }
    if context.sees(Role::OverAligned) && context.language.is_cuda() {
        let classes = context.syntax.root().subtree().filter(|it| it.is(NodeKind::Class));
        for class in classes.filter(|it| context.is_cuda(it.first_token())) {
            if let Some(field) = moved_field(context, class, None) {
                fixes.report(Rule::VectorAlignment, field.name_span(), field.name());
            }
        }
        let instances = context.instances(|it| context.type_has_role(it, Role::OverAligned));
        for instance in instances.iter().filter(|it| context.is_cuda(it.site.token())) {
            let class = instance.template().last_child().and_then(Node::type_specifier);
            if let Some(class) = class.filter(|it| it.is(NodeKind::Class))
                && let Some(field) = moved_field(context, class, Some(instance.parameter))
            {
                fixes.report(Rule::VectorAlignment, instance.site.name_span(), field.name());
            }
        }
    }
}

/// Reports such a struct inside an array or another struct, if it has no braces of its own.
fn report_elided<'a>(context: &Context<'a>, list: Node<'a>, fixes: &mut Fixes) {
    let is_scalar = |item: Node<'a>| {
        let given = context.type_of(item);
        given.is_arithmetic() || given.element().is_some()
    };
    let begins_struct = |&item: &Node<'a>| {
        !matches!(item.kind(), NodeKind::List | NodeKind::Designated)
            && context.type_has_role(&context.expected_type(item), Role::HasOtherOrder)
            && (is_scalar(item)
                || context.type_of(item) == Type::Unknown
                    && item.next_sibling().is_some_and(is_scalar))
    };
    if !context.type_has_role(&context.expected_type(list), Role::HasOtherOrder)
        && let Some(item) = list.children().find(begins_struct)
        && !list.children().all(Node::is_zero)
        && let Some(name) = context.expected_type(item).toolkit_name()
    {
        fixes.report(Rule::FieldOrder, item.span(), name).help = Some(
            "put the items of this struct in braces of their own, or assign each field by name"
                .to_owned(),
        );
    }
}

/// Gives each item of `{dst, pitch, value}` the name of the field that it has in CUDA.
fn name_fields<'a>(context: &Context<'a>, list: Node<'a>, fixes: &mut Fixes) -> Option<()> {
    let (initialized, table) = (context.expected_type(list), context.table);
    let name = initialized.toolkit_name().filter(|_| context.twin_of(&initialized).is_some())?;
    let row = table.row(Section::Structs, name)?;
    let is_copy = list.only_child().is_some_and(|only| context.type_of(only) == initialized);
    let mut moved = list.children().skip(row.fields_in_place).peekable();
    if is_copy
        || moved.peek().is_none()
        || list.children().all(|it| it.is_zero())
        || list.children().any(|it| it.is(NodeKind::Designated))
    {
        return None;
    }
    let designator = |(item, field): (Node<'a>, &'a String)| {
        // An inner struct or array may take several items, unless it has braces of its own.
        let field = field
            .strip_suffix("{}")
            .map_or(Some(field.as_str()), |field| item.is(NodeKind::List).then_some(field))?;
        let member = table.row(Section::Members, &[name, b".", field.as_bytes()].concat());
        match member.map(|member| table.verdict(member)) {
            _ if item.is_pack() || field.starts_with("reserved") => None,
            None | Some(Verdict::Keep) => Some((item, format!(".{field} = "))),
            Some(Verdict::Rename { target, .. }) => Some((item, format!(".{target} = "))),
            Some(_) => None,
        }
    };
    let fields = &context.unit().table.row(Section::Structs, name)?.fields;
    let designators: Option<Vec<_>> = list.children().zip(fields).map(designator).collect();
    let designators =
        designators.filter(|all| all.len() == list.children().count() && !list.has_directive());
    let fix = fixes.at(list.span().start);
    // Only clang, and C, take designators in another order than that of the fields.
    if designators.is_none() || matches!(context.kind, FileKind::Cpp | FileKind::Header) {
        fix.report(Rule::FieldOrder, context.syntax.span(list.token()), name);
    }
    for (item, designator) in designators? {
        fix.wrap(Layer::Outer, item.span(), designator, "");
    }
    if context.kind.is_cuda() {
        fix.need_helper("designators");
    }
    Some(())
}

/// The bases and the fields of a class, in the order of their bytes.
fn parts<'a>(context: &Context<'a>, class: Node<'a>) -> impl Iterator<Item = (Node<'a>, Type<'a>)> {
    let bases = class.children_of(NodeKind::Base).filter_map(Node::first_child);
    let members = class.children_of(NodeKind::Declaration).filter(|it| !it.has_specifier("static"));
    let fields =
        members.flat_map(Node::declarators).filter(|it| it.declares() == Some(Declared::Value));
    bases.map(|it| (it, context.named_type(it))).chain(fields.map(|it| (it, context.type_of(it))))
}

/// The type is a wide vector, or holds one. The budget of fields keeps time linear.
fn is_wide<'a>(context: &Context<'a>, asked: &Type<'a>, budget: &mut usize) -> bool {
    asked.innermost().alternatives().iter().any(|found| match found {
        _ if context.type_has_role(found, Role::OverAligned) => true,
        Type::Class(class, bindings) => {
            for (_, part) in parts(context, *class) {
                let Some(left) = budget.checked_sub(1) else { break };
                *budget = left;
                let bound = bindings.iter().find(|it| *part.innermost() == Type::Parameter(it.0));
                if is_wide(context, bound.map_or(&part, |it| &it.1), budget) {
                    return true;
                }
            }
            false
        }
        _ => false,
    })
}

/// The first wide field of a struct, unless every field keeps its place and the whole its size.
/// The template's parameter, if one is given, stands for a wide vector.
fn moved_field<'a>(
    context: &Context<'a>,
    class: Node<'a>,
    parameter: Option<Node<'a>>,
) -> Option<Node<'a>> {
    const MOST_INNER_FIELDS: usize = 64;
    let is_whole =
        |bytes: Option<i64>| bytes.is_some_and(|bytes| matches!(bytes % WIDE_VECTOR, 0 | 17..));
    let (mut first, mut since_wide, mut is_kept) = (None, Some(0), true);
    for (field, found) in parts(context, class) {
        let is_empty_base = field.is(NodeKind::Path)
            && matches!(found, Type::Class(base, _) if parts(context, base).next().is_none());
        if parameter.is_some_and(|it| *found.innermost() == Type::Parameter(it))
            || is_wide(context, &found, &mut { MOST_INNER_FIELDS })
        {
            first.get_or_insert(field);
            is_kept &= is_whole(since_wide);
            since_wide = Some(0);
        } else if !is_empty_base {
            since_wide = since_wide
                .zip(context.size_of(&found))
                .and_then(|(a, b): (i64, i64)| a.checked_add(b));
        }
    }
    first.filter(|_| {
        !(is_kept && is_whole(since_wide)) && class.syntax.text(class.first_token()) != b"union"
    })
}
