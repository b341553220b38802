//! The shape of a C++ file: tokens, directives, brackets and scopes. Knows nothing about CUDA.

pub mod condition;
mod declaration;
mod keyword;
mod lexer;
pub mod lines;
mod outline;
mod plain_code;
pub mod runs;
mod scope;
mod token;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use declaration::{Declaration, Declared};
pub use keyword::Keyword;
pub use lexer::{BOM, is_name_byte};
pub use outline::MAX_NESTING;
pub use scope::{Scope, ScopeKind};
pub use token::{Directive, DirectiveKind, Kind};

use token::Tokens;

/// Brackets or `#if` groups nest deeper than [`MAX_NESTING`] at this byte.
#[derive(Debug)]
pub struct TooDeep(pub usize);

/// A parsed file. Tokens are addressed by index: the code's come first, then the directives'.
pub struct Syntax<'a> {
    pub source: &'a [u8],
    pub directives: Vec<Directive>,
    pub comments: Vec<Range<usize>>,
    /// In order of their opening braces. The first is the file itself.
    pub scopes: Vec<Scope>,
    tokens: Tokens,
    /// For a bracket, its other half; 0 if it has none.
    partners: Vec<u32>,
    /// The innermost open bracket around each token; 0 if there is none.
    enclosers: Vec<u32>,
    code_end: usize,
    /// For each block of tokens, how many scopes open before it.
    scopes_before: Vec<u32>,
    unspliced: FxHashMap<usize, Vec<u8>>,
}

impl<'a> Syntax<'a> {
    /// The source must be shorter than 4 GiB.
    pub fn parse(source: &'a [u8]) -> Result<Self, TooDeep> {
        let lexed = lexer::lex(source);
        let mut syntax = Self {
            source,
            directives: lexed.directives,
            comments: lexed.comments,
            scopes: Vec::with_capacity(lexed.code_end / 32),
            scopes_before: Vec::with_capacity(lexed.code_end / 16),
            partners: vec![0; lexed.tokens.len()],
            enclosers: Vec::with_capacity(lexed.tokens.len() + 8),
            tokens: lexed.tokens,
            code_end: lexed.code_end,
            unspliced: FxHashMap::default(),
        };
        syntax.unspliced = (syntax.all().take_while(|_| lexed.has_spliced_name))
            .filter(|&at| lexer::is_spliced(syntax.tokens.codes[at], &source[syntax.span(at)]))
            .map(|at| (at, lexer::unsplice(&source[syntax.span(at)])))
            .collect();
        syntax.outline()?;
        Ok(syntax)
    }

    /// The tokens outside directives.
    pub fn code(&self) -> Range<usize> {
        lexer::FIRST_TOKEN..self.code_end
    }

    /// The tokens of the code and of the directives.
    pub fn all(&self) -> Range<usize> {
        lexer::FIRST_TOKEN..self.tokens.len()
    }

    /// Those of these tokens that have one of the kinds, much faster than one by one.
    #[inline(always)]
    pub fn of_kinds<const N: usize>(
        &self,
        tokens: Range<usize>,
        kinds: [Kind; N],
    ) -> impl Iterator<Item = usize> {
        runs::places_of(&self.tokens.codes, tokens, kinds.map(Kind::code))
    }

    fn code_at(&self, at: usize) -> u8 {
        self.tokens.codes.get(at).copied().unwrap_or(Kind::End.code())
    }

    pub fn kind(&self, at: usize) -> Kind {
        Kind::of_code(self.code_at(at))
    }

    pub fn is(&self, at: usize, punctuation: u8) -> bool {
        self.code_at(at) == punctuation
    }

    pub fn is_any(&self, at: usize, punctuation: &[u8]) -> bool {
        punctuation.contains(&self.code_at(at))
    }

    pub fn is_word(&self, at: usize, keyword: Keyword) -> bool {
        self.code_at(at) == Kind::Word(keyword).code()
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.code_at(at) == Kind::Name.code()
    }

    /// An operator on numbers or on their bits begins here, or its compound assignment.
    pub fn is_arithmetic_operator(&self, at: usize) -> bool {
        let is_doubled = self.kind(at) == self.kind(at + 1);
        self.is_any(at, b"+-*/%^")
            || (self.is_any(at, b"&|") && !is_doubled)
            || (self.is_any(at, b"<>") && is_doubled)
    }

    /// The token is `0`, `0.0f` or their like.
    pub fn is_zero(&self, at: usize) -> bool {
        self.kind(at) == Kind::Number && self.text(at).iter().all(|byte| b"0.fFuUlL".contains(byte))
    }

    pub fn start(&self, at: usize) -> usize {
        self.span(at).start
    }

    pub fn end(&self, at: usize) -> usize {
        self.span(at).end
    }

    pub fn span(&self, at: usize) -> Range<usize> {
        self.tokens.span(at)
    }

