//! Name lookup: from a use to its declarations, in the file, its headers and the toolkit.
//!
//! A lookup gives every declaration that may be meant, since overloads are not resolved here and
//! `#if` branches may each declare the name.

use std::rc::Rc;

use super::exports::Export;
use super::types::Bindings;
use super::{Context, Type, Unit, toolkit};
use crate::syntax::{Hashed, Node, NodeKind, ScopeKind};
use crate::table::Role;

/// How many declarations of one name are looked at. It keeps time linear.
pub(super) const MOST_DECLARATIONS: usize = 64;

/// A declaration, with the template arguments by which it was reached.
#[derive(Clone, Debug)]
pub struct Symbol<'a> {
    pub node: Node<'a>,
    pub bindings: Bindings<'a>,
}

impl<'a> From<Node<'a>> for Symbol<'a> {
    fn from(node: Node<'a>) -> Self {
        Self { node, bindings: Bindings::default() }
    }
}

impl<'a> Unit<'a> {
    /// The declarations of a name in one block, list of parameters or macro that precede a token.
    #[inline]
    pub(super) fn locals<'s>(
        &self,
        scope: Node<'s>,
        name: Hashed,
        before: usize,
    ) -> impl Iterator<Item = Node<'s>> {
        scope.declarations_of(name).rev().take(MOST_DECLARATIONS).filter(move |local| {
            let [site, place] = [local.token(), before].map(|at| scope.syntax.start(at));
            site <= place
                && (self.can_build(local.token()) || !self.can_build(before))
                && !self.branches.exclude_each_other(site, place)
        })
    }
}

pub(super) fn is_local_scope(node: Node) -> bool {
    use NodeKind::*;
    matches!(node.kind(), Block | Control | Lambda | Template | Macro | Enum)
        || node.is(Declarator) && node.child(Parameters).is_some()
}

impl<'a> Context<'a> {
    /// The declarations of a name in all namespaces, or in all classes, of the project.
    pub fn declarations(&self, name: &'a [u8], kind: ScopeKind) -> Rc<[Node<'a>]> {
        let export = if kind == ScopeKind::Class { Export::InClass } else { Export::InNamespace };
        if let Some(known) = self.caches.declarations.borrow().get(&(name, export)) {
            return known.clone();
        }
        let units = std::iter::once(self.unit()).chain(self.exporters(name, export));
        let found = units.flat_map(|unit| {
            let all = unit.syntax.declarations_of(name, kind).take(4 * MOST_DECLARATIONS);
            all.filter(|node| unit.can_build(node.token()))
        });
        let found = self.node_list(found.take(4 * MOST_DECLARATIONS));
        self.caches.declarations.borrow_mut().insert((name, export), found.clone());
        found
    }

    /// Most names have no declaration, and those share one empty list.
    pub(super) fn node_list(&self, nodes: impl Iterator<Item = Node<'a>>) -> Rc<[Node<'a>]> {
        let nodes = Vec::from_iter(nodes);
        if nodes.is_empty() { self.caches.no_nodes.clone() } else { nodes.into() }
    }

