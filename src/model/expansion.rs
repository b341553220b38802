//! Expands macros for analysis: the file's text once more, with some macros written out, and the
//! origin of each token that they bring. The port is never made from this text itself.

use std::ops::Range;

use super::expander::{Expander, Piece};
use super::macros::{Operands, Worth};
use super::{Context, Language, Type};
use crate::syntax::{Keyword, Kind, LONGEST_LOOK, Node, NodeKind, Syntax, is_name_byte};
use crate::table::Role;

/// A token of the file or of one of its headers.
#[derive(Clone, Copy)]
pub struct Origin<'a> {
    pub syntax: &'a Syntax<'a>,
    pub token: usize,
}

impl<'a> Origin<'a> {
    pub fn span(self) -> Range<usize> {
        self.syntax.span(self.token)
    }

    pub fn text(self) -> &'a [u8] {
        self.syntax.text(self.token)
    }

    pub fn is_in_argument(self) -> bool {
        self.token <= self.syntax.code().end
    }

    /// The macro whose body has the token. A token of an argument has none.
    pub fn definition(self) -> Option<Node<'a>> {
        self.syntax.directive_node(self.syntax.directive_index(self.token)?)
    }
}

/// Nearly every token has one origin, which then costs no allocation.
#[derive(Clone)]
pub enum Origins<'a> {
    One(Origin<'a>),
    Pasted(Vec<Origin<'a>>),
}

impl<'a> std::ops::Deref for Origins<'a> {
    type Target = [Origin<'a>];

    fn deref(&self) -> &[Origin<'a>] {
        match self {
            Self::One(origin) => std::slice::from_ref(origin),
            Self::Pasted(origins) => origins,
        }
    }
}

/// A token of the expanded text.
pub struct Placed<'a> {
    pub span: Range<usize>,
    /// One token, or the several that `##` joined. What `#` made has the `#` itself.
    pub origins: Origins<'a>,
}

/// One use of a macro in the file's code.
pub struct Invocation<'a> {
    /// Its name and its arguments.
    pub tokens: Range<usize>,
    /// The bytes that it becomes in the expanded text.
    pub expanded: Range<usize>,
    pub pieces: Vec<Placed<'a>>,
    /// No build can give one of its macros another body.
    pub is_certain: bool,
}

#[derive(Default)]
pub struct Expansion<'a> {
    pub text: Vec<u8>,
    /// In order.
    pub invocations: Vec<Invocation<'a>>,
    /// The names of the macros that were worth expanding and could not be.
    pub failures: Vec<usize>,
}

