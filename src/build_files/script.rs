//! Names nvcc's flags in builds that are programs, such as `setup.py`.

use std::sync::LazyLock;

use regex::bytes::Regex;

use super::draft::Draft;
use super::flags::split_flag;
use super::paths::program;
use super::table::{FLAGS, MAKE, Value};
use crate::catalog::Rule;
use crate::finding::Diagnostic;

pub fn check(draft: &mut Draft, is_extension: bool) {
    static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?-u)#.*|(?s:""".*?"""|'''.*?''')|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?"#)
            .expect("the pattern is valid")
    });
    static WORD: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?-u)[^\s"']+"#).expect("the pattern is valid"));
    let (comments, mut strings): (Vec<_>, Vec<_>) = (TOKEN.find_iter(draft.source))
        .map(|token| token.range())
        .partition(|token| draft.source[token.start] == b'#');
    draft.obey(&comments);
    if is_extension {
        strings = super::extension::port_lists(draft, &comments, &strings);
    }
    for string in strings {
        for word in WORD.find_iter(draft.text(&string)) {
            let span = string.start + word.start()..string.start + word.end();
            let word = word.as_bytes();
            if word.ends_with(b"bin/nvcc") || MAKE.tools.has(program(word)) {
                draft.report(Rule::ToolkitProbe, span);
            } else if let Some(help) = advice(word) {
                draft.raise(Diagnostic {
                    help: Some(help),
                    ..Diagnostic::new(Rule::ScriptFlag, span, word)
                });
            }
        }
    }
}

/// For `--keep-cuda`, which can give such a build no switch.
pub fn report_switch(draft: &mut Draft) {
    static COMPILER: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r#"(?m-u)^[^#\n]*?(\bnvcc\b|\bCUDAExtension\b|['"]cuda['"])"#)
            .expect("the pattern is valid")
    });
    if let Some(found) = COMPILER.captures(draft.source).and_then(|found| found.get(1)) {
        draft.report(Rule::NoSwitch, found.range());
    }
}

fn advice(word: &[u8]) -> Option<String> {
    let (name, value) = split_flag(word);
    let row = FLAGS.get(name)?;
    let listed = value.and_then(|value| row.values.get(value));
    let is_nvccs = match row.value {
        Some(Value::Optional) => listed.is_some(),
        Some(Value::Architecture) => !row.ambiguous || value.is_some(),
        _ => !row.ambiguous,
    };
    is_nvccs.then(|| match (listed.or(row.to.as_deref()), row.value) {
        (Some(""), _) | (None, Some(Value::Dropped)) => "leave it out for HIP".into(),
        (Some(twin), _) => format!("HIP's compiler takes `{twin}`"),
        (_, Some(Value::Architecture)) => "HIP's compiler takes `--offload-arch=GFX`".into(),
        (_, Some(Value::HostFlags)) => "HIP's compiler takes the value as a flag".into(),
        _ => Rule::ScriptFlag.info().help.into(),
    })
}
