//! Ports nvcc's flags in a script that builds a PyTorch extension. The script asks PyTorch which
//! vendor it is for, so a build for NVIDIA keeps its flags.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::draft::{Draft, Span};
use super::flags::{raised_standard, split_flag};
use super::table::{FLAGS, Value};
use crate::catalog::Rule;
use crate::syntax::lines;
use crate::table::TOOLKIT;

/// What stands between the flags for AMD and those for NVIDIA.
const CHOICE: &str = "] if torch.version.hip else [";

pub fn is_built_by(source: &[u8]) -> bool {
    source.contains_str("cpp_extension")
}

/// Its authors have seen to ROCm, and choose the flags for it themselves.
pub fn supports_hip(source: &[u8]) -> bool {
    let own = source.replace(CHOICE, "");
    ["version.hip", "ROCM_HOME", "IS_ROCM", "is_rocm", "IS_HIP_EXTENSION"]
        .iter()
        .any(|it| own.contains_str(it))
}

/// Returns the strings that are still to be checked.
pub fn port_lists(draft: &mut Draft, comments: &[Span], strings: &[Span]) -> Vec<Span> {
    let Some(import) = import_of_torch(draft.source) else { return strings.into() };
    let mut code = draft.source.to_vec();
    comments.iter().for_each(|span| code[span.clone()].fill(b' '));
    strings.iter().for_each(|span| code[span.clone()].fill(b's'));
    let items = list_items(&code, strings);
    let is_string = |span: &Span| {
        strings.binary_search_by_key(&(span.start, span.end), |it| (it.start, it.end)).is_ok()
    };
    let (mut left, mut done, mut has_edit) = (Vec::new(), 0, false);
    for string in strings {
        if string.start < done {
            continue;
        }
        let is_item = items.binary_search_by_key(&string.start, |it| it.start).is_ok();
        let is_chosen = draft.source[..string.start].ends_with(CHOICE.as_bytes());
        let call = append_around(&code, string);
        let next_call = call.as_ref().and_then(|call| next_append(&code, call));
        let next = match &call {
            Some(_) => next_call.as_ref().map(|it| it.argument.clone()),
            None => next_item(&code, string.end),
        };
        let value = match &next {
            Some(next) if next.len() > 1 && is_string(next) => {
                Next::Text(draft.text(&inside(next)))
            }
            Some(_) => Next::Computed,
            // The value of a flag that was appended is chosen in the next statement.
            None if is_chosen => Next::Computed,
            None => Next::Nothing,
        };
        let twins = (is_item || call.is_some())
            .then(|| twins_of(draft, draft.text(&inside(string)), value));
        let Some((twins, count)) = twins.flatten() else {
            left.push(string.clone());
            continue;
        };
        done = next.filter(|_| count == 2).map_or(string.end, |it| it.end);
        if is_chosen || draft.is_protected(string.start) {
            continue;
        }
        let quote = char::from(draft.source[string.start]);
        let twins = Vec::from_iter(twins.iter().map(|it| format!("{quote}{it}{quote}"))).join(", ");
        if let Some(call) = call {
            call.choose(draft, &twins);
            next_call.iter().filter(|_| count == 2).for_each(|it| it.choose(draft, ""));
        } else {
            draft.insert(string.start, format!("*([{twins}{CHOICE}"));
            draft.insert(done, "])");
        }
        draft.report(Rule::FlagByVendor, inside(string));
        has_edit = true;
    }
    if let Some(line) = import.filter(|_| has_edit) {
        draft.lines_before(line, "import torch");
    }
    left
}

fn inside(string: &Span) -> Span {
    string.start + 1..string.end - 1
}

/// What follows a flag, and may be its value.
enum Next<'a> {
    Nothing,
    Text(&'a [u8]),
    Computed,
}

/// A call such as `flags.append("-gencode")`.
struct Append {
    /// From the list's name to the opening parenthesis.
    opening: Span,
    argument: Span,
}

impl Append {
    const OPENING: &[u8] = b".append(";

    fn choose(&self, draft: &mut Draft, twins: &str) {
        draft.replace(
            self.opening.end - Self::OPENING.len()..self.opening.end,
            format!(".extend([{twins}{CHOICE}"),
        );
        draft.insert(self.argument.end, "]");
    }
}

fn append_around(code: &[u8], string: &Span) -> Option<Append> {
    let before = code[..string.start].strip_suffix(Append::OPENING)?;
    let line = before.rfind_byte(b'\n').map_or(0, |it| it + 1);
    let opening = before.len() - before[line..].trim_ascii_start().len()..string.start;
    (string.len() > 2 && code.get(string.end) == Some(&b')'))
        .then(|| Append { opening, argument: string.clone() })
}

/// The next statement, if it appends to the same list.
fn next_append(code: &[u8], call: &Append) -> Option<Append> {
    let rest = code[call.argument.end + 1..].trim_ascii_start();
    let end = code.len() - rest.strip_prefix(&code[call.opening.clone()])?.len();
    Some(Append { opening: code.len() - rest.len()..end, argument: expression_at(code, end)? })
}

