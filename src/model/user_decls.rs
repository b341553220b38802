//! The names that a project declares itself although the table knows them.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::symbols::{is_local_scope, namespaces_of};
use super::{Context, Hit, Reach, Unit};
use crate::syntax::{Declared, Keyword, Kind, Node, NodeKind, ScopeKind, hash_of};
use crate::table::{Only, Role};

/// Which of a file's hits are declarations.
#[derive(Default)]
pub struct Sites {
    /// In order.
    tokens: Vec<usize>,
    /// The hashes of the names that are declared inside functions and macros.
    local: FxHashSet<u64>,
    /// The same for those outside, and for those of them that do not mimic the toolkit's.
    pub shared: FxHashSet<u64>,
    pub original: FxHashSet<u64>,
}

/// A declaration of the project's, outside any function.
#[derive(Clone, Copy)]
pub struct UserDecl<'a> {
    pub node: Node<'a>,
    pub what: Declared,
    /// It is in no class and in no namespace that has a name.
    pub is_global: bool,
    /// It stands for the toolkit's name where that is absent, as a fallback or a prototype does.
    pub mimics_toolkit: bool,
}

impl Sites {
    pub fn of(unit: &Unit) -> Self {
        let mut sites = Self::default();
        let bits = |roles: &[Role]| roles.iter().fold(0, |bits, role| bits | role.bit());
        // A field's name means nothing without its object, and no rule asks if `time` is a local.
        let fields = bits(&[Role::IsMember, Role::ThrowsOnHost, Role::Waits, Role::Polls])
            | bits(&[Role::ThreadRank, Role::InComplexHeader]);
        let library =
            bits(&[Role::IsUnasked, Role::RuntimeBrings, Role::GlobalOnDevice, Role::ExactMath]);
        let called = LazyCell::new(|| {
            let syntax = &unit.syntax;
            let may_be_call = |at| syntax.is_any(at + 1, b"(<") || syntax.kind(at + 1) == Kind::End;
            let names = unit.hits.iter().map(|hit| hit.at).filter(|&at| may_be_call(at));
            FxHashSet::from_iter(names.map(|at| syntax.text(at)))
        });
        for &Hit { at, entry } in unit.hits.iter().filter(|hit| hit.entry.roles() & !fields != 0) {
            if !unit.syntax.may_be_declared(at) {
                continue;
            }
            // A local such as `y0` hides nothing from a row that holds only for calls, unless it is called.
            let is_for_calls = entry.roles() == Role::HasRows.bit() | Role::Trigger.bit()
                && unit.table.rows(entry).all(|row| row.only == Some(Only::Call));
            if is_for_calls
                && !called.contains(unit.syntax.text(at))
                && unit.syntax.outer_node_at(at).is(NodeKind::Deferred)
            {
                continue;
            }
            let is_library = entry.roles() & !(fields | library) == 0;
            let is_function = || unit.syntax.is_called(at) || at > unit.syntax.code().end;
            if is_library
                && (!is_function() || unit.syntax.outer_node_at(at).is(NodeKind::Deferred))
            {
                continue;
            }
            let declaration = unit.syntax.declaration_at(at);
            let Some(node) = declaration.filter(|node| !node.is(NodeKind::UsingDeclaration)) else {
                continue;
            };
            let name = hash_of(node.name());
            sites.tokens.push(at);
            if node.scope_kind() == ScopeKind::Local {
                sites.local.insert(name);
            } else if unit.can_build(at) {
                sites.shared.insert(name);
                let is_original = !unit.mimics_toolkit(node) || unit.defines_as_hip(node);
                sites.original.extend(is_original.then_some(name));
            }
        }
        sites
    }
}

