//! Sets of names that are asked about every name of a file, and mostly say no.

use rustc_hash::FxHashSet;

use super::Unit;
use crate::syntax::{Fingerprint, Kind, Syntax};

/// A set of names, known by their fingerprints. It may hold more than was put in.
#[derive(Clone, Debug, Default)]
pub struct NameFilter([u64; 16]);

impl NameFilter {
    #[inline(always)]
    fn place(name: Fingerprint) -> (usize, u64) {
        // Few macros begin in lower case and most other names do, so those have a half of their own.
        let half = usize::from(name.first_byte() >= b'a');
        (name.hash() / 64 % 8 + 8 * half, 1 << (name.hash() % 64))
    }

    pub fn of_macros(unit: &Unit) -> Self {
        let mut filter = Self::default();
        unit.defines().for_each(|define| filter.add(unit.syntax.fingerprint(define.tokens.start)));
        filter
    }

    pub fn of_void_pointers(unit: &Unit) -> Self {
        let (syntax, mut filter) = (&unit.syntax, Self::default());
        let names = syntax.after_void_pointers().filter(|&at| syntax.is_name(at));
        names.for_each(|at| filter.add(syntax.fingerprint(at)));
        filter
    }

    pub fn add(&mut self, name: Fingerprint) {
        let (word, bit) = Self::place(name);
        self.0[word] |= bit;
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    #[inline(always)]
    pub fn may_hold(&self, name: Fingerprint) -> bool {
        let (word, bit) = Self::place(name);
        self.0[word] & bit != 0
    }
}

/// An exact set, behind a filter that spares most names their hash.
#[derive(Default)]
pub struct NameSet<'a> {
    names: FxHashSet<&'a [u8]>,
    filter: NameFilter,
}

impl<'a> NameSet<'a> {
    pub fn insert(&mut self, name: &'a [u8]) {
        self.names.insert(name);
        self.filter.add(Fingerprint::of(name));
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        self.names.contains(name)
    }

    /// The tokens of a file that are one of the names, in order.
    pub fn tokens_in(&self, syntax: &Syntax) -> impl Iterator<Item = usize> {
        let tokens = if self.names.is_empty() { 0..0 } else { syntax.all() };
        syntax.of_kinds(tokens, [Kind::Name]).filter(move |&at| {
            self.filter.may_hold(syntax.fingerprint(at)) && self.names.contains(syntax.text(at))
        })
    }

    pub fn len(&self) -> usize {
        self.names.len()
    }

    pub fn retain(&mut self, stays: impl Fn(&[u8]) -> bool) {
        self.names.retain(|name| stays(name));
    }
}

impl<'a> Extend<&'a [u8]> for NameSet<'a> {
    fn extend<I: IntoIterator<Item = &'a [u8]>>(&mut self, names: I) {
        names.into_iter().for_each(|name| self.insert(name));
    }
}
