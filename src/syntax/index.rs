//! Which names a tree declares, and in which scope.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::tree::NONE;
use super::{DirectiveKind, Keyword, Kind, Node, NodeKind, Syntax};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declared {
    Macro,
    Namespace,
    /// A class, an enumeration, an alias or a template's parameter.
    Type,
    Function,
    /// A variable, a parameter, a field or an enumerator.
    Value,
    /// `using a::name`, which stands for whatever that is.
    Import,
}

#[derive(Clone, Copy, Debug, Hash, PartialEq, Eq, PartialOrd, Ord)]
pub enum ScopeKind {
    Namespace,
    Class,
    /// A block, a list of parameters, or a macro's body.
    Local,
}

/// A namespace may be opened many times, so all of them count as one scope.
const ANY_NAMESPACE: u32 = NONE;
/// A member is listed under its class, and also under this.
const ANY_CLASS: u32 = NONE - 1;

#[derive(Clone, Copy, Default, PartialEq)]
struct Key {
    name: u32,
    /// The scope's node, or one of the two above.
    scope: u32,
}

/// A hash table whose buckets lie one after the other.
pub(super) struct Index {
    /// Each declaration's node. Within a bucket they are in the order of the text.
    declarations: Vec<(Key, u32)>,
    /// Where each bucket begins, and where the last one ends.
    bounds: Vec<u32>,
}

impl Index {
    fn new(all: &[(Key, u32)]) -> Self {
        // A lookup asks every scope around it, and most have nothing, so most buckets are empty.
        let buckets = (2 * all.len()).next_power_of_two();
        let mut bounds = vec![0; buckets + 1];
        all.iter().for_each(|(key, _)| bounds[key.bucket(buckets)] += 1);
        let mut end = 0;
        for bound in &mut bounds {
            end += *bound;
            *bound = end;
        }
        let mut declarations = vec![Default::default(); all.len()];
        for &(key, id) in all.iter().rev() {
            let start = &mut bounds[key.bucket(buckets)];
            *start -= 1;
            declarations[*start as usize] = (key, id);
        }
        Self { declarations, bounds }
    }

    fn bucket_of(&self, key: Key) -> &[(Key, u32)] {
        let nth = key.bucket(self.bounds.len() - 1);
        &self.declarations[self.bounds[nth] as usize..self.bounds[nth + 1] as usize]
    }
}

pub fn hash_of(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Key {
    /// The count is a power of two.
    fn bucket(self, count: usize) -> usize {
        (self.name ^ self.scope.wrapping_mul(0x9e37_79b9).rotate_left(16)) as usize & (count - 1)
    }
}

/// A name with its hash, so that a lookup through many scopes works that out once.
#[derive(Clone, Copy)]
pub struct Hashed<'n> {
    text: &'n [u8],
    hash: u32,
}

impl<'n> From<&'n [u8]> for Hashed<'n> {
    fn from(text: &'n [u8]) -> Self {
        Self { text, hash: hash_of(text) as u32 }
    }
}

impl ScopeKind {
    fn of(scope: Option<Node>) -> Self {
        match scope {
            None => Self::Namespace,
            Some(scope) if scope.is(NodeKind::Class) => Self::Class,
            Some(_) => Self::Local,
        }
    }
}

impl<'a> Node<'a> {
    /// What the node declares under the name of its main token.
    pub fn declares(self) -> Option<Declared> {
        use NodeKind::*;
        Some(match self.kind() {
            _ if self.token() == 0 => return None,
            Macro => Declared::Macro,
            Namespace | NamespaceAlias => Declared::Namespace,
            Class | Enum | Alias | TypeParameter => Declared::Type,
            Enumerator | Binding | MacroParameter => Declared::Value,
            UsingDeclaration => Declared::Import,
            Declarator if self.parent()?.has_keyword(Keyword::Typedef) => Declared::Type,
            Declarator if self.parameters().is_some() => Declared::Function,
            Declarator => Declared::Value,
            _ => return None,
        })
    }

