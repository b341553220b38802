//! Rules out, without lexing, a file that has nothing to port.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, MatchKind};

use crate::syntax::is_name_byte;
use crate::table::{NEEDLES, Role, Table};

/// A launch, however it is spaced, and the include of a file that `--rename` renames.
const PUNCTUATION: [&str; 4] = ["<<<", "<< <", ".cu\"", ".cu>"];

static SEARCHER: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let mut builder = AhoCorasick::builder();
    let needles = NEEDLES.iter().chain(&PUNCTUATION);
    builder.match_kind(MatchKind::LeftmostFirst).build(needles).expect("a few short needles")
});

pub fn may_hold_cuda(source: &[u8], table: &Table) -> bool {
    table.has_user_rows()
        || SEARCHER.find_iter(source).any(|found| {
            let (before, rest) = source.split_at(found.start());
            if before.last().is_some_and(|&byte| is_name_byte(byte) && byte.is_ascii()) {
                return !is_name_byte(rest[0]);
            }
            let (word, after) =
                rest.split_at(rest.iter().take_while(|&&b| is_name_byte(b)).count());
            word.is_empty() || after.starts_with(b"\\") || table.has_role(word, Role::Trigger)
        })
}
