//! Closes up `<< <`, or writes a launch as `hipLaunchKernelGGL`.

use std::ops::Range;

use super::Proposals;
use crate::catalog::Rule;
use crate::model::{Context, Launch, Space};
use crate::options;
use crate::syntax::{Kind, Syntax};

pub fn propose(context: &Context, proposals: &mut Proposals) {
    let syntax = &context.syntax;
    for &launch in context.launches.iter().filter(|launch| context.is_ported(launch.open)) {
        let kernel = syntax.postfix_start(launch.open - 1).map(|start| start..launch.open);
        let span = syntax.span_of(kernel.as_ref().unwrap_or(&(launch.open..launch.open + 3)));
        if context.space_at(launch.open) == Space::Device {
            proposals.flag(Rule::LaunchFromKernel, span.clone(), &syntax.source[span.clone()]);
        }
        if context.options.launch == options::Launch::Macro {
            if kernel
                .is_some_and(|kernel| write_as_macro(syntax, launch, kernel, proposals).is_some())
            {
                continue;
            }
            proposals.flag(Rule::LaunchKept, span.clone(), &syntax.source[span]);
        }
        for (first, chevrons) in [(launch.open, "<<<"), (launch.close, ">>>")] {
            let span = syntax.span_of(&(first..first + 3));
            if syntax.source[span.clone()].iter().all(|byte| b"<> \t\r\n".contains(byte)) {
                proposals.replace(span, chevrons);
            }
        }
    }
}

/// `None`, with nothing proposed, where the macro cannot express the launch.
fn write_as_macro(
    syntax: &Syntax,
    launch: Launch,
    kernel: Range<usize>,
    proposals: &mut Proposals,
) -> Option<()> {
    let open = launch.close + 3;
    let close = syntax.partner(open).filter(|_| syntax.is(open, b'('))?;
    let configuration = syntax.split_at_commas(launch.configuration());
    // The macro is a statement, and its arguments cannot hold directives.
    let is_statement = (syntax.is(close + 1, b';') || syntax.kind(close + 1) == Kind::End)
        && (syntax.is_any(kernel.start - 1, b";{}):")
            || syntax.kind(kernel.start - 1) == Kind::End
            || syntax.is_name(kernel.start - 1)
            || matches!(syntax.text(kernel.start - 1), b"else" | b"do"));
    let is_variadic = launch.configuration().any(|at| syntax.text(at) == b"__VA_ARGS__");
    if !is_statement
        || is_variadic
        || !(2..=4).contains(&configuration.len())
        || configuration.iter().any(Range::is_empty)
        || syntax.has_directive_within(kernel.start, close)
    {
        return None;
    }

    let has_bare_comma = |tokens: &Range<usize>| {
        let outer = syntax.enclosing(tokens.start);
        let is_bare = |at| {
            std::iter::successors(syntax.enclosing(at), |&open| syntax.enclosing(open))
                .take_while(|&open| Some(open) != outer)
                .all(|open| !syntax.is(open, b'('))
        };
        tokens.clone().any(|at| syntax.is(at, b',') && is_bare(at))
    };
    proposals.insert(syntax.start(kernel.start), "hipLaunchKernelGGL(");
    if has_bare_comma(&kernel) {
        proposals.surround(syntax.span_of(&kernel), "HIP_KERNEL_NAME(", ")");
    }
    replace_joint(syntax, launch.open..launch.open + 3, ", ", proposals);
    for part in &configuration {
        if syntax.is(part.start, b'{') {
            proposals.surround(syntax.span_of(part), "(dim3", ")");
        } else if has_bare_comma(part) {
            proposals.surround(syntax.span_of(part), "(", ")");
        }
    }
    let defaults = ", 0".repeat(4 - configuration.len());
    replace_joint(
        syntax,
        launch.close..open + 1,
        &if close == open + 1 { defaults } else { defaults + ", " },
        proposals,
    );
    Some(())
}

/// Replaces punctuation with the blanks around it, and keeps any comment or line break.
fn replace_joint(syntax: &Syntax, tokens: Range<usize>, text: &str, proposals: &mut Proposals) {
    let is_blank =
        |gap: &Range<usize>| syntax.source[gap.clone()].iter().all(|byte| b" \t".contains(byte));
    let gap_after = |at: usize| syntax.end(at)..syntax.start(at + 1);
    let ends_line = !is_blank(&gap_after(tokens.end - 1));
    for at in tokens.clone() {
        let text = match at == tokens.start {
            true if ends_line => text.trim_end(),
            true => text,
            false => "",
        };
        proposals.replace(syntax.span(at), text);
    }
    for gap in
        (tokens.start - 1..tokens.end).map(gap_after).filter(|gap| !gap.is_empty() && is_blank(gap))
    {
        proposals.replace(gap, "");
    }
}
