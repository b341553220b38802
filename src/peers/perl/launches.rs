//! `-hip-kernel-execution-syntax`: `hipLaunchKernelGGL(kernel, grid, block, 0, 0, arguments)`.

use crate::edit::Edit;
use crate::peers::launch::{self, MACRO, Parts};
use crate::peers::text::{insert, replace};
use crate::syntax::Syntax;

/// Returns how many launches it rewrote.
pub fn rewrite(syntax: &Syntax, edits: &mut Vec<Edit>) -> usize {
    let launches = launch::launches(syntax).filter_map(|launch| Parts::of(syntax, launch));
    launches.map(|parts| write(syntax, &parts, edits)).count()
}

fn write(syntax: &Syntax, parts: &Parts, edits: &mut Vec<Edit>) {
    let Parts { kernel, launch, configuration, arguments } = parts;
    // Closes up the space before a token, unless a comment or a line splice is in it.
    let close_up = |at: usize, edits: &mut Vec<Edit>| {
        let gap = syntax.end(at - 1)..syntax.start(at);
        if syntax.source[gap.clone()].trim_ascii().is_empty() {
            edits.push(replace(gap, ""));
        }
    };

    let name = syntax.span_of(kernel);
    edits.push(insert(name.start, MACRO));
    if let Some(open) = kernel.clone().find(|&at| syntax.is(at, b'<')) {
        edits.extend([insert(name.start, "HIP_KERNEL_NAME("), insert(name.end, ")")]);
        close_up(open, edits);
    }
    close_up(launch.open, edits);
    edits.push(replace(syntax.span_of(&(launch.open..launch.open + 3)), ", "));
    for (index, item) in configuration.iter().enumerate() {
        if index > 0 {
            edits.push(replace(syntax.span(item.start - 1), ", "));
        }
        close_up(item.start, edits);
        launch::protect(syntax, item, edits);
        if syntax.is(item.end - 1, b')') {
            close_up(item.end, edits);
        }
    }
    let is_empty = syntax.is(arguments + 1, b')');
    let joint = parts.defaults() + if is_empty { "" } else { ", " };
    edits.push(replace(syntax.span_of(&(launch.close..*arguments)), joint));
    close_up(*arguments, edits);
    edits.push(replace(syntax.span(*arguments), ""));
    if is_empty {
        close_up(arguments + 1, edits);
    }
}
