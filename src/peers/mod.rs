//! The stand-ins for hipify-perl and PyTorch's hipify, less their command lines.
//!
//! Both peers replace words wherever they stand, so these profiles match their rows against the
//! text. The lexer tells them where that would break the code.

pub mod full;
mod launch;
pub mod perl;
mod rename;
mod text;
pub mod torch;

use crate::edit::{Edit, Edits, Overlap};
use crate::engine::{MAX_SIZE, Refusal, line_of};
use crate::model::Control;
use crate::syntax::{Syntax, TooDeep};

pub fn parse(source: &[u8]) -> Result<Syntax<'_>, Refusal> {
    if source.len() > MAX_SIZE {
        return Err(Refusal::TooLarge);
    }
    if source.starts_with(b"\xff\xfe") || source.starts_with(b"\xfe\xff") {
        return Err(Refusal::WideText);
    }
    Syntax::parse(source).map_err(|TooDeep(offset)| Refusal::TooDeep(line_of(source, offset)))
}

/// Leaves out the edits after `hipify: off`.
fn order(source: &[u8], mut edits: Vec<Edit>) -> Result<Edits, Refusal> {
    if memchr::memmem::find(source, b"hipify:").is_some() {
        let control = Control::read(source, &parse(source)?.comments);
        edits.retain(|edit| !control.is_off(edit.span.start));
    }
    Edits::new(source, edits).map_err(|Overlap(offset)| Refusal::Overlap(line_of(source, offset)))
}
