//! Ports the fields of the toolkit's structures.

use crate::catalog::Rule;
use crate::fix::{Fix, Fixes, Layer};
use crate::model::{Context, Type};
use crate::syntax::{Node, NodeKind};
use crate::table::{Mapping, Role, Section, Verdict};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let may_have_owner =
        |at| context.sees(Role::HasMembers) || context.has_role(at, Role::WaveWidth);
    for at in context.hits_with(Role::IsMember).map(|hit| hit.at) {
        if !may_have_owner(at)
            || syntax.is_called(at)
            || !syntax.is_member_access(at)
            || !context.is_cuda(at)
        {
            continue;
        }
        let field = syntax.node_at(at);
        let access = if field.is(NodeKind::Designated) { Some(field) } else { field.parent() };
        let Some((access, mapping)) =
            access.and_then(|access| Some((access, row_of(context, access, at)?)))
        else {
            continue;
        };
        let (fix, verdict) = (fixes.at(syntax.start(at)), context.table.verdict(mapping));
        fix.report_row(mapping, verdict, Rule::UnsupportedName, syntax.span(at), syntax.text(at));
        match verdict {
            Verdict::Rename { target, .. } if mapping.helper.is_some() => {
                replace_access(access, mapping, target, fix)
            }
            Verdict::Rename { target, .. } => _ = fix.replace(syntax.span(at), target),
            _ => {}
        }
    }
}

fn row_of<'a>(context: &Context<'a>, access: Node<'a>, field: usize) -> Option<&'a Mapping> {
    let (name, table) = (context.syntax.text(field), context.unit().table);
    let owner = match access.kind() {
        NodeKind::Member => context.object_type(access),
        NodeKind::Designated => context.expected_type(access.parent()?),
        _ => return None,
    };
    let suffix = [b".", name].concat();
    let row = |key: &[u8]| table.rows(table.name(key)?).find(|row| context.holds(row, field));
    owner.alternatives().iter().find_map(|owner| match owner {
        Type::External(owner) => row(&Section::Members.key(&[owner, &suffix[..]].concat())),
        // A field that needs a helper has a name that tells its structure.
        Type::Unknown | Type::Dependent | Type::Parameter(_)
            if context.has_role(field, Role::WaveWidth) && !context.declares(name) =>
        {
            table.keys_starting(b".").filter(|key| key.ends_with(&suffix)).find_map(row)
        }
        _ => None,
    })
}

/// Where it is read, the whole of `object.field` becomes a constant, or takes the place of a `$`.
fn replace_access(access: Node, mapping: &Mapping, target: &str, fix: &mut Fix) {
    let Some(user) = access.with_parentheses().parent().filter(|_| access.is(NodeKind::Member))
    else {
        return;
    };
    let is_written = match user.kind() {
        NodeKind::Assignment => user.first_token() == access.with_parentheses().first_token(),
        NodeKind::Unary | NodeKind::Postfix => matches!(user.operator(), b"&" | b"++" | b"--"),
        _ => false,
    };
    let is_done =
        user.is(NodeKind::Cast) && user.first_child().is_some_and(|it| it.text() == b"void");
    if is_written || is_done || access.has_directive() {
        return;
    }
    if let Some((before, after)) = target.split_once('$') {
        if !access.syntax.source[..access.span().start].ends_with(before.as_bytes()) {
            fix.wrap(Layer::Value, access.span(), before, after).need_row(mapping);
        }
        return;
    }
    // Any other object may have an effect, or be the last use of a variable.
    let is_plain = access
        .subtree()
        .all(|it| it.is(NodeKind::Member) || it.is(NodeKind::Path) && it.tokens().len() == 1);
    match is_plain {
        true => fix.overwrite(access.span(), target),
        false => fix.wrap(Layer::Value, access.span(), "((void)", format!(", {target})")),
    }
    .need_row(mapping);
}
