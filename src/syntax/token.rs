//! Tokens and directives, as the lexer leaves them.

use std::ops::Range;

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

/// The C++ keywords, grouped as far as their role in a declaration allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Keyword {
    Asm,
    /// Takes parentheses and is no call: `alignas`, `__attribute__`, `noexcept`.
    Attribute,
    Case,
    /// `class`, `struct` or `union`.
    Class,
    /// `const` or `volatile`.
    Const,
    Enum,
    Extern,
    Namespace,
    Operator,
    Register,
    /// `static`, `inline` and the like.
    Specifier,
    Switch,
    Template,
    /// A built-in type, or `auto`.
    Type,
    Typedef,
    Typename,
    Using,
    Other,
}

impl Keyword {
    #[inline(always)]
    pub(super) fn of(word: &[u8]) -> Option<Self> {
        Some(match word {
            b"asm" | b"__asm" | b"__asm__" => Self::Asm,
            b"__attribute__" | b"__declspec" | b"alignas" | b"decltype" | b"noexcept"
            | b"requires" | b"throw" => Self::Attribute,
            b"case" => Self::Case,
            b"class" | b"struct" | b"union" => Self::Class,
            b"const" | b"volatile" | b"__volatile__" | b"__restrict" | b"__restrict__" => {
                Self::Const
            }
            b"enum" => Self::Enum,
            b"extern" => Self::Extern,
            b"namespace" => Self::Namespace,
            b"operator" => Self::Operator,
            b"register" => Self::Register,
            b"constexpr" | b"explicit" | b"friend" | b"inline" | b"mutable" | b"static"
            | b"thread_local" | b"virtual" => Self::Specifier,
            b"switch" => Self::Switch,
            b"template" => Self::Template,
            b"auto" | b"bool" | b"char" | b"double" | b"float" | b"int" | b"long" | b"short"
            | b"signed" | b"unsigned" | b"void" => Self::Type,
            b"typedef" => Self::Typedef,
            b"typename" => Self::Typename,
            b"using" => Self::Using,
            b"and" | b"catch" | b"default" | b"delete" | b"do" | b"else" | b"for" | b"goto"
            | b"if" | b"new" | b"not" | b"or" | b"private" | b"protected" | b"public"
            | b"return" | b"sizeof" | b"try" | b"while" => Self::Other,
            _ => return None,
        })
    }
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
