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
        for list in context
            .syntax
            .lists(|tokens| tokens.len() > 2)
            .filter(|it| context.is_ported(it.token()))
        {
            name_fields(context, list, fixes);
        }
    }
    if context.sees(Role::OverAligned) && context.language.is_cuda() {
        let classes = context.syntax.root().subtree().filter(|it| it.is(NodeKind::Class));
        classes
            .filter(|it| context.is_cuda(it.first_token()))
            .for_each(|class| report_padding(context, class, fixes));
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

/// Reports the first wide vector of a struct, unless every field keeps its place and the whole its size.
fn report_padding<'a>(context: &Context<'a>, class: Node<'a>, fixes: &mut Fixes) {
    let members = class.children_of(NodeKind::Declaration).filter(|it| !it.has_specifier("static"));
    let fields =
        members.flat_map(Node::declarators).filter(|it| it.declares() == Some(Declared::Value));
    let is_wide = |asked: &Type| {
        asked
            .innermost()
            .alternatives()
            .iter()
            .any(|it| context.type_has_role(it, Role::OverAligned))
    };
    let is_whole =
        |bytes: Option<i64>| bytes.is_some_and(|bytes| matches!(bytes % WIDE_VECTOR, 0 | 17..));
    let (mut first, mut since_wide, mut is_kept) = (None, Some(0), true);
    for field in fields {
        let found = context.type_of(field);
        if is_wide(&found) {
            first.get_or_insert(field);
            is_kept &= is_whole(since_wide);
            since_wide = Some(0);
        } else {
            since_wide = since_wide
                .zip(context.size_of(&found))
                .and_then(|(a, b): (i64, i64)| a.checked_add(b));
        }
    }
    if let Some(field) = first.filter(|_| {
        !(is_kept && is_whole(since_wide)) && context.syntax.text(class.first_token()) != b"union"
    }) {
        fixes.report(Rule::VectorAlignment, field.name_span(), field.name());
    }
}
