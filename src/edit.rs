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
    append_applied(source, part, edits, &mut output);
    output
}

pub fn append_applied(source: &[u8], part: Range<usize>, edits: &[Edit], output: &mut Vec<u8>) {
    let mut copied = part.start;
    for edit in edits {
        output.extend_from_slice(&source[copied..edit.span.start]);
        output.extend_from_slice(&edit.text);
        copied = edit.span.end;
    }
    output.extend_from_slice(&source[copied..part.end]);
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::{Edit, Edits};

    #[test]
    fn an_overlap_is_refused() {
        let edit = |span| Edit { span, text: "x".into() };
        assert_eq!(Edits::new(b"abcd", vec![edit(2..4), edit(0..3)]).unwrap_err().0, 2);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        })]

        /// Each piece is bytes that are kept, bytes that go, and what takes their place.
        #[test]
        fn edits_in_any_order_keep_every_other_byte(
            pieces in prop::collection::vec(("[a-c]{1,3}", "[x-z]{0,3}", "[A-C]{0,3}"), 0..8),
        ) {
            let (mut source, mut wanted) = (String::new(), String::new());
            let (mut edits, mut kept_at) = (Vec::new(), Vec::new());
            for (kept, old, new) in &pieces {
                kept_at.push((source.len(), wanted.len()));
                let start = source.len() + kept.len();
                edits.insert(0, Edit { span: start..start + old.len(), text: new.clone().into() });
                source.extend([kept.as_str(), old]);
                wanted.extend([kept.as_str(), new]);
            }
            let edits = Edits::new(source.as_bytes(), edits).unwrap();
            prop_assert_eq!(edits.apply(source.as_bytes()), wanted.as_bytes());
            let mut follow = edits.follower();
            for (before, after) in kept_at {
                prop_assert_eq!(follow(before), after);
            }
        }
    }
}
