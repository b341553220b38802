//! Decides which tokens name something of the toolkit's, and by which row.

use std::borrow::Cow;
use std::ops::Range;

use bstr::ByteSlice;
use rustc_hash::FxHashMap;

use super::own::Own;
use super::{Context, Hit, Unit};
use crate::file_kind::FileKind;
use crate::syntax::{Declared, DirectiveKind, Keyword, Kind};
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
                syntax.call_open(at).is_some() || ends_macro
            }
            Some(Only::Namespace) => {
                let start = syntax.path_start(at);
                let before = start - 1 - usize::from(syntax.kind(start - 1) == Kind::Scope);
                syntax.kind(at + 1) == Kind::Scope
                    || syntax.is_word(before, Keyword::Namespace)
                    || (syntax.is(before, b'=') && syntax.is_word(before - 2, Keyword::Namespace))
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
        if first == at && self.openings.iter().all(|opening| !opening.name.is_empty()) {
            return None;
        }
        let mut path = syntax.joined(first..at + 1);
        let head = syntax.text(first);
        let alias = self.openings.iter().find(|opening| *opening.name == *head && first < at);
        if let Some(alias) = alias {
            path.splice(..head.len(), alias.path.iter().copied());
        }
        let opened = self.openings.iter().filter(|opening| opening.name.is_empty());
        let mut candidates = (first < at)
            .then(|| path.clone())
            .into_iter()
            .chain(opened.map(|opening| [&opening.path[..], b"::", &path].concat()));
        candidates.find_map(|key| {
            let mapping = self.row_for(self.unit().table.name(&key)?, at)?;
            let is_own = !mapping.origin.user
                && alias.is_none()
                && self.is_own(first, |own| self.hides(own, mapping));
            (!is_own).then(|| self.use_of(first, at, mapping))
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
        if syntax.is_member_access(at) || (syntax.path_start(at) != at && !in_enumeration()) {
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
        let is_own = match self.declarations.sites.get(&at) {
            Some(_) if syntax.is_word(at - 1, Keyword::Namespace) => {
                !self.includes_library(&mapping.origin.library)
                    || syntax.enclosing(at).is_some()
                    || syntax.is(at + 1, b'=')
            }
            Some(&mimics_toolkit) => {
                !(mimics_toolkit && keeps_shape) || self.is_own(at, |own| !own.mimics_toolkit)
            }
            None => self.is_own(at, |own| self.hides(own, mapping)) && !self.is_in_own_wrapper(at),
        };
        (!is_own).then_some(found)
    }

    fn hides(&self, own: &Own, mapping: &Mapping) -> bool {
        match self.table.verdict(mapping) {
            _ if own.what == Declared::Namespace && own.scope.is_empty() => {
                !self.includes_library(&mapping.origin.library)
            }
            _ if !own.mimics_toolkit => true,
            Verdict::Rename { target, .. }
                if is_identifier(target) && mapping.helper().is_none() =>
            {
                false
            }
            Verdict::Rename { .. } => !own.name.starts_with(b"__"),
            _ => true,
        }
    }

    /// Inside a global overload or macro of the project's, its own name means the toolkit's.
    fn is_in_own_wrapper(&self, at: usize) -> bool {
        let syntax = &self.syntax;
        let wrapper = match syntax.directive_of(at) {
            Some(define) => {
                Some(define.tokens.start).filter(|_| define.kind == DirectiveKind::Define)
            }
            None => syntax
                .function_at(at)
                .filter(|function| function.parent == 0)
                .and_then(|function| function.name),
        };
        wrapper.is_some_and(|name| {
            syntax.text(name) == syntax.text(at) && syntax.path_start(name) == name
        })
    }

    fn row_for(&self, entry: Entry<'a>, at: usize) -> Option<&'a Mapping> {
        self.unit().table.rows(entry).find(|row| self.holds(row, at) && self.fits(row, at))
    }

    /// The row's conditions on the file and on the branch are met.
    pub fn holds(&self, row: &Mapping, at: usize) -> bool {
        let needs_cuda = row.origin.cuda_only;
        let is_macro_helper =
            || row.hip.as_ref().is_some_and(|target| !target.as_bytes().contains_str("::"));
        (!needs_cuda || self.is_cuda(at))
            && (row.helper().is_none() || self.kind != FileKind::C || is_macro_helper())
            && (row.with.is_empty() || row.with.iter().any(|library| self.uses_library(library)))
            && (row.points_to.is_empty() || self.is_call_with_pointer_to(at, &row.points_to))
    }

    fn use_of(&self, first: usize, name: usize, mapping: &'a Mapping) -> Use<'a> {
        Use { first, name, mapping, verdict: self.table.verdict(mapping), expansion: None }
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