    /// As [`Self::declares`], without the work of telling what.
    fn declares_anything(self) -> bool {
        use NodeKind::*;
        let may_declare = matches!(
            self.kind(),
            Macro
                | Namespace
                | NamespaceAlias
                | Class
                | Enum
                | Alias
                | TypeParameter
                | Enumerator
                | Binding
                | MacroParameter
                | UsingDeclaration
                | Declarator
        );
        may_declare & (self.token() != 0)
    }

    /// The node that bounds where a declared name is visible. `None` stands for a namespace.
    pub fn scope(self) -> Option<Self> {
        use NodeKind::*;
        for node in self.ancestors() {
            match node.kind() {
                Parameters | TemplateParameters => return node.parent(),
                Block | Control | Macro => return Some(node),
                Class if !node.is_anonymous_member() => return Some(node),
                Enum if node.syntax.is_word(node.first_token() + 1, Keyword::Class) => {
                    return Some(node);
                }
                Namespace | Linkage => return None,
                _ => {}
            }
        }
        None
    }

    pub fn scope_kind(self) -> ScopeKind {
        ScopeKind::of(self.scope())
    }

    /// `union { int a; float b; };`, whose members belong to the scope around it.
    pub fn is_anonymous_member(self) -> bool {
        self.is(NodeKind::Class) && self.token() == 0 && self.next_sibling().is_none()
    }

    fn index(self) -> &'a Index {
        self.tree.index.get_or_init(|| {
            let mut all = Vec::with_capacity(self.tree.entries.len() / 4);
            // Which nodes declare is hard to predict, so they are picked out with no branch.
            let (mut ids, mut count) = (vec![0; self.tree.entries.len()], 0);
            for id in 0..ids.len() as u32 {
                ids[count] = id;
                count += usize::from(Self { id, ..self }.declares_anything());
            }
            let nodes = ids[..count].iter().map(|&id| Self { id, ..self });
            for node in nodes.filter(|it| !it.is(NodeKind::Macro)) {
                let (name, scope) = (Hashed::from(node.name()).hash, node.scope());
                all.push((Key { name, scope: scope.map_or(ANY_NAMESPACE, |it| it.id) }, node.id));
                if ScopeKind::of(scope) == ScopeKind::Class {
                    all.push((Key { name, scope: ANY_CLASS }, node.id));
                }
            }
            Index::new(&all)
        })
    }

    #[inline]
    fn indexed(self, name: Hashed, scope: u32) -> impl DoubleEndedIterator<Item = Self> {
        let key = Key { name: name.hash, scope };
        let same = self.index().bucket_of(key).iter().filter(move |(other, _)| *other == key);
        same.map(move |&(_, id)| Self { id, ..self }).filter(move |it| it.name() == name.text)
    }

    /// The declarations of a name whose [scope](Self::scope) this node is, in order.
    #[inline]
    pub fn declarations_of<'n>(
        self,
        name: impl Into<Hashed<'n>>,
    ) -> impl DoubleEndedIterator<Item = Self> {
        self.indexed(name.into(), self.id)
    }
}

