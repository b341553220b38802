//! Ports nvcc's flags and libraries in a list of words, for any kind of build file.

use bstr::ByteSlice;

use super::draft::{Draft, Span};
use super::paths::unquoted;
use super::table::{FLAGS, FlagRow, LIBRARIES, Pairs, Value};
use crate::catalog::Rule;
use crate::finding::Diagnostic;
use crate::syntax::is_name_byte;
use crate::table::TOOLKIT;

#[derive(Clone)]
pub struct Word {
    pub span: Span,
    /// No value can follow: a function's argument or a generator expression ends here.
    pub is_last: bool,
}

/// What differs between the kinds of build file.
pub trait FlagSyntax {
    /// Replaces a word by any number of flags, which are given with blanks between them.
    fn rewrite(&mut self, draft: &mut Draft, word: &Span, flags: &[u8]);

    /// What parts two flags that were one word.
    fn separator(&self, word: &Span) -> &'static str;

    /// What takes the place of a flag that names NVIDIA's GPUs.
    fn architecture(&mut self, flag: &Span, value: &[u8]) -> Vec<u8>;

    /// What must follow the host compiler's flags, so that they do not change a kernel's arithmetic.
    fn after_host_flags(&self) -> &'static str;

    /// Flags that follow a value which is known only when the build runs.
    fn choose(&self, value: &[u8], choices: &Pairs) -> Option<Vec<u8>>;

    /// Whether a variable in the value brings commas, at which nvcc would part it.
    fn hides_list(&self, _value: &[u8]) -> bool {
        false
    }
}

/// The name, and what follows any `=`.
pub fn split_flag(word: &[u8]) -> (&[u8], Option<&[u8]>) {
    word.split_once_str("=").map_or((word, None), |(name, value)| (name, Some(value)))
}

pub fn is_nvidia_gpu(word: &[u8]) -> bool {
    let rest = ["sm_", "compute_", "lto_"].iter().find_map(|it| word.strip_prefix(it.as_bytes()));
    matches!(rest, Some([b'0'..=b'9' | b'$', ..]))
}

/// With `is_for_nvcc`, flags that other programs have too are taken for nvcc's.
pub fn port(
    draft: &mut Draft,
    words: &[Word],
    is_for_nvcc: bool,
    flag_syntax: &mut dyn FlagSyntax,
) {
    let mut words = words.iter();
    let mut architectures = Vec::new();
    while let Some(word) = words.next() {
        let text = draft.text(&word.span);
        if port_library(draft, &word.span, "-l", flag_syntax) {
            continue;
        }
        if is_for_nvcc && let [b'-', b'D' | b'U' | b'I' | b'L' | b'l', _, ..] = text {
            let is_own_flag = FLAGS.get(split_flag(text).0).is_some();
            if !is_own_flag {
                repeat_flag(draft, &(word.span.start + 2..word.span.end), &text[..2], flag_syntax);
                continue;
            }
        }
        let (name, attached) = split_flag(text);
        let Some(row) = FLAGS.get(name).filter(|row| row.value.is_some() || attached.is_none())
        else {
            continue;
        };
        let next = words.as_slice().first().filter(|_| !word.is_last && row.value.is_some());
        let mut usage = match (attached, next) {
            (Some(value), _) => Usage {
                flag: &word.span,
                value: word.span.end - value.len()..word.span.end,
                is_apart: false,
            },
            (None, Some(next)) => {
                Usage { flag: &word.span, value: next.span.clone(), is_apart: true }
            }
            (None, None) => {
                Usage { flag: &word.span, value: word.span.end..word.span.end, is_apart: false }
            }
        };
        let is_architecture = row.value == Some(Value::Architecture);
        if is_architecture {
            usage.value.end = end_of_calls(draft.source, usage.value.end);
        }
        let value = unquoted(draft.text(&usage.value));
        let has_telling_value = is_architecture && (attached.is_some() || is_nvidia_gpu(value));
        if row.ambiguous && !is_for_nvcc && !has_telling_value {
            continue;
        }
        if let Some(rule) = row.finding {
            draft.report(rule, word.span.clone());
        }
        let is_done = if is_architecture {
            let flag = flag_syntax.architecture(&word.span, value);
            usage.rewrite(draft, flag_syntax, if flag == architectures { b"" } else { &flag });
            architectures = flag;
            true
        } else {
            usage.port(draft, row, flag_syntax)
        };
        while is_done && words.as_slice().first().is_some_and(|it| it.span.start < usage.value.end)
        {
            words.next();
        }
    }
}