    /// The bytes from the first of these tokens to the last. There must be one.
    pub fn span_of(&self, tokens: &Range<usize>) -> Range<usize> {
        self.start(tokens.start)..self.end(tokens.end - 1)
    }

    /// A token's spelling; for a name, without line splices.
    #[inline]
    pub fn text(&self, at: usize) -> &[u8] {
        match self.tokens.spans.get(at) {
            Some(_) if !self.unspliced.is_empty() => self.unspliced_text(at),
            Some(span) => &self.source[span.start as usize..span.end as usize],
            None => b"",
        }
    }

    #[cold]
    fn unspliced_text(&self, at: usize) -> &[u8] {
        self.unspliced.get(&at).map_or(&self.source[self.span(at)], Vec::as_slice)
    }

    /// The spellings of these tokens, with nothing between them.
    pub fn joined(&self, tokens: Range<usize>) -> Vec<u8> {
        let mut text = Vec::with_capacity(64);
        tokens.for_each(|at| text.extend_from_slice(self.text(at)));
        text
    }

    /// `/*` and `*/` around these tokens would take away them and nothing else.
    pub fn can_comment_out(&self, tokens: Range<usize>) -> bool {
        !self.source[self.span_of(&tokens)].iter().any(|byte| b"/#".contains(byte))
            && !self.is(tokens.start - 1, b'/')
            && !self.text(tokens.end).starts_with(b"#")
    }

    /// Nothing stands between this token and the next.
    pub fn touches_next(&self, at: usize) -> bool {
        at + 1 < self.tokens.len() && self.start(at + 1) == self.end(at)
    }

    pub fn partner(&self, at: usize) -> Option<usize> {
        let partner = *self.partners.get(at)? as usize;
        (partner != 0).then_some(partner)
    }

    /// The innermost open bracket around a token.
    pub fn enclosing(&self, at: usize) -> Option<usize> {
        let open = *self.enclosers.get(at)? as usize;
        (open != 0).then_some(open)
    }

    /// The token after this one, or after the bracketed group that it opens.
    pub fn skip(&self, at: usize) -> usize {
        self.partner(at).map_or(at, |partner| partner.max(at)) + 1
    }

