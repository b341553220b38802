//! A number for the beginning of a name. Each name has one from the lexer, so that a pass over all
//! names can rule out most of them with no look at the text. `build.rs` uses this file too.

/// From the lowest bit on: the first byte, seven bits of the second, a hash of the first eight bytes,
/// and a bit that is always set.
#[derive(Clone, Copy)]
pub struct Fingerprint(pub(super) u32);

impl Fingerprint {
    /// How many hashes there are.
    pub const HASHES: usize = 1 << 16;

    pub fn of(name: &[u8]) -> Self {
        Self::of_head(head_of(name))
    }

    /// That of the name with this length at a place in a text.
    #[inline(always)]
    pub fn at(text: &[u8], start: usize, length: usize) -> Self {
        Self::of_head(head_at(text, start, length))
    }

    #[inline(always)]
    pub(super) const fn of_head(head: u64) -> Self {
        let hash = (head.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 48) as u32;
        Self(head as u32 & 0x7fff | hash << 15 | 1 << 31)
    }

    #[inline(always)]
    pub const fn hash(self) -> usize {
        (self.0 >> 15) as usize % Self::HASHES
    }

    #[inline(always)]
    pub fn first_byte(self) -> u8 {
        self.0 as u8
    }

    /// It is true of a few names whose second byte is not ASCII, too.
    #[inline(always)]
    pub fn may_begin_with(self, bytes: &[u8; 2]) -> bool {
        self.0 & 0x7fff == u32::from(u16::from_le_bytes(*bytes))
    }
}

/// The first eight bytes of a name, and zeros after its end.
pub(super) const fn head_of(name: &[u8]) -> u64 {
    if let Some(bytes) = name.first_chunk() {
        return u64::from_le_bytes(*bytes);
    }
    let (mut head, mut rest) = (0, name);
    while let [before @ .., last] = rest {
        (head, rest) = (head << 8 | *last as u64, before);
    }
    head
}

/// The same with no branch on the length, by reading past the name's end.
#[inline(always)]
pub(super) fn head_at(text: &[u8], start: usize, length: usize) -> u64 {
    match text.get(start..start + 8).and_then(<[u8]>::first_chunk) {
        Some(bytes) => u64::from_le_bytes(*bytes) & u64::MAX >> (64 - 8 * length.clamp(1, 8)),
        None => head_of(&text[start..text.len().min(start + length)]),
    }
}