impl Unit<'_> {
    /// The token is a name of the table's that the file declares here.
    pub fn is_declared_at(&self, at: usize) -> bool {
        self.sites.tokens.binary_search(&at).is_ok()
    }

    /// The token is a name of the table's, and means a parameter or a local here.
    pub fn is_local(&self, at: usize) -> bool {
        let name = self.syntax.text(at);
        let declares = |scope: Node| {
            is_local_scope(scope) && self.locals(scope, name.into(), at).next().is_some()
        };
        !self.sites.local.is_empty()
            && self.sites.local.contains(&hash_of(name))
            && self.syntax.kind(at - 1) != Kind::Scope
            && self.syntax.node_at(at).ancestors().any(declares)
    }

    pub(super) fn mimics_toolkit(&self, declaration: Node) -> bool {
        let branch = self.branch(declaration.token());
        let specifiers = declaration.parent().filter(|_| declaration.is(NodeKind::Declarator));
        let written = specifiers
            .or_else(|| declaration.child(NodeKind::TypeId))
            .and_then(Node::type_specifier);
        let written = written
            .map(|it| it.of_kind(NodeKind::Elaborated).and_then(Node::last_child).unwrap_or(it));
        let has_toolkit_type = written.is_some_and(|it| {
            let is_redeclared = || {
                self.syntax.declarations_of(it.name(), ScopeKind::Namespace).any(|other| {
                    self.branch(other.token()).reach == Reach::On && other != declaration
                })
            };
            it.is(NodeKind::Path) && self.has_role(it.token(), Role::HasRows) && !is_redeclared()
        });
        let is_extern_c = || {
            let names_linkage = |at| {
                self.syntax.is_word(at, Keyword::Extern) && self.syntax.kind(at + 1) == Kind::Text
            };
            declaration
                .ancestors()
                .take(2)
                .any(|it| !it.is(NodeKind::File) && names_linkage(it.first_token()))
        };
        is_global(declaration)
            && !branch.amd_only
            && match declaration.declares() {
                _ if branch.reach != Reach::On => true,
                Some(Declared::Type) => has_toolkit_type,
                Some(Declared::Function) => {
                    has_toolkit_type && declaration.body().is_none() && is_extern_c()
                }
                _ => false,
            }
    }

    /// `#define cudaMalloc hipMalloc` is the project's own port.
    pub(super) fn defines_as_hip(&self, declaration: Node) -> bool {
        declaration.is(NodeKind::Macro)
            && self.hits_in(declaration.tokens()).iter().any(|hit| hit.entry.has(Role::Hip))
    }
}

fn is_global(declaration: Node) -> bool {
    declaration.scope().is_none() && namespaces_of(declaration).is_empty()
}

impl<'a> Context<'a> {
    /// The project declares this name of the table's somewhere that the file can see.
    pub fn declares(&self, name: &[u8]) -> bool {
        if self.sites.shared.is_empty() && self.declaring.is_empty() {
            return false;
        }
        let name = hash_of(name);
        let in_headers = || self.declaring.iter().any(|facts| facts.declared.contains(&name));
        self.sites.shared.contains(&name)
            || *self.caches.declared.borrow_mut().entry(name).or_insert_with(in_headers)
    }

    /// The same, for a meaning of its own.
    pub fn declares_anew(&self, name: &[u8]) -> bool {
        let name = hash_of(name);
        self.sites.original.contains(&name)
            || self.declaring.iter().any(|facts| facts.original.contains(&name))
    }

    /// The declaration gives a name of the table's the meaning that the toolkit gives it.
    pub(super) fn mimics_toolkit(&self, declaration: Node<'a>) -> bool {
        self.declares(declaration.name())
            && self.unit_of(declaration).is_some_and(|unit| unit.mimics_toolkit(declaration))
    }

    /// The table's name at this token is the project's: a local, or a declaration that `counts`.
    pub fn is_user_declared(&self, at: usize, counts: impl Fn(UserDecl<'a>) -> bool) -> bool {
        let name = self.syntax.text(at);
        if self.is_local(at) || !self.declares(name) {
            return self.is_local(at);
        }
        let from = self.syntax.node_at(at);
        let inner = self.lookup(name, from).into_iter().map(|symbol| symbol.node);
        let inner = inner.filter(|_| self.syntax.kind(at - 1) != Kind::Scope);
        let global = self.declarations(name, ScopeKind::Namespace);
        let global = global.iter().copied().filter(|&node| is_global(node));
        let macros = self.definitions(name);
        let site = self.syntax.declaration_at(at).filter(|_| self.can_build(at));
        inner.chain(global).chain(macros.iter().copied()).chain(site).any(|node| {
            let Some(what) = node.declares().filter(|&what| what != Declared::Import) else {
                return false;
            };
            let found = UserDecl {
                node,
                what,
                is_global: is_global(node),
                mimics_toolkit: self.mimics_toolkit(node),
            };
            // A global overload joins the toolkit's, and so hides it only from calls that it can take.
            let is_overload = found.is_global && what == Declared::Function;
            let takes_call = || {
                self.syntax
                    .call_of(at)
                    .is_none_or(|call| super::calls::takes(node, call.arguments().count()))
            };
            counts(found) && (!is_overload || takes_call())
        })
    }
}