    /// What a path means, apart from macros. `using` declarations are followed.
    pub fn resolve(&self, path: Node<'a>) -> Vec<Symbol<'a>> {
        const MOST_IMPORTS: usize = 16;
        let mut found = self.find(path);
        // Imports may name each other, as in `using ::abs;` beside `using std::abs;`.
        let mut followed = Vec::new();
        while let Some(nth) = found.iter().position(|it| it.node.is(NodeKind::UsingDeclaration)) {
            let imported = found.remove(nth).node.first_child().filter(|it| {
                *it != path && followed.len() < MOST_IMPORTS && !followed.contains(it)
            });
            followed.extend(imported);
            let more = imported.and_then(|it| self.guarded(|| self.find(it)));
            found.splice(nth..nth, more.unwrap_or_default());
        }
        found.truncate(MOST_DECLARATIONS);
        found
    }

    fn find(&self, path: Node<'a>) -> Vec<Symbol<'a>> {
        if !path.is(NodeKind::Path) {
            return Vec::new();
        }
        let name = path.name();
        if let Some(access) =
            path.parent().filter(|it| it.is(NodeKind::Member) && it.last_child() == Some(path))
        {
            return self.members(&self.object_type(access), name);
        }
        let mut found = match path.qualifier().map(|qualifier| self.named_type(qualifier)) {
            None if !path.is_global() => self.lookup(name, path),
            None | Some(Type::Unknown | Type::External(_)) => {
                self.in_namespaces(&self.declarations(name, ScopeKind::Namespace), path, true)
            }
            Some(owner) => return self.members(&owner, name),
        };
        found.retain(|symbol| !self.mimics_toolkit(symbol.node));
        if found.is_empty() { self.in_toolkit(path) } else { found }
    }

    /// The project's declarations that an unqualified name means at a node.
    pub fn lookup(&self, name: &'a [u8], from: Node<'a>) -> Vec<Symbol<'a>> {
        let found = self.in_scopes_around(name, from);
        if !found.is_empty() || toolkit::is_toolkit(from) {
            return found;
        }
        let candidates = self.declarations(name, ScopeKind::Namespace);
        if candidates.len() <= 1 {
            return self.in_namespaces(&candidates, from, false);
        }
        // The answer is the same throughout a namespace.
        let is_qualified = |it: Node| {
            it.is(NodeKind::Declarator) && it.declared_path().and_then(Node::qualifier).is_some()
        };
        let key =
            (name, from.ancestors().find(|&it| it.is(NodeKind::Namespace) || is_qualified(it)));
        let mut known = self.caches.in_namespaces.borrow_mut();
        known.entry(key).or_insert_with(|| self.in_namespaces(&candidates, from, false)).clone()
    }

    fn in_scopes_around(&self, name: &'a [u8], from: Node<'a>) -> Vec<Symbol<'a>> {
        let (unit, before) = (self.unit_of(from), from.token().max(from.first_token()));
        let (hashed, mut found, mut inner) = (Hashed::from(name), Vec::new(), from);
        for scope in from.ancestors() {
            match (is_local_scope(scope), unit) {
                (true, Some(unit)) => {
                    unit.locals(scope, hashed, before).for_each(|it| found.push(it.into()))
                }
                (true, None) => found.extend(scope.declarations_of(hashed).map(Symbol::from)),
                _ => {}
            }
            // A class's own name and its bases, and a function's name, are looked up outside it.
            let is_inside = || {
                !matches!(inner.kind(), NodeKind::Path | NodeKind::Base)
                    || inner == from
                        && scope.is(NodeKind::Declarator)
                        && scope.declared_path() != Some(from)
            };
            if found.is_empty()
                && matches!(scope.kind(), NodeKind::Class | NodeKind::Declarator)
                && is_inside()
                && let Some(class) = self.owner(scope)
            {
                found = self.members(&class, name);
                found.retain(|symbol| !is_constructor(symbol.node));
            }
            if !found.is_empty() {
                break;
            }
            inner = scope;
        }
        found
    }