/// Returns whether the word is the prefix and one of the toolkit's libraries.
pub fn port_library(
    draft: &mut Draft,
    word: &Span,
    prefix: &str,
    flag_syntax: &mut dyn FlagSyntax,
) -> bool {
    let Some(library) =
        draft.text(word).strip_prefix(prefix.as_bytes()).and_then(|name| LIBRARIES.get(name))
    else {
        return false;
    };
    // A bare name that went would leave its `-l` with no value.
    let runtime =
        LIBRARIES.runtime(draft.options.libs).filter(|_| library.needless && prefix.is_empty());
    match library.twin(draft.options.libs).or(runtime) {
        Some(twin) => {
            flag_syntax.rewrite(draft, word, format!("{prefix}{}", twin.library).as_bytes())
        }
        None if library.needless => flag_syntax.rewrite(draft, word, b""),
        None => draft.report(Rule::UnsupportedInBuild, word.clone()),
    }
    true
}

/// Ports the bare names in a list that any of these bytes part.
pub fn port_libraries(
    draft: &mut Draft,
    list: &Span,
    separators: &[u8],
    flag_syntax: &mut dyn FlagSyntax,
) {
    let mut start = list.start;
    for name in draft.text(list).split(|byte| separators.contains(byte)) {
        port_library(draft, &(start..start + name.len()), "", flag_syntax);
        start += name.len() + 1;
    }
}

/// Past any calls of Make's functions that go on with a word, as in `sm_$(subst .,,$(GPU))`.
fn end_of_calls(source: &[u8], word_end: usize) -> usize {
    let mut depth = 0_usize;
    for (at, &byte) in source.iter().enumerate().skip(word_end) {
        match byte {
            _ if at == word_end && byte != b'$' => break,
            b'(' | b'{' => depth += 1,
            b')' | b'}' if depth > 0 => depth -= 1,
            b'\r' | b'\n' if depth > 0 => break,
            b' ' | b'\t' | b'\r' | b'\n' | b')' | b'}' | b';' if depth == 0 => return at,
            _ if at + 1 == source.len() => {}
            _ => continue,
        }
        if at + 1 == source.len() && depth == 0 {
            return source.len();
        }
    }
    word_end
}

/// nvcc takes a list where clang takes one value: `-DA,B` is `-DA -DB`.
fn repeat_flag(draft: &mut Draft, list: &Span, flag: &[u8], flag_syntax: &mut dyn FlagSyntax) {
    let (text, mut depth) = (draft.text(list), 0_usize);
    if flag == b"-l" {
        port_libraries(draft, list, b",", flag_syntax);
    }
    if flag_syntax.hides_list(text) {
        let name = [flag, text].concat();
        draft.raise(Diagnostic::new(Rule::UnsupportedFlag, list.clone(), &name[..]));
    }
    let joint = [flag_syntax.separator(list).as_bytes(), flag].concat();
    // What the shell makes of quotes and backslashes decides which commas nvcc sees.
    for (at, byte) in text.iter().enumerate().take_while(|(_, byte)| !b"\"'\\".contains(byte)) {
        match byte {
            b'(' | b'{' | b'<' => depth += 1,
            b')' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b',' if depth == 0 && at + 1 < text.len() => {
                _ = draft.replace(list.start + at..list.start + at + 1, &joint)
            }
            _ => {}
        }
    }
}

