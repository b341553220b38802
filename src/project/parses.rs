//! Keeps the latest headers that were parsed, since a header is soon ported if an includer read it,
//! and soon opened by an includer if it was ported.

use std::collections::VecDeque;
use std::sync::Mutex;

use crate::model::Unit;

self_cell::self_cell!(
    pub struct Parsed {
        owner: (Vec<u8>, &'static crate::engine::Engine),
        #[covariant]
        dependent: Unit,
    }
);

/// Each parse under the address of its file.
#[derive(Default)]
pub struct Parses(Mutex<(VecDeque<(usize, Parsed)>, usize)>);

impl Parses {
    const MOST_FILES: usize = 256;
    const MOST_SOURCE_BYTES: usize = 1 << 20;

    pub fn keep(&self, file: usize, parsed: Parsed) {
        let (kept, bytes) = &mut *self.0.lock().expect("no holder panics");
        *bytes += parsed.borrow_owner().0.len();
        kept.push_back((file, parsed));
        // A large header does not push itself out. Those that follow it must fill the room.
        while let Some((_, oldest)) = kept.front()
            && (*bytes - oldest.borrow_owner().0.len() > Self::MOST_SOURCE_BYTES
                || kept.len() > Self::MOST_FILES)
            && let Some((_, oldest)) = kept.pop_front()
        {
            *bytes -= oldest.borrow_owner().0.len();
        }
    }

    pub fn take(&self, file: usize) -> Option<Parsed> {
        let (kept, bytes) = &mut *self.0.lock().expect("no holder panics");
        let (_, parsed) = kept.remove(kept.iter().rposition(|&(other, _)| other == file)?)?;
        *bytes -= parsed.borrow_owner().0.len();
        Some(parsed)
    }
}
