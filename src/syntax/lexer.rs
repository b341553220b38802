//! Splits bytes into tokens. Total over any input: what is never closed is still a token.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::token::{Directive, DirectiveKind, Kind, TokenWriter, Tokens};
use super::{plain_code, runs};

pub const BOM: &[u8] = b"\xef\xbb\xbf";

/// `End` tokens before the code, so that a look backwards needs no bounds check.
pub const FIRST_TOKEN: usize = 4;

pub struct Lexed {
    /// The code's tokens and then each directive's, so that a directive does not split a statement.
    /// Keywords are still names.
    pub tokens: Tokens,
    pub code_end: usize,
    pub directives: Vec<Directive>,
    pub comments: Vec<Range<usize>>,
    pub has_spliced_name: bool,
}

const NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0;
    while byte < 256 {
        table[byte] =
            matches!(byte as u8, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | 0x80..);
        byte += 1;
    }
    table
};

pub const fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[byte as usize]
}

/// A backslash and a line end stand inside this name.
pub fn is_spliced(code: u8, text: &[u8]) -> bool {
    code == Kind::Name.code() && text.contains(&b'\\')
}

/// The text without its backslash-newline pairs.
pub fn unsplice(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&b| is_name_byte(b)).collect()
}

pub fn lex(source: &[u8]) -> Lexed {
    lex_with(source, plain_code::take)
}

pub(super) fn lex_with(
    source: &[u8],
    short_cut: impl Fn(&[u8], usize, &mut TokenWriter) -> usize,
) -> Lexed {
    // Spare room scatters small files over more pages, while growing a large one's list is costly.
    let bytes_per_token = if source.len() < 256 << 10 { 4 } else { 2 };
    let mut lexer = Lexer {
        source,
        code: TokenWriter::with_capacity(512 + source.len() / bytes_per_token),
        in_directives: TokenWriter::with_capacity(256),
        directives: Vec::with_capacity(32),
        comments: Vec::with_capacity(source.len() / 128),
        open_directive: None,
        has_spliced_name: false,
    };
    (0..FIRST_TOKEN).for_each(|_| lexer.code.push(Kind::End.code(), 0..0));
    lexer.run(short_cut);

    let code_end = lexer.code.len();
    lexer.code.push(Kind::End.code(), source.len()..source.len());
    let (mut tokens, in_directives) = (lexer.code.finish(), lexer.in_directives.finish());
    let shift = tokens.len();
    tokens.codes.extend(in_directives.codes);
    tokens.spans.extend(in_directives.spans);
    for directive in &mut lexer.directives {
        directive.tokens = directive.tokens.start + shift..directive.tokens.end + shift;
    }
    Lexed {
        tokens,
        code_end,
        directives: lexer.directives,
        comments: lexer.comments,
        has_spliced_name: lexer.has_spliced_name,
    }
}

struct Lexer<'a> {
    source: &'a [u8],
    code: TokenWriter,
    in_directives: TokenWriter,
    directives: Vec<Directive>,
    comments: Vec<Range<usize>>,
    /// Where the `#` stands, and the index of the first token after it.
    open_directive: Option<(usize, usize)>,
    has_spliced_name: bool,
}

