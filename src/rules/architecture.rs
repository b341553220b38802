//! Reports the code that the claimed compute capability switches off: a kernel that is left empty,
//! and a test that reaches `__CUDA_ARCH__` only through the project's macros and constants.

use std::ops::Range;

use crate::catalog::Rule;
use crate::fix::Fixes;
use crate::model::{Context, Reach};
use crate::syntax::{Node, NodeKind};
use crate::table::Role;

/// A test that comes out alike for the claim and for each of these does not ask for a later GPU.
const LATER_GPUS: [u32; 7] = [700, 800, 860, 890, 900, 1000, 1200];

pub fn check(context: &Context, fixes: &mut Fixes) {
    let mut failed = indirect_tests(context, fixes);
    failed.sort_by_key(|it| it.0);
    let mut tokens = Vec::from_iter(direct_tests(context).chain(failed.iter().map(|it| it.0)));
    tokens.sort_unstable();
    let mut last = None;
    for at in tokens {
        let function = context.syntax.outer_node_at(at).function();
        let kernel = function.filter(|&it| {
            last.replace(it) != Some(it) && it.head().end < at && context.qualifiers_of(it).kernel
        });
        if let Some(kernel) = kernel.filter(|&it| is_empty(context, it, &failed)) {
            fixes.report(Rule::EmptyKernel, kernel.name_span(), kernel.name());
        }
    }
}

fn is_left_out(reach: Reach) -> bool {
    !matches!(reach, Reach::On | Reach::Maybe)
}

/// The token after each directive that names the macro itself, and leaves a branch out.
fn direct_tests(context: &Context) -> impl Iterator<Item = usize> {
    let syntax = context.syntax;
    let macros = context.hits_with(Role::IsMacro).map(|hit| hit.at);
    let tests =
        macros.filter(|&at| context.is_cuda(at) && context.table.is_arch_macro(syntax.text(at)));
    let directives = tests.filter_map(|at| syntax.directive_of(at)).filter(|directive| {
        let group = context.branches.at(directive.span.end).group;
        (directive.kind.opens_group() || directive.kind.continues_group())
            && context.branches.of_group(group).any(|branch| is_left_out(branch.reach))
    });
    directives.map(|directive| directive.next_code)
}

/// Reports each other test that a later GPU answers differently. For each that fails, it gives the
/// first token and the bytes of what the test guards.
fn indirect_tests(context: &Context, fixes: &mut Fixes) -> Vec<(usize, Range<usize>)> {
    let (syntax, mut failed) = (context.syntax, Vec::new());
    let Some(claimed) = context.table.target.capability.filter(|_| context.sees_arch_as_value())
    else {
        return failed;
    };
    let in_directives = syntax.directives.iter().enumerate().filter_map(|(index, directive)| {
        let branch = context.branches.at(directive.span.end);
        let is_open = branch.directive == index && branch.reach == Reach::Maybe;
        let test =
            is_open.then(|| syntax.directive_node(index)?.of_kind(NodeKind::Condition))??;
        Some((test, directive.next_code, branch.span.clone()))
    });
    let in_code = syntax.ifs_with_number(|it| it > claimed.arch().into() && it % 10 == 0);
    let in_code = in_code.filter_map(|head| {
        let guarded = head.next_sibling()?;
        Some((head.only_child()?, guarded.first_token(), guarded.span()))
    });
    for (test, first, guarded) in in_directives.chain(in_code) {
        let truth = |arch| context.constant_on(arch, test).map(|it| it != 0);
        let is_built = context.is_cuda(test.first_token()) && context.can_build(test.first_token());
        let Some(holds) = is_built.then(|| truth(claimed.arch())).flatten() else { continue };
        let mut later = LATER_GPUS.into_iter().filter(|&it| it > claimed.arch());
        if later.any(|arch| truth(arch) == Some(!holds)) {
            fixes.report(Rule::ArchTest, test.span(), test.text());
            failed.extend((!holds).then_some((first, guarded)));
        }
    }
    failed
}

fn is_empty(context: &Context, kernel: Node, failed: &[(usize, Range<usize>)]) -> bool {
    let [first, end] = [kernel.first_token(), kernel.tokens().end]
        .map(|at| failed.partition_point(|it| it.0 < at));
    let is_work = |it: Node| {
        let mut guarded = failed[first..end].iter().take(64);
        has_effect(it)
            && !is_left_out(context.branch(it.first_token()).reach)
            && !guarded.any(|(_, span)| span.contains(&it.span().start))
    };
    kernel.body().is_some_and(|body| !body.opened().subtree().any(is_work))
}

/// A name by itself may be a macro, and what the parser cannot read may be anything.
fn has_effect(node: Node) -> bool {
    use NodeKind::{Asm, Assignment, Call, Launch, Path, Unknown};
    matches!(node.kind(), Assignment | Call | Launch | Asm | Unknown)
        || matches!(node.operator(), b"++" | b"--")
        || node.is(Path) && node.is_statement()
}
