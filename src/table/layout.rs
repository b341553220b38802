//! The layout of the compiled table, which `build.rs` writes and the library reads.
//!
//! There is a blob of text and a few arrays of little-endian 32-bit words. None holds a pointer,
//! so loading the program touches none of it.

/// A slot holds the hash's low bits above the key's number, which is counted from 1.
pub const SLOT_COUNT: usize = 1 << 16;

/// A key: its text's offset and length, its first row, its row count, two words of its hash, and
/// four words of roles.
pub const KEY_WORDS: usize = 10;

/// A row: its JSON's offset and length, and the number of its file.
pub const ROW_WORDS: usize = 3;

/// A key is known by this, as its text lies in another page and would cost a miss of the cache.
pub fn hash(key: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(key)
}

/// The first slot to try, and what that slot's upper half must be.
pub fn place(hash: u64) -> (usize, u32) {
    ((hash >> 32) as usize % SLOT_COUNT, hash as u32 & 0xffff)
}

/// A set of this many bits holds the shapes of the keys. Most names are ruled out by it, unhashed.
pub const SHAPE_COUNT: usize = 1 << 16;

#[inline]
pub fn shape(key: &[u8]) -> usize {
    let Some(last) = key.len().checked_sub(1) else { return 0 };
    // Names of one letter are common, so a branch for them would often be mispredicted.
    let bytes = u32::from_le_bytes([key[0], key[last.min(1)], key[last], key.len() as u8]);
    (bytes.wrapping_mul(0x9e37_79b1) >> 16) as usize
}
