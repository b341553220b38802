//! Splits a CMake file into commands and arguments. Total over any bytes, and linear in time.

use bstr::ByteSlice;

use crate::build_files::draft::Span;
use crate::syntax::lines;

pub struct Argument {
    pub span: Span,
    /// Without quotes or brackets.
    pub inner: Span,
}

impl Argument {
    pub fn is_quoted(&self) -> bool {
        self.span != self.inner
    }
}

pub struct Command {
    /// In lower case.
    pub name: String,
    pub name_span: Span,
    pub arguments: Vec<Argument>,
    /// From the name to the closing bracket.
    pub span: Span,
    /// The same, with any comment that follows on the line.
    pub statement: Span,
    /// It stands in a conditional, a loop or a definition.
    pub is_nested: bool,
}

#[derive(Default)]
pub struct Listfile {
    /// A command that is never closed is left out.
    pub commands: Vec<Command>,
    pub comments: Vec<Span>,
}

pub fn lex(source: &[u8]) -> Listfile {
    let mut lexer = Lexer { source, at: lines::text_start(source), comments: Vec::new() };
    let (mut commands, mut depth) = (Vec::new(), 0_usize);
    while lexer.skip_space() {
        let name_span = lexer.take_while(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        lexer.take_while(|byte| byte == b' ' || byte == b'\t');
        if name_span.is_empty() || source.get(lexer.at) != Some(&b'(') {
            lexer.at = name_span.end.max(name_span.start + 1);
            continue;
        }
        let Some(arguments) = lexer.arguments() else { break };
        let name = source[name_span.clone()].to_str_lossy().to_ascii_lowercase();
        let span = name_span.start..lexer.at;
        lexer.take_while(|byte| byte == b' ' || byte == b'\t');
        let statement = span.start..if lexer.comment() { lexer.at } else { span.end };
        let is_nested = depth > 0;
        const BLOCKS: [&str; 6] = ["if", "foreach", "while", "function", "macro", "block"];
        if BLOCKS.contains(&name.as_str()) {
            depth += 1;
        } else if name.strip_prefix("end").is_some_and(|name| BLOCKS.contains(&name)) {
            depth = depth.saturating_sub(1);
        }
        commands.push(Command { name, name_span, arguments, span, statement, is_nested });
    }
    Listfile { commands, comments: lexer.comments }
}

struct Lexer<'a> {
    source: &'a [u8],
    at: usize,
    comments: Vec<Span>,
}

impl Lexer<'_> {
    fn take_while(&mut self, test: impl Fn(u8) -> bool) -> Span {
        let start = self.at;
        self.at += self.source[start..].iter().take_while(|&&byte| test(byte)).count();
        start..self.at
    }

    /// Passes blanks and comments, and returns whether anything is left.
    fn skip_space(&mut self) -> bool {
        loop {
            self.take_while(|byte| byte.is_ascii_whitespace());
            if !self.comment() {
                return self.at < self.source.len();
            }
        }
    }

    fn comment(&mut self) -> bool {
        let start = self.at;
        if self.source.get(start) != Some(&b'#') {
            return false;
        }
        self.at += 1;
        if self.bracketed().is_none() {
            self.take_while(|byte| byte != b'\n' && byte != b'\r');
        }
        self.comments.push(start..self.at);
        true
    }

    /// Passes `[=[text]=]`, and returns the text.
    fn bracketed(&mut self) -> Option<Span> {
        let rest = self.source[self.at..].strip_prefix(b"[")?;
        let level = rest.iter().take_while(|&&byte| byte == b'=').count();
        let body = rest[level..].strip_prefix(b"[")?;
        let start = self.at + level + 2;
        let close = [b"]", &rest[..level], b"]"].concat();
        let end = start + body.find(&close).unwrap_or(body.len());
        self.at = self.source.len().min(end + close.len());
        Some(start..end)
    }

    /// Passes `"text"`, and returns the text.
    fn quoted(&mut self) -> Span {
        let start = self.at + 1;
        let mut end = start;
        while let Some(&byte) = self.source.get(end).filter(|&&byte| byte != b'"') {
            end += if byte == b'\\' { 2 } else { 1 };
        }
        self.at = self.source.len().min(end + 1);
        start..end.min(self.source.len())
    }

    fn unquoted(&mut self) -> Span {
        let start = self.at;
        while let Some(&byte) = self.source.get(self.at) {
            match byte {
                b'\\' => self.at = self.source.len().min(self.at + 2),
                // CMake still takes `-DNAME="a b"` for one argument.
                b'"' => drop(self.quoted()),
                b'(' | b')' | b'#' => break,
                _ if byte.is_ascii_whitespace() => break,
                _ => self.at += 1,
            }
        }
        start..self.at
    }

    /// From the opening bracket to the one that closes it.
    fn arguments(&mut self) -> Option<Vec<Argument>> {
        let (mut arguments, mut depth) = (Vec::new(), 0_usize);
        while self.skip_space() {
            let start = self.at;
            let inner = match self.source[start] {
                bracket @ (b'(' | b')') => {
                    self.at += 1;
                    depth = if bracket == b'(' { depth + 1 } else { depth - 1 };
                    if depth == 0 {
                        return Some(arguments);
                    }
                    continue;
                }
                b'"' => self.quoted(),
                _ => self.bracketed().unwrap_or_else(|| self.unquoted()),
            };
            arguments.push(Argument { span: start..self.at, inner });
        }
        None
    }
}
