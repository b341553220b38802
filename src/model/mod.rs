//! What a file's tokens mean as CUDA: which code builds where, and whose each name is.
//!
//! A [`Unit`] is what one file says by itself. A [`Context`] adds what its headers say, and is all
//! that a rule sees.

mod branches;
mod context;
mod control;
mod expression;
mod facts;
mod language;
mod launch;
mod own;
mod pointee;
mod prefilter;
mod runtime;
mod signature;
mod space;
mod stand_in;
mod types;
mod unit;
mod uses;

pub use branches::Reach;
pub use context::{Context, Included, NoHeaders};
pub use control::Control;
pub use expression::Number;
pub use facts::{Facts, Include};
pub use language::Language;
pub use launch::Launch;
pub use prefilter::may_hold_cuda;
pub use signature::{Head, Signature};
pub use space::{Qualifiers, Space};
pub use types::Type;
pub use unit::{Hit, Unit};
pub use uses::Use;
