//! Reads the rows of `mappings/peers/`, as `build.rs` compiled them.

use super::builtin::word;
use super::layout::{self, SLOT_COUNT};
pub use super::peer_layout::{List, first_word, is_word_byte};
use super::peer_layout::{PEER_ROW_WORDS, opening};

static TEXT: &str = include_str!(concat!(env!("OUT_DIR"), "/peer-text.bin"));
static OPENINGS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/peer-openings.bin"));
static SLOTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/peer-slots.bin"));
static ROWS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/peer-rows.bin"));

#[derive(Clone, Copy, Debug)]
pub struct PeerRow(usize);

impl PeerRow {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS.len() / (4 * PEER_ROW_WORDS)).map(Self)
    }

    /// A quick test, which every key's first word passes.
    #[inline]
    pub fn may_start_with(first: &[u8]) -> bool {
        OPENINGS[opening(first)] != 0
    }

    /// The rows whose keys begin with this word. Of two with one key, the stronger comes first.
    pub fn starting_with(first: &[u8]) -> impl Iterator<Item = Self> {
        let (mut slot, check) = layout::place(layout::hash(first));
        let rows = loop {
            let found = word(SLOTS, slot);
            let Some(row) = (found & 0xffff).checked_sub(1).map(Self) else { break 0..0 };
            let key = || row.key().as_bytes();
            if found >> 16 == check as usize && key()[first_word(key())] == *first {
                break row.0..row.0 + row.field(5);
            }
            slot = (slot + 1) % SLOT_COUNT;
        };
        rows.map(Self)
    }

    /// The value that a list has for a key.
    pub fn find(list: List, key: &[u8]) -> Option<&'static str> {
        Self::starting_with(&key[first_word(key)])
            .find(|row| row.is_in(list) && row.key().as_bytes() == key)
            .map(Self::value)
    }

    fn field(self, index: usize) -> usize {
        word(ROWS, self.0 * PEER_ROW_WORDS + index)
    }

    pub fn key(self) -> &'static str {
        &TEXT[self.field(0)..][..self.field(1)]
    }

    pub fn value(self) -> &'static str {
        &TEXT[self.field(0) + self.field(1)..][..self.field(2)]
    }

    pub fn is_in(self, list: List) -> bool {
        self.field(3) as u32 & list.bit() != 0
    }

    pub fn is_in_torch(self, minor: u32) -> bool {
        self.field(4) >> minor & 1 != 0
    }
}
