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
    /// The kind as one byte, so that many tokens can be searched at once. A keyword or `::`
    /// has a higher one than its first byte would give it.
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
    pub fn with_capacity(count: usize) -> Self {
        Self { codes: Vec::with_capacity(count), spans: Vec::with_capacity(count) }
    }

    pub fn len(&self) -> usize {
        self.codes.len()
    }

    #[inline(always)]
    pub fn push(&mut self, code: u8, span: Range<usize>) {
        self.codes.push(code);
        self.spans.push(span.start as u32..span.end as u32);
    }

    #[inline]
    pub fn span(&self, at: usize) -> Range<usize> {
        self.spans[at].start as usize..self.spans[at].end as usize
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
