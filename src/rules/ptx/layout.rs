//! Lays out the C++ that replaces an asm statement, around the operands and comments that stay.

use std::ops::Range;

use bstr::ByteSlice;

use crate::edit::Edit;
use crate::syntax::{Syntax, lines};

/// A list of operands goes on in the next line where it would pass this column.
const WIDTH: usize = 100;
/// About as long as the rest of a short list, such as `{a, b, c, d}`.
const SLACK: usize = 16;
/// How many bytes before a statement are searched for its indentation.
const REACH: usize = 1024;

/// What was written last.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Code,
    Comment,
    /// A comment after which no code may stand, or none did.
    LineOfComment,
}

pub struct Layout<'a> {
    source: &'a [u8],
    /// Those from the current place on.
    comments: &'a [Range<usize>],
    /// A line end, with the backslash that a macro needs, and the statement's indentation.
    new_line: Vec<u8>,
    /// One level of indentation.
    level: &'static str,
    /// The C++ may take several lines.
    is_spread: bool,
    column: usize,
    /// How many brackets the C++ has opened and not closed.
    brackets: isize,
    /// The levels of indentation of a line that goes on from here.
    depth: usize,
    last: Last,
    done: Vec<Edit>,
    /// It reaches up to the next text that stays, or to the next line of C++.
    open: Edit,
}

impl<'a> Layout<'a> {
    /// Outside a macro, a statement of one line stays on it, so that `exec` can number its operands.
    pub fn new(syntax: &'a Syntax, tokens: &Range<usize>) -> Self {
        let source = syntax.source;
        let span = syntax.start(tokens.start)..syntax.end(tokens.end - 1);
        let line = lines::line_around(source, span.start, REACH).start;
        let indent = indent_of(&source[line..span.start]);
        let above = &source[line.saturating_sub(REACH)..line];
        let is_in_macro = syntax.directive_of(tokens.start).is_some();
        let line_end = lines::line_around(source, span.start, span.len() + REACH).end;
        let newline = match source[line_end..] {
            [b'\r', b'\n', ..] => "\r\n",
            [b'\r', ..] => "\r",
            [b'\n', ..] => "\n",
            _ => lines::newline_of(above),
        };
        let splice = if is_in_macro { " \\" } else { "" };
        Self {
            source,
            comments: &syntax.comments
                [syntax.comments.partition_point(|it| it.start < span.start)..],
            new_line: [splice.as_bytes(), newline.as_bytes(), indent].concat(),
            level: level_of(indent, above),
            is_spread: is_in_macro || line_end < span.end,
            column: span.start - line,
            brackets: 0,
            depth: 0,
            last: Last::Code,
            done: Vec::new(),
            open: Edit { span: span.start..span.start, text: Vec::new() },
        }
    }

    /// Puts text in place of a token. In the text, `\n` begins a line and `\t` indents it.
    pub fn replace(&mut self, token: Range<usize>, text: &str) {
        self.keep_comments_before(token.start);
        let mut parts = text.split('\n');
        let first = parts.next().unwrap_or_default();
        if !first.is_empty() {
            self.leave_comment(first);
            let begins_line = self.open.text.ends_with(self.level.as_bytes());
            self.write(if begins_line { first.trim_start() } else { first });
        }
        for (nth, line) in parts.enumerate() {
            let code = line.trim_start_matches('\t');
            let depth = line.len() - code.len();
            self.depth = (depth + usize::from(code == "{")).max(1);
            if self.is_spread {
                self.break_line(depth);
            } else {
                self.write(" ");
            }
            if nth == 0 && first.is_empty() {
                self.match_line_of(token.start);
            }
            self.write(code);
        }
        self.open.span.end = token.end;
    }

    pub fn keep_operand(&mut self, operand: Range<usize>) {
        self.keep_comments_before(operand.start);
        self.leave_comment("");
        if self.is_spread {
            self.wrap_before(operand.len());
        }
        self.comments =
            &self.comments[self.comments.partition_point(|it| it.start < operand.end)..];
        self.keep(operand);
    }

    pub fn finish(mut self) -> Vec<Edit> {
        if self.last == Last::LineOfComment {
            self.break_line(0);
        }
        self.keep(self.open.span.end..self.open.span.end);
        self.done
    }

