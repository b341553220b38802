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
    let items = list_items(draft.source, comments, strings);
    let Some(import) = import_of_torch(draft.source) else { return strings.into() };
    let (mut done, mut has_edit) = (Vec::new(), false);
    let mut rest = &items[..];
    while let [item, others @ ..] = rest {
        let neighbour =
            others.first().filter(|it| draft.source[item.end..it.start].trim_ascii() == b",");
        let [own, next] =
            [Some(item), neighbour].map(|it| it.map(|it| draft.text(&(it.start + 1..it.end - 1))));
        let is_chosen = draft.source[..item.start].ends_with(CHOICE.as_bytes());
        let (twins, count) = twins_of(draft, own.unwrap_or_default(), next).unwrap_or_default();
        let (taken, after) = rest.split_at(count.max(1));
        if count > 0 && !is_chosen && !draft.is_protected(item.start) {
            let quote = char::from(draft.source[item.start]);
            let twins = Vec::from_iter(twins.iter().map(|it| format!("{quote}{it}{quote}")));
            draft.insert(item.start, format!("*([{}{CHOICE}", twins.join(", ")));
            draft.insert(taken[count - 1].end, "])");
            draft.report(Rule::FlagByVendor, item.start + 1..item.end - 1);
            has_edit = true;
        }
        done.extend(taken.iter().filter(|_| count > 0));
        rest = after;
    }
    if let Some(line) = import.filter(|_| has_edit) {
        draft.lines_before(line, "import torch");
    }
    strings
        .iter()
        .filter(|it| done.binary_search_by_key(&it.start, |it: &&Span| it.start).is_err())
        .cloned()
        .collect()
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
fn list_items(source: &[u8], comments: &[Span], strings: &[Span]) -> Vec<Span> {
    let mut code = source.to_vec();
    comments.iter().for_each(|span| code[span.clone()].fill(b' '));
    strings.iter().for_each(|span| code[span.clone()].fill(b's'));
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
fn twins_of(draft: &Draft, flag: &[u8], next: Option<&[u8]>) -> Option<(Vec<String>, usize)> {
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
    let (value, count) = match (row.value, attached) {
        (None, _) => (&b""[..], 1),
        (_, Some(value)) => (value, 1),
        (_, None) => (next?, 2),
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
