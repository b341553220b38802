//! `hipLaunchKernelGGL(( kernel), dim3(grid),dim3(block), 0, 0, arguments)`, to the blank.

use std::ops::Range;

use bstr::ByteSlice;

use crate::edit::Edit;
use crate::peers::launch::{self, MACRO, Parts};
use crate::peers::text::{insert, replace};
use crate::syntax::Syntax;
use crate::table::peers::is_word_byte;

/// Returns how many launches it rewrote.
pub fn rewrite(syntax: &Syntax, edits: &mut Vec<Edit>) -> usize {
    let launches = launch::launches(syntax).filter_map(|launch| Parts::of(syntax, launch));
    launches.map(|parts| write(syntax, &parts, edits)).count()
}

fn write(syntax: &Syntax, parts: &Parts, edits: &mut Vec<Edit>) {
    let Parts { kernel, launch, configuration, arguments } = parts;
    edits.push(insert(macro_start(syntax, kernel.start), format!("{MACRO}(")));
    edits.push(insert(syntax.end(kernel.end - 1), ")"));
    edits.push(replace(syntax.span_of(&(launch.open..launch.open + 3)), ", "));
    for (index, item) in configuration.iter().enumerate() {
        match dimension(syntax, item).filter(|_| index < 2) {
            Some(span) => edits.extend([insert(span.start, "dim3("), insert(span.end, ")")]),
            None => launch::protect(syntax, item, edits),
        }
    }
    edits.push(replace(syntax.span_of(&(launch.close..*arguments)), parts.defaults() + ", "));
    edits.push(replace(syntax.span(*arguments), ""));
}

/// The blank before the kernel goes inside the macro, unless something else needs it.
fn macro_start(syntax: &Syntax, kernel: usize) -> usize {
    let start = syntax.start(kernel);
    let follows_code = || {
        let gap = syntax.source.get(syntax.end(kernel - 1)..start);
        gap.is_some_and(|gap| gap.trim_ascii().is_empty())
    };
    let before = match &syntax.source[..start] {
        [before @ .., b' ' | b'\t'] => before,
        [before @ .., b'\r', b'\n'] | [before @ .., b'\n'] if follows_code() => before,
        _ => return start,
    };
    if before.last().is_some_and(|&last| is_word_byte(last)) { start } else { before.len() }
}

/// What PyTorch wraps in `dim3()`: all between the separators but spaces, if that is on one line.
fn dimension(syntax: &Syntax, item: &Range<usize>) -> Option<Range<usize>> {
    let is_trimmed = |byte: &&u8| b" \r\n".contains(byte);
    let (from, to) = (syntax.end(item.start - 1), syntax.start(item.end));
    let between = &syntax.source[from..to];
    let span = from + between.iter().take_while(is_trimmed).count()
        ..to - between.iter().rev().take_while(is_trimmed).count();
    let ends_in_comment = syntax.source[syntax.end(item.end - 1)..to].contains_str("//");
    (!syntax.source[span.clone()].contains(&b'\n') && !ends_in_comment).then_some(span)
}