/// Renames the macros that configure the toolkit's headers, as the sources' tests of them are.
pub fn rename_switches(draft: &mut Draft) {
    let source = draft.source;
    for name in &TOOLKIT.switches {
        let Some((_, twin)) = draft.table.macro_alias(name.as_bytes()) else { continue };
        for span in source.find_iter(name).map(|at| at..at + name.len()) {
            let before = &source[..span.start];
            let starts = before.ends_with(b"-D")
                || before.ends_with(b"-U")
                || before.last().is_none_or(|&it| !is_name_byte(it));
            if starts
                && source.get(span.end).is_none_or(|&it| !is_name_byte(it))
                && draft.is_left(&span)
            {
                draft.replace(span, twin);
            }
        }
    }
}

/// The flag that takes the place of one for a standard that is too old.
pub fn raised_standard(draft: &Draft, row: &FlagRow, value: &[u8]) -> Option<String> {
    let (to, target) = (row.to.as_deref().filter(|&to| to == "-std=")?, &draft.table.target);
    target
        .is_too_old(value.strip_prefix(b"c++")?)
        .then(|| format!("{to}c++{}", target.least_standard()))
}

/// A flag with its value, which may be empty.
struct Usage<'a> {
    flag: &'a Span,
    value: Span,
    /// The value is a word of its own.
    is_apart: bool,
}

