//! Keeps the headers that a port has opened alive until that port ends, and no longer.

use std::sync::Arc;

use typed_arena::Arena;

use super::Unit;

/// A header's text, with its tokens and trees.
pub trait Parse {
    fn unit(&self) -> &Unit<'_>;
}

pub struct Shelf(Arena<Arc<dyn Parse>>);

impl Shelf {
    pub fn new() -> Self {
        Self(Arena::with_capacity(4))
    }

    pub fn hold(&self, parse: Arc<dyn Parse>) -> &Unit<'_> {
        self.0.alloc(parse).unit()
    }
}
