//! The project's macros: which definitions hold at a place, and which are worth expanding.

use std::rc::Rc;

use super::exports::Export;
use super::{Context, Hit, Reach, Unit};
use crate::catalog::Level;
use crate::syntax::{Directive, DirectiveKind, Keyword, Kind, Node, NodeKind};
use crate::table::{Role, Verdict};

/// How many definitions of one name are looked at. It keeps time linear.
const MOST_DEFINITIONS: usize = 16;

/// Where the uses of a macro are expanded.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Worth {
    #[default]
    Never,
    /// It has an operator, which matters only if an operand is an integer that becomes a pointer.
    NearHandles,
    /// It pastes, which matters only if a name of the toolkit's goes in or comes out.
    IfPastesToolkit,
    Always,
}

/// A set of names, known by their length and two of their bytes. It may hold more than was put in.
#[derive(Clone, Debug, Default)]
pub struct NameFilter([u64; 16]);

impl NameFilter {
    fn place(name: &[u8]) -> (usize, u64) {
        let (first, last) = (name.first().copied().unwrap_or(0), name.last().copied().unwrap_or(0));
        // Few macros begin in lower case and most other names do, so those have a half of their own.
        let mixed = (usize::from(first) * 31 + usize::from(last) * 7 + name.len() * 67) % 512;
        (mixed / 64 + 8 * usize::from(first.is_ascii_lowercase()), 1 << (mixed % 64))
    }

    pub fn of_macros(unit: &Unit) -> Self {
        let mut filter = Self::default();
        unit.defines().for_each(|define| filter.add(unit.syntax.text(define.tokens.start)));
        filter
    }

    pub fn add(&mut self, name: &[u8]) {
        let (word, bit) = Self::place(name);
        self.0[word] |= bit;
    }

    pub fn add_all(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(word, other)| *word |= other);
    }

    pub fn may_hold(&self, name: &[u8]) -> bool {
        let (word, bit) = Self::place(name);
        self.0[word] & bit != 0
    }
}

impl Unit<'_> {
    /// A macro is worth expanding if the port of its body may depend on its arguments or on the place
    /// of its use, or if the body cannot compile. Any other is ported where it is defined.
    pub(super) fn worth_of_body(&self, define: &Directive) -> Worth {
        let syntax = &self.syntax;
        let body = syntax.macro_body(define);
        let depends_on_use = |&Hit { at, entry }: &Hit| {
            let adapts = self.table.rows(entry).any(|row| {
                let is_plain =
                    matches!(self.table.verdict(row), Verdict::Keep | Verdict::Rename { .. });
                let reads_call = !(row.arity.is_empty()
                    && row.wrap.is_empty()
                    && row.swap.is_empty()
                    && row.points_to.is_empty());
                !is_plain
                    || reads_call
                    || !row.with.is_empty()
                    || row.rule().is_some_and(|rule| rule.info().level == Level::Error)
            });
            adapts
                || (entry.has(Role::IsMember) && syntax.is_member_access(at))
                || (entry.has(Role::GlobalOnDevice) && syntax.kind(at - 1) == Kind::Scope)
        };
        let worth = |at| match syntax.kind(at) {
            Kind::Word(Keyword::Asm | Keyword::Operator) => Worth::Always,
            Kind::Punct(b'{') if syntax.may_open_list(at) && !syntax.is(at + 1, b'}') => {
                Worth::Always
            }
            Kind::Paste if !syntax.is(at - 1, b',') => Worth::IfPastesToolkit,
            Kind::Punct(b'+' | b'-' | b'%' | b'&' | b'|' | b'^' | b'=') => Worth::NearHandles,
            _ => Worth::Never,
        };
        match self.hits_in(body.clone()).iter().any(depends_on_use) {
            true => Worth::Always,
            false => body.map(worth).max().unwrap_or_default(),
        }
    }
}

impl<'a> Context<'a> {
    /// Every definition of a macro that a build for AMD may read, in the file and its headers.
    pub fn definitions(&self, name: &'a [u8]) -> Rc<[Node<'a>]> {
        if !self.macro_names.may_hold(name) {
            return Rc::default();
        }
        if let Some(known) = self.caches.declarations.borrow().get(&(name, Export::Macro)) {
            return known.clone();
        }
        let units = std::iter::once(self.unit()).chain(self.exporters(name, Export::Macro));
        let found = units.flat_map(|unit| {
            let nodes = unit
                .syntax
                .definitions_of(name, usize::MAX)
                .take(MOST_DEFINITIONS)
                .filter_map(|it| unit.syntax.directive_node(it));
            nodes.filter(|node| unit.can_build(node.token()))
        });
        let found: Rc<[_]> = found.take(4 * MOST_DEFINITIONS).collect();
        self.caches.declarations.borrow_mut().insert((name, Export::Macro), found.clone());
        found
    }

