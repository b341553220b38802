//! The labels of one asm statement, which become labels of C++.

use rustc_hash::FxHashMap;

use super::parse::{Instruction, Line};

#[derive(Default)]
pub struct Labels<'a> {
    /// The offset of each label that a branch names. It has none unless it stands there just once.
    targets: FxHashMap<&'a str, Option<usize>>,
    /// The furthest that a branch so far has jumped.
    reach: usize,
    pub has_loop: bool,
}

pub fn target_of<'a>(instruction: &Instruction<'a>) -> Option<&'a str> {
    matches!(instruction.opcode, "bra" | "bra.uni").then(|| instruction.operands.trim())
}

impl<'a> Labels<'a> {
    pub fn of(lines: &[(usize, Line<'a>)]) -> Self {
        let mut places = FxHashMap::default();
        let mut targets = FxHashMap::default();
        for (at, line) in lines {
            match line {
                Line::Label(name) => {
                    places.entry(*name).and_modify(|place| *place = None).or_insert(Some(*at));
                }
                Line::Instruction(it) => targets.extend(target_of(it).map(|name| (name, None))),
                _ => {}
            }
        }
        for (name, place) in &mut targets {
            *place = places.get(name).copied().flatten();
        }
        Self { targets, ..Self::default() }
    }

    /// None for a label that no branch names.
    pub fn name_of(&self, label: &str) -> Option<String> {
        Some(format!("ptx_label_{}", (*self.targets.get(label)?)?))
    }

    pub fn jump(&mut self, from: usize, label: &str) -> Option<String> {
        let to = (*self.targets.get(label)?)?;
        self.reach = self.reach.max(to);
        self.has_loop |= to < from;
        Some(format!("goto {}", self.name_of(label)?))
    }

    /// C++ cannot jump over a declaration.
    pub fn jumps_over(&self, at: usize) -> bool {
        at < self.reach
    }
}
