//! Tokens and directives, as the lexer leaves them.

use std::ops::Range;

use super::keyword::{Keyword, SPELLINGS};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Name,
    Word(Keyword),
    Number,
    Text,
    Character,
    /// `<path>` after `#include` or `__has_include(`.
    HeaderName,
    /// One byte. `<<<` is three of these, so that templates and shifts need no second look.
    Punct(u8),
    /// `::`
    Scope,
    /// `->`
    Arrow,
    /// `##`
    Paste,
    /// Stands before and after the code and each directive, so that a neighbour always exists.
    End,
}

impl Kind {
    /// The kind as one byte, so that many tokens can be searched at once.
    pub(super) const fn code(self) -> u8 {
        match self {
            Self::Punct(ascii) => ascii,
            Self::Name => 0x80,
            Self::Number => 0x81,
            Self::Text => 0x82,
            Self::Character => 0x83,
            Self::HeaderName => 0x84,
            Self::Scope => 0x85,
            Self::Arrow => 0x86,
            Self::Paste => 0x87,
            Self::End => 0x88,
            Self::Word(keyword) => 0x90 + keyword as u8,
        }
    }

    #[inline]
    pub(super) fn of_code(code: u8) -> Self {
        static KINDS: [Kind; 256] = {
            use Kind::*;
            let plain = [Name, Number, Text, Character, HeaderName, Scope, Arrow, Paste, End];
            let (mut kinds, mut index) = ([End; 256], 0);
            while index < 0x80 {
                kinds[index] = Punct(index as u8);
                if index < plain.len() {
                    kinds[plain[index].code() as usize] = plain[index];
                }
                if index < SPELLINGS.len() {
                    let word = Word(SPELLINGS[index].0);
                    kinds[word.code() as usize] = word;
                }
                index += 1;
            }
            kinds
        };
        KINDS[usize::from(code)]
    }
}

/// A list for each property, since most passes read only the kinds.
#[derive(Debug, PartialEq)]
pub struct Tokens {
    pub codes: Vec<u8>,
    pub spans: Vec<Range<u32>>,
}

impl Tokens {
    pub fn len(&self) -> usize {
        self.codes.len()
    }

    #[inline]
    pub fn span(&self, at: usize) -> Range<usize> {
        self.spans[at].start as usize..self.spans[at].end as usize
    }
}

/// Tokens as they are found. Its lists run ahead of them, so that a window's need no test for room.
pub struct TokenWriter {
    lists: Tokens,
    len: usize,
}

impl TokenWriter {
    pub fn with_capacity(count: usize) -> Self {
        let lists = Tokens { codes: Vec::with_capacity(count), spans: Vec::with_capacity(count) };
        Self { lists, len: 0 }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn codes(&self) -> &[u8] {
        &self.lists.codes[..self.len]
    }

    pub fn set_code(&mut self, at: usize, code: u8) {
        self.lists.codes[at] = code;
    }

    pub fn span(&self, at: usize) -> Range<usize> {
        self.lists.span(at)
    }

    /// Places for the next tokens. [`Self::keep`] says how many were filled.
    #[inline(always)]
    pub fn room<const N: usize>(&mut self) -> (&mut [u8; N], &mut [Range<u32>; N]) {
        if self.lists.len() < self.len + N {
            self.grow(N);
        }
        let Tokens { codes, spans } = &mut self.lists;
        let room = codes[self.len..].first_chunk_mut().zip(spans[self.len..].first_chunk_mut());
        room.expect("both lists have just been made long enough")
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let length = self.len + 4 * count.max(16);
        self.lists.codes.resize(length, 0);
        self.lists.spans.resize(length, 0..0);
    }

    #[inline(always)]
    pub fn keep(&mut self, count: usize) {
        self.len += count;
    }

    #[inline(always)]
    pub fn push(&mut self, code: u8, span: Range<usize>) {
        let ([own_code], [own_span]) = self.room();
        (*own_code, *own_span) = (code, span.start as u32..span.end as u32);
        self.keep(1);
    }

    pub fn finish(mut self) -> Tokens {
        self.lists.codes.truncate(self.len);
        self.lists.spans.truncate(self.len);
        self.lists
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DirectiveKind {
    If,
    Ifdef,
    Ifndef,
    Elif,
    Elifdef,
    Elifndef,
    Else,
    Endif,
    Define,
    Undef,
    Include,
    Pragma,
    Other,
}

impl DirectiveKind {
    pub(super) fn of(word: &[u8]) -> Self {
        match word {
            b"if" => Self::If,
            b"ifdef" => Self::Ifdef,
            b"ifndef" => Self::Ifndef,
            b"elif" => Self::Elif,
            b"elifdef" => Self::Elifdef,
            b"elifndef" => Self::Elifndef,
            b"else" => Self::Else,
            b"endif" => Self::Endif,
            b"define" => Self::Define,
            b"undef" => Self::Undef,
            b"include" | b"include_next" => Self::Include,
            b"pragma" => Self::Pragma,
            _ => Self::Other,
        }
    }

    pub fn opens_group(self) -> bool {
        matches!(self, Self::If | Self::Ifdef | Self::Ifndef)
    }

    pub fn continues_group(self) -> bool {
        matches!(self, Self::Elif | Self::Elifdef | Self::Elifndef | Self::Else)
    }
}

#[derive(Clone, Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    /// From the `#` up to the line end, which is left out.
    pub span: Range<usize>,
    /// The tokens after the directive's own name.
    pub tokens: Range<usize>,
    /// The first token of the code that follows.
    pub next_code: usize,
}
