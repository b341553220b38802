//! Gives each line of a port the number that it had, so that a compiler's messages name the user's.

use crate::edit::Edits;
use crate::syntax::{DirectiveKind, Syntax, lines};

fn count_lines(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

/// The ported text, with a `#line` wherever a compiler would otherwise count wrongly.
pub fn keep(source: &[u8], edits: &Edits) -> Vec<u8> {
    let ported = edits.apply(source);
    let moves_lines = edits
        .as_slice()
        .iter()
        .any(|it| count_lines(&it.text) != count_lines(&source[it.span.clone()]));
    let Some(syntax) = moves_lines.then(|| Syntax::parse(&ported).ok()).flatten() else {
        return ported;
    };

    let (mut output, mut copied) = (Vec::with_capacity(ported.len() + 64), 0);
    let mut follow = edits.follower();
    // By how many lines a compiler is ahead; `None` if that depends on a branch that it may skip.
    let (mut ahead, mut has_marks) = (Some(0), false);
    let mut ported_line = 1_isize;
    let mut counted = 0;
    for (line, start) in (2_isize..).zip(memchr::memchr_iter(b'\n', source).map(|at| at + 1)) {
        let start = follow(start);
        ported_line += count_lines(&ported[counted..start]) as isize;
        counted = start;
        let before = start.checked_sub(2).and_then(|at| {
            syntax.directive_around(at - usize::from(at > 0 && ported[at] == b'\r'))
        });
        if has_marks
            && before.is_some_and(|it| it.kind.continues_group() || it.kind == DirectiveKind::Endif)
        {
            ahead = None;
        }
        let is_line_start = start > 0 && ported[start - 1] == b'\n' && start < ported.len();
        if ahead != Some(ported_line - line) && is_line_start && syntax.can_begin_directive(start) {
            output.extend_from_slice(&ported[copied..start]);
            output.extend(format!("#line {line}\n").bytes());
            (copied, ahead, has_marks) = (start, Some(ported_line - line), true);
        }
    }
    output.extend_from_slice(&ported[copied..]);
    with_first_line(output, source, edits)
}

/// Includes that are added at the very top move the first line too.
fn with_first_line(mut output: Vec<u8>, source: &[u8], edits: &Edits) -> Vec<u8> {
    let start = edits.follower()(lines::text_start(source));
    if output[..start].ends_with(b"\n") {
        output.splice(start..start, *b"#line 1\n");
    }
    output
}

#[cfg(test)]
mod tests {
    use super::keep;
    use crate::edit::{Edit, Edits};

    #[test]
    fn lines_keep_their_numbers_past_a_branch_that_may_be_skipped() {
        let source = "a\n#if A\nb\n#endif\nc\n#include <gone.h>\nd\n";
        let at = |text: &str| source.find(text).unwrap();
        let edits = vec![
            Edit { span: 0..0, text: "#include <top.h>\n".into() },
            Edit { span: at("b")..at("b"), text: "#include <inner.h>\n".into() },
            Edit { span: at("#include")..at("d\n").max(source.len() - 2), text: "".into() },
        ];
        let kept = keep(source.as_bytes(), &Edits::new(source.as_bytes(), edits).unwrap());
        let kept = String::from_utf8(kept).unwrap();
        for (line, text) in [(1, "a"), (3, "b"), (5, "c"), (7, "d")] {
            assert!(kept.contains(&format!("#line {line}\n{text}\n")), "{kept}");
        }
    }
}
