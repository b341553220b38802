//! Replaces any of a set of strings, the longest first.

use std::cmp::Reverse;

use aho_corasick::{AhoCorasick, BuildError};

use crate::edit::Edit;
use crate::peers::text::replace;
use crate::table::peers::is_word_byte;

pub struct Substitutions {
    keys: AhoCorasick,
    values: Vec<String>,
    cuts_words: bool,
}

impl Substitutions {
    /// Of two pairs with one key, the first wins.
    pub fn new(
        pairs: impl IntoIterator<Item = (String, String)>,
        cuts_words: bool,
    ) -> Result<Self, BuildError> {
        let (keys, values): (Vec<_>, _) =
            pairs.into_iter().filter(|(key, _)| !key.is_empty()).unzip();
        Ok(Self { keys: AhoCorasick::new(keys)?, values, cuts_words })
    }

    /// In order and apart.
    pub fn edits(&self, text: &[u8]) -> Vec<Edit> {
        let is_in_word = |at: usize| {
            at > 0 && at < text.len() && is_word_byte(text[at - 1]) && is_word_byte(text[at])
        };
        let mut found: Vec<_> = (self.keys.find_overlapping_iter(text))
            .filter(|it| self.cuts_words || !(is_in_word(it.start()) || is_in_word(it.end())))
            .collect();
        found.sort_by_key(|it| (it.start(), Reverse(it.end()), it.pattern()));
        found.dedup_by(|later, kept| later.start() < kept.end());
        found.iter().map(|it| replace(it.range(), &*self.values[it.pattern()])).collect()
    }
}
