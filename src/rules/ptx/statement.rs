//! Reads an asm statement: its template as one text, and its operands.

use std::ops::Range;

use crate::ptx::{self, Assembly, Site};
use crate::syntax::{Keyword, Kind, Syntax};

/// Stands in the template for a token that is no string. It reads as part of an opcode.
const UNKNOWN_TEXT: &str = "?.?";

pub struct Operand {
    pub is_output: bool,
    /// The constraint's last token. The expression's `(` follows it.
    pub constraint: usize,
    /// The expression's `)`.
    pub close: usize,
    /// The constraint without `=`, `+` and `&`.
    letters: Vec<u8>,
}

pub struct Statement {
    /// From `asm` to its `)`.
    pub tokens: Range<usize>,
    pub template_tokens: Range<usize>,
    /// In ASCII, with escapes resolved.
    pub template: String,
    /// Where in the file each byte of the template comes from.
    origins: Vec<usize>,
    pub operands: Vec<Operand>,
    /// No macro or directive has a part in the template or in the constraints.
    pub is_literal: bool,
}

impl Statement {
    pub fn read(syntax: &Syntax, keyword: usize) -> Option<Self> {
        let is_qualifier = |at| {
            matches!(syntax.kind(at), Kind::Name | Kind::Word(Keyword::Const | Keyword::Specifier))
        };
        let open = (keyword + 1..=keyword + 3)
            .find(|&at| !is_qualifier(at))
            .filter(|&at| syntax.is(at, b'('))?;
        let close = syntax.partner(open)?;
        let colon =
            syntax.top_level(open + 1..close).find(|&at| colons(syntax, at) > 0).unwrap_or(close);
        let mut statement = Self {
            tokens: keyword..close + 1,
            template_tokens: open + 1..colon,
            template: String::new(),
            origins: Vec::new(),
            operands: Vec::new(),
            is_literal: !syntax.has_directive_within(keyword, close),
        };
        for at in syntax.top_level(open + 1..colon) {
            statement.append(syntax, at);
        }
        statement.read_operands(syntax, colon..close);
        Some(statement)
    }

    fn append(&mut self, syntax: &Syntax, token: usize) {
        let (start, text) = (syntax.start(token), &syntax.source[syntax.span(token)]);
        match text {
            [b'"', body @ .., b'"'] => self.append_escaped(start + 1, body),
            [b'R', b'"', delimited @ .., b'"'] if delimited.contains(&b'(') => {
                let (body, _) = syntax.string_content(token).unwrap_or_default();
                body.for_each(|origin| self.push(origin, syntax.source[origin]));
            }
            _ => {
                self.is_literal = false;
                UNKNOWN_TEXT.bytes().for_each(|byte| self.push(start, byte));
            }
        }
    }

    fn append_escaped(&mut self, start: usize, body: &[u8]) {
        let mut at = 0;
        while at < body.len() {
            let (byte, length) = match body[at..] {
                [b'\\', b'\r', b'\n', ..] => (None, 3),
                [b'\\', b'\n', ..] => (None, 2),
                [b'\\', b'n' | b'r', ..] => (Some(b'\n'), 2),
                [b'\\', b't', ..] => (Some(b' '), 2),
                [b'\\', _, ..] => (Some(b'?'), 2),
                _ => (Some(body[at]), 1),
            };
            if let Some(byte) = byte {
                self.push(start + at, byte);
            }
            at += length;
        }
    }

    fn push(&mut self, origin: usize, byte: u8) {
        self.template.push(if byte.is_ascii() { byte.into() } else { '?' });
        self.origins.push(origin);
    }

    fn read_operands(&mut self, syntax: &Syntax, tokens: Range<usize>) {
        let (mut section, mut letters) = (0, Vec::new());
        for at in syntax.top_level(tokens) {
            section += colons(syntax, at);
            let is_expression =
                self.operands.last().is_some_and(|operand| operand.constraint + 1 == at);
            let is_clobber = section > 2 && syntax.kind(at) == Kind::Text;
            // nvcc does not insist on commas.
            if is_expression || is_clobber || colons(syntax, at) > 0 || syntax.is(at, b',') {
                continue;
            }
            let close =
                syntax.partner(at + 1).filter(|&close| syntax.is(at + 1, b'(') && close > at + 2);
            let text =
                syntax.text(at).strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\""));
            letters.extend(text.into_iter().flatten().filter(|byte| !b"=+&".contains(byte)));
            match (text, close) {
                // A constraint may be written in pieces, as in `"=" "r"`.
                (Some(_), None) if syntax.kind(at + 1) == Kind::Text => {}
                (Some(_), Some(close)) => {
                    let letters = std::mem::take(&mut letters);
                    self.operands.push(Operand {
                        is_output: section == 1,
                        constraint: at,
                        close,
                        letters,
                    });
                }
                _ => self.is_literal = false,
            }
        }
    }

    pub fn assembly_of(&self, site: Site) -> Assembly {
        if self.operands.iter().any(|operand| matches!(operand.letters[..], [b'v' | b's' | b'a'])) {
            Assembly::Other
        } else if self.is_literal {
            ptx::assembly_of(&self.template, site)
        } else {
            // A macro may bring the semicolon.
            ptx::assembly_of(&format!("{};", self.template), site)
        }
    }

    /// The first constraint that is neither a constant nor a PTX register of up to 64 bits.
    pub fn foreign_constraint(&self) -> Option<usize> {
        let is_known = |operand: &&Operand| {
            matches!(operand.letters[..], [b'h' | b'r' | b'l' | b'f' | b'd' | b'n' | b'i'])
        };
        self.operands.iter().find(|operand| !is_known(operand)).map(|operand| operand.constraint)
    }

    /// Where a byte of the template stands in the file.
    pub fn origin(&self, offset: usize) -> usize {
        self.origins[offset.min(self.origins.len() - 1)]
    }

    pub fn origin_of(&self, span: &Range<usize>) -> Range<usize> {
        self.origin(span.start)..self.origin(span.end.saturating_sub(1).max(span.start)) + 1
    }
}

fn colons(syntax: &Syntax, at: usize) -> usize {
    match syntax.kind(at) {
        Kind::Punct(b':') => 1,
        Kind::Scope => 2,
        _ => 0,
    }
}
