//! Writes the C++ for the lines of one asm statement.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::carry::{self, CARRY, Flag};
use super::labels::{self, Labels};
use super::parse::{self, Atom, Instruction, Line, Operands};
use super::table;
use super::{OPERANDS, Refusal, Shared, Step, Translation, literal};
use crate::catalog::Rule;

/// The most registers that one `name<count>` may declare.
const LONGEST_RUN: usize = 64;

#[derive(Default)]
struct Translator<'a> {
    result: Translation,
    /// For each register in reach, how many open blocks declare it.
    declared: FxHashMap<String, usize>,
    /// What each open block declares.
    blocks: Vec<Vec<String>>,
    predicates: FxHashSet<String>,
    flag: Flag,
    reads_memory: bool,
    labels: Labels<'a>,
}

/// Translates a template that refers to this many operands.
pub fn translate(template: &str, operand_count: usize) -> Result<Translation, Refusal> {
    let text = parse::without_comments(template);
    let lines = Vec::from_iter(parse::lines(&text));
    let mut translator = Translator { labels: Labels::of(&lines), ..Translator::default() };
    translator.result.written = vec![false; operand_count];
    let mut opened_at = 0;
    for (at, line) in lines {
        let cpp = match line {
            Line::Open => {
                opened_at = at;
                translator.blocks.push(Vec::new());
                "{".to_owned()
            }
            Line::Close => translator.close().ok_or(Refusal::Shares(at..at + 1, Shared::Block))?,
            Line::Label(label) => match translator.labels.name_of(label) {
                Some(name) => format!("{name}:;"),
                None => continue,
            },
            Line::Registers(..) if translator.labels.jumps_over(at) => {
                return Err(unknown(at..at + 4, "bra", None));
            }
            Line::Registers(kind, names) => {
                translator.declare(kind, names).ok_or_else(|| unknown(at..at + 4, ".reg", None))?
            }
            Line::Instruction(instruction) => translator.instruction(&instruction)?,
        };
        translator.result.steps.push(Step { at, cpp });
    }
    if !translator.blocks.is_empty() {
        return Err(Refusal::Shares(opened_at..opened_at + 1, Shared::Block));
    }
    Ok(translator.finish())
}

fn unknown(span: Range<usize>, opcode: &str, register: Option<&str>) -> Refusal {
    let name =
        register.map_or_else(|| opcode.to_owned(), |register| format!("{opcode} {register}"));
    Refusal::Instruction { span, name, help: table::advice(opcode, register) }
}

/// Where other operands would have been translated, the opcode alone would mislead.
fn without_row(instruction: &Instruction) -> Refusal {
    let Instruction { opcode, opcode_span, operands, .. } = instruction;
    let operands = Vec::from_iter(operands.split_whitespace()).join(" ");
    let is_to_blame = !operands.is_empty() && table::has_opcode(opcode);
    unknown(opcode_span.clone(), opcode, is_to_blame.then_some(&operands))
}

