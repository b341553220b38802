//! What a Makefile's variables may hold, found by following references through its assignments.

use bstr::ByteSlice;
use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Kind, Statement};
use super::words::{references, sole_reference};
use crate::build_files::flags::{Word, is_nvidia_gpu, split_flag};
use crate::build_files::paths::{mentions, program, toolkit_folders, unquoted};
use crate::build_files::table::{FLAGS, LIBRARIES, MAKE, Value};

/// A set of things that a word may expand to.
pub type Holds = u32;
pub const NVCC: Holds = 1;
pub const HOST_COMPILER: Holds = 1 << 1;
/// A flag that names GPUs, whichever way the conditionals go.
pub const ARCHITECTURE: Holds = 1 << 2;
pub const RELOCATABLE: Holds = 1 << 3;
pub const NO_LINK: Holds = 1 << 4;
/// A source that hipcc reads as HIP.
pub const SOURCE: Holds = 1 << 5;
pub const C_SOURCE: Holds = 1 << 6;
pub const OBJECT: Holds = 1 << 7;
pub const TOOLKIT: Holds = 1 << 8;
/// The definition that HIP's headers need, or a toolkit folder that is given one.
pub const PLATFORM: Holds = 1 << 9;
pub const CXX_STANDARD: Holds = 1 << 10;
pub const C_STANDARD: Holds = 1 << 11;
pub const CUDA_LIBRARY: Holds = 1 << 12;
/// `-x`, after which hipcc no longer chooses languages.
pub const LANGUAGE: Holds = 1 << 13;
/// A source that nvcc passes on to the host's C++ compiler.
pub const CXX_SOURCE: Holds = 1 << 14;
/// A flag that asks for position-independent code.
pub const MOVABLE: Holds = 1 << 15;
pub const GPU_SOURCE: Holds = 1 << 16;
/// A value with a comma, which nvcc takes for a list after `-D` and its like.
pub const COMMA_LIST: Holds = 1 << 17;
pub const ANY_SOURCE: Holds = SOURCE | C_SOURCE | CXX_SOURCE | GPU_SOURCE;

#[derive(Default)]
struct Variable<'a> {
    holds: Holds,
    /// The variables that its values refer to.
    parts: Vec<&'a [u8]>,
    holds_more_than_gpus: bool,
    is_always_set: bool,
}

pub struct Variables<'a> {
    source: &'a [u8],
    assigned: FxHashMap<&'a [u8], Variable<'a>>,
}

impl<'a> Variables<'a> {
    pub fn of(source: &'a [u8], statements: &[Statement]) -> Self {
        let assignments = || {
            statements.iter().filter_map(|statement| match &statement.kind {
                Kind::Assignment { name } => Some((&source[name.clone()], statement)),
                _ => None,
            })
        };
        let mut all = Self {
            source,
            assigned: assignments().map(|(name, _)| (name, Variable::default())).collect(),
        };
        // For each variable: those that use it, and what they take from it.
        let mut users: FxHashMap<&[u8], Vec<(&[u8], Holds)>> = FxHashMap::default();
        let mut found = Vec::new();
        for (name, statement) in assignments() {
            let words = &statement.words.own;
            let mut holds = words.iter().fold(0, |holds, word| holds | all.word(word));
            let listed = statement.words.shells.iter().flatten().map(|word| all.word(word));
            holds |= listed.fold(0, |holds, listed| holds | listed) & ANY_SOURCE;
            let is_probe = statement.words.shells.iter().any(|shell| locates_nvcc(source, shell));
            if is_probe && words.is_empty() {
                holds |=
                    if source[statement.span.clone()].contains_str("dir") { TOOLKIT } else { NVCC };
            }
            let mut taken = if statement.is_conditional { !ARCHITECTURE } else { Holds::MAX };
            // As in `$(patsubst %.cu,%.o,$(SOURCES))`.
            if holds & OBJECT != 0
                && mentions(&source[statement.span.clone()], &["subst", "addsuffix"])
            {
                taken &= !ANY_SOURCE;
            }
            found.push((name, holds & taken));
            let variable = all.assigned.entry(name).or_default();
            variable.is_always_set |= !statement.is_conditional;
            variable.holds_more_than_gpus |= !names_gpus(source, words);
            for (part, _) in words.iter().flat_map(|word| references(&source[word.span.clone()])) {
                variable.parts.push(part);
                users.entry(part).or_default().push((name, taken));
            }
        }
        while let Some((name, holds)) = found.pop() {
            let variable = all.assigned.entry(name).or_default();
            let new = holds & !variable.holds;
            variable.holds |= new;
            if new != 0 {
                found.extend(
                    users.get(name).into_iter().flatten().map(|&(user, taken)| (user, new & taken)),
                );
            }
        }
        all
    }

    pub fn is_assigned(&self, name: &[u8]) -> bool {
        self.assigned.contains_key(name)
    }

    /// The variable holds NVIDIA's GPUs and nothing else, so the port gives it AMD's.
    pub fn holds_gpus(&self, name: &[u8]) -> bool {
        self.assigned.get(name).is_some_and(|it| it.is_always_set && !it.holds_more_than_gpus)
    }

