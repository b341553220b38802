//! The hunks of a unified diff, as bytes. The edits say which lines to compare.

use std::io::Write;
use std::ops::Range;

use memchr::{memchr_iter, memrchr};
use similar::{Algorithm, DiffTag};

use crate::edit::{Edit, append_applied};
use crate::syntax::runs;

const CONTEXT: usize = 3;

/// Whole lines of the source, and the lines of the new text that take their place.
struct Change {
    old: Range<usize>,
    new: Range<usize>,
}

pub fn write_hunks(source: &[u8], edits: &[Edit], output: &mut Vec<u8>) {
    let (changes, new_text) = changes(source, edits);
    let are_near = |a: &Change, b: &Change| {
        runs::places_of(source, a.old.end..b.old.start, *b"\n").nth(2 * CONTEXT).is_none()
    };
    let (mut passed, mut old_line, mut new_line) = (0, 0, 0);
    // About six lines of context for each change, and both of its sides.
    output.reserve(changes.len() * 384 + new_text.len() * 9 / 4);
    for hunk in changes.chunk_by(are_near) {
        let (first, last) = (hunk[0].old.start, hunk[hunk.len() - 1].old.end);
        let start = (0..CONTEXT).fold(first, |at, _| line_start(source, at.saturating_sub(1)));
        let end = (0..CONTEXT).fold(last, |at, _| line_end(source, at));
        let skipped = memchr_iter(b'\n', &source[passed..start]).count();
        (old_line, new_line) = (old_line + skipped, new_line + skipped);

        let body = output.len();
        let (mut at, mut old_count, mut new_count) = (start, 0, 0);
        for change in hunk {
            let kept = write_lines(b' ', source, at..change.old.start, output);
            old_count += kept + write_lines(b'-', source, change.old.clone(), output);
            new_count += kept + write_lines(b'+', &new_text, change.new.clone(), output);
            at = change.old.end;
        }
        let kept = write_lines(b' ', source, at..end, output);
        (old_count, new_count) = (old_count + kept, new_count + kept);

        let [old_first, new_first] = [(old_line, old_count), (new_line, new_count)]
            .map(|(line, count)| line + usize::from(count > 0));
        let header = output.len();
        writeln!(output, "@@ -{old_first},{old_count} +{new_first},{new_count} @@")
            .expect("a Vec takes all");
        output[body..].rotate_left(header - body);
        (passed, old_line, new_line) = (end, old_line + old_count, new_line + new_count);
    }
}

/// For two texts whose edits are not known.
pub fn write_hunks_between(old: &[u8], new: &[u8], output: &mut Vec<u8>) {
    write_hunks(old, &[Edit { span: 0..old.len(), text: new.to_vec() }], output);
}

/// Only `\n` ends a line, as for `patch`.
fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    bstr::ByteSlice::lines_with_terminator(text)
}

fn line_start(text: &[u8], offset: usize) -> usize {
    memrchr(b'\n', &text[..offset]).map_or(0, |at| at + 1)
}

fn line_end(text: &[u8], offset: usize) -> usize {
    runs::places_of(text, offset..text.len(), *b"\n").next().map_or(text.len(), |last| last + 1)
}

fn write_lines(mark: u8, source: &[u8], part: Range<usize>, output: &mut Vec<u8>) -> usize {
    let (mut start, mut count) = (part.start, 0);
    for last in runs::places_of(source, part.clone(), *b"\n") {
        output.push(mark);
        output.extend_from_slice(&source[start..=last]);
        (start, count) = (last + 1, count + 1);
    }
    if start < part.end {
        output.push(mark);
        output.extend_from_slice(&source[start..part.end]);
        output.extend_from_slice(b"\n\\ No newline at end of file\n");
        count += 1;
    }
    count
}

fn changes(source: &[u8], mut edits: &[Edit]) -> (Vec<Change>, Vec<u8>) {
    let mut changes = Vec::with_capacity(edits.len().min(256));
    let mut new_text = Vec::with_capacity((edits.len() * 128).min(source.len() * 5 / 4));
    while let Some(first) = edits.first() {
        let start = line_start(source, first.span.start);
        let (mut end, mut count) = (line_end(source, first.span.end), 1);
        while let Some(next) =
            edits.get(count).filter(|next| next.span.start < end || end == source.len())
        {
            if next.span.end >= end {
                end = line_end(source, next.span.end);
            }
            count += 1;
        }
        let new_start = new_text.len();
        append_applied(source, start..end, &edits[..count], &mut new_text);
        let whole = Change { old: start..end, new: new_start..new_text.len() };
        narrow(source, &new_text, whole, &mut changes);
        edits = &edits[count..];
    }
    (changes, new_text)
}

