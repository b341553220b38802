//! Splits a statement into words. A variable's reference stays whole, and a function's arguments
//! are words like any other, because flags stand in `$(if)`, `$(foreach)` and `$(eval)` too.

use bstr::ByteSlice;

use super::lexer::Words;
use crate::build_files::draft::Span;
use crate::build_files::flags::Word;

enum Open {
    /// A reference, or a bracket within one. A message is one too, since its words are prose.
    Opaque,
    /// A bracket within a function's argument.
    Plain,
    Call {
        commas_left: usize,
        is_shell: bool,
    },
}

struct Splitter {
    /// The statement's list, then that of each open `$(shell)`.
    lists: Vec<Vec<Word>>,
    shells: Vec<Vec<Word>>,
    start: Option<usize>,
}

impl Splitter {
    fn end_word(&mut self, end: usize, is_last: bool) {
        let Some(list) = self.lists.last_mut() else { return };
        list.extend(self.start.take().map(|start| Word { span: start..end, is_last }));
        if let Some(word) = list.last_mut() {
            word.is_last |= is_last;
        }
    }
}

pub fn split(source: &[u8], body: Span, is_condition: bool) -> Words {
    let text = &source[..body.end];
    let mut splitter = Splitter { lists: vec![Vec::new()], shells: Vec::new(), start: None };
    let (mut open, mut quote) = (Vec::new(), None);
    // A quote that is never closed is an ordinary byte.
    let last_quotes =
        [b'"', b'\''].map(|mark| text[body.start..].rfind_byte(mark).map(|at| body.start + at));
    let mut at = body.start;
    while let Some(&byte) = text.get(at) {
        let is_opaque = matches!(open.last(), Some(Open::Opaque));
        let is_inside = is_opaque || quote.is_some();
        let mut length = 1;
        let mut is_word = true;
        match (byte, text.get(at + 1)) {
            (b'$', Some(b'(' | b'{')) => {
                let name = function_at(&text[at + 2..]).filter(|_| !is_opaque);
                length = 2;
                match name.filter(|name| {
                    quote.is_none() && !matches!(*name, b"info" | b"warning" | b"error")
                }) {
                    Some(name) => {
                        let is_shell = name == b"shell";
                        splitter.end_word(at, false);
                        splitter.lists.extend(is_shell.then(Vec::new));
                        open.push(Open::Call { commas_left: commas_of(name), is_shell });
                        (length, is_word) = (2 + name.len(), false);
                    }
                    None => open.push(Open::Opaque),
                }
            }
            (b'(' | b'{', _) if is_opaque => open.push(Open::Opaque),
            (b')' | b'}', _) if is_opaque => drop(open.pop()),
            (b'\\', Some(b'\n' | b'\r')) => is_word = is_inside,
            (b'\\', Some(_)) => length = 2,
            _ if is_opaque => {}
            (b'"' | b'\'', _)
                if quote.is_none() && last_quotes[usize::from(byte == b'\'')] > Some(at) =>
            {
                quote = Some(byte);
            }
            _ if quote.is_some() => quote = quote.filter(|&mark| mark != byte),
            (b' ' | b'\t' | b'\r' | b'\n', _) => is_word = false,
            (b'(' | b')' | b',', _) if is_condition && open.is_empty() => is_word = false,
            (b'(' | b'{', _) if !open.is_empty() => open.push(Open::Plain),
            (b')' | b'}', _) => {
                if let Some(Open::Call { is_shell, .. }) = open.pop() {
                    splitter.end_word(at, true);
                    splitter.shells.extend(is_shell.then(|| splitter.lists.pop()).flatten());
                    is_word = false;
                }
            }
            (b',', _) => {
                if let Some(Open::Call { commas_left: left @ 1.., .. }) = open.last_mut() {
                    *left -= 1;
                    splitter.end_word(at, true);
                    is_word = false;
                }
            }
            (b';' | b'|', _) | (b'&', Some(b'&')) => {
                length += usize::from(text.get(at + 1) == Some(&byte));
                splitter.end_word(at, true);
                splitter.start = Some(at);
                splitter.end_word(at + length, true);
                is_word = false;
            }
            _ => {}
        }
        if is_word {
            splitter.start.get_or_insert(at);
        } else {
            splitter.end_word(at, false);
        }
        at += length;
    }
    // A word that is never closed is left out, since it would swallow what is put after it.
    if quote.is_some() || matches!(open.last(), Some(Open::Opaque)) {
        splitter.start = None;
    }
    splitter.end_word(body.end, true);
    Words { own: splitter.lists.swap_remove(0), shells: splitter.shells }
}

fn function_at(text: &[u8]) -> Option<&[u8]> {
    let length = text.iter().take_while(|&&byte| byte.is_ascii_lowercase() || byte == b'-').count();
    (length > 0 && matches!(text.get(length), Some(b' ' | b'\t'))).then(|| &text[..length])
}

/// How many commas part a function's arguments; later ones are text.
fn commas_of(function: &[u8]) -> usize {
    match function {
        b"call" | b"or" | b"and" => usize::MAX,
        b"if" | b"foreach" | b"subst" | b"patsubst" | b"wordlist" => 2,
        b"addprefix" | b"addsuffix" | b"filter" | b"filter-out" | b"findstring" | b"word"
        | b"join" => 1,
        _ => 0,
    }
}

pub fn is_operator(word: &[u8]) -> bool {
    matches!(word, b";" | b";;" | b"|" | b"||" | b"&&")
}

/// The variables that a word refers to by a plain name, each with the span of its reference.
/// A substitution such as `$(SOURCES:.cu=.o)` is no such reference.
pub fn references(word: &[u8]) -> impl Iterator<Item = (&[u8], Span)> {
    memchr::memchr_iter(b'$', word).filter_map(|at| {
        let rest = word.get(at + 2..).filter(|_| b"({".contains(&word[at + 1]))?;
        let length = rest
            .iter()
            .take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_-.".contains(&byte))
            .count();
        matches!(rest.get(length), Some(b')' | b'}'))
            .then(|| (&rest[..length], at..at + length + 3))
    })
}

/// The variable, if the word is one reference and no more.
pub fn sole_reference(word: &[u8]) -> Option<&[u8]> {
    references(word).next().filter(|(_, span)| span.len() == word.len()).map(|(name, _)| name)
}
