//! Reports a barrier in each branch of a test of the thread's index. On NVIDIA two warps meet there
//! from their own branches. A wave runs one branch after the other, and passes each barrier alone.

use super::loops::{calls, depends_on_thread};
use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::Context;
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

pub fn check<'a>(context: &Context<'a>, fixes: &mut Fixes) {
    let in_else = context
        .names_with(Role::Barrier)
        .filter(|&at| context.syntax.may_be_in_else(at) && context.is_cuda(at));
    let mut last = None;
    for barrier in in_else.map(|at| context.syntax.node_at(at)) {
        let has_barrier =
            |branch: &Node<'a>| branch.subtree().any(|it| calls(context, it, Role::Barrier));
        let diverges = |test: &Node<'a>| {
            let (heads, branches): (Vec<_>, Vec<_>) =
                test.children().take(16).partition(|it| it.is(NodeKind::Head));
            branches.iter().filter(|it| has_barrier(it)).count() > 1
                && heads.iter().any(|&it| depends_on_thread(context, it))
        };
        let mut tests =
            barrier.ancestors().filter(|it| it.is(NodeKind::Control) && it.name() == b"if").take(3);
        if let Some(test) = tests.find(|test| last != Some(*test) && diverges(test)) {
            last = Some(test);
            fixes.report(Rule::BarrierInBranches, barrier.name_span(), barrier.name());
        }
    }
}
