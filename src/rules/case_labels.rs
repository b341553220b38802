//! Comments out `case` labels that HIP would reject: a second one for a value, or one for a value
//! that HIP does not have. What fell through to the statements below still does.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::Proposals;
use crate::catalog::{Level, Rule};
use crate::model::{Context, Use};
use crate::syntax::{Keyword, Kind, LONGEST_LOOK};
use crate::table::Verdict;

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    let mut labels = FxHashMap::<(Option<usize>, Cow<str>), &Use>::default();
    for found in &context.uses {
        let keyword = syntax.path_start(found.name) - 1;
        if !syntax.is_word(keyword, Keyword::Case)
            || !syntax.is(found.name + 1, b':')
            || !context.can_build(keyword)
        {
            continue;
        }
        let (span, name) = (syntax.span_of(&(keyword..found.name + 2)), syntax.text(found.name));
        if !syntax.can_comment_out(keyword..found.name + 2) {
            continue;
        }
        match (found.verdict, found.target()) {
            (Verdict::Unsupported | Verdict::NeedsRocm(_), _) if found.mapping.report.is_none() => {
                proposals.flag(Rule::LabelWithoutValue, span.clone(), name).library =
                    Some(found.mapping.origin.library.clone());
            }
            (_, Some(target)) => {
                let first = labels.entry((syntax.enclosing(keyword), target)).or_insert(found);
                if first.name == found.name
                    || context.branches.exclude_each_other(syntax.start(first.name), span.start)
                {
                    continue;
                }
                let is_label_token = |at| {
                    syntax.is(at, b':')
                        || syntax.is_word(at, Keyword::Case)
                        || syntax.is_word(at - 1, Keyword::Case) && syntax.kind(at) == Kind::Name
                };
                let shares_statements = keyword - first.name < LONGEST_LOOK
                    && (first.name..keyword).all(is_label_token);
                let flag = proposals.flag(Rule::MergedLabel, span.clone(), name);
                let earlier = String::from_utf8_lossy(syntax.text(first.name));
                flag.help = Some(format!(
                    "the earlier label `{earlier}` now takes this value too; check that its statements suit both"
                ));
                flag.level = if shares_statements { Level::Note } else { flag.level };
            }
            _ => continue,
        }
        proposals.surround(span.clone(), "/* ", " */");
        proposals.disabled.push(span.start + 1..span.end);
    }
}