    /// The class whose members are in sight inside a class, or inside a function defined outside one.
    pub fn owner(&self, scope: Node<'a>) -> Option<Type<'a>> {
        match scope.kind() {
            NodeKind::Class => Some(self.named_type(scope)),
            NodeKind::Declarator => Some(self.named_type(scope.declared_path()?.qualifier()?)),
            _ => None,
        }
    }

    /// The other declarations that have a declarator's name in the same class or namespace.
    pub fn redeclarations(
        &self,
        declarator: Node<'a>,
        is_wanted: impl Fn(Node<'a>) -> bool,
    ) -> Vec<Node<'a>> {
        let mut found = match self.owner(declarator) {
            Some(owner @ (Type::Class(..) | Type::OneOf(..))) => self
                .members(&owner, declarator.name())
                .iter()
                .map(|it| it.node)
                .filter(|&it| is_wanted(it))
                .collect(),
            _ => {
                let (all, own) = (
                    self.declarations(declarator.name(), ScopeKind::Namespace),
                    namespaces_of(declarator),
                );
                Vec::from_iter(all.iter().copied().filter(|&other| {
                    other != declarator && is_wanted(other) && namespaces_of(other) == own
                }))
            }
        };
        found.truncate(MOST_DECLARATIONS);
        found
    }

    /// The members by this name of a class, or of the first of its bases that has any.
    pub fn members(&self, owner: &Type<'a>, name: &[u8]) -> Vec<Symbol<'a>> {
        const MOST_CLASSES: usize = 16;
        let mut given = owner.alternatives().iter().rev().cloned();
        let (mut pending, mut found) = (Vec::new(), Vec::new());
        for _ in 0..MOST_CLASSES {
            match pending.pop().or_else(|| given.next()) {
                Some(Type::Class(class, bindings)) => {
                    let count = found.len();
                    let members = class.declarations_of(name).take(MOST_DECLARATIONS);
                    let members = members.filter(|&member| self.is_built(member));
                    found.extend(members.map(|node| Symbol { node, bindings: bindings.clone() }));
                    if found.len() == count {
                        pending.extend(
                            bases(class).map(|base| self.named_type(base).substituted(&bindings)),
                        );
                    }
                }
                Some(Type::Enum(enumeration)) => {
                    let enumerators = enumeration.children().take(4 * MOST_DECLARATIONS);
                    found.extend(enumerators.filter(|it| it.name() == name).map(Symbol::from));
                }
                Some(_) => {}
                None => break,
            }
        }
        found
    }

    /// A header exports the name, or the file declares it outside functions, in any configuration.
    pub fn is_declared_anywhere(&self, name: &[u8]) -> bool {
        let is_own = |kind| self.syntax.declarations_of(name, kind).next().is_some();
        self.macro_named(name).is_some()
            || is_own(ScopeKind::Namespace)
            || is_own(ScopeKind::Class)
            || self.is_exported(name, Export::InNamespace)
            || self.is_exported(name, Export::InClass)
    }

    /// Some class of the project's or of the toolkit's has a template by this name.
    pub fn has_member_template(&self, name: &'a [u8]) -> bool {
        let of_toolkit = toolkit::declarations().declarations_of(name, ScopeKind::Class);
        let own = self.declarations(name, ScopeKind::Class);
        own.iter().copied().chain(of_toolkit).any(|it| it.template().is_some())
    }

    pub fn is_built(&self, node: Node<'a>) -> bool {
        self.unit_of(node).is_none_or(|unit| unit.can_build(node.first_token()))
    }

    /// Those of the candidates that are visible from a node, and lie in the innermost namespace.
    fn in_namespaces(
        &self,
        candidates: &[Node<'a>],
        from: Node<'a>,
        is_qualified: bool,
    ) -> Vec<Symbol<'a>> {
        match candidates {
            [] => return Vec::new(),
            &[only] if !is_qualified && namespaces_of(only).is_empty() => return vec![only.into()],
            _ => {}
        }
        let is_global = is_qualified && from.is_global();
        let around = if is_global { Vec::new() } else { namespaces_around(from) };
        let written = if is_qualified { self.qualifiers_written(from) } else { Vec::new() };
        let depth = |candidate: Node<'a>| {
            let namespaces = namespaces_of(candidate);
            match namespaces.strip_suffix(&written[..])? {
                outer if around.starts_with(outer) => Some(outer.len()),
                outer => outer.last().filter(|last| self.opens_namespace(last)).map(|_| 0),
            }
        };
        let visible: Vec<_> = candidates.iter().filter_map(|&it| Some((depth(it)?, it))).collect();
        let deepest = visible.iter().map(|&(depth, _)| depth).max();
        visible
            .into_iter()
            .filter(|&(depth, _)| Some(depth) == deepest)
            .map(|(_, it)| it.into())
            .collect()
    }

    fn in_toolkit(&self, path: Node<'a>) -> Vec<Symbol<'a>> {
        let declarations = |name| {
            Vec::from_iter(toolkit::declarations().declarations_of(name, ScopeKind::Namespace))
        };
        let candidates = declarations(path.name());
        if candidates.is_empty()
            && let Some(name) = self.original_name(path)
        {
            return declarations(name).into_iter().map(Symbol::from).collect();
        }
        let found = self.in_namespaces(&candidates, path, true);
        // `std::size_t` and `std::sqrt` are the global ones.
        let is_standard = || {
            path.qualifier()
                .is_some_and(|it| it.qualifier().is_none() && !declarations(it.name()).is_empty())
        };
        if found.is_empty() && !candidates.is_empty() && is_standard() {
            return self.in_namespaces(&candidates, toolkit::declarations().root(), false);
        }
        found
    }

    /// The toolkit's name that a path stands for, if a port wrote it.
    pub(super) fn original_name(&self, path: Node<'a>) -> Option<&'a [u8]> {
        let table = self.unit().table;
        let original = match path.qualifier() {
            None if !table.has_role(path.name(), Role::IsTwin) => None,
            None => table.original(path.name()),
            Some(first) if first.name() != b"hipify" => None,
            Some(_) => table.original(&path.syntax.joined(path.name_tokens())),
        };
        Some(original?.0)
    }

    /// The names before the last `::` of a path, with an alias of a namespace spelled out.
    fn qualifiers_written(&self, path: Node<'a>) -> Vec<&'a [u8]> {
        let mut names: Vec<_> = path.segments().skip(1).map(Node::name).collect();
        names.reverse();
        if let Some(target) = names.first().and_then(|first| self.namespace_alias(first)) {
            names.splice(..1, target.split(|&byte| byte == b':').filter(|name| !name.is_empty()));
        }
        names
    }
}

pub(super) fn bases(class: Node) -> impl Iterator<Item = Node> {
    let head = class.children().take_while(|it| {
        matches!(
            it.kind(),
            NodeKind::Attribute | NodeKind::Path | NodeKind::Pasted | NodeKind::Base
        )
    });
    head.filter(|it| it.is(NodeKind::Base)).filter_map(Node::first_child)
}

pub(super) fn is_constructor(member: Node) -> bool {
    member.parameters().is_some()
        && member.scope().is_some_and(|class| class.name() == member.name())
}

/// The namespaces around a node, the outermost first. The qualifiers of a declarator count too.
fn namespaces_around(node: Node<'_>) -> Vec<&[u8]> {
    let mut names = Vec::new();
    for outer in node.ancestors() {
        let skipped = match outer.kind() {
            NodeKind::Namespace if outer.syntax.text(outer.first_token()) != b"inline" => 0,
            NodeKind::Declarator => 1,
            _ => continue,
        };
        let path = outer.declared_path().filter(|path| !path.contains(node));
        names.extend(path.into_iter().flat_map(Node::segments).skip(skipped).map(Node::name));
    }
    names.reverse();
    names
}

/// The namespaces and classes that qualify a declaration's name, the outermost first.
pub(super) fn namespaces_of(declaration: Node<'_>) -> Vec<&[u8]> {
    let mut names = namespaces_around(declaration);
    let count = names.len();
    if !declaration.is(NodeKind::UsingDeclaration) && !declaration.is(NodeKind::NamespaceAlias) {
        let path = declaration.declared_path().filter(|path| path.token() == declaration.token());
        names.extend(path.into_iter().flat_map(Node::segments).skip(1).map(Node::name));
        names[count..].reverse();
    }
    names
}
