//! Comments out `case` labels that HIP would reject: a second one for a value, or one for a value
//! that HIP does not have. What fell through to the statements below still does.

use rustc_hash::FxHashMap;

use crate::catalog::{Level, Rule};
use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Keyword, Kind, LONGEST_LOOK, Node, NodeKind};
use crate::table::Verdict;

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let mut first_labels = FxHashMap::<_, Node>::default();
    for keyword in syntax.of_kinds(syntax.all(), [Kind::Word(Keyword::Case)]) {
        let is_candidate =
            !context.hits_in(keyword..keyword + 8).is_empty() && context.can_build(keyword);
        let Some(label) = is_candidate.then(|| syntax.node_of(keyword, NodeKind::Case)).flatten()
        else {
            continue;
        };
        let value = label.first_child().and_then(|value| value.of_kind(NodeKind::Path));
        let found = value.and_then(|value| context.use_at(value.token()));
        let Some(found) = found
            .filter(|_| label.text().ends_with(b":") && syntax.can_comment_out(label.tokens()))
        else {
            continue;
        };
        let (span, name) = (label.span(), syntax.text(found.name));
        let fix = match (found.verdict, found.target()) {
            (Verdict::Unsupported | Verdict::NeedsRocm(_), _) if found.mapping.report.is_none() => {
                let fix = fixes.at(span.start);
                fix.report(Rule::LabelWithoutValue, span.clone(), name).library =
                    Some(found.mapping.origin.library.clone());
                fix
            }
            (_, Some(target)) => {
                let switch = label.ancestors().find(|it| it.name() == b"switch");
                let first =
                    *first_labels.entry((switch.or(label.parent()), target)).or_insert(label);
                if first == label
                    || context.branches.exclude_each_other(first.span().start, span.start)
                {
                    continue;
                }
                let fix = fixes.at(span.start);
                let diagnostic = fix.report(Rule::MergedLabel, span.clone(), name);
                let earlier = String::from_utf8_lossy(first.first_child().map_or(b"", Node::name));
                diagnostic.help = Some(format!(
                    "the earlier label `{earlier}` now takes this value too; check that its statements suit both"
                ));
                if shares_statements(first, label) {
                    diagnostic.level = Level::Note;
                }
                fix
            }
            _ => continue,
        };
        fix.wrap(Layer::Outer, span.clone(), "/* ", " */").disabled =
            Some(span.start + 1..span.end);
    }
}

/// Only labels stand between the two.
fn shares_statements(first: Node, later: Node) -> bool {
    let following = std::iter::successors(Some(first), |it| it.next_sibling()).take(LONGEST_LOOK);
    following.take_while(|it| it.is(NodeKind::Case)).any(|it| it == later)
}
