//! Ends a variable's scope before a `case` label that lies past its initializer. In device code
//! nvcc only warns of such a jump.

use rustc_hash::FxHashSet;

use crate::catalog::Rule;
use crate::fix::{Fixes, Layer};
use crate::model::Context;
use crate::syntax::{Node, NodeKind};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let is_on_device = |at| context.is_cuda(at) && context.may_be_device_code(at);
    for block in context.syntax.switch_blocks(is_on_device) {
        close_scopes(context, block, fixes);
    }
}

fn close_scopes<'a>(context: &Context<'a>, block: Node<'a>, fixes: &mut Fixes) {
    let syntax = context.syntax;
    let inside = block.first_token() + 1..block.tokens().end;
    let is_label = |&at: &usize| matches!(syntax.text(at), b"case" | b"default");
    let labels = Vec::from_iter(syntax.top_level(inside.clone()).filter(is_label));
    let declarations = block.children_of(NodeKind::Declaration);
    let declarations = Vec::from_iter(declarations.filter(|it| context.is_built(*it)));
    // From the last label backwards, with the names that stand after each.
    let (mut later, mut read_from) = (FxHashSet::default(), inside.end);
    for (nth, &end) in labels.iter().enumerate().rev() {
        let names =
            (end..read_from).filter(|&at| syntax.is_name(at) && !syntax.is_member_access(at));
        later.extend(names.map(|at| syntax.text(at)));
        read_from = end;

        let start = nth.checked_sub(1).map_or(inside.start, |before| labels[before]);
        let [from, to] =
            [start, end].map(|at| declarations.partition_point(|it| it.first_token() < at));
        let mut passed =
            declarations[from..to].iter().skip_while(|it| initialized(**it).is_none()).peekable();
        let Some(&&first) = passed.peek() else { continue };
        let variable = initialized(first).unwrap_or(first);
        let is_needed = passed.flat_map(|it| it.declarators()).any(|it| later.contains(it.name()));
        let fix = fixes.at(variable.name_span().start);
        if is_needed || !std::ptr::eq(context.branch(first.first_token()), context.branch(end - 1))
        {
            fix.report(Rule::JumpPastInitializer, variable.name_span(), variable.name());
        } else {
            fix.wrap(Layer::Outer, syntax.span_of(&(first.first_token()..end)), "{ ", " }");
        }
    }
}

/// The first variable of a declaration that gets a value each time that it is passed.
fn initialized(declaration: Node) -> Option<Node> {
    let is_automatic = !declaration.has_specifier("static");
    declaration.declarators().find(|it| is_automatic && it.has_initializer())
}
