//! The heads of functions, and what later declarations inherit from the first.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHasher;

use super::{Qualifiers, Unit};
use crate::syntax::{Keyword, Kind, LONGEST_LOOK, Scope, ScopeKind, Syntax};
use crate::table::Role;

/// A prototype or a template that has GPU qualifiers. Its name and parameters are hashes.
#[derive(Debug)]
pub struct Signature {
    pub name: u64,
    pub parameters: u64,
    pub arity: usize,
    pub qualifiers: Qualifiers,
    pub is_template: bool,
    pub is_prototype: bool,
}

/// Tokens of a function's declaration: the first, the name, and the `(`.
pub struct Head {
    pub start: usize,
    pub name: usize,
    pub parameters: usize,
}

pub fn signatures(unit: &Unit) -> Vec<Signature> {
    let syntax = &unit.syntax;
    let mut signatures = Vec::new();
    let mut done_until = 0;
    for hit in unit.hits_in(syntax.code()) {
        if hit.at > done_until
            && hit.entry.has_any(&[Role::Kernel, Role::Device])
            && let Some(head) = Head::around(syntax, hit.at)
        {
            done_until = head.parameters;
            if (head.is_template(syntax) || head.is_prototype(syntax))
                && !head.is_instance(syntax)
                && !syntax.has_directive_within(head.start, head.name)
                && unit.can_build(head.name)
            {
                signatures.push(head.signature(unit));
            }
        }
    }
    signatures
}

impl Head {
    pub fn of_definition(syntax: &Syntax, scope: &Scope) -> Option<Self> {
        let name = scope.name.filter(|&name| syntax.kind(name - 1) != Kind::Paste)?;
        Some(Self { start: scope.head, name, parameters: scope.parameters? })
    }

    /// The declaration that has this token before its name.
    pub fn around(syntax: &Syntax, token: usize) -> Option<Self> {
        let mut at = token;
        for _ in 0..LONGEST_LOOK {
            let (name, parameters) = match syntax.kind(at) {
                Kind::Word(Keyword::Operator) => {
                    (at, (at + 2..at + 8).find(|&at| syntax.is(at, b'('))?)
                }
                // `__launch_bounds__(256)` and its like come before the name.
                Kind::Name if let Some(open) = syntax.call_open(at) => match syntax.text(at) {
                    [b'_', b'_', .., b'_', b'_'] => {
                        at = syntax.skip(open);
                        continue;
                    }
                    _ => (at, open),
                },
                Kind::Punct(b';' | b'{' | b'}' | b'=' | b')') | Kind::End => return None,
                Kind::Punct(b'<') => {
                    at = syntax.closing_angle(at)? + 1;
                    continue;
                }
                _ => {
                    at = syntax.skip(at);
                    continue;
                }
            };
            return Some(Self { start: syntax.statement_start(token)?, name, parameters });
        }
        None
    }

    fn is_template(&self, syntax: &Syntax) -> bool {
        (self.start..self.name).take(8).any(|at| syntax.is_word(at, Keyword::Template))
    }

    fn is_prototype(&self, syntax: &Syntax) -> bool {
        let end = syntax.skip(self.parameters);
        syntax.is(end + usize::from(syntax.is_word(end, Keyword::Const)), b';')
    }

    /// An explicit instantiation or specialization of a function template.
    pub fn is_instance(&self, syntax: &Syntax) -> bool {
        let keyword = self.start + usize::from(syntax.is_word(self.start, Keyword::Extern));
        syntax.is_word(keyword, Keyword::Template)
            && (!syntax.is(keyword + 1, b'<') || syntax.is(keyword + 2, b'>'))
    }

    /// The first token after `template <...>`, `extern "C"` and attributes in brackets.
    pub fn specifiers(&self, syntax: &Syntax) -> usize {
        let mut at = self.start;
        while at < self.name {
            at = match syntax.kind(at) {
                Kind::Punct(b'<') => syntax.closing_angle(at).unwrap_or(at) + 1,
                Kind::Word(Keyword::Template | Keyword::Extern)
                | Kind::Text
                | Kind::Punct(b'[') => syntax.skip(at),
                _ => break,
            };
        }
        at.min(self.name)
    }

    /// Stands for the name together with its innermost class or namespace.
    pub fn name_key(&self, syntax: &Syntax) -> u64 {
        let first = self.name - usize::from(syntax.is(self.name - 1, b'~'));
        let owner = match (syntax.kind(first - 1), syntax.kind(first - 2)) {
            (Kind::Scope, Kind::Punct(b'>')) => syntax.opening_angle(first - 2).map(|at| at - 1),
            (Kind::Scope, _) => Some(first - 2),
            _ => (syntax.scopes_around(first))
                .filter(|scope| matches!(scope.kind, ScopeKind::Class | ScopeKind::Namespace))
                .find_map(|scope| scope.name),
        };
        let end = if syntax.is_name(self.name) { self.name + 1 } else { self.parameters };
        hash_of(syntax, owner.into_iter().chain(first..end))
    }

    pub fn signature(&self, unit: &Unit) -> Signature {
        let syntax = &unit.syntax;
        let mut parameters = syntax.arguments(self.parameters).unwrap_or_default();
        parameters.retain(|tokens| tokens.len() > 1 || syntax.text(tokens.start) != b"void");
        let types = parameters.iter().flat_map(|tokens| {
            let is_name =
                |at| at > tokens.start && syntax.is_name(at) && syntax.declaration_at(at).is_some();
            let before_default = tokens.clone().take_while(|&at| !syntax.is(at, b'='));
            before_default.filter(move |&at| !is_name(at)).chain([self.parameters])
        });
        let end = syntax.skip(self.parameters);
        let constness = syntax.is_word(end, Keyword::Const).then_some(end);
        let has = |role| unit.hits_in(self.start..self.name).iter().any(|hit| hit.entry.has(role));
        let kernel = has(Role::Kernel);
        Signature {
            name: self.name_key(syntax),
            parameters: hash_of(syntax, types.chain(constness)),
            arity: parameters.len(),
            qualifiers: Qualifiers {
                kernel,
                device: kernel || has(Role::Device),
                host: has(Role::Host),
            },
            is_template: self.is_template(syntax),
            is_prototype: self.is_prototype(syntax),
        }
    }
}

fn hash_of(syntax: &Syntax, tokens: impl Iterator<Item = usize>) -> u64 {
    let mut hasher = FxHasher::default();
    tokens.for_each(|at| syntax.text(at).hash(&mut hasher));
    hasher.finish()
}
