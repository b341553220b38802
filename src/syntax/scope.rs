//! What a pair of braces is: a namespace, a class, a function's body.

use super::{Keyword, Kind, LONGEST_LOOK, Syntax};

/// Tokens in a block of the index of scopes.
const BLOCK: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScopeKind {
    /// Also the file itself and `extern "C" { }`, which have no name.
    Namespace,
    Class,
    Enum,
    Function,
    Lambda,
    Block,
    Initializer,
}

#[derive(Clone, Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    /// The `{`, or 0 for the file.
    pub open: usize,
    pub parent: usize,
    /// The first token of the statement that holds the `{`.
    pub statement: usize,
    /// The first token that describes the scope: for a lambda its `[`.
    pub head: usize,
    /// The name's last token; for an operator, the keyword.
    pub name: Option<usize>,
    /// The `(` of a function's or a lambda's parameters.
    pub parameters: Option<usize>,
    /// The scope that an earlier `#if` branch opens for the same body.
    pub rival: Option<usize>,
    /// This is the body of a function or a lambda, or lies in one with no class between.
    pub in_function: bool,
}

impl Scope {
    pub(super) fn file() -> Self {
        Self {
            kind: ScopeKind::Namespace,
            open: 0,
            parent: 0,
            statement: 0,
            head: 0,
            name: None,
            parameters: None,
            rival: None,
            in_function: false,
        }
    }
}

