//! Which calls give the runtime's status: the toolkit's own, and those of the project's functions
//! and macros that pass one on.

use std::ops::Range;

use super::name_set::NameFilter;
use super::{Context, Include, Language, Unit};
use crate::syntax::{Kind, Node, NodeKind, hash_of};
use crate::table::{RUNTIME_LIBRARIES, Role, Verdict};

/// The names in one file whose calls may give a status.
#[derive(Debug, Default)]
pub struct StatusNames {
    hashes: Vec<u64>,
    filter: NameFilter,
}

impl StatusNames {
    pub fn of(unit: &Unit) -> Self {
        let syntax = &unit.syntax;
        let functions =
            unit.hits_with(Role::Status).filter_map(|hit| syntax.function_after(hit.at));
        let macros = unit.defines().filter(|define| {
            let callee = syntax.lone_call(syntax.macro_body(define));
            callee.is_some_and(|at| unit.is_runtime_function(at))
                || syntax.passes_argument_on(define)
        });
        let mut names = Self::default();
        for at in functions.chain(macros.map(|it| it.tokens.start)) {
            names.hashes.push(hash_of(syntax.text(at)));
            names.filter.add(syntax.fingerprint(at));
        }
        names.hashes.sort_unstable();
        names
    }
}

impl Unit<'_> {
    /// In either spelling, so that a header gives the same answer once it is ported.
    pub fn is_runtime_function(&self, at: usize) -> bool {
        let name = self.syntax.text(at);
        name.starts_with(b"hip") && self.table.has_role(name, Role::Hip)
            || name.starts_with(b"cu")
                && self.table.name(name).is_some_and(|entry| {
                    self.table
                        .rows(entry)
                        .any(|row| RUNTIME_LIBRARIES.contains(&&*row.origin.library))
                })
    }
}

impl<'a> Context<'a> {
    /// The file is a port of ours, includes a header of CUDA's, or has a call that HIP refuses.
    pub fn shows_runtime(&self) -> bool {
        let is_renamed = |include: &Include| {
            let row = include.library.as_ref().and_then(|_| self.table.header(&include.path));
            include.can_build && row.is_some_and(|row| self.table.verdict(row) != Verdict::Keep)
        };
        self.language == Language::Ported
            || self.file.facts().includes.iter().any(is_renamed)
            || self.uses.iter().any(|it| {
                self.syntax.is(it.name + 1, b'(') && self.is_runtime_function(it.name)
                    || it.target().is_some()
                        && self.is_cuda(it.name)
                        && super::language::has_narrow_mask(self, it.name)
            })
    }

    /// The tokens of the callee of each call that is a statement, and gives a status.
    pub fn discarded_statuses(&self) -> impl Iterator<Item = Range<usize>> {
        let syntax = self.syntax;
        let of_toolkit = self.uses.iter().filter_map(move |found| {
            syntax
                .call_statement(found.name)
                .filter(|_| found.target().is_some() && self.is_runtime_function(found.name))
        });
        let of_classes = (self.names_with(Role::GivesStatus))
            .filter(move |&class| syntax.may_be_qualified(class + 2))
            .filter_map(move |class| syntax.call_statement(class + 2));

        let known = Vec::from_iter(
            self.visible.iter().map(|facts| &facts.status_names).filter(|it| !it.hashes.is_empty()),
        );
        let mut filter = NameFilter::default();
        known.iter().for_each(|names| filter.add_all(&names.filter));
        let openers = syntax
            .of_kinds(if known.is_empty() { 0..0 } else { syntax.all() }, [Kind::Punct(b'(')]);
        let of_project = openers.map(|open| open - 1).filter_map(move |at| {
            let name = filter.may_hold(syntax.fingerprint(at)).then(|| syntax.text(at))?;
            let call = syntax.call_statement(at)?;
            let hash = hash_of(name);
            let is_known = known.iter().any(|names| names.hashes.binary_search(&hash).is_ok());
            (is_known && self.use_at(at).is_none() && self.is_call_of_wrapper(at)).then_some(call)
        });
        of_toolkit.chain(of_classes).chain(of_project)
    }

    /// A macro counts only if each of its definitions is an expression, which a cast can precede.
    fn is_call_of_wrapper(&self, name: usize) -> bool {
        let syntax = self.syntax;
        let definitions = self.definitions(syntax.text(name));
        let body = |definition: Node<'a>| {
            let define = definition.syntax.directive_of(definition.token())?;
            Some((definition.syntax, define))
        };
        let has_status_argument = syntax
            .lone_call(name + 2..syntax.skip(name + 1) - 1)
            .is_some_and(|at| self.is_runtime_function(at));
        let is_expression = |definition: &Node<'a>| {
            body(*definition).is_some_and(|(file, define)| {
                let is_call = file
                    .lone_call(file.macro_body(define))
                    .is_some_and(|at| self.definitions(file.text(at)).is_empty());
                is_call || has_status_argument && file.passes_argument_on(define)
            })
        };
        definitions.iter().all(is_expression)
            && !syntax.outer_node_at(name).is(NodeKind::Declarator)
    }
}