impl<'a> Context<'a> {
    pub fn expansion(&self) -> &Expansion<'a> {
        self.caches.expansion.get_or_init(|| self.expand())
    }

    fn expand(&self) -> Expansion<'a> {
        let (syntax, mut expansion) = (self.syntax, Expansion::default());
        let in_asm: Vec<_> = self.asm_operands().collect();
        let given_adapter = self.calls_given_adapter();
        let has_candidates = !given_adapter.is_empty()
            || self.sees(Role::HalfScalar)
            || Role::HANDLES.iter().any(|&role| self.sees(role))
            || self.visible.iter().any(|facts| facts.needs_expansion);
        let is_plain = self.language == Language::Plain;
        if in_asm.is_empty() && (is_plain || !has_candidates) {
            return expansion;
        }
        // Macros can double a text with each line, so all of a file's together get this many tokens.
        let mut expander = Expander::new(self, 16 * syntax.all().len() + (64 << 10));
        let (mut copied, mut next) = (0, 0);
        for at in syntax.of_kinds(syntax.code(), [Kind::Name]) {
            if !self.macro_names.may_hold(syntax.fingerprint(at)) || at < next {
                continue;
            }
            let name = syntax.text(at);
            let (worth, is_in_asm) =
                (self.worth_expanding(name), in_asm.binary_search(&at).is_ok());
            let expands_all = is_in_asm || given_adapter.binary_search(&at).is_ok();
            let operands = Operands {
                has_handle: worth.has_operator && self.is_near_handle(at),
                has_half: syntax.is(at + 1, b'(') && self.may_convert_half(at, worth),
            };
            // A macro that is given only numbers mostly makes a table, in which nothing narrows.
            let needs_list = || {
                self.sees_vectors()
                    || !syntax.is(at + 1, b'(')
                    || syntax.has_name(at + 1..syntax.skip(at + 1))
            };
            let only_pastes = !(expands_all
                || (worth.has_list && needs_list())
                || worth.always
                || worth.may_fail
                || operands.has_handle
                || operands.has_half);
            let has_prefix = || worth.has_prefix || self.passes_toolkit_prefix(at);
            if (is_plain && !is_in_asm)
                || (only_pastes && !(worth.pastes && has_prefix()))
                || !self.can_build(at)
                || !self.is_ported(at)
            {
                continue;
            }
            match expander.invocation(at, expands_all, operands) {
                Ok(Some((_, pieces, _)))
                    if only_pastes && !pieces.iter().any(|it| self.pastes_toolkit(it)) => {}
                Ok(Some((end, pieces, is_certain))) => {
                    expansion.text.extend(&syntax.source[copied..syntax.start(at)]);
                    expansion.append(at..end, pieces, is_certain);
                    (copied, next) = (syntax.end(end - 1), end);
                }
                Ok(None) => {}
                Err(_) => expansion.failures.push(at),
            }
        }
        if !expansion.invocations.is_empty() {
            expansion.text.extend(&syntax.source[copied..]);
        }
        expansion
    }

    /// In order, the names that are called with a function whose arguments need a port, as in
    /// `CALL(function, 1, 2)`.
    fn calls_given_adapter(&self) -> Vec<usize> {
        let syntax = self.syntax;
        let passed = self.uses.iter().filter(|it| {
            it.mapping.reads_call()
                && it.name < syntax.code().end
                && syntax.is_any(it.name + 1, b",)")
        });
        let opens = passed.filter_map(|it| syntax.enclosing(it.name));
        let mut names = Vec::from_iter(opens.map(|open| open - 1));
        names.sort_unstable();
        names
    }

    /// The macro with this name is given a half, maybe as a template's parameter. The type alone counts
    /// only if the macro converts, since `instances` sees the types that it hands to a template.
    fn may_convert_half(&self, name: usize, worth: Worth) -> bool {
        if !(worth.converts || worth.instantiates) || !self.sees(Role::HalfScalar) {
            return false;
        } else if worth.converts && worth.names_half {
            return true;
        }
        let is_half = |it: &Type<'a>| self.is_half(it);
        let may_be = || {
            self.is_near(Role::HalfScalar, name..name + 1)
                || self.syntax.outer_node_at(name).ancestors().any(|it| it.is(NodeKind::Template))
        };
        let call = || self.syntax.path_at(name)?.call();
        let calls = may_be().then(call).flatten();
        calls.into_iter().flat_map(Node::arguments).filter(|it| !it.is(NodeKind::Literal)).any(
            |it| {
                let given = match self.names_type(it) {
                    true if worth.converts => self.named_type(it),
                    true => return false,
                    false => self.type_of(it),
                };
                match given {
                    Type::Parameter(parameter) => !self.sites_of(parameter, is_half).is_empty(),
                    found => is_half(&found),
                }
            },
        )
    }

    fn passes_toolkit_prefix(&self, name: usize) -> bool {
        let syntax = self.syntax;
        let is_prefix = |at| {
            self.is_toolkit_prefix(at)
                || syntax.is_name(at) && self.worth_expanding(syntax.text(at)).has_prefix
        };
        (name + 1..syntax.skip(name + 1)).take(LONGEST_LOOK).any(is_prefix)
    }

    /// The token is pasted, and is or has a name of the toolkit's, or begins as some of them do.
    fn pastes_toolkit(&self, piece: &Piece) -> bool {
        let [first, _, ..] = piece.origins[..] else { return false };
        let has_rows = |name| self.table.has_role(name, Role::HasRows);
        let is_prefix =
            |prefix: &[u8]| prefix.len() >= 2 && self.table.keys_starting(prefix).next().is_some();
        self.table.name(&piece.text).is_some()
            || piece.origins.iter().any(|origin| has_rows(origin.text()))
            || (first.definition().is_some() && is_prefix(first.text()))
    }

    /// The names in the templates and constraints of asm statements, which must all be macros.
    fn asm_operands(&self) -> impl Iterator<Item = usize> {
        let syntax = self.syntax;
        let keywords =
            self.rare_tokens(Kind::Word(Keyword::Asm)).filter(|&at| at < syntax.code().end);
        keywords.flat_map(|at| syntax.names_in_asm(at))
    }
}

impl<'a> Expansion<'a> {
    fn append(&mut self, tokens: Range<usize>, pieces: Vec<Piece<'a>>, is_certain: bool) {
        let start = self.text.len();
        let mut placed: Vec<Placed> = Vec::with_capacity(pieces.len());
        for piece in pieces {
            if let Some(last) = placed.last() {
                let gap = separator(last, &self.text, &piece);
                self.text.extend(gap);
            }
            let start = self.text.len();
            self.text.extend(&*piece.text);
            placed.push(Placed { span: start..self.text.len(), origins: piece.origins });
        }
        self.invocations.push(Invocation {
            tokens,
            expanded: start..self.text.len(),
            pieces: placed,
            is_certain,
        });
    }
}

/// The layout before a token: its line break and indent, or a blank, and never a comment.
fn separator<'a>(last: &Placed, text: &[u8], piece: &Piece<'a>) -> &'a [u8] {
    if let Some(newline) = piece.gap.iter().rposition(|&byte| byte == b'\n') {
        let start = newline - usize::from(piece.gap[..newline].ends_with(b"\r"));
        let indent =
            piece.gap[newline + 1..].iter().take_while(|byte| b" \t".contains(byte)).count();
        return &piece.gap[start..=newline + indent];
    } else if !piece.gap.is_empty() {
        return b" ";
    }
    let were_neighbours = (last.origins.last().zip(piece.origins.first()))
        .is_some_and(|(a, b)| std::ptr::eq(a.syntax, b.syntax) && a.token + 1 == b.token);
    let ends = [text.last(), piece.text.first()].map(|byte| byte.copied().unwrap_or(b' '));
    let could_join = || {
        ends.iter().all(|&byte| is_name_byte(byte) || byte == b'"')
            || ends.iter().all(|byte| b"+-*/%&|^<>=!:#".contains(byte))
    };
    if !were_neighbours && could_join() { b" " } else { b"" }
}
