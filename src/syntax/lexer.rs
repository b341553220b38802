//! Splits bytes into tokens. Total over any input: what is never closed is still a token.

use std::ops::Range;

use memchr::{memchr, memmem};

use super::token::{Directive, DirectiveKind, Kind, Token};
use super::{Keyword, runs};

pub const BOM: &[u8] = b"\xef\xbb\xbf";

/// `End` tokens before the code, so that a look backwards needs no bounds check.
pub const FIRST_TOKEN: usize = 4;

pub struct Lexed {
    /// The code's tokens and then each directive's, so that a directive does not split a statement.
    pub tokens: Vec<Token>,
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

pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[usize::from(byte)]
}

/// The text without its backslash-newline pairs.
pub fn unsplice(text: &[u8]) -> Vec<u8> {
    text.iter().copied().filter(|&b| is_name_byte(b)).collect()
}

pub fn lex(source: &[u8]) -> Lexed {
    // Spare room scatters small files over more pages, while growing a large one's list is costly.
    let bytes_per_token = if source.len() < 256 << 10 { 8 } else { 2 };
    let mut lexer = Lexer {
        source,
        code: Vec::with_capacity(256 + source.len() / bytes_per_token),
        in_directives: Vec::with_capacity(256),
        directives: Vec::with_capacity(32),
        comments: Vec::with_capacity(source.len() / 128),
        open_directive: None,
        has_spliced_name: false,
    };
    lexer.code.resize(FIRST_TOKEN, Token::new(Kind::End, 0..0));
    lexer.run();

    let mut tokens = lexer.code;
    let code_end = tokens.len();
    tokens.push(Token::new(Kind::End, source.len()..source.len()));
    let shift = tokens.len();
    tokens.append(&mut lexer.in_directives);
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

/// Punctuation that is a token by itself in code.
const PLAIN_PUNCTUATION: [bool; 256] = {
    let (mut table, mut bytes) = ([false; 256], b"()[]{}<>,;=*&+!?|".as_slice());
    while let [byte, rest @ ..] = bytes {
        (table[*byte as usize], bytes) = (true, rest);
    }
    table
};

/// Takes the tokens that most code consists of. Returns where it stopped. It is a function of its
/// own, so that its few values stay in registers.
#[inline(never)]
fn plain_code(
    source: &[u8],
    mut at: usize,
    code: &mut Vec<Token>,
    starts_line: &mut bool,
) -> usize {
    let mut line_start = if *starts_line { at } else { usize::MAX };
    while let Some(&byte) = source.get(at) {
        let (kind, end) = if PLAIN_PUNCTUATION[usize::from(byte)] {
            (Kind::Punct(byte), at + 1)
        } else if byte.is_ascii_alphabetic() | (byte == b'_') {
            let end = runs::name_end(source, at);
            if let Some(b'"' | b'\'' | b'\\') = source.get(end) {
                break;
            }
            (Keyword::of(&source[at..end]).map_or(Kind::Name, Kind::Word), end)
        } else if byte == b'\n' {
            at = runs::spaces_end(source, at + 1);
            line_start = at;
            continue;
        } else if source[at..].starts_with(b"::") {
            (Kind::Scope, at + 2)
        } else {
            break;
        };
        code.push(Token::new(kind, at..end));
        at = end + usize::from(source.get(end) == Some(&b' '));
    }
    *starts_line = line_start == at;
    at
}

struct Lexer<'a> {
    source: &'a [u8],
    code: Vec<Token>,
    in_directives: Vec<Token>,
    directives: Vec<Directive>,
    comments: Vec<Range<usize>>,
    /// Where the `#` stands, and the index of the first token after it.
    open_directive: Option<(usize, usize)>,
    has_spliced_name: bool,
}

