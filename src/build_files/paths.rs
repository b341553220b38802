//! Paths in build files: the toolkit's folder, its programs, and renamed sources.

use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::Regex;

use super::draft::{Draft, Span};

pub fn unquoted(word: &[u8]) -> &[u8] {
    match word {
        [first @ (b'"' | b'\''), inner @ .., last] if first == last => inner,
        _ => word,
    }
}

/// The program that a word names, without its folder.
pub fn program(word: &[u8]) -> &[u8] {
    let word = unquoted(word);
    let name = &word[word.rfind_byteset(b"/\\").map_or(0, |at| at + 1)..];
    name.strip_suffix(b".exe").unwrap_or(name)
}

pub fn mentions(text: &[u8], words: &[&str]) -> bool {
    let text = text.to_ascii_lowercase();
    words.iter().any(|word| text.contains_str(word))
}

/// Whether a variable's name says that it holds flags for nvcc.
pub fn names_nvcc_flags(name: &[u8]) -> bool {
    mentions(name, &["nvcc", "cuda", "nvflags", "cuflags"])
        && mentions(name, &["flag", "opt", "arch"])
}

/// Where the text spells the toolkit's folder, as in `/usr/local/cuda-12.4`.
pub fn toolkit_folders(text: &[u8]) -> impl Iterator<Item = Span> {
    static FOLDER: LazyLock<Regex> = LazyLock::new(|| {
        // Elsewhere, a folder named `cuda` may be the project's own unless it has a version.
        let pattern = r"(?x-u) (?: ^ | [\s=,;:\x22'] | -[IL] | -isystem ) (
              /(?: usr/local | usr/lib | opt )/cuda (?: -?[0-9.]+ | -\$[({]\w+[)}] )?
            | /opt/nvidia/hpc_sdk/\w+/[0-9.]+/(?: cuda | math_libs ) (?: /[0-9.]+ )?
            | (?: /[\w.-]+ ){1,8} /cuda[-/][0-9]+\.[0-9.]+
            ) (?: $ | [^\w-] )";
        Regex::new(pattern).expect("the pattern is valid")
    });
    FOLDER.captures_iter(text).filter_map(|found| Some(found.get(1)?.range()))
}

/// Ports what follows the toolkit's folder: ROCm has `lib` and `include`, and nothing beneath.
pub fn port_subfolder(draft: &mut Draft, rest: Span) {
    const SUBFOLDERS: [(&str, &str); 7] = [
        ("/lib64/stubs", "/lib"),
        ("/lib64", "/lib"),
        ("/targets/x86_64-linux/lib/stubs", "/lib"),
        ("/targets/x86_64-linux", ""),
        ("/targets/sbsa-linux", ""),
        ("/targets/aarch64-linux", ""),
        ("/include/cccl", "/include"),
    ];
    if let Some((old, new)) =
        SUBFOLDERS.iter().find(|(old, _)| draft.text(&rest).starts_with_str(old))
    {
        draft.replace(rest.start..rest.start + old.len(), new);
    }
}

/// Under `--rename`, follows `.cu` to `.hip` in names, globs and patterns outside the comments.
pub fn follow_renames(draft: &mut Draft, comments: &[Span]) {
    if !draft.options.rename {
        return;
    }
    for dot in draft.source.find_iter(".cu") {
        let after = &draft.source[dot + 3..];
        let goes_on =
            after.first().is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let next_comment = comments.get(comments.partition_point(|comment| comment.end <= dot));
        let word =
            draft.source[..dot].rfind_byteset(b" \t\r\n\"'(;=:").map_or(0, |before| before + 1);
        if !goes_on
            && !(draft.keeps_name)(&draft.source[word..dot + 3])
            && !next_comment.is_some_and(|comment| comment.contains(&dot))
            && !after.starts_with(b".in")
        {
            draft.replace(dot + 1..dot + 3, "hip");
        }
    }
}
