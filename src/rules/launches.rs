//! Closes up `<< <`, or writes a launch as `hipLaunchKernelGGL`.

use std::ops::Range;

use crate::catalog::Rule;
use crate::fix::{Fix, Fixes, Layer};
use crate::model::{Context, Space};
use crate::options;
use crate::syntax::{Chevrons, Node, NodeKind, Syntax};

pub fn check(context: &Context, fixes: &mut Fixes) {
    let syntax = context.syntax;
    for &chevrons in context.launches.iter().filter(|chevrons| context.is_ported(chevrons.open)) {
        let [opening, closing] =
            [chevrons.open, chevrons.close].map(|at| syntax.span_of(&(at..at + 3)));
        // Most launches need nothing, which shows without a parse.
        let launch = || syntax.node_of(chevrons.open, NodeKind::Launch);
        let kernel = || launch().and_then(Node::first_child).map_or(opening.clone(), Node::span);
        let fix = fixes.at(opening.start);
        if context.space_at(chevrons.open) == Space::Device {
            fix.report(Rule::LaunchFromKernel, kernel(), &syntax.source[kernel()]);
        }
        if context.options.launch == options::Launch::Macro {
            if launch().and_then(|launch| write_as_macro(launch, chevrons, fix)).is_some() {
                continue;
            }
            fix.report(Rule::LaunchKept, kernel(), &syntax.source[kernel()]);
        }
        for (span, closed_up) in [(opening, "<<<"), (closing, ">>>")] {
            if span.len() > 3
                && syntax.source[span.clone()].iter().all(|byte| b"<> \t\r\n".contains(byte))
            {
                fix.replace(span, closed_up);
            }
        }
    }
}

/// `None`, with nothing changed, where the macro cannot express the launch.
fn write_as_macro(launch: Node, chevrons: Chevrons, fix: &mut Fix) -> Option<()> {
    let (syntax, kernel) = (launch.syntax, launch.first_child()?);
    let arguments = launch.child(NodeKind::Arguments).filter(|it| it.is_closed())?;
    let configuration: Vec<_> = launch.child(NodeKind::Configuration)?.children().collect();
    // The macro is a statement, and its arguments cannot hold directives.
    if !launch.is_statement()
        || launch.has_directive()
        || !(2..=4).contains(&configuration.len())
        || configuration.iter().any(|part| part.is_empty() || part.is_pack())
    {
        return None;
    }

    fix.wrap(Layer::Value, launch.span(), "hipLaunchKernelGGL(", "");
    if kernel.has_bare_comma() {
        fix.wrap(Layer::Outer, kernel.span(), "HIP_KERNEL_NAME(", ")");
    }
    replace_joint(syntax, chevrons.open..chevrons.open + 3, ", ", fix);
    for part in &configuration {
        if part.has_bare_comma() {
            fix.wrap(Layer::Outer, part.span(), "(", ")");
        }
    }
    let defaults = ", 0".repeat(4 - configuration.len());
    let joint = if arguments.first_child().is_none() { defaults } else { defaults + ", " };
    replace_joint(syntax, chevrons.close..arguments.first_token() + 1, &joint, fix);
    Some(())
}

/// Replaces punctuation with the blanks around it, and keeps any comment or line break.
fn replace_joint(syntax: &Syntax, tokens: Range<usize>, text: &str, fix: &mut Fix) {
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
        fix.replace(syntax.span(at), text);
    }
    for gap in
        (tokens.start - 1..tokens.end).map(gap_after).filter(|gap| !gap.is_empty() && is_blank(gap))
    {
        fix.replace(gap, "");
    }
}
