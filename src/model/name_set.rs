//! Sets of names that are asked about every name of a file, and mostly say no.

use rustc_hash::FxHashSet;

use super::Unit;

/// A set of names, known by their length and two of their bytes. It may hold more than was put in.
#[derive(Clone, Debug, Default)]
pub struct NameFilter([u64; 16]);

impl NameFilter {
    fn place(name: &[u8]) -> (usize, u64) {
        let (first, last) = (name.first().copied().unwrap_or(0), name.last().copied().unwrap_or(0));
        // Few macros begin in lower case and most other names do, so those have a half of their own.
        let mixed = (usize::from(first) * 31 + usize::from(last) * 7 + name.len() * 67) % 512;
        (mixed / 64 + 8 * usize::from(first.is_ascii_lowercase()), 1 << (mixed % 64))
    }

    pub fn of_macros(unit: &Unit) -> Self {
        let mut filter = Self::default();
        unit.defines().for_each(|define| filter.add(unit.syntax.text(define.tokens.start)));
        filter
    }

    pub fn of_void_pointers(unit: &Unit) -> Self {
        let (syntax, mut filter) = (&unit.syntax, Self::default());
        let names = syntax.after_void_pointers().filter(|&at| syntax.is_name(at));
        names.for_each(|at| filter.add(syntax.text(at)));
        filter
    }

    pub fn add(&mut self, name: &[u8]) {
        let (word, bit) = Self::place(name);
        self.0[word] |= bit;
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn may_hold(&self, name: &[u8]) -> bool {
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
        self.filter.add(name);
    }

    #[inline]
    pub fn contains(&self, name: &[u8]) -> bool {
        self.filter.may_hold(name) && self.names.contains(name)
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
