//! Splits a Makefile into statements and words. Total over any bytes, and linear in time.

use bstr::ByteSlice;

use crate::build_files::draft::Span;
use crate::build_files::flags::Word;
use crate::syntax::lines;

pub enum Kind {
    Assignment {
        name: Span,
    },
    /// The words are the prerequisites.
    Rule,
    Recipe,
    Condition,
    Include,
    Other,
}

/// Words that belong together: a statement's own, or a `$(shell)` call's.
#[derive(Default)]
pub struct Words {
    pub own: Vec<Word>,
    pub shells: Vec<Vec<Word>>,
}

pub struct Statement {
    pub kind: Kind,
    /// Without a comment and the line's end.
    pub span: Span,
    pub words: Words,
    /// It stands in a conditional or a `define`, or holds for some targets only.
    pub is_conditional: bool,
}

#[derive(Default)]
pub struct Makefile {
    pub statements: Vec<Statement>,
    pub comments: Vec<Span>,
}

pub fn lex(source: &[u8]) -> Makefile {
    let mut lexer =
        Lexer { source, file: Makefile::default(), depth: 0, defines: 0, is_in_rule: false };
    let mut start = lines::text_start(source);
    while start < source.len() {
        let (end, next) = logical_line(source, start);
        lexer.line(start..end);
        start = next;
    }
    lexer.file
}

/// The end of the line with its continuations, and the start of the next.
fn logical_line(source: &[u8], start: usize) -> (usize, usize) {
    for newline in memchr::memchr_iter(b'\n', &source[start..]).map(|at| start + at) {
        let end = newline - usize::from(source[start..newline].ends_with(b"\r"));
        if source[start..end].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 0 {
            return (end, newline + 1);
        }
    }
    (source.len(), source.len())
}

struct Lexer<'a> {
    source: &'a [u8],
    file: Makefile,
    depth: usize,
    defines: usize,
    is_in_rule: bool,
}

impl Lexer<'_> {
    fn line(&mut self, line: Span) {
        let source = self.source;
        if source[line.clone()].starts_with(b"\t") && (self.is_in_rule || self.defines > 0) {
            return self.recipe(line);
        }
        let end =
            self.find(line.clone(), |at| source[at] == b'#' && !source[..at].ends_with(b"\\"));
        self.file.comments.extend(end.map(|end| end..line.end));
        let line = line.start..end.unwrap_or(line.end);
        let text = source[line.clone()].trim_ascii_start();
        let keyword = text.split(|byte| b" \t(".contains(byte)).next().unwrap_or_default();
        let rest = line.end - text.len() + keyword.len()..line.end;
        match keyword {
            _ if text.is_empty() => {}
            b"ifeq" | b"ifneq" | b"ifdef" | b"ifndef" | b"else" => {
                self.push(Kind::Condition, line, rest);
                self.depth += usize::from(keyword != b"else");
            }
            b"endif" => self.depth = self.depth.saturating_sub(1),
            b"define" => self.defines += 1,
            b"endef" => self.defines = self.defines.saturating_sub(1),
            b"include" | b"-include" | b"sinclude" => self.push(Kind::Include, line, rest),
            _ => self.definition(line),
        }
    }

    fn definition(&mut self, line: Span) {
        let source = self.source;
        let is_assignment = |at: usize| {
            source[at..line.end].iter().take(4).find(|&&byte| byte != b':') == Some(&b'=')
        };
        let mark = self.find(line.clone(), |at| b":=".contains(&source[at]));
        // A flag's `=` comes after several words, and an assignment's after one.
        let is_command = |mark: &usize| source[line.start..*mark].contains_str(" -");
        let Some(mark) = mark.filter(|mark| self.defines == 0 || !is_command(mark)) else {
            let kind = if self.defines > 0 { Kind::Recipe } else { Kind::Other };
            return self.push(kind, line.clone(), line);
        };
        if is_assignment(mark) {
            self.is_in_rule = false;
            return self.assignment(line, mark);
        }
        self.is_in_rule = true;
        match self.find(mark + 1..line.end, |at| b"=;".contains(&source[at])) {
            Some(at) if source[at] == b'=' => {
                self.depth += 1;
                self.assignment(mark + 1..line.end, at);
                self.depth -= 1;
            }
            Some(at) => {
                self.push(Kind::Rule, line.start..at, mark + 1..at);
                self.push(Kind::Recipe, at + 1..line.end, at + 1..line.end);
            }
            None => self.push(Kind::Rule, line.clone(), mark + 1..line.end),
        }
    }

    fn assignment(&mut self, line: Span, mark: usize) {
        let before = &self.source[line.start..mark];
        let end = before.iter().rposition(|byte| !b" \t:?+!".contains(byte)).map_or(0, |at| at + 1);
        let start = before[..end].rfind_byteset(b" \t").map_or(0, |at| at + 1);
        let value = mark + self.source[mark..].find_byte(b'=').unwrap_or_default() + 1;
        let name = line.start + start..line.start + end;
        self.push(Kind::Assignment { name }, line.clone(), value..line.end);
        if before.ends_with(b"!")
            && let Some(Statement { words, .. }) = self.file.statements.last_mut()
        {
            words.shells.push(std::mem::take(&mut words.own));
        }
    }

    fn recipe(&mut self, line: Span) {
        let source = self.source;
        let mut quote = None;
        let end = self.find(line.clone(), |at| {
            match source[at] {
                byte @ (b'"' | b'\'') if quote.is_none() => quote = Some(byte),
                byte if quote == Some(byte) => quote = None,
                _ => {}
            }
            quote.is_none() && source[at] == b'#' && b" \t@".contains(&source[at - 1])
        });
        self.file.comments.extend(end.map(|end| end..line.end));
        let line = line.start..end.unwrap_or(line.end);
        self.push(Kind::Recipe, line.clone(), line);
    }

    /// The first offset outside any `$(...)` that passes the test.
    fn find(&self, span: Span, mut test: impl FnMut(usize) -> bool) -> Option<usize> {
        let mut depth = 0_usize;
        span.into_iter().find(|&at| {
            match self.source[at] {
                b'(' | b'{' if depth > 0 || self.source[..at].ends_with(b"$") => depth += 1,
                b')' | b'}' if depth > 0 => depth -= 1,
                _ => return depth == 0 && test(at),
            }
            false
        })
    }

    fn push(&mut self, kind: Kind, span: Span, mut body: Span) {
        if matches!(kind, Kind::Recipe) {
            body.start += self.source[body.clone()]
                .iter()
                .take_while(|byte| b" \t@-+".contains(byte))
                .count();
        }
        let words = super::words::split(self.source, body, matches!(kind, Kind::Condition));
        let is_conditional = self.depth + self.defines > 0;
        self.file.statements.push(Statement { kind, span, words, is_conditional });
    }
}
