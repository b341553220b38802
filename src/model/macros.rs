//! The project's macros: which definitions hold at a place, and which are worth expanding.

use std::rc::Rc;

use super::exports::Export;
use super::{Context, Hit, Reach, Unit};
use crate::catalog::Level;
use crate::syntax::{
    Chevrons, Directive, DirectiveKind, Fingerprint, Keyword, Kind, Node, NodeKind,
};
use crate::table::{Mapping, Role, Verdict};

/// How many definitions of one name are looked at. It keeps time linear.
const MOST_DEFINITIONS: usize = 16;

/// The reasons that a macro, or one that its body uses, gives for expanding it.
#[derive(Clone, Copy, Default)]
pub struct Worth {
    /// The port of the body may depend on the arguments or on the place.
    pub always: bool,
    /// The body may not compile. That matters only in a header, which cannot tell if it is used.
    pub may_fail: bool,
    /// It has values in braces.
    pub has_list: bool,
    /// That matters only if an operand is an integer that becomes a pointer.
    pub has_operator: bool,
    /// It has a cast or an assignment, which matters only with a half.
    pub converts: bool,
    /// It seems to give a template arguments.
    pub instantiates: bool,
    pub names_half: bool,
    /// That matters only if a name of the toolkit's goes in or comes out.
    pub pastes: bool,
    /// It pastes, or passes on, text with which names of the toolkit's begin.
    pub has_prefix: bool,
}

impl std::ops::BitOr for Worth {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            always: self.always | other.always,
            may_fail: self.may_fail | other.may_fail,
            has_list: self.has_list | other.has_list,
            has_operator: self.has_operator | other.has_operator,
            converts: self.converts | other.converts,
            instantiates: self.instantiates | other.instantiates,
            names_half: self.names_half | other.names_half,
            pastes: self.pastes | other.pastes,
            has_prefix: self.has_prefix | other.has_prefix,
        }
    }
}

/// The values that one use of a macro may work on.
#[derive(Clone, Copy, Default)]
pub struct Operands {
    pub has_handle: bool,
    pub has_half: bool,
}

impl Worth {
    pub fn holds(self, operands: Operands) -> bool {
        self.always
            || self.has_list
            || self.may_fail
            || self.pastes
            || (self.has_operator && operands.has_handle)
            || ((self.converts || self.instantiates) && operands.has_half)
    }
}

impl Unit<'_> {
    /// The token stands alone beside `##`, or as an argument or a body, and the toolkit's names, or
    /// several of them, begin with it.
    pub(super) fn is_toolkit_prefix(&self, at: usize) -> bool {
        let (syntax, text) = (&self.syntax, self.syntax.text(at));
        let ends =
            syntax.is_any(at + 1, b",)") || matches!(syntax.kind(at + 1), Kind::Paste | Kind::End);
        ends && matches!(syntax.kind(at), Kind::Name | Kind::Word(Keyword::Type))
            && text.len() >= 2
            && (self.table.has_role(text, Role::HasRows)
                || self.table.keys_starting(text).nth(1).is_some())
    }

    pub(super) fn worth_of_body(&self, define: &Directive) -> Worth {
        let syntax = &self.syntax;
        let body = syntax.macro_body(define);
        let mut worth = Worth::default();
        for &Hit { at, entry } in self.hits_in(body.clone()) {
            let original = entry
                .has(Role::IsTwin)
                .then(|| self.table.name(self.table.original(syntax.text(at))?.0));
            let mut originals = original.flatten().into_iter().flat_map(|it| self.table.rows(it));
            worth.always |= originals.any(Mapping::reads_call);
            for row in self.table.rows(entry) {
                worth.always |= row.reads_call() || !row.with.is_empty();
                worth.may_fail |=
                    !matches!(self.table.verdict(row), Verdict::Keep | Verdict::Rename { .. })
                        || row.rule().is_some_and(|rule| rule.info().level == Level::Error);
            }
            worth.names_half |= entry.has(Role::HalfScalar);
            worth.always |= (entry.has(Role::IsMember) && syntax.is_member_access(at))
                || (entry.has(Role::GlobalOnDevice) && syntax.may_be_qualified(at));
        }
        for at in body {
            worth.converts |= syntax.may_convert(at);
            worth.instantiates |= syntax.is(at, b'<') && syntax.is_name(at - 1);
            match syntax.kind(at) {
                Kind::Word(Keyword::Asm) => {
                    worth.may_fail = true;
                    worth.always |= syntax.names_in_asm(at).next().is_some();
                }
                Kind::Word(Keyword::Operator) => worth.always = true,
                Kind::Punct(b'{') => {
                    worth.has_list |= syntax.may_open_list(at) && !syntax.is(at + 1, b'}')
                }
                // An argument may be a list for the launch.
                Kind::Punct(b'<') => worth.has_list |= Chevrons::at(syntax, at).is_some(),
                Kind::Paste => worth.pastes |= !syntax.is(at - 1, b','),
                Kind::Punct(b'+' | b'-' | b'%' | b'&' | b'|' | b'^' | b'=') => {
                    worth.has_operator = true
                }
                _ => {}
            }
        }
        worth
    }
}