    /// Where the file says nothing, the name is all that is known.
    pub fn variable(&self, name: &[u8]) -> Holds {
        match (self.assigned.get(name), name) {
            (Some(variable), _) => variable.holds,
            (None, b"CC" | b"CXX") => HOST_COMPILER,
            (None, b"NVCC" | b"CUDACXX" | b"CUDA_COMPILER" | b"NVCC_BIN") => NVCC,
            (None, _) if MAKE.toolkit_variables.has(name) => TOOLKIT,
            (None, _) => 0,
        }
    }

    pub fn word(&self, word: &Word) -> Holds {
        let text = &self.source[word.span.clone()];
        let holds =
            references(text).fold(literal(text), |holds, (name, _)| holds | self.variable(name));
        let is_flag = text.starts_with(b"-");
        if is_flag {
            return holds & !(NVCC | HOST_COMPILER | ANY_SOURCE | OBJECT | COMMA_LIST);
        }
        // A quote, a backslash or a bracket may hide the commas that follow it.
        let is_list = text.find_byteset(b",\"'\\({<").is_some_and(|at| text[at] == b',');
        holds | if is_list { COMMA_LIST } else { 0 }
    }

    /// These variables, and all that their values refer to.
    pub fn with_parts(&self, mut pending: Vec<&'a [u8]>) -> FxHashSet<&'a [u8]> {
        let mut reached = FxHashSet::default();
        while let Some(name) = pending.pop() {
            if reached.insert(name) {
                pending.extend(self.assigned.get(name).into_iter().flat_map(|it| &it.parts));
            }
        }
        reached
    }

    /// Where a command's program stands among its words, if it is a compiler, and which it is.
    pub fn compiler(&self, command: &[Word]) -> Option<(usize, Holds)> {
        for (index, word) in command.iter().enumerate().take(4) {
            let text = unquoted(&self.source[word.span.clone()]);
            let is_setting = text.contains(&b'=');
            let holds = self.word(word) & (NVCC | HOST_COMPILER);
            if holds != 0 && !is_setting {
                return Some((index, holds));
            }
            let is_launcher =
                sole_reference(text).is_some_and(|name| !mentions(name, &["echo", "make"]));
            if !is_setting && !is_launcher && !MAKE.launchers.has(text) {
                break;
            }
        }
        None
    }
}

pub fn names_gpus(source: &[u8], words: &[Word]) -> bool {
    !words.is_empty()
        && words.iter().all(|word| is_nvidia_gpu(unquoted(&source[word.span.clone()])))
}

/// A command like `which nvcc`.
pub fn locates_nvcc(source: &[u8], command: &[Word]) -> bool {
    let mut programs = command.iter().map(|word| program(&source[word.span.clone()]));
    programs.any(|name| MAKE.locators.has(name)) && programs.take(2).any(|name| name == b"nvcc")
}

fn literal(word: &[u8]) -> Holds {
    let word = unquoted(word);
    let toolkit = if toolkit_folders(word).next().is_some() { TOOLKIT } else { 0 };
    if word.starts_with(b"-") {
        return toolkit
            | flag(word)
            | if mentions(word, &["-fpic", "-fpie"]) { MOVABLE } else { 0 };
    }
    let name = program(word);
    let name = name.strip_prefix(b"$(Q)").unwrap_or(name);
    let unversioned = name.trim_end_with(|c| c.is_ascii_digit() || c == '-' || c == '.');
    let extension =
        word.rsplit_once_str(".").map(|(_, it)| it.trim_end_with(|c| c == ')' || c == '}'));
    match extension {
        _ if name == b"nvcc" => NVCC,
        _ if MAKE.host_compilers.has(unversioned) => HOST_COMPILER,
        Some(b"cu" | b"hip") => SOURCE | GPU_SOURCE,
        Some(b"cpp" | b"cc" | b"cxx" | b"C") => SOURCE | CXX_SOURCE,
        Some(b"c") => C_SOURCE,
        Some(b"o" | b"obj" | b"a" | b"so") => OBJECT,
        _ => toolkit,
    }
}

fn flag(word: &[u8]) -> Holds {
    match split_flag(word) {
        (
            b"-c" | b"--compile" | b"-E" | b"-S" | b"-M" | b"-MM" | b"-ptx" | b"-cubin"
            | b"-fatbin",
            _,
        ) => NO_LINK,
        (b"-dc" | b"--device-c" | b"-dlink" | b"--device-link", _) => NO_LINK | RELOCATABLE,
        (b"-rdc" | b"--relocatable-device-code", Some(b"false")) => 0,
        (b"-rdc" | b"--relocatable-device-code" | b"-fgpu-rdc", _) => RELOCATABLE,
        (b"-x" | b"--x", _) => LANGUAGE,
        (b"-std" | b"--std", Some(value)) if !value.contains(&b'+') => C_STANDARD,
        (b"-std" | b"--std", _) => CXX_STANDARD,
        (b"-D__HIP_PLATFORM_AMD__", _) => PLATFORM,
        (b"--offload-arch", _) => ARCHITECTURE,
        (name, _) if FLAGS.get(name).is_some_and(|row| row.value == Some(Value::Architecture)) => {
            ARCHITECTURE
        }
        (name, _) if name.strip_prefix(b"-l").is_some_and(|name| LIBRARIES.get(name).is_some()) => {
            CUDA_LIBRARY
        }
        _ => 0,
    }
}
