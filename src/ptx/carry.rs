//! Follows the carry flag through one asm statement, and passes it to and from the others.

use super::table::Row;

/// The C++ variable that holds the flag within a statement.
pub const CARRY: &str = "carry_flag";
pub const HELPER: &str = "ptx_carry";
pub const MIXED: &str = "do not mix carries and borrows in one chain, and port again";
const KEPT: &str = "ptx::kept_carry()";

/// Hardware keeps a borrow inverted, so a chain within a statement must not mix the two.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    Carry,
    Borrow,
}

impl Meaning {
    fn negation(self) -> &'static str {
        if self == Self::Borrow { "!" } else { "" }
    }
}

#[derive(Default)]
pub struct Flag {
    now: Option<Meaning>,
    /// What the statement takes from an earlier one.
    taken: Option<Meaning>,
    /// The last instruction to touch the flag has set it.
    is_left: bool,
}

impl Flag {
    /// Fails if the row would take a carry for a borrow, or the reverse.
    pub fn follow(&mut self, row: &Row, is_guarded: bool) -> Option<()> {
        let meaning_in = |carry, borrow| {
            (row.cpp.contains(carry).then_some(Meaning::Carry))
                .or(row.cpp.contains(borrow).then_some(Meaning::Borrow))
        };
        let (read, set) =
            (meaning_in("$carry_in", "$borrow_in"), meaning_in("$carry_out", "$borrow_out"));
        // An instruction that may be skipped leaves the flag as it was.
        if let Some(needed) = read.or(set.filter(|_| is_guarded)) {
            if self.now.is_none() {
                (self.now, self.taken) = (Some(needed), Some(needed));
            }
            (self.now == Some(needed)).then_some(())?;
        }
        self.now = set.or(self.now);
        if read.or(set).is_some() {
            self.is_left = set.is_some();
        }
        Some(())
    }

    /// The C++ that comes before the statement's instructions.
    pub fn opening(&self) -> Option<String> {
        let taken = self.taken.map(|meaning| format!("{}{KEPT}", meaning.negation()));
        self.now.map(|_| format!("bool {CARRY} = {};", taken.as_deref().unwrap_or("false")))
    }

    pub fn closing(&self) -> Option<String> {
        let left = self.now.filter(|_| self.is_left)?;
        Some(format!("{KEPT} = {}{CARRY};", left.negation()))
    }

    pub fn is_shared(&self) -> bool {
        self.taken.is_some() || self.is_left
    }
}
