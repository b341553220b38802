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

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    name: u32,
    kind: ScopeKind,
    /// The scope's node. A namespace may be opened many times, so all of them count as one.
    scope: u32,
}

pub(super) struct Index {
    /// Each declaration's node, in the order of the keys.
    keys: Vec<(Key, u32)>,
    /// A bit for each name and scope. A lookup asks every scope around it, and most have nothing.
    filter: Vec<u64>,
}

impl Index {
    fn new(mut keys: Vec<(Key, u32)>) -> Self {
        keys.sort_unstable();
        let mut index = Self { filter: vec![0; (keys.len() / 4 + 1).next_power_of_two()], keys };
        for nth in 0..index.keys.len() {
            let (word, bit) = index.place(index.keys[nth].0);
            index.filter[word] |= bit;
        }
        index
    }

    fn place(&self, key: Key) -> (usize, u64) {
        let mixed = key.name.wrapping_add(key.scope.wrapping_mul(0x9e37_79b9)) as usize;
        ((mixed / 64) & (self.filter.len() - 1), 1 << (mixed % 64))
    }

    fn may_have(&self, key: Key) -> bool {
        let (word, bit) = self.place(key);
        self.filter[word] & bit != 0
    }

    fn between(&self, first: Key, last: Key) -> &[(Key, u32)] {
        let keys = &self.keys[self.keys.partition_point(|(key, _)| *key < first)..];
        &keys[..keys.partition_point(|(key, _)| *key <= last)]
    }
}

pub fn hash_of(name: &[u8]) -> u64 {
    FxBuildHasher.hash_one(name)
}

impl Key {
    fn new(name: &[u8], scope: Option<Node>) -> Self {
        Self {
            name: hash_of(name) as u32,
            kind: ScopeKind::of(scope),
            scope: scope.map_or(NONE, |it| it.id),
        }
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
        self.token() != 0 && (self.is(NodeKind::Declarator) || self.declares().is_some())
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
        let build = || {
            let nodes = (0..self.tree.entries.len() as u32).filter_map(|id| self.with_id(id));
            let declarations =
                nodes.filter(|node| !node.is(NodeKind::Macro) && node.declares_anything());
            Index::new(declarations.map(|it| (Key::new(it.name(), it.scope()), it.id)).collect())
        };
        self.tree.index.get_or_init(build)
    }

    fn indexed(self, name: &[u8], first: Key, last: Key) -> impl DoubleEndedIterator<Item = Self> {
        let index = self.index();
        let is_absent = first == last && !index.may_have(first);
        let keys = if is_absent { &[] } else { index.between(first, last) };
        keys.iter().filter_map(move |&(_, id)| self.with_id(id)).filter(move |it| it.name() == name)
    }

    /// The declarations of a name whose [scope](Self::scope) this node is, in order.
    pub fn declarations_of(self, name: &[u8]) -> impl DoubleEndedIterator<Item = Self> {
        let key = Key::new(name, Some(self));
        self.indexed(name, key, key)
    }
}

impl<'a> Syntax<'a> {
    /// The declarations of a name in any namespace, or in any class, outside functions.
    pub fn declarations_of(
        &'a self,
        name: &[u8],
        kind: ScopeKind,
    ) -> impl Iterator<Item = Node<'a>> {
        let key = Key { kind, ..Key::new(name, None) };
        let first = if kind == ScopeKind::Namespace { key } else { Key { scope: 0, ..key } };
        self.root().indexed(name, first, key)
    }

    /// All that the file declares in namespaces and classes.
    pub fn shared_declarations(&'a self) -> impl Iterator<Item = (ScopeKind, Node<'a>)> {
        let root = self.root();
        let is_parameter = |node: Node| node.parent().is_some_and(|it| it.is(NodeKind::Parameter));
        let declarations =
            root.subtree().filter(move |&it| it.declares_anything() && !is_parameter(it));
        declarations
            .map(|node| (node.scope_kind(), node))
            .filter(|&(kind, _)| kind != ScopeKind::Local)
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
