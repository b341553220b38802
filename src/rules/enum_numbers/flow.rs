//! Follows a number of CUDA's that no type marks, to where it shows.
//!
//! The model has no type for an enumerator, and a conversion takes the type from any other value. So
//! each is followed into what holds it, and from there to the uses of that.

use rustc_hash::{FxHashMap, FxHashSet};

use super::holders::{holders_of, is_api, is_parameter, scope_of};
use super::{is_shifted, is_taken_as_number};
use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, NameSet};
use crate::syntax::{Kind, Node, NodeKind};
use crate::table::Role;

/// This keeps time linear.
const MOST_HOLDERS: usize = 256;

#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: Node<'a>,
    /// The enumerator or the enumeration that it came from.
    name: &'a [u8],
    /// Its last place in the file, which takes the finding if a header's function uses the number.
    site: Option<Node<'a>>,
    /// It came through a parameter. Other calls pass other values, so the function's result is not followed.
    is_argument: bool,
}

impl<'a> Value<'a> {
    pub fn new(context: &Context<'a>, node: Node<'a>, name: &'a [u8]) -> Self {
        Self { node, name, site: None, is_argument: false }.moved_to(context, node)
    }

    fn moved_to(self, context: &Context<'a>, node: Node<'a>) -> Self {
        Self { node, site: Some(node).filter(|it| it.is_in(context.syntax)).or(self.site), ..self }
    }
}

/// The typed values have been judged where they stand.
pub fn report<'a>(context: &Context<'a>, mut values: Vec<Value<'a>>, fixes: &mut Fixes) {
    values.extend(enumerators(context));
    let (mut followed, mut reported) = (FxHashSet::default(), FxHashSet::default());
    while !values.is_empty() {
        let mut fresh = Vec::new();
        for value in values {
            let widest = passed_on(value.node);
            let has_moved_zero = context.table.has_role(value.name, Role::MovedZero);
            let place = widest.parent().map(Node::kind);
            if value.is_argument && matches!(place, Some(NodeKind::Return | NodeKind::Macro)) {
                continue;
            }
            for holder in holders_of(context, widest) {
                let is_argument = value.is_argument || is_parameter(holder);
                if followed.len() < MOST_HOLDERS && followed.insert((holder, has_moved_zero)) {
                    fresh.push((holder, Value { is_argument, ..value }));
                }
            }
            if let Some(site) = value.site
                && tells_number(context, widest, has_moved_zero)
                && reported.insert(site)
            {
                fixes.report(Rule::EnumAsNumber, site.span(), value.name);
            }
        }
        // `uses_of` keeps a holder's last value. That should be one whose zero moved, since it alone
        // changes a truth test.
        fresh.sort_by_key(|(_, value)| context.table.has_role(value.name, Role::MovedZero));
        values = uses_of(context, fresh);
    }
}

/// Where the file or a header names an enumerator whose twin has another number.
fn enumerators<'a>(context: &Context<'a>) -> Vec<Value<'a>> {
    let mut values = Vec::new();
    if !context.sees(Role::Renumbered) {
        return values;
    }
    for unit in std::iter::once(context.unit()).chain(context.headers_with_role(Role::Renumbered)) {
        let syntax = &unit.syntax;
        let is_header = !std::ptr::eq(syntax, context.syntax);
        let twins = unit.twins().filter(|it| is_header && it.entry.has(Role::Renumbered));
        let hits = unit.hits_with(Role::Renumbered).copied().chain(twins);
        // A header's own port follows the arguments in it.
        let hits = hits.filter(|hit| {
            !syntax.is_label_or_argument(hit.at, |callee| is_header || is_api(context, callee))
                && unit.is_ported(hit.at)
                && (is_header || context.use_at(hit.at).is_some())
        });
        values.extend(hits.filter_map(|hit| {
            let name = syntax.text(hit.at);
            let name = unit
                .table
                .original(name)
                .filter(|_| !unit.has_role(hit.at, Role::Renumbered))
                .map_or(name, |it| it.0);
            Some(Value::new(context, syntax.path_at(hit.at)?, name))
        }));
    }
    values
}

/// The paths that name these holders: in the scope that has one, or else in the file.
fn uses_of<'a>(context: &Context<'a>, holders: Vec<(Node<'a>, Value<'a>)>) -> Vec<Value<'a>> {
    let (mut values, mut names) = (FxHashMap::default(), NameSet::default());
    let mut places = Vec::new();
    for (holder, value) in holders {
        if values.insert(holder, value).is_some() {
            continue;
        }
        match scope_of(holder) {
            Some(scope) => {
                let tokens = scope.syntax.of_kinds(scope.tokens(), [Kind::Name]);
                let named = tokens.filter(|&at| scope.syntax.text(at) == holder.name());
                places.extend(named.map(|at| (scope.syntax, at)));
            }
            None => names.insert(holder.name()),
        }
    }
    places.extend(names.tokens_in(context.syntax).map(|at| (context.syntax, at)));
    let places = places.into_iter().filter(|&(syntax, at)| {
        !syntax.is_label_or_argument(at, |callee| is_api(context, callee))
            && (!std::ptr::eq(syntax, context.syntax) || context.is_ported(at))
    });
    let uses = places.filter_map(|(syntax, at)| {
        let path = syntax.path_at(at)?;
        let symbols = context.resolve(path).into_iter().map(|it| it.node);
        let mut meant = context.macros_at(path).into_iter().chain(symbols);
        Some(meant.find_map(|it| values.get(&it))?.moved_to(context, path))
    });
    uses.collect()
}

/// The widest expression that may have the number of this one.
fn passed_on(value: Node) -> Node {
    let passes = |it: &Node| {
        it.parent().is_some_and(|outer| match outer.kind() {
            NodeKind::Parenthesized | NodeKind::Call => true,
            NodeKind::Cast | NodeKind::Member => outer.last_child() == Some(*it),
            NodeKind::Subscript => outer.first_child() == Some(*it),
            NodeKind::Conditional => outer.first_child() != Some(*it),
            _ => false,
        })
    };
    value.and_ancestors().find(|it| !passes(it)).unwrap_or(value)
}

/// A value of a known enumeration has been judged by its type.
fn tells_number<'a>(context: &Context<'a>, value: Node<'a>, has_moved_zero: bool) -> bool {
    let is_operand =
        value.parent().is_some_and(|it| !it.is(NodeKind::Cast)) && !value.is_converted();
    is_operand
        && !is_shifted(context, &context.type_of(value))
        && is_taken_as_number(context, value, has_moved_zero) == Some(true)
}