fn next_item(code: &[u8], end: usize) -> Option<Span> {
    let rest = code[end..].trim_ascii_start().strip_prefix(b",")?;
    expression_at(code, code.len() - rest.len())
}

/// It ends at a comma, or at a bracket that it did not open. One that is unpacked is no single value.
fn expression_at(code: &[u8], offset: usize) -> Option<Span> {
    let rest = code[offset..].trim_ascii_start();
    let mut depth = 0;
    let length = rest.iter().position(|byte| {
        depth += i32::from(b"([{".contains(byte)) - i32::from(b")]}".contains(byte));
        depth < 0 || (depth == 0 && *byte == b',')
    })?;
    let start = code.len() - rest.len();
    (length > 0 && rest[0] != b'*').then(|| start..start + rest[..length].trim_ascii_end().len())
}

/// `Some(None)` if the name `torch` is imported, or else where an import of it can go.
fn import_of_torch(source: &[u8]) -> Option<Option<usize>> {
    static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m-u)^[ \t]*(?:(import torch(?:\.[\w.]+)?[ \t]*(?:[#,\r]|$))|((?:from|import) torch\b))")
            .expect("the pattern is valid")
    });
    let start = lines::text_start(source);
    let mut imports = IMPORT.captures_iter(&source[start..]).peekable();
    let first = imports.peek()?.get(2).map(|it| start + it.start());
    Some(first.filter(|_| imports.all(|it| it.get(1).is_none())))
}

/// The plain strings that are whole items of a list.
fn list_items(code: &[u8], strings: &[Span]) -> Vec<Span> {
    let last_before = |at: usize| code[..at].trim_ascii_end().last().copied().unwrap_or(b' ');
    let (mut items, mut is_list, mut at) = (Vec::new(), Vec::new(), 0);
    for string in strings {
        for (offset, &byte) in code.iter().enumerate().take(string.start).skip(at) {
            match byte {
                b'[' => {
                    let is_subscript = offset > 0
                        && (code[offset - 1].is_ascii_alphanumeric()
                            || b"_)]".contains(&code[offset - 1]));
                    is_list
                        .push(!is_subscript && !code[..offset].trim_ascii_end().ends_with(b" in"));
                }
                b'(' | b'{' => is_list.push(false),
                b']' | b')' | b'}' => _ = is_list.pop(),
                _ => {}
            }
        }
        at = string.end;
        let is_whole = b"[,".contains(&last_before(string.start))
            && matches!(code[at..].trim_ascii_start().first(), Some(b']' | b','));
        items.extend(
            (is_whole && is_list.last() == Some(&true) && string.len() > 2).then(|| string.clone()),
        );
    }
    items
}

/// What HIP's compiler takes in place of a flag, and how many items the flag has.
fn twins_of(draft: &Draft, flag: &[u8], next: Next) -> Option<(Vec<String>, usize)> {
    if let [b'-', action @ (b'D' | b'U'), name @ ..] = flag
        && TOOLKIT.is_switch(name)
    {
        return Some((
            vec![format!("-{}{}", char::from(*action), draft.table.macro_alias(name)?.1)],
            1,
        ));
    }
    let (name, attached) = split_flag(flag);
    let row = FLAGS.get(name).filter(|row| row.finding.is_none() && !row.is_same())?;
    let (value, count) = match (row.value, attached, next) {
        (None, ..) => (&b""[..], 1),
        (_, Some(value), _) => (value, 1),
        (_, None, Next::Text(value)) => (value, 2),
        // Nothing shows whose flag it is, and other programs have short ones such as `-t` too.
        (Some(Value::Architecture | Value::Dropped), None, Next::Computed)
            if !row.ambiguous || name.starts_with(b"--") =>
        {
            return Some((Vec::new(), 2));
        }
        _ => return None,
    };
    let text = value.to_str().ok().filter(|it| !it.contains(['"', '\'', '\\']))?;
    let twins = match (row.values.get(value), row.value) {
        (Some(twin), _) => twin.to_owned(),
        (None, None) if !row.ambiguous => row.to.clone()?,
        // PyTorch names the GPUs itself.
        (None, Some(Value::Architecture)) => String::new(),
        (None, Some(Value::Dropped)) if !row.ambiguous || text.parse::<u32>().is_ok() => {
            String::new()
        }
        (None, Some(Value::HostFlags)) => {
            let for_host = |it: &str| FLAGS.host_only.0.iter().any(|own| it.starts_with(own));
            let flags = text
                .split([',', ' '])
                .map(|it| if for_host(it) { format!("-Xarch_host {it}") } else { it.into() });
            Vec::from_iter(flags).join(" ")
        }
        _ => raised_standard(draft, row, value)?,
    };
    Some((twins.split_whitespace().map(String::from).collect(), count))
}
