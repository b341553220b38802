//! Decides which tokens name something of the toolkit's, and by which row.

use std::borrow::Cow;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Context, Hit, Type, Unit, UserDecl};
use crate::file_kind::FileKind;
use crate::syntax::{Declared, DirectiveKind, Kind, Node, NodeKind};
use crate::table::schema::is_identifier;
use crate::table::{Entry, Mapping, Only, Role, Verdict};

#[derive(Clone)]
pub struct Use<'a> {
    /// The first token of the qualified name, and the last.
    pub first: usize,
    pub name: usize,
    pub mapping: &'a Mapping,
    pub verdict: Verdict<'a>,
    /// What one of the user's patterns makes of the name.
    expansion: Option<String>,
}

impl<'a> Use<'a> {
    pub fn tokens(&self) -> Range<usize> {
        self.first..self.name + 1
    }

    pub fn target(&self) -> Option<Cow<'a, str>> {
        match (self.verdict, &self.expansion) {
            (_, Some(expansion)) => Some(expansion.clone().into()),
            (Verdict::Rename { target, .. }, _) => Some(target.into()),
            _ => None,
        }
    }
}

impl Unit<'_> {
    /// The name is used as the row's `only` asks.
    pub(super) fn fits(&self, row: &Mapping, at: usize) -> bool {
        let syntax = &self.syntax;
        match row.only {
            None => true,
            Some(Only::Call) => {
                let ends_macro =
                    syntax.kind(at + 1) == Kind::End && syntax.text(at).starts_with(b"__");
                syntax.is_called(at) || ends_macro
            }
            Some(Only::Namespace) => {
                use NodeKind::{Namespace, NamespaceAlias, UsingDirective};
                let names_namespace =
                    |node: Node| matches!(node.kind(), Namespace | NamespaceAlias | UsingDirective);
                syntax.kind(at + 1) == Kind::Scope
                    || syntax
                        .node_at(at)
                        .and_ancestors()
                        .take(2)
                        .any(|it| names_namespace(it) && (it.token() == at || !it.is(Namespace)))
            }
        }
    }
}

