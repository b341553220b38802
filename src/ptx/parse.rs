//! Splits the text of an asm statement into PTX's lines, and an instruction into its operands.

use std::ops::Range;

pub enum Line<'a> {
    Open,
    Close,
    Label(&'a str),
    /// The type after `.reg`, and the names with their commas.
    Registers(&'a str, &'a str),
    Instruction(Instruction<'a>),
}

pub struct Instruction<'a> {
    /// What follows `@`.
    pub guard: Option<&'a str>,
    pub opcode: &'a str,
    pub opcode_span: Range<usize>,
    pub operands: &'a str,
    /// A `;` follows, as PTX requires and other assembly languages do not.
    pub is_terminated: bool,
}

/// The text with spaces in place of its comments.
pub fn without_comments(text: &str) -> String {
    let mut kept = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(slash) = rest.find('/') {
        kept.push_str(&rest[..slash]);
        rest = &rest[slash..];
        let length = if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some(body) = rest.strip_prefix("/*") {
            body.find("*/").map_or(rest.len(), |end| end + 4)
        } else {
            kept.push('/');
            rest = &rest[1..];
            continue;
        };
        kept.extend(std::iter::repeat_n(' ', length));
        rest = &rest[length..];
    }
    kept + rest
}

/// Each line, with the offset at which it starts.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, Line<'_>)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| c == ';' || c.is_whitespace());
        let start = text.len() - rest.len();
        let (line, length) = match (label_at(rest), rest.as_bytes().first()?) {
            (Some(name), _) => (Line::Label(name), name.len() + 1),
            (_, b'{') => (Line::Open, 1),
            (_, b'}') => (Line::Close, 1),
            _ => {
                let length = rest.find(';').unwrap_or(rest.len());
                (statement(&rest[..length], start, length < rest.len()), length)
            }
        };
        rest = &rest[length..];
        Some((start, line))
    })
}

fn label_at(text: &str) -> Option<&str> {
    let after_name = text.trim_start_matches(|c: char| c.is_alphanumeric() || "_$%=".contains(c));
    let name = &text[..text.len() - after_name.len()];
    (!name.is_empty() && after_name.starts_with(':')).then_some(name)
}

fn statement(text: &str, start: usize, is_terminated: bool) -> Line<'_> {
    if let Some(typed) =
        text.strip_prefix(".reg").and_then(|rest| rest.trim_start().strip_prefix('.'))
    {
        let names = typed.trim_start_matches(char::is_alphanumeric);
        // A second dot declares vectors.
        if !names.trim_start().starts_with('.') {
            return Line::Registers(&typed[..typed.len() - names.len()], names);
        }
    }
    let (guard, rest) = match text.strip_prefix('@') {
        Some(guarded) => {
            let (guard, rest) = guarded.split_once(char::is_whitespace).unwrap_or((guarded, ""));
            (Some(guard), rest.trim_start())
        }
        None => (None, text),
    };
    let length = rest.find(|c: char| c.is_whitespace() || "{[%".contains(c)).unwrap_or(rest.len());
    let (opcode, operands) = rest.split_at(length);
    let opcode_start = start + text.len() - rest.len();
    let opcode_span = opcode_start..opcode_start + length;
    Line::Instruction(Instruction { guard, opcode, opcode_span, operands, is_terminated })
}

/// A register, a number or an address.
pub struct Atom<'a> {
    pub text: &'a str,
    pub is_address: bool,
    /// What follows the `+` of an address.
    pub displacement: Option<&'a str>,
}

pub struct Operands<'a> {
    /// The punctuation, with `_` for each atom: `{_,_},[_]`.
    pub shape: String,
    pub atoms: Vec<Atom<'a>>,
}

impl<'a> Operands<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut operands = Self { shape: String::new(), atoms: Vec::new() };
        let mut rest = text;
        while let Some(first) = rest.chars().next() {
            if let Some((atom, after)) = address_at(rest).or_else(|| plain_atom_at(rest)) {
                operands.shape.push_str(if atom.is_address { "[_]" } else { "_" });
                operands.atoms.push(atom);
                rest = after;
            } else {
                operands.shape.extend(Some(first).filter(|it| !" \t\r\n".contains(*it)));
                rest = &rest[first.len_utf8()..];
            }
        }
        // A vector of one may be written with braces or without.
        operands.shape = operands.shape.replace("{_}", "_");
        operands
    }

    pub fn remove_last(&mut self) {
        if self.shape.ends_with(",_") {
            self.shape.truncate(self.shape.len() - 2);
            self.atoms.pop();
        }
    }
}

/// The register or the number that a text begins with, and what follows it.
fn word_at(text: &str) -> Option<(&str, &str)> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '%' | '$' | '.');
    let is_digit = |c: char| c.is_ascii_digit();
    let unsigned = text.strip_prefix(['!', '-']).unwrap_or(text);
    // Only the exponent of a decimal number has a sign inside.
    let after_exponent = || {
        let rest = unsigned.strip_prefix(is_digit)?.trim_start_matches(is_digit);
        let rest = rest.strip_prefix('.').unwrap_or(rest).trim_start_matches(is_digit);
        let digits = rest.strip_prefix(['e', 'E'])?.strip_prefix(['+', '-'])?;
        Some(digits.strip_prefix(is_digit)?.trim_start_matches(is_digit))
    };
    let after = after_exponent().unwrap_or_else(|| unsigned.trim_start_matches(is_part));
    (after.len() < unsigned.len()).then(|| text.split_at(text.len() - after.len()))
}

fn plain_atom_at(text: &str) -> Option<(Atom<'_>, &str)> {
    let (word, after) = word_at(text)?;
    Some((Atom { text: single_percent(word), is_address: false, displacement: None }, after))
}

/// `[base]` or `[base + displacement]`, and what follows it.
fn address_at(text: &str) -> Option<(Atom<'_>, &str)> {
    let (base, rest) = word_at(text.strip_prefix('[')?.trim_start())?;
    let (displacement, rest) = match rest.trim_start().strip_prefix('+') {
        Some(rest) => word_at(rest.trim_start()).map(|(word, rest)| (Some(word), rest))?,
        None => (None, rest),
    };
    let atom = Atom { text: single_percent(base), is_address: true, displacement };
    Some((atom, rest.trim_start().strip_prefix(']')?))
}

/// nvcc takes both `%%laneid` and `%laneid`.
pub fn single_percent(name: &str) -> &str {
    if name.starts_with("%%") { &name[1..] } else { name }
}
