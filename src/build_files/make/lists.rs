//! Ports the calls that put one flag before each item of a list.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::Make;
use crate::build_files::draft::Draft;
use crate::build_files::flags::{self, FlagSyntax};
use crate::build_files::table::{FLAGS, Value};

pub fn port(draft: &mut Draft, make: &mut Make) {
    unwrap_host_flags(draft, make);
    port_libraries(draft, make);
}

/// `$(addprefix -Xcompiler ,LIST)` and its like become the list.
fn unwrap_host_flags(draft: &mut Draft, make: &Make) {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"(?x-u) \$[({] (?:
              addprefix [\ \t]+ (-[\w-]+) (?: = | [\ \t]+ ) ,
            | patsubst [\ \t]+ %, [\ \t]* (-[\w-]+) (?: = | [\ \t]+ ) %,
            | [\w.-]+ ( :%= [\ \t]* (-[\w-]+) (?: = | [\ \t]+ ) % ) [)}] )";
        Regex::new(pattern).expect("the pattern is valid")
    });
    let source = draft.source;
    for found in CALL.captures_iter(source) {
        let call = found.get(0).map_or(0..0, |it| it.range());
        let flag = found.iter().flatten().last().and_then(|it| FLAGS.get(it.as_bytes()));
        if flag.is_none_or(|row| row.value != Some(Value::HostFlags)) || !draft.is_left(&call) {
            continue;
        }
        let (wrapper, end) = match (found.get(3), closing_bracket(source, call.end)) {
            (Some(substitution), _) => (substitution.range(), call.end..call.end),
            (None, Some(bracket)) => (call, bracket..bracket + 1),
            (None, None) => continue,
        };
        if draft.replace(wrapper, "") {
            draft.replace(end, make.after_host_flags());
        }
    }
}

/// The bracket that closes the call in which this offset lies, if it is in the same statement.
fn closing_bracket(source: &[u8], start: usize) -> Option<usize> {
    let mut depth = 0_usize;
    for (at, byte) in source.iter().enumerate().skip(start) {
        match byte {
            b'(' | b'{' => depth += 1,
            b')' | b'}' if depth == 0 => return Some(at),
            b')' | b'}' => depth -= 1,
            b'\n' if !matches!(source[..at], [.., b'\\'] | [.., b'\\', b'\r']) => break,
            _ => {}
        }
    }
    None
}

/// The names that `$(addprefix -l,...)` spells out.
fn port_libraries(draft: &mut Draft, make: &mut Make) {
    static CALL: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?-u)\$[({]addprefix[ \t]+-l,([\w \t+.-]+)[)}]").expect("the pattern is valid")
    });
    for list in CALL.captures_iter(draft.source).filter_map(|found| Some(found.get(1)?.range())) {
        if draft.is_left(&list) {
            flags::port_libraries(draft, &list, b" \t", make);
        }
    }
}
