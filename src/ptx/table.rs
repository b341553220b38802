//! The rows of `mappings/ptx/`, and the choice of one for an instruction.

use std::collections::BTreeMap;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::parse::{Atom, Operands};

/// A file of `mappings/ptx/`, as the JSON that `build.rs` has made of it.
macro_rules! table {
    ($stem:literal) => {
        include_str!(concat!(env!("OUT_DIR"), "/ptx/", $stem, ".json"))
    };
}

const FAMILIES: [&str; 19] = [
    table!("async"),
    table!("bits"),
    table!("block"),
    table!("control"),
    table!("estimates"),
    table!("float"),
    table!("fp8"),
    table!("half"),
    table!("integer"),
    table!("lanes"),
    table!("matrix"),
    table!("memory"),
    table!("moves"),
    table!("multiprocessors"),
    table!("rounding"),
    table!("rounding_limited"),
    table!("timers"),
    table!("waits"),
    table!("warp"),
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Modifiers {
    policy: String,
    sets: BTreeMap<String, String>,
    spellings: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Family {
    #[serde(default)]
    pub helpers: Vec<String>,
    /// The instructions see a warp of 32 lanes.
    #[serde(default)]
    pub counts_lanes: bool,
    /// The rule of a finding that each of the instructions gets.
    pub report: Option<String>,
    instructions: BTreeMap<String, String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct AdviceFile {
    advice: Vec<Advice>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Advice {
    #[serde(rename = "for")]
    patterns: String,
    help: String,
}

fn read<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("a test reads every file of mappings/ptx")
}

static MODIFIERS: LazyLock<Modifiers> = LazyLock::new(|| read(table!("modifiers")));
static ADVICE: LazyLock<AdviceFile> = LazyLock::new(|| read(table!("advice")));
static PARSED_FAMILIES: LazyLock<[Family; FAMILIES.len()]> = LazyLock::new(|| FAMILIES.map(read));

pub static ROWS: LazyLock<Vec<Row>> = LazyLock::new(|| {
    let rows = |family: &'static Family| {
        family.instructions.iter().map(move |(key, cpp)| Row::new(key, cpp, family))
    };
    PARSED_FAMILIES.iter().flat_map(rows).collect()
});

/// A place in an opcode, for the mnemonic or one modifier.
pub struct Slot {
    pub name: &'static str,
    pub choices: Vec<&'static str>,
    /// What stands here if the instruction has none of the choices.
    pub default: Option<&'static str>,
}

impl Slot {
    fn new(pattern: &'static str) -> Self {
        let (name, default) = match pattern.strip_suffix('?') {
            Some(name) => (name, Some("")),
            None => pattern
                .split_once('=')
                .map_or((pattern, None), |(name, default)| (name, Some(default))),
        };
        let set = MODIFIERS.sets.get(name.trim_end_matches(|c: char| c.is_ascii_digit()));
        Self { name, choices: set.map_or(name, String::as_str).split(' ').collect(), default }
    }
}

pub struct Row {
    pub slots: Vec<Slot>,
    written_operands: &'static str,
    operands: OnceLock<Operands<'static>>,
    pub cpp: &'static str,
    pub family: &'static Family,
}

impl Row {
    fn new(key: &'static str, cpp: &'static str, family: &'static Family) -> Self {
        let (opcode, operands) = key.split_once(' ').unwrap_or((key, ""));
        Self {
            slots: opcode.split('.').map(Slot::new).collect(),
            written_operands: operands,
            operands: OnceLock::new(),
            cpp,
            family,
        }
    }

    pub fn operands(&self) -> &Operands<'static> {
        self.operands.get_or_init(|| Operands::parse(self.written_operands))
    }

    /// Its C++, cut before each `$name` or `${name}`: that name, and the text after it.
    pub fn pieces(&self) -> impl Iterator<Item = (Option<&'static str>, &'static str)> {
        let mut pieces = self.cpp.split('$');
        let first = pieces.next().map(|text| (None, text));
        first.into_iter().chain(pieces.map(|piece| {
            let end = piece.find(|c: char| !c.is_ascii_alphanumeric() && c != '_');
            let in_braces = piece.strip_prefix('{').and_then(|rest| rest.split_once('}'));
            let (name, text) = in_braces.unwrap_or(piece.split_at(end.unwrap_or(piece.len())));
            (Some(name), text)
        }))
    }

    /// The C++ spelling of what fills each slot. Modifiers may come in any order, but types may not.
    fn fill(&self, parts: &[&str]) -> Option<Vec<&'static str>> {
        if !parts.iter().all(|part| self.slots.iter().any(|slot| slot.choices.contains(part))) {
            return None;
        }
        let mut filled = vec![None; self.slots.len()];
        let mut after_type = 0;
        for &part in parts {
            let first = if is_type(part) { after_type } else { 0 };
            let (index, choice) = (first..filled.len())
                .filter(|&index| filled[index].is_none())
                .find_map(|index| {
                    Some((
                        index,
                        *self.slots[index].choices.iter().find(|&&choice| choice == part)?,
                    ))
                })?;
            filled[index] = Some(choice);
            if is_type(part) {
                after_type = index + 1;
            }
        }
        let spell =
            |choice: &'static str| MODIFIERS.spellings.get(choice).map_or(choice, String::as_str);
        (filled.iter().zip(&self.slots))
            .map(|(choice, slot)| choice.or(slot.default).map(spell))
            .collect()
    }

    fn takes(&self, operands: &Operands, is_predicate: &dyn Fn(&str) -> bool) -> bool {
        let fits = |(wanted, given): (&Atom, &Atom)| match wanted.text {
            PREDICATE => is_predicate(given.text),
            wanted => is_placeholder(wanted) || wanted == given.text,
        };
        self.operands().shape == operands.shape
            && self.operands().atoms.iter().zip(&operands.atoms).all(fits)
    }

    fn has_fixed_operand(&self) -> bool {
        self.operands()
            .atoms
            .iter()
            .any(|atom| !is_placeholder(atom.text) || atom.text == PREDICATE)
    }
}

