//! Decides a comparison with an enumerator that HIP lacks, which no value can equal.

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::{Context, Type, Use};
use crate::syntax::NodeKind;
use crate::table::{Role, Verdict};

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let is_lacking = |it: &&Use| it.verdict == Verdict::Unsupported && it.mapping.report.is_none();
    for found in context.uses.iter().filter(is_lacking) {
        decide(context, found, fixes);
    }
}

fn decide<'a>(context: &Context<'a>, found: &Use<'a>, fixes: &mut Fixes) -> Option<()> {
    let lacking = context.syntax.node_at(found.name);
    let test = lacking.parent()?.of_kind(NodeKind::Binary).filter(|it| !it.has_directive())?;
    let answer = match test.operator() {
        b"==" => "false",
        b"!=" => "true",
        _ => return None,
    };
    let (left, right) = test.sides()?;
    let (other, rest) = match right == lacking {
        true => (left, left.span().end..test.span().end),
        false => (right, test.span().start..right.span().start),
    };
    // An integer may equal the number that the name stood for.
    let compared = context.type_of(other);
    let Type::External(name) = compared else { return None };
    if context.twin_of(&compared).is_none() && !context.table.has_role(name, Role::Hip) {
        return None;
    }
    let fix = fixes.at(context.syntax.start(test.token()));
    fix.replace(rest, "").wrap(Layer::Value, other.span(), "((void)(", format!("), {answer})"));
    fix.disabled = Some(lacking.span());
    let operator = test.name_span();
    fix.report(Rule::ComparisonWithoutValue, operator, lacking.name()).library =
        Some(found.mapping.origin.library.clone());
    Some(())
}