impl<'a> Syntax<'a> {
    /// The declarations of a name in any namespace, or in any class, outside functions.
    pub fn declarations_of(
        &'a self,
        name: &[u8],
        kind: ScopeKind,
    ) -> impl Iterator<Item = Node<'a>> {
        let scope = if kind == ScopeKind::Class { ANY_CLASS } else { ANY_NAMESPACE };
        self.root().indexed(name.into(), scope)
    }

    /// All that the file declares in namespaces and classes, in no order.
    pub fn shared_declarations(&'a self) -> impl Iterator<Item = (ScopeKind, Node<'a>)> {
        let root = self.root();
        root.index().declarations.iter().filter_map(move |&(key, id)| match key.scope {
            ANY_NAMESPACE => Some((ScopeKind::Namespace, Node { id, ..root })),
            ANY_CLASS => Some((ScopeKind::Class, Node { id, ..root })),
            _ => None,
        })
    }

    /// The index of each `#define` and `#undef` of a name that is lower than `before`, in order.
    pub fn definitions_of(
        &self,
        name: &[u8],
        before: usize,
    ) -> impl DoubleEndedIterator<Item = usize> {
        let name_of = |index: usize| self.text(self.directives[index].tokens.start);
        let macros = self.macro_index.get_or_init(|| {
            let defines = |&index: &usize| {
                matches!(self.directives[index].kind, DirectiveKind::Define | DirectiveKind::Undef)
            };
            let indexes = (0..self.directives.len()).filter(defines);
            let mut macros: Vec<_> =
                indexes.map(|index| (hash_of(name_of(index)), index)).collect();
            macros.sort_unstable();
            macros
        });
        let hash = hash_of(name);
        let macros = &macros[macros.partition_point(|&(other, _)| other < hash)..];
        let macros = &macros[..macros.partition_point(|&entry| entry < (hash, before))];
        macros.iter().map(|&(_, index)| index).filter(move |&index| name_of(index) == name)
    }

    /// The node that declares the name at this token.
    pub fn declaration_at(&'a self, name: usize) -> Option<Node<'a>> {
        if !self.may_be_declared(name) {
            return None;
        }
        let mut around = self.node_at(name).and_ancestors().take(6);
        around.find(|node| node.token() == name && node.declares().is_some())
    }

    /// Most names are plainly uses, which their neighbours show without a parse.
    pub fn may_be_declared(&self, name: usize) -> bool {
        let (before, after) = (name - 1, name + 1);
        let in_parentheses = || self.enclosing(name).filter(|&open| self.is(open, b'('));
        match self.kind(before) {
            _ if self.directive_of(name).is_some_and(|it| it.kind != DirectiveKind::Define) => {
                false
            }
            Kind::End => name > self.code().end,
            Kind::Punct(b'(' | b',')
                if self.directive_of(name).is_some_and(|it| name < self.macro_body(it).start) =>
            {
                true
            }
            _ if self.is_any(after, b".*&+-/")
                || matches!(self.kind(after), Kind::Scope | Kind::Arrow) =>
            {
                false
            }
            // A type or a qualifier is followed by more of the declaration.
            _ if self.is_name(after)
                && !super::is_macro_like(self.text(after))
                && self.is_any(after + 1, b"(;=,)[{")
                && !self.text(after).ends_with(b"__")
                && self.text(after) != b"final" =>
            {
                false
            }
            _ if self.text(name).ends_with(b"__") => self.is_word(before, Keyword::Class),
            _ if matches!(self.kind(after), Kind::Word(keyword) if !matches!(keyword, Keyword::Attribute | Keyword::Asm)) => {
                false
            }
            Kind::Word(Keyword::Other | Keyword::Case) => false,
            Kind::Word(Keyword::Namespace) => !self.is_word(before - 1, Keyword::Using),
            Kind::Word(_) | Kind::Name | Kind::Punct(b'>' | b'[') => true,
            Kind::Punct(b'}' | b')' | b']') => {
                !self.is(after, b'(') || self.is(self.skip(after), b'{')
            }
            Kind::Punct(b'*' | b'&') => {
                self.kind(before - 1) != Kind::Number
                    && !self.is_any(before - 1, b")]=")
                    && (!self.is(before - 1, b'(')
                        || self.is(after, b')') && self.is_any(after + 1, b"(["))
                    && !self.is_any(before - 2, b"=+-/[.")
            }
            Kind::Punct(b',') => in_parentheses().is_none_or(|open| self.text(open - 1) == b"for"),
            Kind::Punct(b'{') => self.is_any(after, b",=}"),
            Kind::Punct(b'(') => self.is(after, b')') && self.is(after + 1, b'('),
            Kind::Punct(b'.') => self.is(before - 1, b'.'),
            _ => false,
        }
    }
}
