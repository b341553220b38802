//! The shape of a C++ file: tokens, directives, and trees that are parsed on demand. It knows no
//! name of CUDA's.

mod call_statements;
mod chevrons;
pub mod constant;
mod fingerprint;
mod index;
mod keyword;
mod lexer;
pub mod lines;
mod offsets;
mod outline;
mod parser;
mod plain_code;
pub mod runs;
mod search;
mod string;
mod token;
mod tree;
mod views;

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

pub use chevrons::Chevrons;
pub use fingerprint::Fingerprint;
pub use index::{Declared, Hashed, ScopeKind, hash_of};
pub use keyword::Keyword;
pub use lexer::{BOM, is_name_byte};
pub use outline::MAX_NESTING;
pub use string::StringValue;
pub use token::{Directive, DirectiveKind, Kind};
pub use tree::{Node, NodeKind};

use token::Tokens;
use tree::Tree;

/// Brackets or `#if` groups nest deeper than [`MAX_NESTING`] at this byte.
#[derive(Debug)]
pub struct TooDeep(pub usize);

/// A lexed file. Tokens are addressed by index: the code's come first, then the directives'.
pub struct Syntax<'a> {
    pub source: &'a [u8],
    pub directives: Vec<Directive>,
    pub comments: Vec<Range<usize>>,
    tokens: Tokens,
    /// For a bracket, its other half, or 0 if it has none. For a name or a keyword, its
    /// [`Fingerprint`], which is higher than any index.
    links: Vec<u32>,
    /// The innermost open bracket around each token; 0 if there is none.
    enclosers: Vec<u32>,
    code_end: usize,
    unspliced: FxHashMap<usize, Vec<u8>>,
    file_tree: OnceLock<Tree>,
    directive_trees: Vec<OnceLock<Box<Tree>>>,
    /// The hash of the name of each `#define` and `#undef`, with its index, in order.
    macro_index: OnceLock<Vec<(u64, usize)>>,
    list_openers: OnceLock<Vec<usize>>,
}

impl<'a> Syntax<'a> {
    /// The source must be shorter than 2 GiB.
    pub fn parse(source: &'a [u8]) -> Result<Self, TooDeep> {
        let lexed = lexer::lex(source);
        let mut syntax = Self {
            source,
            file_tree: OnceLock::new(),
            directive_trees: lexed.directives.iter().map(|_| OnceLock::new()).collect(),
            macro_index: OnceLock::new(),
            list_openers: OnceLock::new(),
            directives: lexed.directives,
            comments: lexed.comments,
            links: vec![0; lexed.tokens.len()],
            enclosers: Vec::new(),
            tokens: lexed.tokens,
            code_end: lexed.code_end,
            unspliced: FxHashMap::default(),
        };
        syntax.unspliced = (syntax.all().take_while(|_| lexed.has_spliced_name))
            .filter(|&at| lexer::is_spliced(syntax.tokens.codes[at], &source[syntax.span(at)]))
            .map(|at| (at, lexer::unsplice(&source[syntax.span(at)])))
            .collect();
        syntax.classify_names();
        syntax.outline()?;
        Ok(syntax)
    }

    /// Tells keywords from names, and gives both their fingerprints.
    #[inline(never)]
    fn classify_names(&mut self) {
        let (source, count) = (self.source, self.tokens.len());
        let (codes, spans) = (&mut self.tokens.codes[..count], &self.tokens.spans[..count]);
        let (links, mut names) = (&mut self.links[..count], runs::Places::within(0..count));
        while let Some(at) = names.next(|at| runs::bits_of(codes, at, [Kind::Name.code()])) {
            let (start, length) =
                (spans[at].start as usize, (spans[at].end - spans[at].start) as usize);
            let head = fingerprint::head_at(source, start, length);
            codes[at] = keyword::code_of(head, length, || &source[start..start + length]);
            links[at] = Fingerprint::of_head(head).0;
        }
        for (&at, name) in &self.unspliced {
            codes[at] = keyword::code_of(fingerprint::head_of(name), name.len(), || name);
            links[at] = Fingerprint::of(name).0;
        }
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

    #[inline(always)]
    pub fn is_any<const N: usize>(&self, at: usize, punctuation: &[u8; N]) -> bool {
        let code = self.code_at(at);
        punctuation.iter().fold(false, |is_any, &byte| is_any | (byte == code))
    }

    pub fn is_word(&self, at: usize, keyword: Keyword) -> bool {
        self.code_at(at) == Kind::Word(keyword).code()
    }

    pub fn is_name(&self, at: usize) -> bool {
        self.code_at(at) == Kind::Name.code()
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
        let link = self.links.get(at)?.cast_signed();
        (link > 0).then_some(link as usize)
    }

    /// That of a name or a keyword. For any other token it means nothing.
    #[inline(always)]
    pub fn fingerprint(&self, at: usize) -> Fingerprint {
        Fingerprint(self.links.get(at).copied().unwrap_or(0))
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

    pub fn directive_index(&self, at: usize) -> Option<usize> {
        let index =
            (at > self.code_end).then(|| self.directives.partition_point(|d| d.tokens.end <= at));
        index.filter(|&index| index < self.directives.len())
    }

    pub fn directive_of(&self, at: usize) -> Option<&Directive> {
        Some(&self.directives[self.directive_index(at)?])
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
}

/// How many tokens a look ahead may read. It keeps time linear on any input.
pub const LONGEST_LOOK: usize = 256;

/// By custom only macros are spelled in capitals. `T` and `T1` are templates' parameters.
pub fn is_macro_like(name: &[u8]) -> bool {
    !name.iter().any(u8::is_ascii_lowercase) && !matches!(name, [] | [_] | [_, b'0'..=b'9'])
}

#[cfg(test)]
mod tests;
