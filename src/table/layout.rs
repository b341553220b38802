//! The layout of the compiled table, which `build.rs` writes and the library reads.
//!
//! There is a blob of text and a few arrays of little-endian 32-bit words. None holds a pointer,
//! so loading the program touches none of it.

/// A slot holds the hash's low bits above the key's number, which is counted from 1.
pub const SLOT_COUNT: usize = 1 << 16;

/// A key: its text's offset and length, its first row, its row count, four words of roles.
pub const KEY_WORDS: usize = 8;

/// A row: its JSON's offset and length, and the number of its file.
pub const ROW_WORDS: usize = 3;

/// The first slot to try, and what that slot's upper half must be.
pub fn hash(key: &[u8]) -> (usize, u32) {
    let hash = xxhash_rust::xxh3::xxh3_64(key);
    ((hash >> 32) as usize % SLOT_COUNT, hash as u32 & 0xffff)
}

/// A set of this many bits holds the shapes of the keys. Most names are ruled out by it, unhashed.
pub const SHAPE_COUNT: usize = 1 << 16;

#[inline]
pub fn shape(key: &[u8]) -> usize {
    let (&[first, second, ..], &[.., last]) = (key, key) else { return 0 };
    let bytes = u32::from_le_bytes([first, second, last, key.len() as u8]);
    (bytes.wrapping_mul(0x9e37_79b1) >> 16) as usize
}

/// Another such set holds the first three bytes of each trigger.
#[inline]
pub fn beginning(text: &[u8]) -> usize {
    let &[first, second, third, ..] = text else { return 0 };
    (u32::from_le_bytes([first, second, third, 0]).wrapping_mul(0x9e37_79b1) >> 16) as usize
}