impl<'a> Context<'a> {
    /// Every definition of a macro that a build for AMD may read, in the file and its headers.
    pub fn definitions(&self, name: &'a [u8]) -> Rc<[Node<'a>]> {
        if !self.macro_names.may_hold(Fingerprint::of(name)) {
            return self.caches.no_nodes.clone();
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
        let found = self.node_list(found.take(4 * MOST_DEFINITIONS));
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
        // Most macros have one definition, which every build reads and nothing takes back.
        if let [only] = all[..]
            && let Some(unit) = self.unit_of(only)
            && unit.branch(only.token()).is_unconditional
            && (!std::ptr::addr_eq(unit, file) || only.span().start < offset)
            && unit.syntax.definitions_of(name, usize::MAX).nth(1).is_none()
        {
            return vec![only];
        }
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
        if !self.macro_names.may_hold(path.syntax.fingerprint(path.token())) {
            return Vec::new();
        }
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
        if !self.macro_names.may_hold(Fingerprint::of(name)) {
            return None;
        }
        let mut units = std::iter::once(self.unit()).chain(self.exporters(name, Export::Macro));
        units.find_map(|unit| {
            let index = unit.syntax.definitions_of(name, usize::MAX).next()?;
            Some(unit.syntax.text(unit.syntax.directives[index].tokens.start))
        })
    }

    pub(super) fn worth_expanding(&self, name: &'a [u8]) -> Worth {
        if !self.macro_names.may_hold(Fingerprint::of(name)) {
            return Worth::default();
        }
        self.definitions(name).iter().fold(Worth::default(), |all, &it| all | self.worth_of(it))
    }

    /// By the macro's own body, and by those of the macros that it uses.
    pub(super) fn worth_of(&self, definition: Node<'a>) -> Worth {
        self.cached(&self.caches.worth_expanding, definition, || {
            let syntax = definition.syntax;
            let Some((unit, define)) =
                self.unit_of(definition).zip(syntax.directive_of(definition.token()))
            else {
                return Worth::default();
            };
            let body = syntax.macro_body(define);
            let names = syntax.of_kinds(body.clone(), [Kind::Name]);
            let mut own = unit.worth_of_body(define);
            own.may_fail &= !definition.is_in(self.syntax);
            let mut worth = names.fold(own, |all, at| all | self.worth_expanding(syntax.text(at)));
            let is_fixed = |&at: &usize| {
                (definition.token() + 1..body.start)
                    .take(64)
                    .all(|it| syntax.text(it) != syntax.text(at))
            };
            if !worth.has_prefix && (worth.pastes || body.len() == 1) {
                worth.has_prefix =
                    body.clone().filter(is_fixed).any(|at| unit.is_toolkit_prefix(at));
            }
            worth
        })
    }
}
