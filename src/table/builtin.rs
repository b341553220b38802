//! Reads the table that `build.rs` compiled. A row is decoded when it is first needed.

use std::sync::OnceLock;

use super::Mapping;
use super::layout::{self, KEY_WORDS, ROW_WORDS, SLOT_COUNT};
use crate::syntax::Fingerprint;

include!(concat!(env!("OUT_DIR"), "/table.rs"));

static TEXT: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/text.bin"));
static SLOTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/slots.bin"));
static KEYS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/keys.bin"));
static ROWS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/rows.bin"));
static SHAPES: &BitSet = include_bytes!(concat!(env!("OUT_DIR"), "/shapes.bin"));
/// The hashes of the fingerprints of all names, and of the triggers among them.
static NAMES: &BitSet = include_bytes!(concat!(env!("OUT_DIR"), "/names.bin"));
static TRIGGERS: &BitSet = include_bytes!(concat!(env!("OUT_DIR"), "/triggers.bin"));
static DECODED: [OnceLock<Box<Mapping>>; ROW_COUNT] = [const { OnceLock::new() }; ROW_COUNT];

#[inline]
pub fn word(array: &[u8], index: usize) -> usize {
    u32::from_le_bytes(array.as_chunks().0[index]) as usize
}

type BitSet = [u8; layout::SHAPE_COUNT / 8];

#[inline]
fn contains(set: &BitSet, member: usize) -> bool {
    set[member / 8] >> (member % 8) & 1 != 0
}

const _: () = assert!(Fingerprint::HASHES == layout::SHAPE_COUNT);

#[inline(always)]
pub fn may_be_name(name: Fingerprint) -> bool {
    contains(NAMES, name.hash())
}

/// The name may make a file worth parsing.
#[inline(always)]
pub fn may_be_trigger(name: Fingerprint) -> bool {
    contains(TRIGGERS, name.hash())
}

/// The roles that the table itself gives a name, whatever the user's files add.
pub fn builtin_roles(name: &[u8]) -> u128 {
    Key::find(name).map_or(0, Key::roles)
}

/// A key of the compiled table.
#[derive(Clone, Copy, Debug)]
pub struct Key(u32);

impl Key {
    #[inline]
    pub fn find(name: &[u8]) -> Option<Self> {
        contains(SHAPES, layout::shape(name)).then(|| Self::probe(name))?
    }

    fn probe(name: &[u8]) -> Option<Self> {
        let hash = layout::hash(name);
        let (mut slot, check) = layout::place(hash);
        loop {
            let found = word(SLOTS, slot) as u32;
            let key = Self((found & 0xffff).checked_sub(1)?);
            if found >> 16 == check && key.hash() == hash {
                return Some(key);
            }
            slot = (slot + 1) % SLOT_COUNT;
        }
    }

    /// The keys in order of their text, from the first that is not before `lowest`.
    pub fn from(lowest: &[u8]) -> impl Iterator<Item = Self> {
        let records = KEYS.as_chunks::<{ 4 * KEY_WORDS }>().0;
        let first = records.partition_point(|key| &TEXT[word(key, 0)..][..word(key, 1)] < lowest);
        (first as u32..records.len() as u32).map(Self)
    }

    fn record(self) -> &'static [u8; 4 * KEY_WORDS] {
        &KEYS.as_chunks().0[self.0 as usize]
    }

    fn field(self, index: usize) -> usize {
        word(self.record(), index)
    }

    fn hash(self) -> u64 {
        self.field(4) as u64 | (self.field(5) as u64) << 32
    }

    pub fn text(self) -> &'static [u8] {
        &TEXT[self.field(0)..][..self.field(1)]
    }

    pub fn roles(self) -> u128 {
        u128::from_le_bytes(*self.record().last_chunk().expect("a key ends with its roles"))
    }

    /// Highest rank first.
    pub fn rows<'a>(self) -> impl Iterator<Item = &'a Mapping> {
        (self.field(2)..).take(self.field(3)).map(|row| &**DECODED[row].get_or_init(|| decode(row)))
    }
}

fn decode(row: usize) -> Box<Mapping> {
    let [start, length, file] = [0, 1, 2].map(|field| word(ROWS, row * ROW_WORDS + field));
    let written = "build.rs wrote this JSON from the same types";
    Box::new(Mapping::new(
        serde_json::from_slice(&TEXT[start..][..length]).expect(written),
        serde_json::from_str(ORIGINS[file]).expect(written),
    ))
}

impl super::Role {
    /// The name that `mappings/` lists first for the role, for a rule that must write one.
    pub fn first_name(self) -> &'static str {
        FIRST_NAMES.iter().find(|&&(role, _)| role == self as u8).map_or("", |&(_, name)| name)
    }
}