    /// The definitions that may hold for a name at an offset of a file.
    pub(super) fn definitions_at(
        &self,
        name: &'a [u8],
        file: &Unit,
        offset: usize,
    ) -> Vec<Node<'a>> {
        let all = self.definitions(name);
        let mut units: Vec<_> = all.iter().filter_map(|&it| self.unit_of(it)).collect();
        units.dedup_by(|a, b| std::ptr::eq(*a, *b));
        units.sort_by_key(|&unit| !std::ptr::addr_eq(unit, file));
        let mut found = Vec::new();
        for unit in units {
            let (syntax, is_same) = (&unit.syntax, std::ptr::addr_eq(unit, file));
            let offset = if is_same { offset } else { syntax.source.len() };
            let before = syntax.directives.partition_point(|it| it.span.start < offset);
            for index in syntax.definitions_of(name, before).rev().take(MOST_DEFINITIONS) {
                let start = syntax.directives[index].span.start;
                let branch = unit.branches.at(start);
                if branch.reach > Reach::Maybe || unit.branches.exclude_each_other(start, offset) {
                    continue;
                }
                found.extend(syntax.directive_node(index));
                match branch.reach == Reach::On || branch.span.contains(&offset) {
                    true if is_same => return found,
                    true => break,
                    false => {}
                }
            }
        }
        found
    }

    /// The macros that a name may be. Inside a macro's body, that is as of the end of its file.
    pub fn macros_at(&self, path: Node<'a>) -> Vec<Node<'a>> {
        let is_plain = path.is(NodeKind::Path) && path.qualifier().is_none();
        let unit =
            self.unit_of(path).filter(|_| is_plain && !self.definitions(path.name()).is_empty());
        let Some(unit) = unit else { return Vec::new() };
        let definition =
            path.syntax.directive_of(path.token()).filter(|it| it.kind == DirectiveKind::Define);
        let is_parameter = || {
            path.ancestors().last().is_some_and(|root| {
                root.name() == path.name() || root.declarations_of(path.name()).next().is_some()
            })
        };
        let mut found = match definition {
            Some(_) if is_parameter() => Vec::new(),
            Some(_) => self.definitions_at(path.name(), unit, path.syntax.source.len()),
            None => self.definitions_at(path.name(), unit, path.name_span().start),
        };
        found.retain(|&definition| !self.mimics_toolkit(definition));
        found
    }

    pub(super) fn object_macros(&self, path: Node<'a>) -> Vec<Node<'a>> {
        let mut found = self.macros_at(path);
        found.retain(|definition| !definition.is_function_macro());
        found
    }

    /// The macro stands under `#ifndef` of its own name, so a build may give it another body.
    pub fn sets_default(&self, definition: Node<'a>) -> bool {
        self.unit_of(definition).is_some_and(|unit| {
            let branch = unit.branch(definition.token());
            let mut test = unit.syntax.directives[branch.directive].tokens.clone().take(8);
            branch.reach == Reach::Maybe && test.any(|at| unit.syntax.text(at) == definition.name())
        })
    }

    /// The name as a definition spells it, if it is a macro's. A pasted name has no text of its own.
    pub(super) fn macro_named(&self, name: &[u8]) -> Option<&'a [u8]> {
        if !self.macro_names.may_hold(name) {
            return None;
        }
        let mut units = std::iter::once(self.unit()).chain(self.exporters(name, Export::Macro));
        units.find_map(|unit| {
            let index = unit.syntax.definitions_of(name, usize::MAX).next()?;
            Some(unit.syntax.text(unit.syntax.directives[index].tokens.start))
        })
    }

    pub(super) fn worth_expanding(&self, name: &'a [u8]) -> Worth {
        self.definitions(name).iter().map(|&it| self.worth_of(it)).max().unwrap_or_default()
    }

    /// By the macro's own body, and by those of the macros that it uses.
    pub(super) fn worth_of(&self, definition: Node<'a>) -> Worth {
        self.cached(&self.caches.worth_expanding, definition, || {
            let syntax = definition.syntax;
            let Some((unit, define)) =
                self.unit_of(definition).zip(syntax.directive_of(definition.token()))
            else {
                return Worth::Never;
            };
            let names = syntax.of_kinds(syntax.macro_body(define), [Kind::Name]);
            names
                .map(|at| self.worth_expanding(syntax.text(at)))
                .fold(unit.worth_of_body(define), Worth::max)
        })
    }
}