/// In a row's key, an operand that must be declared as a predicate.
pub const PREDICATE: &str = "pred";
/// In a row's key, an address that is not in shared memory, although the opcode names that.
pub const GLOBAL: &str = "origin";

/// The opcode without the modifier that brings a cache policy, if it has that.
pub fn without_policy(opcode: &str) -> Option<String> {
    let (before, after) = opcode.split_once(&MODIFIERS.policy)?;
    Some(format!("{}{after}", before.strip_suffix('.')?))
}

/// In a row's key, an operand that stands for any register or number.
pub fn is_placeholder(operand: &str) -> bool {
    operand.starts_with(|c: char| c.is_ascii_lowercase())
}

pub fn is_type(modifier: &str) -> bool {
    let width = modifier.strip_prefix("bf").or(modifier.strip_prefix(['b', 'u', 's', 'f']));
    width.is_some_and(|width| width.starts_with(|c: char| c.is_ascii_digit()))
}

fn rows_of(opcode: &str) -> impl Iterator<Item = &'static Row> {
    static BY_MNEMONIC: LazyLock<FxHashMap<&str, Vec<&Row>>> = LazyLock::new(|| {
        let mut rows = FxHashMap::<_, Vec<_>>::default();
        for row in ROWS.iter() {
            row.slots[0].choices.iter().for_each(|&name| rows.entry(name).or_default().push(row));
        }
        rows
    });
    let mnemonic = opcode.split('.').next().unwrap_or_default();
    BY_MNEMONIC.get(mnemonic).into_iter().flatten().copied()
}

/// The row for an instruction, with what fills its slots. One that names an operand comes first.
pub fn find(
    opcode: &str,
    operands: &Operands,
    is_predicate: &dyn Fn(&str) -> bool,
) -> Option<(&'static Row, Vec<&'static str>)> {
    let parts = Vec::from_iter(opcode.split('.'));
    let filled = rows_of(opcode).filter_map(|row| Some((row, row.fill(&parts)?)));
    filled
        .filter(|(row, _)| row.takes(operands, is_predicate))
        .max_by_key(|(row, _)| row.has_fixed_operand())
}

/// A row has this opcode, with whatever operands.
pub fn has_opcode(opcode: &str) -> bool {
    let plain = without_policy(opcode);
    let parts = Vec::from_iter(plain.as_deref().unwrap_or(opcode).split('.'));
    rows_of(opcode).any(|row| row.fill(&parts).is_some())
}

pub fn has_mnemonic(opcode: &str) -> bool {
    rows_of(opcode).next().is_some()
}

/// What to try in place of an instruction, which may read a special register.
pub fn advice(opcode: &str, register: Option<&str>) -> Option<&'static str> {
    static PATTERNS: LazyLock<Vec<(Vec<&str>, &str)>> = LazyLock::new(|| {
        let patterns = |advice: &'static Advice| {
            advice.patterns.split(' ').map(|pattern| (pattern.split('.').collect(), &*advice.help))
        };
        ADVICE.advice.iter().flat_map(patterns).collect()
    });
    let parts: Vec<_> = opcode.split('.').chain(register).collect();
    let fits = |pattern: &[&str]| pattern.iter().all(|wanted| parts.contains(wanted));
    PATTERNS.iter().find(|(pattern, _)| fits(pattern)).map(|&(_, help)| help)
}
