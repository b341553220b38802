//! Which program each of a Makefile's variables is meant for.

use std::sync::LazyLock;

use regex::bytes::Regex;
use rustc_hash::FxHashSet;

use super::commands_of;
use super::lexer::{Kind, Statement};
use super::variables::{NVCC, Variables};
use super::words::{references, sole_reference};
use crate::build_files::flags::{Word, split_flag};
use crate::build_files::paths::{names_nvcc_flags, unquoted};
use crate::build_files::table::{FLAGS, Value};

#[derive(Default)]
pub struct Uses<'a> {
    pub for_nvcc: FxHashSet<&'a [u8]>,
    /// The values of `-Xcompiler`.
    pub for_host: FxHashSet<&'a [u8]>,
    /// The values of flags that nvcc lacks, such as clang's `--cuda-gpu-arch`.
    pub for_other_gpu_flags: FxHashSet<&'a [u8]>,
    /// They hold the bare names of libraries, and get their `-l` where they are used.
    pub for_libraries: FxHashSet<&'a [u8]>,
}

impl<'a> Uses<'a> {
    pub fn of(source: &'a [u8], statements: &[Statement], variables: &Variables<'a>) -> Self {
        let (mut uses, mut for_nvcc) = (Self::default(), Vec::new());
        let text = |word: &Word| &source[word.span.clone()];
        for statement in statements {
            if let Kind::Assignment { name } = &statement.kind {
                let name = &source[name.clone()];
                let is_gpu = variables.holds_gpus(name);
                for_nvcc.extend((names_nvcc_flags(name) && !is_gpu).then_some(name));
            }
            for command in commands_of(source, &statement.words.own) {
                if variables.compiler(command).is_some_and(|(_, holds)| holds & NVCC != 0) {
                    let used = command.iter().flat_map(|word| references(text(word)));
                    for_nvcc.extend(used.map(|(name, _)| name));
                }
                for (index, word) in command.iter().enumerate() {
                    let (name, attached) = split_flag(text(word));
                    let next = command.get(index + 1).filter(|_| !word.is_last).map(text);
                    let variable = attached.or(next).map(unquoted).and_then(sole_reference);
                    match FLAGS.get(name).and_then(|row| row.value) {
                        Some(Value::HostFlags) => uses.for_host.extend(variable),
                        Some(Value::Architecture) => for_nvcc.extend(variable),
                        None if name.starts_with(b"-")
                            && !name.starts_with(b"-D")
                            && attached.is_some() =>
                        {
                            uses.for_other_gpu_flags.extend(variable);
                        }
                        _ => {}
                    }
                }
            }
        }
        // Make's built-in rules.
        for (compiler, flags) in [("CC", "CFLAGS"), ("CXX", "CXXFLAGS")] {
            if variables.variable(compiler.as_bytes()) & NVCC != 0 {
                for_nvcc.extend([flags, "CPPFLAGS", "LDFLAGS"].map(str::as_bytes));
            }
        }
        let for_libraries = variables.with_parts(library_variables(source));
        Self { for_nvcc: variables.with_parts(for_nvcc), for_libraries, ..uses }
    }
}

fn library_variables(source: &[u8]) -> Vec<&[u8]> {
    static USE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x-u)
              (?: -l | addprefix\s+-l\s*,\s* | patsubst\s+%\s*,\s*-l%\s*,\s* ) \$[({] (\w+) [)}]
            | \$[({] (\w+) :%=-l% [)}]
            | foreach\s+\w+\s*,\s* \$[({] (\w+) [)}] \s*,\s*-l\$";
        Regex::new(pattern).expect("the pattern is valid")
    });
    USE.captures_iter(source)
        .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_bytes()))
        .collect()
}