impl<'a> Context<'a> {
    pub(super) fn find_uses(&self) -> Vec<Use<'a>> {
        let mut uses: Vec<Use> = Vec::with_capacity(self.hits.len());
        for hit in &self.unit().hits {
            if !hit.entry.has_any(&[Role::HasRows, Role::EndsPath])
                || !self.is_ported(hit.at)
                || self.is_pasted(hit.at)
            {
                continue;
            }
            if let Some(mut found) = self.qualified_use(hit).or_else(|| self.plain_use(hit)) {
                if found.verdict == Verdict::Keep {
                    found.first = found.name;
                }
                while uses.pop_if(|shorter| shorter.name >= found.first).is_some() {}
                uses.push(found);
            }
        }
        if self.table.has_patterns() {
            self.add_pattern_uses(&mut uses);
        }
        uses
    }

    fn qualified_use(&self, &Hit { at, entry }: &Hit<'a>) -> Option<Use<'a>> {
        let syntax = &self.syntax;
        if !entry.has(Role::EndsPath) || syntax.is_member_access(at) || self.is_declared_at(at) {
            return None;
        }
        let first = syntax.path_start(at);
        if first < at && syntax.has_directive_within(first, at) {
            return None;
        }
        if first == at && self.using_directives.iter().all(|directive| !directive.alias.is_empty())
        {
            return None;
        }
        let mut path = syntax.joined(first..at + 1);
        let head = syntax.text(first);
        let alias = self.namespace_alias(head).filter(|_| first < at);
        if let Some(alias) = alias {
            path.splice(..head.len(), alias.iter().copied());
        }
        // A global namespace, as in `::cuda::std`, hides one by its name in an opened namespace.
        let is_global = [first - 1, at + 1].iter().all(|&it| syntax.kind(it) == Kind::Scope);
        let opened = self.using_directives.iter().filter(|it| it.alias.is_empty() && !is_global);
        let mut candidates = (first < at)
            .then(|| path.clone())
            .into_iter()
            .chain(opened.map(|directive| [&directive.path[..], b"::", &path].concat()));
        candidates.find_map(|key| {
            let mapping = self.row_for(self.unit().table.name(&key)?, at)?;
            let is_users = !mapping.origin.user
                && alias.is_none()
                && self.is_user_declared(first, |user| self.hides(user, mapping));
            (!is_users).then(|| self.use_of(first, at, mapping))
        })
    }

    fn plain_use(&self, &Hit { at, entry }: &Hit<'a>) -> Option<Use<'a>> {
        let syntax = &self.syntax;
        let mapping = self.row_for(entry, at)?;
        let found = self.use_of(at, at, mapping);
        if mapping.origin.user {
            return Some(found);
        }
        // An enumerator may be qualified by its enumeration.
        let in_enumeration = || {
            self.table.name(syntax.text(at - 2)).is_some_and(|qualifier| {
                self.table
                    .rows(qualifier)
                    .any(|row| row.only != Some(Only::Namespace) && !row.origin.cuda_only)
            })
        };
        // An empty macro may stand anywhere, as in `void Class::CUDART_CB done()`.
        let is_empty_macro = mapping.hip.as_deref() == Some("") && syntax.is_name(at + 1);
        if !is_empty_macro
            && (syntax.is_member_access(at) || (syntax.path_start(at) < at && !in_enumeration()))
        {
            return None;
        }
        let keeps_shape = found.target().is_some_and(|target| is_identifier(&target))
            && mapping.helper().is_none();
        let names_a_macro = syntax.text(at - 1) == b"defined"
            || (syntax.is(at - 1, b'(') && syntax.text(at - 2) == b"defined")
            || (syntax.kind(at - 1) == Kind::End
                && syntax
                    .directive_of(at)
                    .is_some_and(|directive| directive.kind != DirectiveKind::If));
        if names_a_macro && !keeps_shape {
            return None;
        }
        let is_users = match self.is_declared_at(at).then(|| syntax.declaration_at(at)).flatten() {
            Some(site) if site.declares() == Some(Declared::Namespace) => {
                !self.includes_library(&mapping.origin.library)
                    || site.is(NodeKind::NamespaceAlias)
                    || site.parent() != Some(syntax.root())
            }
            Some(site) => {
                !(self.unit().mimics_toolkit(site) && keeps_shape)
                    || self
                        .definitions(site.name())
                        .iter()
                        .any(|&it| self.unit_of(it).is_some_and(|unit| unit.defines_as_hip(it)))
                    || self.is_user_declared(at, |user| !user.mimics_toolkit)
            }
            None => {
                self.is_user_declared(at, |user| self.hides(user, mapping))
                    && !self.is_in_wrapper(at)
            }
        };
        (!is_users).then_some(found)
    }

    fn hides(&self, user: UserDecl, mapping: &Mapping) -> bool {
        match self.table.verdict(mapping) {
            _ if user.what == Declared::Namespace && user.is_global => {
                !self.includes_library(&mapping.origin.library)
            }
            _ if !user.mimics_toolkit => true,
            Verdict::Rename { target, .. }
                if is_identifier(target) && mapping.helper().is_none() =>
            {
                false
            }
            Verdict::Rename { .. } => !user.node.name().starts_with(b"__"),
            _ => true,
        }
    }

    /// Inside a global overload or macro of the project's, its own name means the toolkit's.
    fn is_in_wrapper(&self, at: usize) -> bool {
        let (syntax, node) = (self.syntax, self.syntax.node_at(at));
        let is_global = |function: &Node| {
            function.item().parent() == Some(syntax.root())
                && function.declared_path().is_some_and(|it| it.qualifier().is_none())
        };
        let definition = node.ancestors().last().and_then(|root| root.of_kind(NodeKind::Macro));
        definition
            .or_else(|| node.function().filter(is_global))
            .is_some_and(|wrapper| wrapper.name() == syntax.text(at))
    }

    /// The first argument of the call of this name points to one of these types.
    fn is_call_with_pointer_to(&self, name: usize, types: &[String]) -> bool {
        let address = self.syntax.call_of(name).and_then(|call| call.arguments().next());
        let is_listed = |pointee: &Type| {
            let keywords =
                pointee.number().map(|it| it.keywords().trim_start_matches("signed ").as_bytes());
            let class = if let Type::Class(class, _) = pointee { Some(class.name()) } else { None };
            types.iter().any(|listed| {
                [keywords, class, pointee.spelling()].contains(&Some(listed.as_bytes()))
            })
        };
        address.is_some_and(|address| {
            let found = self.type_of(address);
            found
                .alternatives()
                .iter()
                .filter_map(Type::element)
                .flat_map(Type::alternatives)
                .any(is_listed)
        })
    }

    /// A parameter of a template or of a macro decides the type of an argument, so any includer's
    /// type may come.
    fn is_dependent_call(&self, name: usize) -> bool {
        let is_open = |argument: Node<'a>| match self.type_of(argument) {
            Type::Unknown => self.syntax.directive_of(name).is_some(),
            found => found.is_dependent(),
        };
        self.syntax.call_of(name).is_some_and(|call| call.arguments().any(is_open))
    }

    /// The nth argument is none of the toolkit's constants, so another file may decide its value.
    fn passes_variable(&self, name: usize, nth: usize) -> bool {
        let call = self.syntax.call_of(name);
        let argument = call.and_then(|call| call.arguments().nth(nth.checked_sub(1)?));
        argument.is_some_and(|it| {
            let constant = it.unparenthesized().of_kind(NodeKind::Path);
            constant.is_none_or(|it| self.table.name(it.name()).is_none())
        })
    }

    /// What the name of one of the toolkit's types becomes.
    pub fn twin_of(&self, ported: &Type<'a>) -> Option<&'a str> {
        let table = self.unit().table;
        match table.verdict(table.rows(table.name(ported.toolkit_name()?)?).next()?) {
            Verdict::Rename { target, .. } => Some(target),
            _ => None,
        }
    }

    fn row_for(&self, entry: Entry<'a>, at: usize) -> Option<&'a Mapping> {
        self.unit().table.rows(entry).find(|row| self.holds(row, at) && self.fits(row, at))
    }

    /// The row's conditions on the file and on the branch are met.
    pub fn holds(&self, row: &Mapping, at: usize) -> bool {
        let needs_cuda = row.origin.cuda_only;
        (!needs_cuda || self.is_cuda(at))
            && (self.kind != FileKind::C || row.suits_c())
            && (row.with.is_empty()
                || row.with.iter().any(|library| self.uses_library(library))
                || row.or_dependent && self.kind.is_header() && self.is_dependent_call(at)
                || row.or_variable.is_some_and(|nth| self.passes_variable(at, nth)))
            && (row.points_to.is_empty() || self.is_call_with_pointer_to(at, &row.points_to))
    }

    fn use_of(&self, first: usize, name: usize, mapping: &'a Mapping) -> Use<'a> {
        let verdict = match (self.table.verdict(mapping), &mapping.c) {
            (Verdict::Rename { differs, .. }, Some(target)) if self.kind == FileKind::C => {
                Verdict::Rename { target, differs }
            }
            (verdict, _) => verdict,
        };
        Use { first, name, mapping, verdict, expansion: None }
    }

    fn add_pattern_uses(&self, uses: &mut Vec<Use<'a>>) {
        let (syntax, table) = (&self.syntax, self.unit().table);
        let mut known = FxHashMap::default();
        let mut matched = Vec::new();
        for at in syntax.of_kinds(syntax.all(), [Kind::Name]) {
            let next = uses.get(uses.partition_point(|found| found.name < at));
            let Some((mapping, target)) =
                known.entry(syntax.text(at)).or_insert_with(|| table.pattern(syntax.text(at)))
            else {
                continue;
            };
            let in_text = (syntax.directive_of(at))
                .is_some_and(|directive| directive.kind == DirectiveKind::Other);
            if next.is_none_or(|found| found.first > at) && self.is_ported(at) && !in_text {
                matched
                    .push(Use { expansion: Some(target.clone()), ..self.use_of(at, at, mapping) });
            }
        }
        uses.append(&mut matched);
        uses.sort_by_key(|found| found.name);
    }
}