    /// If a token began a line and its text does too, the edits part there. Findings and `#line`
    /// directives then lead from the one line to the other.
    fn match_line_of(&mut self, token: usize) {
        let Some(end) = self.open.text.rfind_byteset(b"\r\n") else { return };
        let Some(line) = lines::indent_start(self.source, token) else { return };
        let indent = self.open.text.split_off(end + 1);
        self.keep(line..line);
        self.open.text = indent;
        if line < token {
            self.keep(token..token);
        }
    }

    fn keep_comments_before(&mut self, offset: usize) {
        while let [comment, rest @ ..] = self.comments
            && comment.start < offset
        {
            self.comments = rest;
            let begins_line = lines::indent_start(self.source, comment.start).is_some();
            let has_code = self.depth > 0;
            if self.last == Last::LineOfComment || begins_line && has_code {
                self.break_line(self.depth);
            } else if has_code && !self.open.text.ends_with(b" ") {
                self.write(" ");
            }
            self.keep(comment.clone());
            let gap =
                &self.source[comment.end..rest.first().map_or(offset, |it| it.start.min(offset))];
            let ends_line = self.source[comment.start..].starts_with(b"//")
                || gap.find_byteset(b"\r\n").is_some();
            self.last = if ends_line { Last::LineOfComment } else { Last::Comment };
        }
    }

    /// Parts a comment from the code that follows it.
    fn leave_comment(&mut self, code: &str) {
        match self.last {
            Last::LineOfComment if code == ")" && self.brackets == 1 => self.break_line(0),
            Last::LineOfComment => self.break_line(self.depth),
            Last::Comment if !code.starts_with([',', ')', ' ']) => self.write(" "),
            _ => {}
        }
        (self.last, self.depth) = (Last::Code, self.depth.max(1));
    }

    /// Begins a line with the argument that holds the next operand, if it is unlikely to fit. An
    /// inner list is broken only where it is far too long.
    fn wrap_before(&mut self, operand_length: usize) {
        let text = &self.open.text;
        let is_between_arguments = |&at: &usize| text[at..].find_byteset(b">\r\n").is_none();
        let Some(comma) = text.rfind(", ").filter(is_between_arguments) else { return };
        let opened = brackets_opened(&text[comma..]);
        let room = match (self.brackets - opened, opened) {
            (2.., _) => WIDTH + SLACK,
            (_, 1..) => WIDTH - SLACK,
            _ => WIDTH,
        };
        if self.column + operand_length + ");".len() > room {
            let rest = self.open.text.split_off(comma + ", ".len());
            self.break_line(1);
            self.brackets -= opened;
            self.write(rest);
        }
    }

    fn break_line(&mut self, depth: usize) {
        self.open.text.truncate(self.open.text.trim_end_with(|c| c == ' ').len());
        self.write([&self.new_line, self.level.repeat(depth).as_bytes()].concat());
    }

    fn write(&mut self, text: impl AsRef<[u8]>) {
        self.open.text.extend_from_slice(text.as_ref());
        self.advance(text.as_ref());
        self.brackets += brackets_opened(text.as_ref());
        self.last = Last::Code;
    }

    /// Ends the open edit before this text, and opens the next one after it.
    fn keep(&mut self, span: Range<usize>) {
        let next = Edit { span: span.end..span.end, text: Vec::new() };
        let mut edit = std::mem::replace(&mut self.open, next);
        edit.span.end = span.start;
        if self.source[edit.span.clone()] != edit.text {
            self.done.push(edit);
        }
        self.advance(&self.source[span]);
    }

    fn advance(&mut self, text: &[u8]) {
        self.column = match text.rfind_byteset(b"\r\n") {
            Some(end) => text.len() - end - 1,
            None => self.column + text.len(),
        };
    }
}

fn brackets_opened(code: &[u8]) -> isize {
    let count = |set: &[u8]| code.iter().filter(|byte| set.contains(byte)).count() as isize;
    count(b"({") - count(b")}")
}

fn indent_of(line: &[u8]) -> &[u8] {
    &line[..line.find_not_byteset(b" \t").unwrap_or(line.len())]
}

/// The step from the nearest line above that is indented less.
fn level_of(indent: &[u8], above: &[u8]) -> &'static str {
    let mut widths = (above.lines().rev())
        .filter(|line| !line.trim_ascii().is_empty())
        .map(|line| indent_of(line).len());
    match widths.find(|&width| width < indent.len()).map(|width| indent.len() - width) {
        _ if indent.contains(&b'\t') => "\t",
        Some(2) => "  ",
        Some(3) => "   ",
        _ => "    ",
    }
}
