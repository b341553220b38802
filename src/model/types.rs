//! The declared types of the variables in one file.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::Context;
use crate::syntax::{Declaration, Declared, Kind};

/// How many declarations of one name are looked at. It keeps time linear.
const MOST_RIVALS: usize = 64;

const SHELVES: usize = 64;

/// Each name's declarations, in order, with their tokens.
type Shelf<'a> = FxHashMap<&'a [u8], Vec<(usize, Declaration)>>;

/// Few names are ever asked for, so they are split over shelves that are filled on demand.
pub struct TypeIndex<'a> {
    /// For each token the shelf of its name, or a number that no shelf has.
    shelf_of_token: Vec<u8>,
    shelves: [OnceCell<Shelf<'a>>; SHELVES],
}

fn shelf_of(name: &[u8]) -> u8 {
    let ends = name.first().into_iter().chain(name.last());
    (ends.fold(name.len(), |sum, &byte| sum * 5 + usize::from(byte)) % SHELVES) as u8
}

/// A type as it is written, past the file's own typedefs.
#[derive(Clone, Copy, Debug)]
pub struct Type {
    /// The last token of its name.
    pub name: usize,
    pub indirection: usize,
}

impl<'a> Context<'a> {
    fn declarations_of(&self, name: &[u8]) -> &[(usize, Declaration)] {
        let syntax = &self.unit().syntax;
        let TypeIndex { shelf_of_token, shelves } = self.types.get_or_init(|| {
            let mut shelf_of_token = vec![u8::MAX; syntax.all().end];
            for at in syntax.of_kinds(syntax.all(), [Kind::Name]) {
                shelf_of_token[at] = shelf_of(syntax.text(at));
            }
            TypeIndex { shelf_of_token, shelves: [const { OnceCell::new() }; SHELVES] }
        });
        let index = shelves[usize::from(shelf_of(name))].get_or_init(|| {
            let mut index = Shelf::default();
            for at in memchr::memchr_iter(shelf_of(name), shelf_of_token) {
                if let Some(declaration) = syntax.declaration_at(at).filter(|_| self.can_build(at))
                {
                    index.entry(syntax.text(at)).or_default().push((at, declaration));
                }
            }
            index
        });
        index.get(name).map_or(&[], Vec::as_slice)
    }

    /// The declaration that a name refers to, unless several that differ may be meant.
    pub fn declaration_of(&self, at: usize) -> Option<&(usize, Declaration)> {
        let syntax = &self.syntax;
        let all = self.declarations_of(syntax.text(at));
        let is_field = syntax.is_member_access(at);
        let earlier =
            all[..all.partition_point(|(site, _)| *site <= at)].iter().rev().take(MOST_RIVALS);
        let mut locals = earlier.filter(|(site, _)| {
            !is_field && syntax.local_extent(*site).is_some_and(|extent| extent.contains(&at))
        });
        if let Some(local) = locals.next() {
            return (self.branches.holds_until(syntax.start(local.0)) > syntax.start(at))
                .then_some(local);
        }
        let mut shared = all.iter().filter(|(site, _)| syntax.local_extent(*site).is_none());
        let first = (all.len() <= MOST_RIVALS).then(|| shared.next())??;
        let spelling = |(site, declaration): &(usize, Declaration)| {
            let macro_end = syntax.directive_of(*site).map(|define| define.tokens.end);
            (
                syntax.joined(self.type_words(declaration.type_name)),
                declaration.indirection,
                macro_end,
            )
        };
        shared.all(|other| spelling(other) == spelling(first)).then_some(first)
    }

    /// The type of a variable or a field, or what a function returns.
    pub fn type_of_name(&self, at: usize) -> Option<Type> {
        let (_, declaration) = self.declaration_of(at)?;
        let is_value = matches!(declaration.what, Declared::Value | Declared::Function)
            && declaration.type_name != 0;
        is_value.then(|| {
            self.past_typedefs(Type {
                name: declaration.type_name,
                indirection: declaration.indirection,
            })
        })
    }

    pub fn past_typedefs(&self, mut found: Type) -> Type {
        for _ in 0..8 {
            match self.syntax.is_name(found.name).then(|| self.declaration_of(found.name)).flatten()
            {
                Some((_, alias))
                    if alias.what == Declared::Type
                        && alias.type_name != 0
                        && !self.syntax.is(alias.type_name, b'}') =>
                {
                    found = Type {
                        name: alias.type_name,
                        indirection: found.indirection + alias.indirection,
                    };
                }
                _ => break,
            }
        }
        found
    }

    /// The type of `name` or `name[i][j]`, given its last token.
    pub fn type_of_operand(&self, last: usize) -> Option<Type> {
        let (mut at, mut subscripts) = (last, 0);
        while self.syntax.is(at, b']') && subscripts < 8 {
            (at, subscripts) = (self.syntax.partner(at)? - 1, subscripts + 1);
        }
        let found = self.type_of_name(at).filter(|_| self.syntax.is_name(at))?;
        Some(Type { indirection: found.indirection.checked_sub(subscripts)?, ..found })
    }

    /// `const` or `constexpr` stands just before this type.
    pub fn is_read_only(&self, last: usize) -> bool {
        let first = self.type_words(last).start;
        (first - 1..=first).any(|at| matches!(self.syntax.text(at), b"const" | b"constexpr"))
    }

    /// All of `unsigned long long`, given its last word.
    pub fn type_words(&self, last: usize) -> std::ops::Range<usize> {
        let is_word = |at: &usize| {
            matches!(
                self.syntax.kind(*at),
                Kind::Word(crate::syntax::Keyword::Type | crate::syntax::Keyword::Const)
            )
        };
        let words = (0..=last).rev().take(6).take_while(is_word).count();
        last + 1 - words.max(1)..last + 1
    }
}
