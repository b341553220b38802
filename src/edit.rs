//! Edits against the original bytes, and the one place that applies them.

use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Range<usize>,
    pub text: Vec<u8>,
}

/// Two edits claim this byte. That is a bug in a rule.
#[derive(Debug)]
pub struct Overlap(pub usize);

/// Edits in order, none of which overlap or change nothing.
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<Edit>);

impl Edits {
    /// Insertions at one place keep their order, and go before a replacement that starts there.
    pub fn new(source: &[u8], mut edits: Vec<Edit>) -> Result<Self, Overlap> {
        edits.retain(|edit| source[edit.span.clone()] != edit.text);
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        match edits.windows(2).find(|pair| pair[0].span.end > pair[1].span.start) {
            Some(pair) => Err(Overlap(pair[1].span.start)),
            None => Ok(Self(edits)),
        }
    }

    pub fn as_slice(&self) -> &[Edit] {
        &self.0
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn apply(&self, source: &[u8]) -> Vec<u8> {
        apply_within(source, 0..source.len(), &self.0)
    }

    /// Maps rising offsets in the source to offsets in the output.
    pub fn follower(&self) -> impl FnMut(usize) -> usize {
        let mut pending = self.0.iter().peekable();
        let (mut added, mut removed) = (0, 0);
        move |offset| {
            while let Some(edit) = pending.next_if(|edit| edit.span.end <= offset) {
                added += edit.text.len();
                removed += edit.span.len();
            }
            pending.peek().map_or(offset, |edit| edit.span.start.min(offset)) + added - removed
        }
    }
}

/// What a part of the source becomes. The edits must lie inside it.
pub fn apply_within(source: &[u8], part: Range<usize>, edits: &[Edit]) -> Vec<u8> {
    let mut output =
        Vec::with_capacity(part.len() + edits.iter().map(|edit| edit.text.len()).sum::<usize>());
    let mut copied = part.start;
    for edit in edits {
        output.extend_from_slice(&source[copied..edit.span.start]);
        output.extend_from_slice(&edit.text);
        copied = edit.span.end;
    }
    output.extend_from_slice(&source[copied..part.end]);
    output
}
