//! Finds runs of like bytes, sixteen at a time.

use std::ops::Range;

use wide::u8x16;

const WIDTH: usize = 16;

/// As many bytes as a `u64` has bits.
pub const WINDOW: usize = 64;

/// Zeros stand in past the end.
#[inline(always)]
fn block(source: &[u8], at: usize) -> u8x16 {
    match source.get(at..at + WIDTH).and_then(<[u8]>::first_chunk::<WIDTH>) {
        Some(&bytes) => bytes.into(),
        None => last_bytes::<WIDTH>(source, at).into(),
    }
}

#[cold]
fn last_bytes<const N: usize>(source: &[u8], at: usize) -> [u8; N] {
    let (mut bytes, rest) = ([0; N], source.get(at..).unwrap_or_default());
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}

#[inline(always)]
fn within(bytes: u8x16, low: u8, high: u8) -> u8x16 {
    let distance = bytes - u8x16::splat(low);
    distance.min(u8x16::splat(high - low)).simd_eq(distance)
}

#[inline(always)]
fn letters(bytes: u8x16) -> u8x16 {
    within(bytes | u8x16::splat(0x20), b'a', b'z') | bytes.simd_eq(u8x16::splat(b'_'))
}

#[inline(always)]
fn run_end(source: &[u8], mut at: usize, belongs: impl Fn(u8x16) -> u8x16) -> usize {
    loop {
        let length = belongs(block(source, at)).to_bitmask().trailing_ones() as usize;
        at += length;
        if length < WIDTH {
            return at;
        }
    }
}

#[inline(always)]
fn blanks(bytes: u8x16) -> u8x16 {
    bytes.simd_eq(u8x16::splat(b' ')) | within(bytes, b'\t', b'\r')
}

/// The end of a run of white space, and whether a line ends in it.
#[inline(always)]
pub fn blanks_end(source: &[u8], mut at: usize) -> (usize, bool) {
    let mut ends_line = false;
    loop {
        let bytes = block(source, at);
        let length = blanks(bytes).to_bitmask().trailing_ones();
        ends_line |= any_of(bytes, *b"\r\n").to_bitmask().trailing_zeros() < length;
        at += length as usize;
        if length < WIDTH as u32 {
            return (at, ends_line);
        }
    }
}

/// The end of a run of blanks and of the punctuation that opens or adorns a comment.
#[inline(always)]
pub fn ornament_end(source: &[u8], comment: Range<usize>) -> usize {
    run_end(&source[..source.len().min(comment.end + WIDTH)], comment.start, |bytes| {
        within(bytes, b'\t', b'/') | bytes.simd_eq(u8x16::splat(b'<'))
    })
}

/// The next CR or LF, or the end.
#[inline(always)]
pub fn line_end(source: &[u8], from: usize) -> usize {
    places_of(source, from..source.len(), *b"\r\n").next().unwrap_or(source.len())
}

/// Only the top bit of each lane counts, and the bytes beyond ASCII have it already.
#[inline(always)]
fn name_bytes(bytes: u8x16) -> u8x16 {
    letters(bytes) | within(bytes, b'0', b'9') | bytes.simd_eq(u8x16::splat(b'$')) | bytes
}

#[inline(always)]
pub fn name_end(source: &[u8], from: usize) -> usize {
    run_end(source, from, name_bytes)
}

/// A bit for each byte of the window that begins at `at`.
#[inline(always)]
fn window_bits(source: &[u8], at: usize, belongs: impl Fn(u8x16) -> u8x16) -> u64 {
    let window = match source.get(at..).and_then(<[u8]>::first_chunk::<WINDOW>) {
        Some(window) => window,
        None => &last_bytes(source, at),
    };
    let bits = |offset| u64::from(belongs(block(window, offset)).to_bitmask()) << offset;
    bits(0) | bits(WIDTH) | bits(2 * WIDTH) | bits(3 * WIDTH)
}

#[inline(always)]
pub fn names_blanks_and_colons(window: &[u8]) -> [u64; 3] {
    [window_bits(window, 0, name_bytes), window_bits(window, 0, blanks), bits_of(window, 0, *b":")]
}

#[inline(always)]
fn any_of<const N: usize>(bytes: u8x16, wanted: [u8; N]) -> u8x16 {
    let found = wanted.map(|byte| bytes.simd_eq(u8x16::splat(byte)));
    found.into_iter().fold(u8x16::splat(0), |a, b| a | b)
}