impl Lexer<'_> {
    fn run(&mut self) {
        let source = self.source;
        let mut at = if source.starts_with(BOM) { BOM.len() } else { 0 };
        let mut starts_line = true;
        loop {
            if self.open_directive.is_none() {
                at = plain_code(source, at, &mut self.code, &mut starts_line);
            }
            let Some(&byte) = source.get(at) else { break };
            let token = match byte {
                b' ' | b'\t' | 0x0b | 0x0c => {
                    at = runs::spaces_end(source, at + 1);
                    continue;
                }
                b'\n' | b'\r' => {
                    if self.open_directive.is_some() {
                        self.close_directive(at);
                    }
                    starts_line = true;
                    at = runs::spaces_end(source, at + 1);
                    continue;
                }
                b'\\' if self.after_splices(at) > at => {
                    at = self.after_splices(at);
                    continue;
                }
                b'/' if let Some(end) = self.comment_end(at) => {
                    self.comments.push(at..end);
                    at = end;
                    continue;
                }
                b'#' if starts_line => {
                    self.open_directive = Some((at, self.in_directives.len()));
                    starts_line = false;
                    at += 1;
                    continue;
                }
                b'0'..=b'9' => Token::new(Kind::Number, at..self.number_end(at)),
                b'.' if self.byte(at + 1).is_ascii_digit() => {
                    Token::new(Kind::Number, at..self.number_end(at))
                }
                b'"' => Token::new(Kind::Text, at..self.literal_end(at)),
                b'\'' => Token::new(Kind::Character, at..self.literal_end(at)),
                b':' if self.byte(at + 1) == b':' => Token::new(Kind::Scope, at..at + 2),
                b'#' if self.byte(at + 1) == b'#' => Token::new(Kind::Paste, at..at + 2),
                b'-' if self.byte(at + 1) == b'>' && !source[..at].ends_with(b"-") => {
                    Token::new(Kind::Arrow, at..at + 2)
                }
                b'<' if self.expects_header_name() => {
                    Token::new(Kind::HeaderName, at..self.header_name_end(at))
                }
                _ if is_name_byte(byte) => self.name_or_prefixed_literal(at),
                _ => Token::new(Kind::Punct(byte), at..at + 1),
            };
            at = token.end as usize;
            at += usize::from(self.byte(at) == b' ');
            starts_line = false;
            match self.open_directive {
                Some(_) => self.in_directives.push(token),
                None => self.code.push(token),
            }
        }
        self.close_directive(source.len());
    }

    fn byte(&self, at: usize) -> u8 {
        self.source.get(at).copied().unwrap_or(0)
    }

    fn text(&self, token: &Token) -> &[u8] {
        &self.source[token.start as usize..token.end as usize]
    }

    fn close_directive(&mut self, end: usize) {
        let Some((start, first)) = self.open_directive.take() else {
            return;
        };
        let kind = match self.in_directives.get(first) {
            Some(word) if word.spliced => DirectiveKind::of(&unsplice(self.text(word))),
            Some(word) => DirectiveKind::of(self.text(word)),
            None => DirectiveKind::Other,
        };
        let last = self.in_directives.len();
        if let Some(word) = self.in_directives.get_mut(first) {
            word.kind = Kind::End;
        }
        self.directives.push(Directive {
            kind,
            span: start..end,
            tokens: (first + 1).min(last)..last,
            next_code: self.code.len(),
        });
        self.in_directives.push(Token::new(Kind::End, end..end));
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

    fn name_or_prefixed_literal(&mut self, start: usize) -> Token {
        let mut end = runs::name_end(self.source, start);
        let word = &self.source[start..end];

        match (self.byte(end), word) {
            (b'"', b"R" | b"LR" | b"uR" | b"UR" | b"u8R") => {
                let end = self.raw_string_end(end).unwrap_or_else(|| self.literal_end(end));
                return Token::new(Kind::Text, start..end);
            }
            (b'"', b"L" | b"u" | b"U" | b"u8") => {
                return Token::new(Kind::Text, start..self.literal_end(end));
            }
            (b'\'', b"L" | b"u" | b"U" | b"u8") => {
                return Token::new(Kind::Character, start..self.literal_end(end));
            }
            (b'\\', _) if is_name_byte(self.byte(self.after_splices(end))) => {}
            _ => return Token::new(Keyword::of(word).map_or(Kind::Name, Kind::Word), start..end),
        }
        while is_name_byte(self.byte(self.after_splices(end))) {
            end = runs::name_end(self.source, self.after_splices(end));
        }
        self.has_spliced_name = true;
        let word = unsplice(&self.source[start..end]);
        Token {
            spliced: true,
            ..Token::new(Keyword::of(&word).map_or(Kind::Name, Kind::Word), start..end)
        }
    }

    fn expects_header_name(&self) -> bool {
        let Some((_, first)) = self.open_directive else {
            return false;
        };
        match &self.in_directives[first..] {
            [word] => DirectiveKind::of(self.text(word)) == DirectiveKind::Include,
            [.., word, open] => {
                open.kind == Kind::Punct(b'(') && self.text(word) == b"__has_include"
            }
            [] => false,
        }
    }

    fn header_name_end(&self, opening: usize) -> usize {
        match memchr::memchr3(b'>', b'\n', b'\r', &self.source[opening..]) {
            Some(offset) => opening + offset + usize::from(self.source[opening + offset] == b'>'),
            None => self.source.len(),
        }
    }
}
