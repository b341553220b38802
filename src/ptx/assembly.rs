//! Tells PTX from the assembly languages of CPUs and of AMD's GPUs.

use super::parse::{self, Instruction, Line};
use super::table;

/// Where an asm statement stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    /// In code that only a GPU runs.
    Device,
    /// In a macro, or in code that a CPU may run.
    Anywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assembly {
    /// No instruction at all.
    Empty,
    Ptx,
    Other,
}

pub fn assembly_of(template: &str, site: Site) -> Assembly {
    let text = parse::without_comments(template);
    let mut lines = parse::lines(&text).peekable();
    if lines.peek().is_none() {
        return Assembly::Empty;
    }
    let is_ptx = lines.any(|(_, line)| match line {
        Line::Registers(..) => true,
        Line::Instruction(instruction) => is_ptx(&instruction, site),
        Line::Open | Line::Close | Line::Label(_) => false,
    });
    if is_ptx { Assembly::Ptx } else { Assembly::Other }
}

fn is_ptx(instruction: &Instruction, site: Site) -> bool {
    let opcode = instruction.opcode;
    let mnemonic = opcode.split('.').next().unwrap_or_default();
    // Each of AMD's mnemonics has an underscore, and none of PTX's.
    if !instruction.is_terminated || mnemonic.contains('_') {
        return false;
    }
    if site == Site::Device {
        return opcode.contains('.') && !mnemonic.is_empty()
            || table::has_opcode(opcode)
            || table::advice(opcode, None).is_some();
    }
    let types = opcode.split('.').filter(|part| table::is_type(part)).count();
    // ARM has `vadd.f32`; PTX's video instructions name three types.
    if mnemonic.starts_with('v') && mnemonic != "vote" {
        return types == 3;
    }
    // Other processors have `trap` and `ret` too, and modifiers of one or two letters.
    let has_long_modifier = opcode.split('.').skip(1).any(|modifier| modifier.len() > 2);
    let is_advised = || has_long_modifier && table::advice(opcode, None).is_some();
    types > 0 && table::has_mnemonic(opcode) || table::has_opcode(opcode) || is_advised()
}