impl Translator<'_> {
    fn finish(mut self) -> Translation {
        let steps = &mut self.result.steps;
        let braces = steps.iter().filter(|step| step.cpp == "{").count();
        if braces == 1 && steps[0].cpp == "{" && steps[steps.len() - 1].cpp == "}" {
            steps.pop();
            steps.remove(0);
        }
        if let Some(cpp) = self.flag.opening() {
            steps.insert(0, Step { at: steps[0].at, cpp });
        }
        if let Some(cpp) = self.flag.closing() {
            steps.push(Step { at: steps[steps.len() - 1].at, cpp });
        }
        self.result.helpers.extend(self.flag.is_shared().then_some(carry::HELPER));
        self.result
    }

    fn close(&mut self) -> Option<String> {
        for name in self.blocks.pop()? {
            *self.declared.get_mut(&name)? -= 1;
        }
        Some("}".to_owned())
    }

    fn declare(&mut self, kind: &str, list: &str) -> Option<String> {
        let mut names = Vec::new();
        for item in list.split(',').map(|item| parse::single_percent(item.trim())) {
            match item.strip_suffix('>').and_then(|item| item.split_once('<')) {
                Some((stem, count)) => {
                    let count =
                        count.parse().ok().filter(|count| (1..=LONGEST_RUN).contains(count))?;
                    names.extend((0..count).map(|number: usize| format!("{stem}{number}")));
                }
                None => names.push(item.to_owned()),
            }
        }
        let variables: Vec<String> =
            names.iter().map(|name| variable_of(name)).collect::<Option<_>>()?;
        for name in &names {
            *self.declared.entry(name.clone()).or_default() += 1;
            match kind {
                "pred" => self.predicates.insert(name.clone()),
                _ => self.predicates.remove(name),
            };
        }
        match self.blocks.last_mut() {
            Some(block) => block.extend(names),
            None => self.result.leaves.extend(names.into_iter().map(Shared::Register)),
        }
        Some(format!("ptx::reg {};", variables.join(", ")))
    }

    fn instruction(&mut self, instruction: &Instruction) -> Result<String, Refusal> {
        let span = &instruction.opcode_span;
        let cpp = match labels::target_of(instruction) {
            Some(label) => self.branch(label, instruction)?,
            None => self.operation(instruction)?,
        };
        if self.labels.has_loop && self.reads_memory && self.result.reports.is_empty() {
            self.result.reports.push((Rule::LaneWait, span.clone(), "memory".to_owned()));
        }
        Ok(match instruction.guard {
            Some(guard) => format!("if ({}) {cpp};", self.source(guard, None, instruction)?),
            None => format!("{cpp};"),
        })
    }

    fn branch(&mut self, label: &str, instruction: &Instruction) -> Result<String, Refusal> {
        let span = &instruction.opcode_span;
        self.labels.jump(span.start, label).ok_or_else(|| unknown(span.clone(), "bra", None))
    }

    fn operation(&mut self, instruction: &Instruction) -> Result<String, Refusal> {
        let Instruction { opcode, opcode_span: span, guard, .. } = instruction;
        let mut operands = Operands::parse(instruction.operands);
        let plain = table::without_policy(opcode).inspect(|_| operands.remove_last());
        let is_predicate = |name: &str| self.predicates.contains(name.trim_start_matches('!'));
        let (row, modifiers) =
            table::find(plain.as_deref().unwrap_or(opcode), &operands, &is_predicate)
                .ok_or_else(|| without_row(instruction))?;
        let mixes_flags = || Refusal::Instruction {
            span: span.clone(),
            name: (*opcode).to_owned(),
            help: Some(carry::MIXED),
        };
        self.flag.follow(row, guard.is_some()).ok_or_else(mixes_flags)?;
        self.reads_memory |= row.cpp.contains("ptx::load") || row.cpp.contains("ptx::atom");

        let mut values: Vec<(&str, String)> = (row.slots.iter().zip(modifiers))
            .map(|(slot, spelling)| (slot.name, spelling.to_owned()))
            .collect();
        let named = (row.operands().atoms.iter().map(|atom| atom.text).zip(&operands.atoms))
            .filter(|(name, _)| table::is_placeholder(name));
        for (name, atom) in named {
            let value = match name.starts_with('d') {
                true => self.destination(atom.text, instruction)?,
                false if atom.is_address => self.address(name, atom, instruction)?,
                false => self.source(atom.text, sole_real_type(opcode), instruction)?,
            };
            values.push((name, value));
        }

        self.result.helpers.extend(row.family.helpers.iter().map(String::as_str));
        if row.family.counts_lanes {
            self.result.counts_lanes.get_or_insert_with(|| (span.clone(), (*opcode).to_owned()));
        }
        if let Some(rule) = row.family.report.as_deref().and_then(Rule::named) {
            self.result.reports.push((rule, span.clone(), (*opcode).to_owned()));
        }
        let mut cpp = String::with_capacity(2 * row.cpp.len());
        for (placeholder, text) in row.pieces() {
            // What is neither a slot nor an operand is the flag, as a test of the rows makes sure.
            let value = |name| values.iter().find(|it| it.0 == name).map_or(CARRY, |it| &it.1);
            cpp.extend([placeholder.map_or("", value), text]);
        }
        Ok(cpp)
    }

    fn operand_number(&self, text: &str) -> Option<usize> {
        text.strip_prefix('%')?.parse().ok().filter(|&number| number < self.result.written.len())
    }

    fn register(&self, text: &str, instruction: &Instruction) -> Result<String, Refusal> {
        if let Some(number) = self.operand_number(text) {
            return Ok(format!("{OPERANDS}[{number}]"));
        }
        let span = instruction.opcode_span.clone();
        let is_special = text.starts_with('%') && table::advice("", Some(text)).is_some();
        match variable_of(text) {
            Some(variable) if self.declared.get(text).is_some_and(|&blocks| blocks > 0) => {
                Ok(variable)
            }
            Some(_) if !is_special => Err(Refusal::Shares(span, Shared::Register(text.to_owned()))),
            _ => Err(unknown(span, instruction.opcode, Some(text))),
        }
    }

    fn destination(&mut self, text: &str, instruction: &Instruction) -> Result<String, Refusal> {
        if text == "_" {
            return Ok("ptx::reg()".to_owned());
        }
        if let Some(number) = self.operand_number(text) {
            self.result.written[number] = true;
        }
        self.register(text, instruction)
    }

    fn source(
        &self,
        text: &str,
        real: Option<&str>,
        instruction: &Instruction,
    ) -> Result<String, Refusal> {
        if let Some(constant) = literal::to_cpp(text, real) {
            return Ok(constant);
        }
        let (negation, name) = text.strip_prefix('!').map_or(("", text), |name| ("!", name));
        Ok(format!("{negation}{}", self.register(parse::single_percent(name), instruction)?))
    }

    fn address(
        &self,
        name: &str,
        atom: &Atom,
        instruction: &Instruction,
    ) -> Result<String, Refusal> {
        let mut address = self.source(atom.text, None, instruction)?;
        if let Some(displacement) = atom.displacement {
            address = format!(
                "ptx::displaced({address}, {})",
                self.source(displacement, None, instruction)?
            );
        }
        // A shared address wraps round at 32 bits, so it is widened after the displacement is added.
        let names_shared = instruction.opcode.split('.').any(|it| it.starts_with("shared"));
        if names_shared && name != table::GLOBAL {
            address = format!("ptx::from_shared({address})");
        }
        Ok(address)
    }
}

/// The type of an instruction whose sources are all floats or all doubles.
fn sole_real_type(opcode: &str) -> Option<&str> {
    if opcode.starts_with("createpolicy") {
        return Some("f32");
    }
    let last = opcode.rsplit('.').find(|part| table::is_type(part))?;
    Some(last).filter(|last| matches!(*last, "f32" | "f64") && !opcode.starts_with("slct"))
}

/// The C++ variable for a register's name, if it is one.
fn variable_of(name: &str) -> Option<String> {
    let (prefix, stem) = name.strip_prefix('%').map_or(("ptx_", name), |stem| ("ptxr_", stem));
    let is_name = stem.starts_with(|c: char| !c.is_ascii_digit())
        && stem.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    is_name.then(|| format!("{prefix}{stem}"))
}