    /// The tokens of a range that lie outside its inner brackets; each group by its opener.
    pub fn top_level(&self, tokens: Range<usize>) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(tokens.start), |&at| Some(self.skip(at)))
            .take_while(move |&at| at < tokens.end)
    }

    pub fn directive_of(&self, at: usize) -> Option<&Directive> {
        if at <= self.code_end {
            return None;
        }
        let index = self.directives.partition_point(|d| d.tokens.end <= at);
        self.directives.get(index)
    }

    /// Whether a directive stands between two tokens of the code.
    pub fn has_directive_within(&self, first: usize, last: usize) -> bool {
        let index = self.directives.partition_point(|d| d.next_code <= first);
        (self.directives.get(index)).is_some_and(|directive| directive.next_code <= last)
    }

    /// The tokens of a `#define` after its name and parameters.
    pub fn macro_body(&self, define: &Directive) -> Range<usize> {
        let name = define.tokens.start;
        let has_parameters = self.is(name + 1, b'(') && self.touches_next(name);
        let start = if has_parameters { self.skip(name + 1) } else { name + 1 };
        start.min(define.tokens.end)..define.tokens.end
    }

    /// What stands between the quotes or angle brackets of a header's name.
    pub fn header_path(&self, at: usize) -> Option<&[u8]> {
        match (self.kind(at), self.text(at)) {
            (Kind::HeaderName, [b'<', path @ .., b'>']) | (Kind::Text, [b'"', path @ .., b'"']) => {
                Some(path)
            }
            _ => None,
        }
    }

    /// The `>` that closes a template's `<`, if the tokens between can be template arguments.
    pub fn closing_angle(&self, open: usize) -> Option<usize> {
        let mut depth = 0;
        for at in self.top_level(open..self.tokens.len()).take(LONGEST_LOOK) {
            match self.kind(at) {
                Kind::Punct(b'<') => depth += 1,
                Kind::Punct(b'>') if depth == 1 => return Some(at),
                Kind::Punct(b'>') => depth -= 1,
                Kind::Punct(b';' | b')' | b']' | b'}') | Kind::End => break,
                _ => {}
            }
        }
        None
    }

    /// The `<` that a template's `>` closes.
    pub fn opening_angle(&self, close: usize) -> Option<usize> {
        let (mut depth, mut at) = (0, close);
        for _ in 0..LONGEST_LOOK {
            match self.kind(at) {
                Kind::Punct(b'>') => depth += 1,
                Kind::Punct(b'<') if depth == 1 => return Some(at),
                Kind::Punct(b'<') => depth -= 1,
                Kind::Punct(b')' | b']') => at = self.partner(at)?,
                Kind::Punct(b';' | b'(' | b'[' | b'{' | b'}') | Kind::End => break,
                _ => {}
            }
            at -= 1;
        }
        None
    }

    /// The arguments of the call whose `(` this is.
    pub fn arguments(&self, open: usize) -> Option<Vec<Range<usize>>> {
        let close = self.partner(open).filter(|_| self.is(open, b'('))?;
        Some(self.split_at_commas(open + 1..close))
    }

    /// The `(` of a call of this name, past any template arguments.
    pub fn call_open(&self, name: usize) -> Option<usize> {
        let next = if self.is(name + 1, b'<') { self.closing_angle(name + 1)? } else { name } + 1;
        self.is(next, b'(').then_some(next)
    }

    /// Splits a list, leaving alone the commas in brackets and in template arguments.
    pub fn split_at_commas(&self, tokens: Range<usize>) -> Vec<Range<usize>> {
        let mut items = Vec::new();
        let (mut start, mut at) = (tokens.start, tokens.start);
        while at < tokens.end {
            if self.is(at, b',') {
                items.push(start..at);
                start = at + 1;
            } else if let Some(close) = self.template_arguments_end(at, tokens.end) {
                at = close;
            }
            at = self.skip(at);
        }
        if !tokens.is_empty() {
            items.push(start..tokens.end);
        }
        items
    }

    /// `a < b, c > d` is two comparisons: an operand follows the `>`.
    fn template_arguments_end(&self, open: usize, limit: usize) -> Option<usize> {
        if !self.is(open, b'<') || !self.is_name(open - 1) || self.is_any(open + 1, b"<=") {
            return None;
        }
        let close = self.closing_angle(open).filter(|&close| close < limit)?;
        let ends_template = close + 1 == limit
            || self.kind(close + 1) == Kind::Scope
            || self.is_any(close + 1, b"({,&*")
            || (self.is_name(close + 1)
                && self.enclosing(open).is_some_and(|o| self.opens_parameters(o)));
        ends_template.then_some(close)
    }

    /// Where `a::b<T>::name` begins, given its last name. A leading `::` is not included.
    pub fn path_start(&self, name: usize) -> usize {
        let mut start = name;
        for _ in 0..LONGEST_LOOK {
            let scope = start - 1 - usize::from(self.is_word(start - 1, Keyword::Template));
            if self.kind(scope) != Kind::Scope {
                break;
            }
            // `x > ::name` and `Type ::name` reach into the global namespace.
            if !self.touches_next(scope - 1) && self.touches_next(scope) {
                break;
            }
            let qualifier = match self.kind(scope - 1) {
                Kind::Punct(b'>') => self.opening_angle(scope - 1).map_or(0, |open| open - 1),
                _ => scope - 1,
            };
            if !self.is_name(qualifier) {
                break;
            }
            start = qualifier;
        }
        start
    }

    /// Where the operand begins that ends at this token: `a.b[i]`, `f<T>(x)`, `(*p)`.
    pub fn postfix_start(&self, last: usize) -> Option<usize> {
        let mut at = last;
        for _ in 0..LONGEST_LOOK {
            match self.kind(at) {
                Kind::Punct(b')' | b']') => {
                    let open = self.partner(at)?;
                    let follows_statement_head = (self.partner(open - 1))
                        .is_some_and(|head| matches!(self.kind(head - 1), Kind::Word(_)));
                    let continues = self.is_name(open - 1)
                        || (self.is_any(open - 1, b")]") && !follows_statement_head)
                        || (self.is(open - 1, b'>') && self.opening_angle(open - 1).is_some());
                    if !continues {
                        return Some(open);
                    }
                    at = open - 1;
                }
                Kind::Punct(b'>') => at = self.opening_angle(at)? - 1,
                Kind::Name | Kind::Number => {
                    let start = self.path_start(at);
                    let before =
                        start - 1 - usize::from(self.is_word(start - 1, Keyword::Template));
                    match self.kind(before) {
                        Kind::Punct(b'.') | Kind::Arrow | Kind::Paste => at = before - 1,
                        Kind::Scope => return Some(before),
                        _ => return Some(start),
                    }
                }
                _ => return None,
            }
        }
        None
    }

    /// The token follows `.` or `->`.
    pub fn is_member_access(&self, at: usize) -> bool {
        let before = at - 1 - usize::from(self.is_word(at - 1, Keyword::Template));
        (self.is(before, b'.') && !self.is(before - 1, b'.'))
            || (self.kind(before) == Kind::Arrow && !self.starts_return_type(before))
    }

    /// `-> Type {` and `auto f() -> Type;` name no member.
    fn starts_return_type(&self, arrow: usize) -> bool {
        if self.is_word(arrow - 1, Keyword::Const) || self.is_word(arrow - 1, Keyword::Specifier) {
            return true;
        }
        let Some(open) = self.partner(arrow - 1).filter(|_| self.is(arrow - 1, b')')) else {
            return self.is_word(arrow - 1, Keyword::Attribute);
        };
        self.opens_parameters(open)
    }
}

/// How many tokens a guess may read. It keeps time linear on any input.
pub const LONGEST_LOOK: usize = 256;

#[cfg(test)]
mod tests;
