//! Rules out, without lexing, a file that has nothing to port.

use std::sync::LazyLock;

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};
use memchr::memmem::Finder;

use crate::syntax::{Fingerprint, runs};
use crate::table::{Role, SIGNS, Table, may_be_trigger};

/// A launch, however it is spaced, the include of a file that `--rename` renames, and the driver's files.
static OTHER_SIGNS: LazyLock<AhoCorasick> = LazyLock::new(|| {
    let needles = ["<<<", "<< <", ".cu\"", ".cu>"];
    let needles = needles.into_iter().chain(SIGNS.nvidia.in_plain_code.iter().map(String::as_str));
    AhoCorasick::builder()
        .match_kind(MatchKind::LeftmostFirst)
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .build(needles)
        .expect("they are few")
});

pub fn may_hold_cuda(source: &[u8], table: &Table) -> bool {
    let is_trigger = |start, length| {
        // Nearly all C++ has `std`, and its rows hold only where something else shows CUDA.
        may_be_trigger(Fingerprint::at(source, start, length))
            && source.get(start..start + length) != Some(b"std")
            && table.has_role(&source[start..runs::name_end(source, start)], Role::Trigger)
    };
    table.has_user_rows()
        || runs::any_word(source, is_trigger)
        || OTHER_SIGNS.is_match(source)
        || may_splice_name(source)
        || may_define_pragma(source)
        || may_include_nvidia(source)
}

/// A word begins as the names in a port do.
pub fn may_hold_hip(source: &[u8]) -> bool {
    static STEMS: LazyLock<[Finder; 2]> = LazyLock::new(|| ["hip", "HIP"].map(Finder::new));
    let begins_word = |at: usize| source[..at].last().is_none_or(|it| !it.is_ascii_alphanumeric());
    STEMS.iter().any(|stem| stem.find_iter(source).any(begins_word))
}

/// The table has no row for the headers of the libraries that ship apart from the toolkit.
fn may_include_nvidia(source: &[u8]) -> bool {
    apparent_includes(source).any(|(path, _)| SIGNS.nvidia.owns_header(path))
}

/// The path after each `include`, be that in a directive or a comment, and whether it is in quotes.
pub fn apparent_includes(source: &[u8]) -> impl Iterator<Item = (&[u8], bool)> {
    const LONGEST_PATH: usize = 4096;
    static INCLUDE: LazyLock<Finder> = LazyLock::new(|| Finder::new("include"));
    INCLUDE.find_iter(source).filter_map(|at| {
        let [opener @ (b'<' | b'"'), rest @ ..] = source[at + "include".len()..].trim_ascii_start()
        else {
            return None;
        };
        let length = rest.iter().take(LONGEST_PATH).take_while(|it| !b"\">\n".contains(it)).count();
        Some((&rest[..length], *opener == b'"'))
    })
}

/// Only nvcc accepts `#define NAME #pragma unroll`.
fn may_define_pragma(source: &[u8]) -> bool {
    static PRAGMA: LazyLock<Finder> = LazyLock::new(|| Finder::new(" #pragma unroll"));
    let last_before = |at: usize| source[..at].iter().rfind(|byte| !b" \t".contains(byte));
    PRAGMA
        .find_iter(source)
        .any(|at| last_before(at).is_some_and(|&byte| crate::syntax::is_name_byte(byte)))
}

fn may_splice_name(source: &[u8]) -> bool {
    memchr::memchr_iter(b'\\', source).any(|at| {
        let next = source[at + 1..].trim_ascii_start();
        let gap = &source[at + 1..source.len() - next.len()];
        matches!(gap.last(), Some(b'\n' | b'\r'))
            && runs::name_end(next, 0) > 0
            && source[..at].last().is_some_and(|&byte| crate::syntax::is_name_byte(byte))
    })
}