impl Lexer<'_> {
    fn run(&mut self, short_cut: impl Fn(&[u8], usize, &mut TokenWriter) -> usize) {
        let source = self.source;
        let mut at = if source.starts_with(BOM) { BOM.len() } else { 0 };
        let mut starts_line = true;
        loop {
            let (end, ends_line) = runs::blanks_end(source, at);
            if self.open_directive.is_some() && ends_line {
                self.close_directive(runs::line_end(source, at));
            }
            (at, starts_line) = (end, starts_line | ends_line);
            let Some(&byte) = source.get(at) else { break };
            let (kind, end) = match byte {
                b'\\' if self.after_splices(at) > at => {
                    at = self.after_splices(at);
                    continue;
                }
                b'/' => match self.comment_end(at) {
                    Some(end) => {
                        self.comments.push(at..end);
                        at = end;
                        continue;
                    }
                    None => (Kind::Punct(byte), at + 1),
                },
                b'#' if starts_line => {
                    self.open_directive = Some((at, self.in_directives.len()));
                    starts_line = false;
                    at += 1;
                    continue;
                }
                b'"' => (Kind::Text, self.literal_end(at)),
                b'\'' => (Kind::Character, self.literal_end(at)),
                b'-' if self.byte(at + 1) == b'>' && !source[..at].ends_with(b"-") => {
                    (Kind::Arrow, at + 2)
                }
                _ => {
                    let is_code = self.open_directive.is_none();
                    let end = if is_code { short_cut(source, at, &mut self.code) } else { at };
                    if end > at {
                        (at, starts_line) = (end, false);
                        continue;
                    }
                    self.plain_token(byte, at)
                }
            };
            match self.open_directive {
                Some(_) => self.in_directives.push(kind.code(), at..end),
                None => self.code.push(kind.code(), at..end),
            }
            (at, starts_line) = (end, false);
        }
        self.close_directive(source.len());
    }

    #[inline]
    fn plain_token(&mut self, byte: u8, at: usize) -> (Kind, usize) {
        match byte {
            b'0'..=b'9' => (Kind::Number, self.number_end(at)),
            b'.' if self.byte(at + 1).is_ascii_digit() => (Kind::Number, self.number_end(at)),
            b':' if self.byte(at + 1) == b':' => (Kind::Scope, at + 2),
            b'#' if self.byte(at + 1) == b'#' => (Kind::Paste, at + 2),
            b'<' if self.expects_header_name() => (Kind::HeaderName, self.header_name_end(at)),
            _ if is_name_byte(byte) => self.name_or_prefixed_literal(at),
            _ => (Kind::Punct(byte), at + 1),
        }
    }

    fn byte(&self, at: usize) -> u8 {
        self.source.get(at).copied().unwrap_or(0)
    }

    fn text_in_directive(&self, at: usize) -> &[u8] {
        &self.source[self.in_directives.span(at)]
    }

    fn close_directive(&mut self, end: usize) {
        let Some((start, first)) = self.open_directive.take() else {
            return;
        };
        let last = self.in_directives.len();
        let mut kind = DirectiveKind::Other;
        if first < last {
            let word = self.text_in_directive(first);
            kind = match self.has_spliced_name
                && is_spliced(self.in_directives.codes()[first], word)
            {
                true => DirectiveKind::of(&unsplice(word)),
                false => DirectiveKind::of(word),
            };
            self.in_directives.set_code(first, Kind::End.code());
        }
        self.directives.push(Directive {
            kind,
            span: start..end,
            tokens: (first + 1).min(last)..last,
            next_code: self.code.len(),
        });
        self.in_directives.push(Kind::End.code(), end..end);
    }

    /// Compilers accept blanks between the backslash and the line end.
    fn after_splices(&self, mut at: usize) -> usize {
        while self.byte(at) == b'\\' {
            let mut next = at + 1;
            while matches!(self.byte(next), b' ' | b'\t') {
                next += 1;
            }
            at = match (self.byte(next), self.byte(next + 1)) {
                (b'\r', b'\n') => next + 2,
                (b'\r' | b'\n', _) => next + 1,
                _ => break,
            };
        }
        at
    }

    /// Where the splice begins that ends just before `at`.
    fn splice_before(&self, at: usize) -> Option<usize> {
        let before = &self.source[..at];
        let line = before.strip_suffix(b"\n").unwrap_or(before);
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        let last = line.iter().rposition(|b| !matches!(b, b' ' | b'\t'))?;
        (line.len() < before.len() && line[last] == b'\\').then_some(last)
    }

    fn comment_end(&self, slash: usize) -> Option<usize> {
        let second = self.after_splices(slash + 1);
        match self.byte(second) {
            b'/' => Some(self.line_end(second)),
            b'*' => Some(self.block_comment_end(second + 1)),
            _ => None,
        }
    }

    fn line_end(&self, mut at: usize) -> usize {
        loop {
            let end = runs::line_end(self.source, at);
            if end == self.source.len() {
                return end;
            }
            let may_be_spliced = matches!(self.source[end - 1], b'\\' | b' ' | b'\t' | b'\r');
            match may_be_spliced.then(|| self.splice_before(end + 1)).flatten() {
                Some(backslash) => at = self.after_splices(backslash),
                None => return end,
            }
        }
    }

    fn block_comment_end(&self, body: usize) -> usize {
        let mut at = body;
        while let Some(offset) = memchr(b'/', &self.source[at..]) {
            let mut before = at + offset;
            at = before + 1;
            while let Some(backslash) = self.splice_before(before) {
                before = backslash;
            }
            if before > body && self.source[before - 1] == b'*' {
                return at;
            }
        }
        self.source.len()
    }

    fn number_end(&self, start: usize) -> usize {
        let mut at = start + 1;
        loop {
            match self.byte(at) {
                b'+' | b'-' if matches!(self.source[at - 1], b'e' | b'E' | b'p' | b'P') => at += 1,
                b'\'' if self.byte(at + 1).is_ascii_alphanumeric() => at += 2,
                byte if byte == b'.' || is_name_byte(byte) => at += 1,
                _ => return at,
            }
        }
    }

    /// A literal that is never closed ends with its line.
    fn literal_end(&self, opening: usize) -> usize {
        let quote = self.source[opening];
        let mut at = opening + 1;
        while let Some(&byte) = self.source.get(at) {
            match byte {
                b'\n' | b'\r' => return at,
                b'\\' if self.after_splices(at) > at => at = self.after_splices(at),
                b'\\' => {
                    at = self.after_splices(at + 1);
                    at += usize::from(!matches!(self.byte(at), b'\n' | b'\r'));
                }
                _ if byte == quote => return at + 1,
                _ => at += 1,
            }
        }
        self.source.len()
    }

    fn raw_string_end(&self, opening: usize) -> Option<usize> {
        const LONGEST_DELIMITER: usize = 16;
        let rest = &self.source[opening + 1..];
        let length = rest
            .iter()
            .take(LONGEST_DELIMITER + 1)
            .take_while(|&&b| b > b' ' && !matches!(b, b')' | b'\\'))
            .position(|&b| b == b'(')?;
        let closing = [b")", &rest[..length], b"\""].concat();
        Some(match memmem::find(&rest[length..], &closing) {
            Some(offset) => opening + 1 + length + offset + closing.len(),
            None => self.source.len(),
        })
    }

    fn name_or_prefixed_literal(&mut self, start: usize) -> (Kind, usize) {
        let mut end = runs::name_end(self.source, start);
        let word = &self.source[start..end];

        match (self.byte(end), word) {
            (b'"', b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
                return (
                    Kind::Text,
                    self.raw_string_end(end).unwrap_or_else(|| self.literal_end(end)),
                );
            }
            (b'"', b"L" | b"u" | b"U" | b"u8") => return (Kind::Text, self.literal_end(end)),
            (b'\'', b"L" | b"u" | b"U" | b"u8") => return (Kind::Character, self.literal_end(end)),
            (b'\\', _) if is_name_byte(self.byte(self.after_splices(end))) => {}
            _ => return (Kind::Name, end),
        }
        while is_name_byte(self.byte(self.after_splices(end))) {
            end = runs::name_end(self.source, self.after_splices(end));
        }
        self.has_spliced_name = true;
        (Kind::Name, end)
    }

    fn expects_header_name(&self) -> bool {
        let Some((_, first)) = self.open_directive else {
            return false;
        };
        match self.in_directives.codes()[first..] {
            [_] => DirectiveKind::of(self.text_in_directive(first)) == DirectiveKind::Include,
            [.., b'('] => self.text_in_directive(self.in_directives.len() - 2) == b"__has_include",
            _ => false,
        }
    }

    fn header_name_end(&self, opening: usize) -> usize {
        match memchr::memchr3(b'>', b'\n', b'\r', &self.source[opening..]) {
            Some(offset) => opening + offset + usize::from(self.source[opening + offset] == b'>'),
            None => self.source.len(),
        }
    }
}