impl Usage<'_> {
    /// Returns whether the value was the flag's.
    fn port(&self, draft: &mut Draft, row: &FlagRow, flag_syntax: &mut dyn FlagSyntax) -> bool {
        let value = unquoted(draft.text(&self.value));
        let to = row.to.as_deref().map(str::as_bytes);
        if let Some(raised) = raised_standard(draft, row, value) {
            self.rewrite(draft, flag_syntax, raised.as_bytes());
            return true;
        }
        match (row.values.get(value).map(str::as_bytes), row.value) {
            (Some(twin), _) => self.rewrite(draft, flag_syntax, twin),
            (None, None) if to.is_some_and(|twin| self.is_beside(draft.source, twin)) => {
                self.rewrite(draft, flag_syntax, b"")
            }
            (None, None) => to.into_iter().for_each(|twin| self.rewrite(draft, flag_syntax, twin)),
            (None, Some(Value::Optional)) => {
                let twins: Option<Vec<_>> =
                    value.split_str(",").map(|part| row.values.get(part)).collect();
                let Some(mut twins) = twins else { return false };
                twins.retain(|twin| !twin.is_empty());
                self.rewrite(draft, flag_syntax, twins.join(" ").as_bytes());
            }
            (None, Some(Value::Dropped | Value::Architecture)) => {
                self.rewrite(draft, flag_syntax, b"")
            }
            (None, Some(Value::Listed)) => match flag_syntax.choose(value, &row.values) {
                Some(flags) => self.rewrite(draft, flag_syntax, &flags),
                None => draft.report(Rule::UnsupportedFlag, self.flag.start..self.value.end),
            },
            (None, Some(Value::Kept)) => {}
            (None, Some(Value::List)) if to.is_none() => {
                let flag = split_flag(draft.text(self.flag)).0;
                repeat_flag(draft, &self.value, flag, flag_syntax);
                return false;
            }
            (None, Some(Value::Joined)) if to.is_none() => return false,
            (None, Some(Value::Joined | Value::List)) => {
                let is_clangs = !self.is_apart
                    && (draft.text(self.flag).starts_with(b"--std=")
                        || to.is_some_and(|to| draft.text(self.flag).starts_with(to)));
                if !is_clangs && !value.is_empty() {
                    self.rewrite(
                        draft,
                        flag_syntax,
                        &[to.unwrap_or_default(), draft.text(&self.value)].concat(),
                    );
                }
            }
            (None, Some(Value::HostFlags)) => self.unwrap(draft, flag_syntax),
            (None, Some(Value::LinkerFlags)) => {
                let is_clangs =
                    draft.text(self.flag) == b"-Xlinker" && value.find_byteset(b", ").is_none();
                if !is_clangs {
                    let parts: Vec<_> = value.fields_with(|c| c == ' ' || c == ',').collect();
                    self.rewrite(draft, flag_syntax, &[&b"-Wl,"[..], &parts.join(&b',')].concat());
                }
            }
        }
        true
    }

    /// This other flag stands right before or after, as in `-G -g`.
    fn is_beside(&self, source: &[u8], other: &[u8]) -> bool {
        let is_edge = |byte: Option<&u8>| byte.is_none_or(|it| b" \t\r\n\")".contains(it));
        let before = source[..self.flag.start].strip_suffix(b" ");
        let after = source[self.flag.end..].strip_prefix(b" ");
        before.and_then(|it| it.strip_suffix(other)).is_some_and(|it| is_edge(it.last()))
            || after.and_then(|it| it.strip_prefix(other)).is_some_and(|it| is_edge(it.first()))
    }

    fn rewrite(&self, draft: &mut Draft, flag_syntax: &mut dyn FlagSyntax, flags: &[u8]) {
        if self.is_apart {
            flag_syntax.rewrite(draft, self.flag, flags);
            flag_syntax.rewrite(draft, &self.value, b"");
        } else {
            flag_syntax.rewrite(draft, &(self.flag.start..self.value.end), flags);
        }
    }

    /// Leaves the value where it is, so that later rules can port the names in it.
    fn unwrap(&self, draft: &mut Draft, flag_syntax: &mut dyn FlagSyntax) {
        let text = draft.text(&self.value);
        let is_escaped = text.len() >= 4 && text.starts_with(b"\\\"") && text.ends_with(b"\\\"");
        let quote = if is_escaped { 2 } else { (text.len() - unquoted(text).len()) / 2 };
        let mut inner = self.value.start + quote..self.value.end - quote;
        inner.start += draft.text(&inner).iter().take_while(|&&byte| byte == b',').count();
        if inner.is_empty() {
            return self.rewrite(draft, flag_syntax, b"");
        }
        // No host compiler knows the flag itself.
        let nested = FLAGS.get(split_flag(draft.text(&inner)).0);
        if nested.is_some_and(|row| row.value == Some(Value::HostFlags)) {
            return draft.report(Rule::UnsupportedFlag, self.flag.start..self.value.end);
        }
        if self.is_apart {
            flag_syntax.rewrite(draft, self.flag, b"");
        }
        draft.replace(
            if self.is_apart { self.value.start } else { self.flag.start }..inner.start,
            "",
        );
        split_at_commas(draft, &inner, flag_syntax.separator(&self.value));
        let may_relax = |text: &[u8]| {
            let mut parts = text.split(|byte| b", ".contains(byte));
            parts.any(|part| part.contains(&b'$') || FLAGS.relaxed_math.has(part))
        };
        let after = if may_relax(draft.text(&inner)) { flag_syntax.after_host_flags() } else { "" };
        draft.replace(inner.end..self.value.end, after);
    }
}

/// nvcc parts the host compiler's flags at commas, but for those that are escaped.
pub fn split_at_commas(draft: &mut Draft, list: &Span, separator: &str) {
    let text = draft.text(list);
    let mut depth = 0_usize;
    for (at, byte) in text.iter().enumerate() {
        match byte {
            b'(' | b'{' | b'<' => depth += 1,
            b')' | b'}' | b'>' => depth = depth.saturating_sub(1),
            b',' if depth == 0 => {
                let escapes = text[..at].iter().rev().take_while(|&&byte| byte == b'\\').count();
                let comma = list.start + at;
                if escapes > 0 {
                    draft.replace(comma - escapes..comma, "");
                } else if !text.starts_with(b"-Wl,")
                    && !text[..at].ends_with(b"-Wl")
                    && matches!(text.get(at + 1), Some(b'-' | b'/' | b'$' | b'"' | b'\\'))
                {
                    draft.replace(comma..comma + 1, separator);
                }
            }
            _ => {}
        }
    }
}