/// Adds the lines that really differ between the two sides of a change.
fn narrow(source: &[u8], new_text: &[u8], whole: Change, changes: &mut Vec<Change>) {
    /// Above this many lines a minimal diff could take quadratic time.
    const LONGEST_COMPARED: usize = 20_000;
    let mut add = |Change { old, new }| match changes.last_mut() {
        Some(last) if (last.old.end, last.new.end) == (old.start, new.start) => {
            (last.old.end, last.new.end) = (old.end, new.end);
        }
        _ => changes.push(Change { old, new }),
    };
    let (old, new) = (&source[whole.old.clone()], &new_text[whole.new.clone()]);
    let (mut old_at, mut new_at) = (whole.old.start, whole.new.start);
    if let Some(inserted) = new.strip_suffix(old).filter(|text| text.ends_with(b"\n")) {
        return add(Change { old: old_at..old_at, new: new_at..new_at + inserted.len() });
    }
    if lines(old).nth(1).is_none() && lines(new).nth(1).is_none() {
        return if old != new {
            add(whole)
        };
    }
    let [old_lines, new_lines]: [Vec<&[u8]>; 2] = [old, new].map(|text| lines(text).collect());
    let differ_whole =
        || old_lines.len() < 8 && old_lines.iter().all(|line| !new_lines.contains(line));
    if old_lines.len() + new_lines.len() > LONGEST_COMPARED || differ_whole() {
        return add(whole);
    }
    let length = |lines: &[&[u8]]| lines.iter().map(|line| line.len()).sum::<usize>();
    for operation in similar::capture_diff_slices(Algorithm::Myers, &old_lines, &new_lines) {
        let old_end = old_at + length(&old_lines[operation.old_range()]);
        let new_end = new_at + length(&new_lines[operation.new_range()]);
        if operation.tag() != DiffTag::Equal {
            add(Change { old: old_at..old_end, new: new_at..new_end });
        }
        (old_at, new_at) = (old_end, new_end);
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Edit, write_hunks, write_hunks_between};
    use crate::edit::Edits;

    /// Unlike `patch`, it forgives no wrong number and no wrong line.
    fn apply_strictly(source: &[u8], hunks: &[u8]) -> Vec<u8> {
        let lines = |text: &[u8]| -> Vec<Vec<u8>> {
            text.split_inclusive(|&byte| byte == b'\n').map(Vec::from).collect()
        };
        let mut marked: Vec<Vec<u8>> = Vec::new();
        for line in lines(hunks) {
            match line[0] {
                b'\\' => _ = marked.last_mut().unwrap().pop(),
                _ => marked.push(line),
            }
        }
        let (old, mut new, mut at) = (lines(source), Vec::new(), 0);
        for hunk in marked.chunk_by(|_, line| line[0] != b'@') {
            let numbers = str::from_utf8(&hunk[0]).unwrap().split(|c: char| !c.is_ascii_digit());
            let numbers: Vec<usize> = numbers.flat_map(str::parse).collect();
            let side = |other| {
                let own = hunk[1..].iter().filter(|line| line[0] != other);
                Vec::from_iter(own.map(|line| line[1..].to_vec()))
            };
            let (before, after) = (side(b'+'), side(b'-'));
            let start = numbers[0] - usize::from(!before.is_empty());
            new.extend_from_slice(&old[at..start]);
            at = start + before.len();
            assert_eq!(old[start..at], before);
            let new_first = new.len() + usize::from(!after.is_empty());
            assert_eq!(numbers[1..], [before.len(), new_first, after.len()]);
            new.extend(after);
        }
        new.extend_from_slice(&old[at..]);
        assert_eq!(lines(&new.concat()), new, "only the last line may lack its end");
        new.concat()
    }

    fn text(longest: usize) -> impl Strategy<Value = Vec<u8>> {
        prop::collection::vec(prop::sample::select(&b"\n\n\n\n\r\xffab-+@\\ "[..]), 0..longest)
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 1000,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Each piece is bytes that are kept, bytes that go, and what takes their place.
        #[test]
        fn hunks_do_what_the_edits_do(
            pieces in prop::collection::vec(
                (prop_oneof![text(3), text(40)], text(4), text(4)),
                0..6,
            ),
        ) {
            let (mut source, mut edits) = (Vec::new(), Vec::new());
            for (kept, old, text) in pieces {
                let start = source.len() + kept.len();
                source.extend([kept, old].concat());
                edits.push(Edit { span: start..source.len(), text });
            }
            let edits = Edits::new(&source, edits).unwrap();
            let (wanted, mut known, mut found) = (edits.apply(&source), Vec::new(), Vec::new());
            write_hunks(&source, edits.as_slice(), &mut known);
            write_hunks_between(&source, &wanted, &mut found);
            prop_assert_eq!(&apply_strictly(&source, &known), &wanted);
            prop_assert_eq!(&apply_strictly(&source, &found), &wanted);
        }
    }
}