/// Where any of these bytes stand in the window that begins at `at`.
#[inline(always)]
pub fn bits_of<const N: usize>(source: &[u8], at: usize, wanted: [u8; N]) -> u64 {
    window_bits(source, at, |bytes| any_of(bytes, wanted))
}

/// Where any of these bytes stand in a range. For close ones it is faster than `memchr`.
#[inline(always)]
pub fn places_of<const N: usize>(
    source: &[u8],
    range: Range<usize>,
    wanted: [u8; N],
) -> impl Iterator<Item = usize> {
    let mut places = Places::within(range);
    std::iter::from_fn(
        #[inline(always)]
        move || places.next(|at| bits_of(source, at, wanted)),
    )
}

/// The places of the set bits in a run of windows.
pub struct Places {
    next_window: usize,
    end: usize,
    bits: u64,
}

impl Places {
    pub fn within(range: Range<usize>) -> Self {
        Self { next_window: range.start, end: range.end, bits: 0 }
    }

    /// `bits_at` gives the bits of the window that begins at a place.
    #[inline(always)]
    pub fn next(&mut self, bits_at: impl Fn(usize) -> u64) -> Option<usize> {
        while self.bits == 0 {
            let left = self.end.checked_sub(self.next_window + 1)?;
            self.bits = bits_at(self.next_window) & u64::MAX >> (WINDOW - 1).saturating_sub(left);
            self.next_window += WINDOW;
        }
        let place = self.next_window - WINDOW + self.bits.trailing_zeros() as usize;
        self.bits &= self.bits - 1;
        Some(place)
    }
}

/// Where words start and where they end, in the window that begins at `at`.
#[inline(always)]
fn word_edges(source: &[u8], at: usize) -> [u64; 2] {
    let inside = window_bits(source, at, |bytes| letters(bytes) | within(bytes, b'0', b'9'));
    let is_inside = |&byte: &u8| byte.is_ascii_alphanumeric() || byte == b'_';
    let follows = inside << 1 | u64::from(source[..at].last().is_some_and(is_inside));
    [inside & !follows, follows & !inside]
}

/// Whether any of the [`words`] that begin with no digit passes a test. It gets the word's start,
/// and its length as far as a fingerprint needs that.
#[inline(always)]
pub fn any_word(source: &[u8], mut passes: impl FnMut(usize, usize) -> bool) -> bool {
    const STEP: usize = WINDOW - 8;
    let mut is_inside = 0;
    (0..source.len()).step_by(STEP).any(|window| {
        let digits = window_bits(source, window, |bytes| within(bytes, b'0', b'9'));
        let inside = window_bits(source, window, letters) | digits;
        let mut starts = inside & !(inside << 1 | is_inside) & !digits & ((1 << STEP) - 1);
        is_inside = inside >> (STEP - 1) & 1;
        while starts != 0 {
            let start = starts.trailing_zeros();
            if passes(window + start as usize, (inside >> start).trailing_ones() as usize) {
                return true;
            }
            starts &= starts - 1;
        }
        false
    })
}

/// Every run of ASCII letters, digits and underscores, in code, comments and strings alike.
pub fn words(source: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut edges = Places::within(0..source.len() + 1);
    let bits_at = |at| word_edges(source, at).into_iter().fold(0, |a, b| a | b);
    std::iter::from_fn(move || Some(edges.next(bits_at)?..edges.next(bits_at)?))
}

#[cfg(test)]
mod tests {
    use crate::syntax::is_name_byte;

    #[test]
    fn a_name_ends_at_the_first_other_byte() {
        for (byte, length) in (0..=255).flat_map(|byte| (0..40).map(move |length| (byte, length))) {
            let text = [vec![b'a'; length], vec![byte]].concat();
            assert_eq!(super::name_end(&text, 0), length + usize::from(is_name_byte(byte)));
        }
    }

    #[test]
    fn words_are_found_across_the_ends_of_windows() {
        for blanks in 0..130 {
            let long = "x".repeat(70);
            let text = format!("{}a_1+Zz@[`{{/:é{long} 9", " ".repeat(blanks));
            let words = || super::words(text.as_bytes());
            assert!(words().map(|word| &text[word]).eq(["a_1", "Zz", &long, "9"]));
            let mut heads = Vec::new();
            super::any_word(text.as_bytes(), |start, length| {
                heads.push(&text[start..start + length.min(8)]);
                false
            });
            assert_eq!(heads, ["a_1", "Zz", &long[..8]]);
        }
    }
}