impl Syntax<'_> {
    pub(super) fn scope_index(&self, at: usize, inclusive: bool) -> usize {
        let first = if inclusive { Some(at) } else { self.enclosing(at) };
        std::iter::successors(first, |&open| self.enclosing(open))
            .find(|&open| self.is(open, b'{') && open < self.code_end)
            .map_or(0, |open| self.first_scope_from(open))
    }

    pub(super) fn push_scope(&mut self, scope: Scope) {
        self.scopes_before.resize(scope.open / BLOCK + 1, self.scopes.len() as u32);
        self.scopes.push(scope);
    }

    /// The index of the first scope that opens at this token or later.
    pub fn first_scope_from(&self, at: usize) -> usize {
        let Some(&first) = self.scopes_before.get(at / BLOCK) else { return self.scopes.len() };
        first as usize
            + self.scopes[first as usize..].iter().take_while(|scope| scope.open < at).count()
    }

    pub fn scope_opened_by(&self, brace: usize) -> &Scope {
        &self.scopes[self.scope_index(brace, true)]
    }

    /// The innermost scope around a token. A directive's tokens are in the file's.
    pub fn scope_at(&self, at: usize) -> &Scope {
        &self.scopes[self.scope_index(at, false)]
    }

    /// The scopes around a token, from the innermost out to the file.
    pub fn scopes_around(&self, at: usize) -> impl Iterator<Item = &Scope> {
        std::iter::successors(Some(self.scope_at(at)), |scope| {
            (scope.open != 0).then(|| &self.scopes[scope.parent])
        })
    }

    /// The innermost function or lambda around a token.
    pub fn function_at(&self, at: usize) -> Option<&Scope> {
        (self.scopes_around(at))
            .find(|scope| matches!(scope.kind, ScopeKind::Function | ScopeKind::Lambda))
    }

    pub(super) fn classify(&self, statement: usize, open: usize) -> Scope {
        let parent = self.scope_index(open, false);
        let outer = &self.scopes[parent];
        let mut scope = Scope {
            kind: ScopeKind::Block,
            open,
            parent,
            statement,
            head: statement,
            ..Scope::file()
        };
        let is_nested = outer.kind == ScopeKind::Initializer
            || self.enclosing(open).is_some_and(|bracket| bracket != outer.open);
        let starts_type = |at| self.is_word(at, Keyword::Class) || self.is_word(at, Keyword::Enum);
        if let Some((capture, parameters)) = self.lambda_before(open) {
            (scope.kind, scope.head, scope.parameters) = (ScopeKind::Lambda, capture, parameters);
        } else if is_nested {
            scope.kind = ScopeKind::Initializer;
        } else if !outer.in_function || starts_type(statement) || starts_type(statement + 1) {
            self.read_head(&mut scope);
        } else if self.is_any(open - 1, b"=,>]") || self.text(open - 1) == b"return" {
            scope.kind = ScopeKind::Initializer;
        }
        scope.in_function = match scope.kind {
            ScopeKind::Function | ScopeKind::Lambda => true,
            ScopeKind::Block | ScopeKind::Initializer => outer.in_function,
            _ => false,
        };
        scope
    }

    /// The `[` and the `(` of the lambda whose body this brace opens.
    fn lambda_before(&self, open: usize) -> Option<(usize, Option<usize>)> {
        const LONGEST_SUFFIX: usize = 24;
        let (mut at, mut parameters) = (open - 1, None);
        for _ in 0..LONGEST_SUFFIX {
            match self.kind(at) {
                Kind::Punct(b']') => {
                    let capture = self.partner(at)?;
                    let is_subscript = self.is_any(capture - 1, b")]")
                        || self.is(capture + 1, b'[')
                        || match self.kind(capture - 1) {
                            Kind::Name | Kind::Punct(b'>') => true,
                            Kind::Word(_) => self.text(capture - 1) != b"return",
                            _ => false,
                        };
                    return (!is_subscript).then_some((capture, parameters));
                }
                Kind::Punct(b')') => {
                    at = self.partner(at)?;
                    parameters = Some(at);
                }
                Kind::Punct(b'>') => at = self.opening_angle(at)?,
                Kind::Word(Keyword::Other | Keyword::Switch) => return None,
                Kind::Name | Kind::Word(_) | Kind::Scope | Kind::Arrow => {}
                Kind::Punct(b'*' | b'&') => {}
                _ => return None,
            }
            at -= 1;
        }
        None
    }

    /// The braces hold no keyword and no `;`, as a class's members would.
    fn holds_only_values(&self, open: usize) -> bool {
        let mut inside = (open..).take(LONGEST_LOOK);
        let end = inside
            .find(|&at| matches!(self.kind(at), Kind::Word(_) | Kind::Punct(b';') | Kind::End));
        end.is_some_and(|end| self.is(end - 1, b'}'))
    }

    fn read_head(&self, scope: &mut Scope) {
        let open = scope.open;
        let mut type_keyword = None;
        let mut at = scope.statement;
        for _ in 0..LONGEST_LOOK {
            if at >= open {
                break;
            }
            match self.kind(at) {
                Kind::Word(Keyword::Namespace) => {
                    scope.kind = ScopeKind::Namespace;
                    scope.head = at;
                    scope.name = self.is_name(open - 1).then_some(open - 1);
                    return;
                }
                Kind::Word(Keyword::Extern) if at + 2 == open => {
                    scope.kind = ScopeKind::Namespace;
                    return;
                }
                Kind::Word(keyword @ (Keyword::Class | Keyword::Enum))
                    if type_keyword.is_none() =>
                {
                    type_keyword = Some(at);
                    scope.kind = match keyword {
                        Keyword::Enum => ScopeKind::Enum,
                        _ => ScopeKind::Class,
                    };
                    (scope.name, scope.parameters) = (None, None);
                }
                Kind::Word(Keyword::Operator) => {
                    scope.name = Some(at);
                    at = (at + 2..open).take(16).find(|&at| self.is(at, b'(')).unwrap_or(at);
                    (scope.kind, scope.parameters) = (ScopeKind::Function, Some(at));
                }
                // `struct Type variable{`, unless the first name is spelled like a macro.
                Kind::Name
                    if at + 1 == open
                        && type_keyword == Some(at - 2)
                        && self.text(at) != b"final"
                        && self.is_name(at - 1)
                        && self.text(at - 1)[0].is_ascii_lowercase()
                        && self.holds_only_values(open) =>
                {
                    (scope.kind, scope.name) = (ScopeKind::Initializer, None);
                }
                Kind::Name
                    if matches!(scope.kind, ScopeKind::Class | ScopeKind::Enum)
                        && self.text(at) != b"final" =>
                {
                    scope.name = Some(at);
                }
                Kind::Punct(b'<') => at = self.closing_angle(at).unwrap_or(at),
                Kind::Punct(b'(') if type_keyword != Some(at - 2) => {
                    let name = match self.kind(at - 1) {
                        Kind::Punct(b'>') => self.opening_angle(at - 1).map_or(0, |open| open - 1),
                        _ => at - 1,
                    };
                    if self.is_name(name) {
                        scope.kind = ScopeKind::Function;
                        (scope.name, scope.parameters) = (Some(name), Some(at));
                    }
                }
                Kind::Punct(b'=') => {
                    scope.kind = ScopeKind::Initializer;
                    return;
                }
                // `public:` precedes the head; any other colon ends its first part.
                Kind::Punct(b':') if self.is_word(at - 1, Keyword::Other) => scope.head = at + 1,
                Kind::Punct(b':') if scope.kind != ScopeKind::Block => {
                    let initializes_member = self.is_name(open - 1) || self.is(open - 1, b'>');
                    if scope.kind == ScopeKind::Function && initializes_member {
                        scope.kind = ScopeKind::Initializer;
                    }
                    return;
                }
                Kind::Arrow if scope.kind == ScopeKind::Function => return,
                _ => {}
            }
            at = self.skip(at);
        }
    }
}
