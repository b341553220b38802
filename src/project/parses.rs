//! Decides how long the parse of a file lives.
//!
//! A header is soon ported if an includer has read it, and soon opened by an includer if it was
//! ported. So the latest parses are kept, and all others only while a port uses them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, Weak};

use crate::model::{Parse, Unit};

self_cell::self_cell!(
    pub struct Parsed {
        owner: (Vec<u8>, &'static crate::engine::Engine),
        #[covariant]
        dependent: Unit,
    }
);

impl Parse for Parsed {
    fn unit(&self) -> &Unit<'_> {
        self.borrow_dependent()
    }
}

/// What a file knows of its parses.
#[derive(Default)]
pub struct Slot {
    latest: Weak<Parsed>,
    count: usize,
    pinned: Option<Arc<Parsed>>,
}

impl Slot {
    /// A header that many sources open stays after this many parses, which keeps time linear.
    const MOST_PARSES: usize = 3;

    pub fn get(&self) -> Option<Arc<Parsed>> {
        self.latest.upgrade()
    }

    pub fn set(&mut self, parsed: &Arc<Parsed>, recent: &Recent) {
        (self.latest, self.count) = (Arc::downgrade(parsed), self.count + 1);
        match self.count {
            Self::MOST_PARSES.. => self.pinned = Some(parsed.clone()),
            _ => recent.add(parsed.clone()),
        }
    }
}

/// The latest parses, and the size of their sources.
#[derive(Default)]
pub struct Recent(Mutex<(VecDeque<Arc<Parsed>>, usize)>);

impl Recent {
    const MOST_FILES: usize = 256;
    const MOST_SOURCE_BYTES: usize = 1 << 20;

    fn add(&self, parsed: Arc<Parsed>) {
        // Freeing takes long, and so waits until the lock is released.
        let mut dropped = Vec::new();
        let (kept, bytes) = &mut *self.0.lock().expect("no holder panics");
        *bytes += size_of_source(&parsed);
        kept.push_back(parsed);
        // A large header does not push itself out. Those that follow it must fill the room.
        while let Some(rest) = kept.front().map(|oldest| *bytes - size_of_source(oldest))
            && (rest > Self::MOST_SOURCE_BYTES || kept.len() > Self::MOST_FILES)
        {
            *bytes = rest;
            dropped.extend(kept.pop_front());
        }
    }

    /// Forgets a parse that nobody is likely to ask for again.
    pub fn remove(&self, parsed: &Arc<Parsed>) {
        let (kept, bytes) = &mut *self.0.lock().expect("no holder panics");
        if let Some(nth) = kept.iter().rposition(|other| Arc::ptr_eq(other, parsed)) {
            kept.remove(nth);
            *bytes -= size_of_source(parsed);
        }
    }
}

fn size_of_source(parsed: &Parsed) -> usize {
    parsed.borrow_owner().0.len()
}
