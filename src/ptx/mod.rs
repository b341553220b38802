//! Turns the text of an inline PTX statement into C++. Knows nothing about the file around it.

mod assembly;
mod carry;
mod labels;
mod literal;
mod parse;
mod table;
mod translate;

use std::collections::BTreeSet;
use std::ops::Range;

use crate::catalog::Rule;

pub use assembly::{Assembly, Site, assembly_of};
pub use table::{advice, has_opcode};
pub use translate::translate;

/// The C++ array that stands for `%0`, `%1` and so on.
pub const OPERANDS: &str = "operand";

/// The C++ for one line of PTX. It takes `ptx` for the namespace `hipify::ptx`.
#[derive(Debug)]
pub struct Step {
    /// Where the line starts in the template.
    pub at: usize,
    pub cpp: String,
}

#[derive(Debug, Default)]
pub struct Translation {
    pub steps: Vec<Step>,
    pub helpers: BTreeSet<&'static str>,
    /// For each operand, whether an instruction writes it.
    pub written: Vec<bool>,
    /// The first instruction that sees a warp of 32 lanes.
    pub counts_lanes: Option<(Range<usize>, String)>,
    /// The findings that its instructions call for, each with its subject.
    pub reports: Vec<(Rule, Range<usize>, String)>,
    /// The registers that a later statement could have used, and cannot once this one is C++.
    pub leaves: Vec<Shared>,
}

/// What one asm statement can pass to another.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Shared {
    Register(String),
    Block,
}

/// Why a statement is not translated. Spans are in the template.
#[derive(Debug, PartialEq, Eq)]
pub enum Refusal {
    Instruction { span: Range<usize>, name: String, help: Option<&'static str> },
    Shares(Range<usize>, Shared),
}

#[cfg(test)]
mod tests;
