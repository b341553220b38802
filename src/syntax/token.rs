//! Tokens and directives, as the lexer leaves them.

use std::ops::Range;

use super::Keyword;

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

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub start: u32,
    pub end: u32,
    pub kind: Kind,
    /// A backslash and a line end stand inside this name.
    pub spliced: bool,
    /// For a bracket, its other half; 0 if it has none.
    pub partner: u32,
    /// The innermost open bracket around this token; 0 if there is none.
    pub enclosing: u32,
}

impl Token {
    pub(super) fn new(kind: Kind, span: Range<usize>) -> Self {
        Self {
            start: span.start as u32,
            end: span.end as u32,
            kind,
            spliced: false,
            partner: 0,
            enclosing: 0,
        }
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
